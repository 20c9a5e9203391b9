//! Reads the requirements that lie beside a plan, and finds the tasks that serve each.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::task::{Task, TaskGroups, TaskRole};
use super::{citations, gsd, items};
use crate::config::settings::{PlanSettings, Settings};
use crate::document::markdown::blocks::{self, Block, BlockKind};
use crate::document::markdown::boxes;
use crate::error::Result;
use crate::plan::address::{FormatName, PhaseId};
use crate::plan::formats::native::{Title, Words, fold};
use crate::plan::formats::text_file::TextFile;
use crate::plan::item::ItemName;
use crate::plan::model::{Plan, Specified};
use crate::repo::{Repo, RepoPath};
use crate::text::{self, one_line};

/// A requirement, with each thing that a task may cite to mean it.
type Citable = (Specified, Vec<String>);

struct PlacedTask<'a> {
    phase: PhaseId,
    name: ItemName,
    task: &'a Task,
    /// What its phase is called, and says that it serves.
    group: [&'a str; 2],
}

pub fn traced(
    repo: &Repo,
    settings: &Settings,
    plan: &Plan,
    read: &TaskGroups,
    main: &TextFile,
) -> Result<Vec<Specified>> {
    let (words, mut found, mut sources) = (Words::new(settings), Vec::new(), Vec::new());
    for path in files(repo, plan)? {
        let Some(source) = TextFile::read_companion(repo, &path)? else { continue };
        let blocks = blocks::outline(&source.text);
        found.extend(match plan.format {
            FormatName::OpenSpec => scenarios(&path, &blocks),
            FormatName::Kiro => criteria(&path, &blocks, &words),
            _ => Some(keyed(&path, &blocks, &words))
                .filter(|keyed| !keyed.is_empty())
                .unwrap_or_else(|| criteria(&path, &blocks, &words)),
        });
        sources.push(source);
    }
    if found.is_empty() {
        return Ok(Vec::new());
    }
    let groups = read.groups.iter().zip(&plan.phases);
    let tasks = groups.flat_map(|(group, phase)| {
        let named = group.tasks.iter().zip(items::names(group));
        named.map(|(task, name)| PlacedTask {
            phase: phase.id,
            name,
            task,
            group: [&group.name, &group.serves],
        })
    });
    let tasks: Vec<PlacedTask> = tasks.collect();
    let (by_task, by_phase) = match plan.format {
        FormatName::OpenSpec => (by_name(&tasks, &found), FxHashMap::default()),
        _ => by_id(repo, &tasks, sources.iter().chain([main]), &settings.plan),
    };
    let trace = |(mut specified, citations): Citable| {
        let citing = |index: &CitationIndex| -> IndexSet<usize> {
            citations.iter().filter_map(|citation| index.get(citation)).flatten().copied().collect()
        };
        let citing =
            Some(citing(&by_task)).filter(|own| !own.is_empty()).unwrap_or_else(|| citing(&by_phase));
        specified.tasks = citing.into_iter().map(|at| (tasks[at].phase, tasks[at].name.clone())).collect();
        specified
    };
    Ok(found.into_iter().map(trace).collect())
}

fn files(repo: &Repo, plan: &Plan) -> Result<Vec<RepoPath>> {
    let names: &[&str] = match plan.format {
        FormatName::SpecKit => &["spec.md", "requirements.md"],
        FormatName::Kiro => &["requirements.md", "bugfix.md"],
        FormatName::Gsd => &["REQUIREMENTS.md"],
        FormatName::OpenSpec => {
            let specs = plan.path.sibling("specs")?;
            let names = repo.files_under(&specs)?.into_iter().filter(|name| text::extension(name) == "md");
            return names.map(|name| RepoPath::new(&format!("{specs}/{name}"))).collect();
        }
        FormatName::Overseer | FormatName::TaskMaster | FormatName::Backlog | FormatName::Ralph => &[],
    };
    names.iter().map(|name| plan.path.sibling(name)).collect()
}

/// The positions of the tasks that cite each thing.
type CitationIndex = FxHashMap<String, Vec<usize>>;

/// What tasks cite themselves or are paired with in a table, and what only their phases cite.
fn by_id<'s>(
    repo: &Repo,
    tasks: &[PlacedTask],
    sources: impl Iterator<Item = &'s TextFile>,
    settings: &PlanSettings,
) -> (CitationIndex, CitationIndex) {
    let (mut by_task, mut by_phase) = (CitationIndex::default(), CitationIndex::default());
    let add = |index: &mut CitationIndex, ids: Vec<String>, at| {
        ids.into_iter().for_each(|id| index.entry(id).or_default().push(at))
    };
    for (at, PlacedTask { task, group: [name, serves], .. }) in tasks.iter().enumerate() {
        for line in task.lines() {
            add(&mut by_task, citations::keyed(line), at);
            // Such a line may have run on from the one above it.
            let starts = std::iter::once(0).chain(
                line.match_indices([' ', '('])
                    .map(|(at, _)| at + 1)
                    .filter(|at| line[*at..].starts_with(['_', '*'])),
            );
            let cited = starts.filter_map(|start| citations::after_label(&line[start..], settings)).next();
            add(&mut by_task, citations::numbered(cited.unwrap_or_default()), at);
        }
        let brief = task.brief.as_ref().and_then(|path| gsd::Brief::read(repo, path).ok());
        add(&mut by_task, citations::keyed(&brief.map(|brief| brief.serves()).unwrap_or_default()), at);
        if task.role != TaskRole::Summary {
            add(
                &mut by_phase,
                [citations::keyed(serves), citations::keyed(name), story(name).into_iter().collect()]
                    .concat(),
                at,
            );
        }
    }
    let positions: FxHashMap<&str, usize> =
        tasks.iter().enumerate().filter_map(|(at, placed)| Some((placed.name.id.as_deref()?, at))).collect();
    let lines = sources.flat_map(|source| source.text.lines());
    for line in lines
        .map(|line| line.trim_start_matches(['|', '-', '*', ' ']))
        .filter(|line| leading_key(line).is_some())
    {
        let words = line
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| super::task_list::is_task_id(word));
        let cited = citations::keyed(line.split(['|', ':']).next().unwrap_or_default());
        words.filter_map(|word| positions.get(word)).for_each(|at| add(&mut by_task, cited.clone(), *at));
    }
    (by_task, by_phase)
}

/// OpenSpec has no ids, so a task, or its phase, cites a scenario or a requirement by saying its name.
fn by_name(tasks: &[PlacedTask], found: &[Citable]) -> CitationIndex {
    let said = |placed: &PlacedTask| {
        format!(" {} ", fold(&placed.task.lines().chain(placed.group).collect::<Vec<_>>().join(" . ")))
    };
    let said: Vec<String> = tasks.iter().map(said).collect();
    let citing = |name: &String| {
        // One word could be in any task by chance.
        let phrase = if name.is_ascii() { format!(" {name} ") } else { name.clone() };
        let is_telling = name.contains(' ') || !name.is_ascii();
        let is_cited = |at: &usize| {
            said[*at].contains(&if is_telling { phrase.clone() } else { format!(" scenario{phrase}") })
        };
        (name.clone(), (0..tasks.len()).filter(is_cited).collect())
    };
    found.iter().flat_map(|(_, names)| names).collect::<IndexSet<_>>().into_iter().map(citing).collect()
}

fn specified(id: &str, text: &str, file: &RepoPath, block: &Block) -> Specified {
    let text = one_line(text.trim_start_matches(['*', ':', '：', '|', '-', '—', '.', ' ']));
    Specified { id: id.to_owned(), text, file: file.clone(), line: block.line, tasks: Vec::new() }
}

/// The id that starts `**FR-001**: ...`, and the rest.
fn leading_key(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(['*', '|', ' ']);
    let (id, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '-').unwrap_or(text.len()));
    (id.contains('-') && citations::keyed(id) == [citations::plain(id)]).then_some((id, rest))
}

/// The plain id of "User Story 2 - Title".
fn story(title: &str) -> Option<String> {
    let rest = title.trim_start_matches('*').strip_prefix("User Story ")?;
    let number = rest.split(|c: char| !c.is_ascii_digit()).next().filter(|number| !number.is_empty())?;
    Some(citations::plain(&format!("US{number}")))
}

/// spec-kit's and GSD's: lines that start with an id, and user stories. Work that is put off is left out.
fn keyed(file: &RepoPath, blocks: &[Block], words: &Words) -> Vec<Citable> {
    let (mut found, mut seen, mut put_off_below) = (Vec::new(), IndexSet::new(), None);
    // GSD gives a box to each requirement of the present milestone.
    let is_boxed =
        |block: &Block| boxes::leading(block.text, 0).is_some_and(|found| leading_key(found.text).is_some());
    let has_boxes = blocks.iter().any(is_boxed);
    for block in blocks
        .iter()
        .filter(|block| block.is_prose() && (!has_boxes || block.level().is_some() || is_boxed(block)))
    {
        if let Some(level) = block.level().filter(|level| put_off_below.is_none_or(|above| *level <= above)) {
            put_off_below = (level > 1 && words.puts_off(block.text)).then_some(level);
        }
        let text = boxes::leading(block.text, 0).map_or(block.text, |found| found.text);
        let is_set_off = |rest: &str| {
            rest.starts_with(['*', ':', '：']) || rest.starts_with(" |") || rest.starts_with(" (")
        };
        let (id, rest) = match (leading_key(text), story(text)) {
            _ if put_off_below.is_some() => continue,
            (Some((id, rest)), _) if is_set_off(rest) => (id.to_owned(), rest),
            (_, Some(id)) if block.level().is_some() => (id.replace('-', ""), text),
            _ => continue,
        };
        if seen.insert(citations::plain(&id)) {
            found.push((specified(&id, rest, file, block), vec![citations::plain(&id)]));
        }
    }
    found
}

/// Kiro's: the numbered lines under "Requirement 2" are 2.1 and so on, unless they have such numbers already.
fn criteria(file: &RepoPath, blocks: &[Block], words: &Words) -> Vec<Citable> {
    let (mut found, mut requirement) = (Vec::new(), None::<(usize, String)>);
    for block in blocks {
        if let Some(level) =
            block.level().filter(|level| requirement.as_ref().is_none_or(|(above, _)| level <= above))
        {
            let title = Title::parse(block.text, words);
            let number = title
                .label
                .filter(|_| level > 1)
                .and_then(|label| citations::numbered(&label).into_iter().next());
            requirement = number.map(|number| (level, number));
        }
        let (first, rest) = block.text.split_once(' ').unwrap_or_default();
        let own = first.trim_matches(['*', '.']);
        let (id, text) = match (block.kind, &requirement) {
            _ if block.indent > 1 || block.level().is_some() || !block.is_prose() => continue,
            (BlockKind::Bullet { number: Some(number) }, Some((_, parent))) => {
                (format!("{parent}.{number}"), block.text)
            }
            _ if own.contains('.') && citations::numbered(own) == [own] => (own.to_owned(), rest),
            _ => continue,
        };
        let parent = id.split('.').next().unwrap_or_default().to_owned();
        found.push((specified(&id, text, file, block), vec![id, parent]));
    }
    found
}

/// OpenSpec's: each scenario of a requirement that the change adds or modifies.
fn scenarios(file: &RepoPath, blocks: &[Block]) -> Vec<Citable> {
    let (mut found, mut requirement, mut is_kept) = (Vec::new(), "", true);
    for block in blocks.iter().filter(|block| block.level().is_some()) {
        match block.text.split_once([':', '：']).map(|(word, name)| (fold(word), name.trim())) {
            Some((word, name)) if word == "requirement" => requirement = name,
            Some((word, name)) if word == "scenario" && is_kept => {
                found.push((specified(name, requirement, file, block), vec![fold(name), fold(requirement)]));
            }
            _ if block.level() == Some(2) => {
                is_kept = !["removed", "renamed"].iter().any(|word| fold(block.text).starts_with(word))
            }
            _ => {}
        }
    }
    found
}
