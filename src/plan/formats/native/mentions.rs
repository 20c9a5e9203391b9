//! Gathers the places that mention a phase's work into its items.
//!
//! Mentions with the same words are one item, unless one file has them under different parents.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::files::PlanFiles;
use super::phase_file::PhaseFile;
use super::read::PhaseSection;
use super::read::definition::Declared;
use super::read::entries::Listed;
use crate::config::settings::Gates;
use crate::error::{Error, Result};
use crate::plan::INVALID_PLAN;
use crate::plan::address::PhaseId;
use crate::plan::deliverable;
use crate::plan::formats::text_file::{Splice, TextFile};
use crate::plan::item::{Checkbox, ItemId, ItemName, List, PlanItem, Wording};
use crate::plan::model::{Checklist, FileProblem};
use crate::plan::sentence::{criterion_files, named_files};
use crate::plan::wording::folded;

/// Every place that mentions one item.
#[derive(Default)]
pub struct Mentions<'s> {
    pub declared: Vec<&'s Declared>,
    pub lines: Vec<Mention<'s>>,
}

#[derive(Clone, Copy)]
pub struct Mention<'s> {
    pub in_plan: bool,
    pub source: &'s TextFile,
    pub entry: &'s Listed,
}

impl Mention<'_> {
    fn bad_proof(&self) -> Option<Error> {
        self.entry.proofs.iter().find_map(|line| {
            let (cause, place) =
                (line.proof.as_ref().err()?, format!("{}:{}", self.source.path, self.entry.line));
            let message = format!("{place}: the line under this box is not a proof");
            Some(Error::new(INVALID_PLAN, message).with_help(cause))
        })
    }
}

/// Edits to a phase's two files.
#[derive(Default)]
pub struct Splices {
    plan: Vec<Splice>,
    file: Vec<Splice>,
}

impl Splices {
    pub fn add(&mut self, mention: &Mention, splices: impl IntoIterator<Item = Splice>) {
        if mention.in_plan { &mut self.plan } else { &mut self.file }.extend(splices);
    }

    pub fn apply(self, files: &mut PlanFiles, id: PhaseId, file: Option<PhaseFile>) -> Result<()> {
        if let Some(PhaseFile { mut source, .. }) = file
            && !self.file.is_empty()
        {
            source.edit(self.file);
            files.put(source);
        }
        files.edit_section(id, self.plan)
    }
}

pub fn checklist(files: &PlanFiles, id: PhaseId) -> Result<Checklist> {
    let (phase, path) = (files.main.plan.phase(id)?, files.phase_path(id)?);
    let (file, problem) = match files.phase_file(id) {
        Ok(None) if phase.is_editable && !phase.is_locked() => (None, Some(FileProblem::Missing)),
        Ok(file) => (file, None),
        Err(error) => (None, Some(FileProblem::Unreadable(error))),
    };
    let gathered = gather(files, files.main.section(id)?, file.as_ref());
    let bad_proof = || gathered.iter().flat_map(|(_, mentions)| &mentions.lines).find_map(Mention::bad_proof);
    let problem = problem.or_else(|| bad_proof().map(FileProblem::Unreadable));
    let (optional, items): (Vec<_>, Vec<_>) = gathered.into_iter().partition(|(_, mentions)| {
        mentions.declared.is_empty()
            && mentions.lines.iter().all(|mention| mention.entry.is_put_off(&files.words))
    });
    Ok(Checklist {
        problem,
        items: items.into_iter().map(|(item, _)| item).collect(),
        optional: optional.into_iter().map(|(item, _)| item).collect(),
        artifacts: file.iter().flat_map(PhaseFile::artifacts).map(str::to_owned).collect(),
        shows_receipt: file.as_ref().is_some_and(PhaseFile::shows_receipt),
        ..Checklist::of(path)
    })
}

/// The mentions of each of a phase's items.
pub fn by_item<'s>(
    files: &'s PlanFiles,
    id: PhaseId,
    file: Option<&'s PhaseFile>,
) -> Result<FxHashMap<ItemId, Mentions<'s>>> {
    let gathered = gather(files, files.main.section(id)?, file);
    Ok(gathered.into_iter().map(|(item, mentions)| (item.id, mentions)).collect())
}

fn gather<'s>(
    files: &'s PlanFiles,
    section: &'s PhaseSection,
    file: Option<&'s PhaseFile>,
) -> Vec<(PlanItem, Mentions<'s>)> {
    let (gates, mut alike) = (files.gates(), IndexMap::<Wording, Mentions>::new());
    for declared in &section.declared {
        alike.entry(Wording::of(&declared.item.text, gates)).or_default().declared.push(declared);
    }
    let in_plan =
        section.boxes.iter().map(|entry| Mention { in_plan: true, source: &files.main.source, entry });
    let in_file = file
        .into_iter()
        .flat_map(|file| file.items().map(|entry| Mention { in_plan: false, source: &file.source, entry }));
    for mention in in_plan.chain(in_file) {
        alike.entry(Wording::of(&mention.entry.text, gates)).or_default().lines.push(mention);
    }
    let mut items = Vec::with_capacity(alike.len());
    for (wording, mentions) in alike {
        for (under, mentions) in twins(mentions, gates) {
            items.push((item(&mentions, wording.clone(), under, gates), mentions));
        }
    }
    give_ids(&mut items);
    items.sort_by_key(|(_, mentions)| match (mentions.declared.is_empty(), mentions.lines.first()) {
        (true, Some(first)) => Some((!first.in_plan, first.entry.lines.start)),
        _ => None,
    });
    items
}

/// Splits mentions with the same words by what they stand under, naming as few parents as tell them apart.
fn twins<'s>(mentions: Mentions<'s>, gates: &Gates) -> Vec<(Vec<String>, Mentions<'s>)> {
    let is_file = |mention: &Mention| path(mention.entry.list(), &mention.entry.text, gates).is_some();
    if mentions.lines.len() < 2 || mentions.lines.iter().any(is_file) {
        return vec![(Vec::new(), mentions)];
    }
    let parents = |mention: &Mention<'s>, count: usize| {
        let under: &'s [String] = &mention.entry.under;
        &under[under.len().saturating_sub(count)..]
    };
    let key = |mention: &Mention<'s>, count| {
        parents(mention, count).iter().map(|parent| folded(parent)).collect::<Vec<_>>()
    };
    let places = |in_plan: bool, count: usize| -> IndexSet<Vec<String>> {
        let in_file = mentions.lines.iter().filter(|mention| mention.in_plan == in_plan);
        in_file.map(|mention| key(mention, count)).collect()
    };
    let counts = |count: usize| [true, false].map(|in_plan| places(in_plan, count).len());
    let most = counts(usize::MAX);
    if most.iter().all(|places| *places < 2) {
        return vec![(Vec::new(), mentions)];
    }
    let count = (1..).find(|count| counts(*count) == most).unwrap_or(usize::MAX);
    // A file that has the words only once means the twin with its parent, or else the first.
    let several =
        [true, false].map(|in_plan| places(in_plan, count)).into_iter().filter(|places| places.len() > 1);
    let places: IndexSet<Vec<String>> = several.flatten().collect();
    let mut twins: Vec<(Vec<String>, Mentions)> = places.iter().map(|_| Default::default()).collect();
    for mention in mentions.lines {
        let at = places.get_index_of(&key(&mention, count));
        let (under, twin) = &mut twins[at.unwrap_or_default()];
        if at.is_some() {
            *under = parents(&mention, count).to_vec();
        }
        twin.lines.push(mention);
    }
    twins[0].1.declared = mentions.declared;
    twins
}

fn item(mentions: &Mentions, wording: Wording, under: Vec<String>, gates: &Gates) -> PlanItem {
    let declared = mentions.declared.iter().map(|declared| (declared.item.list, declared.item.text.as_str()));
    let entries = mentions.lines.iter().map(|mention| mention.entry);
    let mut said =
        declared.chain(entries.clone().map(|entry| (entry.list().unwrap_or(List::Tasks), &*entry.text)));
    let (list, text) = said.clone().next().unwrap_or((List::Tasks, ""));
    let checkbox = |mention: &Mention| {
        let ticked = mention.entry.checkbox.as_ref()?.ticked;
        Some(Checkbox { ticked, file: mention.source.path.clone(), line: mention.entry.line })
    };
    let in_lines =
        entries.clone().flat_map(|entry| &entry.proofs).filter_map(|line| line.proof.as_ref().ok());
    let proofs = mentions.declared.iter().flat_map(|declared| &declared.item.proofs).chain(in_lines);
    let path = said.find_map(|(list, text)| path(Some(list), text, gates));
    PlanItem {
        files: match (&path, list) {
            (Some(_), _) => Vec::new(),
            (None, List::DoneCriteria) => criterion_files(text, gates),
            (None, List::Tasks | List::Deliverables) => named_files(text, gates),
        },
        proofs: proofs.cloned().collect::<IndexSet<_>>().into_iter().collect(),
        needs_tick: false,
        id: ItemId::Worded { wording, under: under.iter().map(|parent| folded(parent)).collect() },
        name: ItemName { text: without_code_span(text).to_owned(), id: None, under },
        list,
        path,
        rules: mentions.declared.iter().filter_map(|declared| declared.item.rule.clone()).collect(),
        boxes: mentions.lines.iter().filter_map(checkbox).collect(),
        evidence: entries
            .filter_map(|entry| entry.evidence.as_ref())
            .map(|evidence| evidence.text.clone())
            .next(),
    }
}

fn path(list: Option<List>, text: &str, gates: &Gates) -> Option<String> {
    if list == Some(List::Deliverables) { deliverable::path_in(without_code_span(text), gates) } else { None }
}

/// A path is written in a code span only so that it renders.
fn without_code_span(text: &str) -> &str {
    let inner = text.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
    inner.filter(|inner| !inner.contains(['`', ' '])).unwrap_or(text)
}

/// A first word that looks like an id is one if no other item of the phase starts with it.
fn give_ids(items: &mut [(PlanItem, Mentions)]) {
    let mut owners = FxHashMap::<String, Option<usize>>::default();
    for (at, (item, _)) in items.iter().enumerate() {
        if let Some(id) = leading_id(&item.name.text) {
            owners.entry(id.to_owned()).and_modify(|owner| *owner = None).or_insert(Some(at));
        }
    }
    for (id, at) in owners.into_iter().filter_map(|(id, owner)| Some((id, owner?))) {
        let item = &mut items[at].0;
        (item.id, item.name.id) = (ItemId::Given(id.clone()), Some(id));
    }
}

/// `T012`, `2.1` or `AUTH-3:`, but not `S3`, `3 ovens`, `2.5 GB` or `SHA-256`.
fn leading_id(text: &str) -> Option<&str> {
    let (word, rest) = text.split_once(' ')?;
    let id = word.trim_matches(['*', ':', '.', '[', ']']);
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_task = id.strip_prefix('T').is_some_and(|number| number.len() > 1 && is_number(number));
    let starts_sentence =
        rest.starts_with(char::is_uppercase) && rest.chars().nth(1).is_some_and(char::is_lowercase);
    let is_dotted = id.contains('.') && id.split('.').all(is_number) && starts_sentence;
    let is_set_off = word.contains([':', '*', '[']);
    let is_keyed = id.split_once('-').is_some_and(|(key, number)| {
        key.bytes().all(|byte| byte.is_ascii_uppercase()) && is_number(number) && is_set_off
    });
    (is_task || is_dotted || is_keyed).then_some(id)
}
