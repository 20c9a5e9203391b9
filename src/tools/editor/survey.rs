//! Checks the open files among everything else, and then one of them by itself at each keystroke.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::open_files::{OpenFile, OpenFiles, SavedAs};
use super::remark::{ItemNote, Places, Remark, Shift};
use crate::engine::{Exempt, Finding, Options, Run, Surroundings};
use crate::error::Result;
use crate::gate;
use crate::process::Cancel;
use crate::repo::{ChangeSet, Repo, RepoPath};
use crate::rules::{Binding, RuleGraph, Subject};
use crate::text;

#[derive(Default)]
pub struct Surveys {
    /// By root.
    repositories: HashMap<PathBuf, Result<Survey>>,
    seen: BTreeSet<PathBuf>,
}

struct Survey {
    /// Its facts may refer to it.
    run: Run,
    files: HashMap<PathBuf, SurveyedFile>,
}

struct SurveyedFile {
    path: RepoPath,
    text: Arc<str>,
    saved_as: SavedAs,
    remarks: Vec<Remark>,
    items: Vec<ItemNote>,
    /// The rules that examine it by itself, and so can again at once.
    own_rules: Vec<String>,
}

impl OpenFiles {
    /// Fails only if it is cancelled.
    pub fn survey(&self, cancel: &Cancel) -> Result<Surveys> {
        let roots: BTreeSet<&PathBuf> =
            self.iter().filter_map(|(_, file)| Some(&file.home.as_ref()?.root)).collect();
        let repositories =
            roots.into_iter().map(|root| (root.clone(), Survey::of(self, root, cancel))).collect();
        cancel.check()?;
        Ok(Surveys { repositories, seen: self.iter().map(|(path, _)| path.clone()).collect() })
    }

    /// A run on a repository with its open files as they are, that examines as little else as it can.
    pub(super) fn run(&self, root: &Path, paths: BTreeSet<String>) -> Result<Run> {
        let saved = Repo::open(root)?.reading_index();
        let preview = self.preview(&saved, |_| true);
        let options = Options {
            only_paths: Some(Arc::new(paths)),
            is_focused: true,
            ..self.context.options(&preview, false)
        };
        Ok(Run::new(&self.graph(&saved, &preview)?, &preview, options))
    }
}

/// Those of `check` that start no program.
pub(super) fn harmless_rules(graph: &RuleGraph) -> Vec<&str> {
    graph.checked().into_iter().filter(|id| !graph.header(id).has_effects()).collect()
}

impl Survey {
    fn of(files: &OpenFiles, root: &Path, cancel: &Cancel) -> Result<Self> {
        let run =
            files.run(root, files.in_repository(root).map(|(_, path, _)| path.to_string()).collect())?;
        let (graph, repo) = (run.graph(), run.repo());
        let plain = Options { cancel: cancel.clone(), ..run.options().clone() };
        let whole = Run::new(graph, repo, Options { only_paths: None, is_focused: false, ..plain.clone() });
        let run =
            Run::new(graph, repo, Options { surroundings: Some(Surroundings::unknown(graph)), ..plain });
        run.listing()?;
        let ids = harmless_rules(graph);
        let mut report = run.check(&ids, Exempt::WaivedAndBaselined)?;
        gate::add_regressions(&whole, &mut report)?;
        let is_open = |path: &RepoPath| files.in_repository(root).any(|(_, open, _)| open == path);
        let may_hold_plan = |path: &RepoPath| {
            ["md", "json"].contains(&text::extension(path.as_str()).to_lowercase().as_str())
        };
        let boxes = match files.in_repository(root).any(|(_, path, _)| may_hold_plan(path)) {
            true => gate::judged_boxes(&whole, is_open)?,
            false => Vec::new(),
        };
        let applies = |id: &&str| run.applies(&Binding::of(*id)).unwrap_or_default();
        let rules = ids.into_iter().filter(applies).map(|id| graph.rule(id)).collect::<Result<Vec<_>>>()?;
        let mut surveyed = HashMap::new();
        for (real, path, text) in files.in_repository(root) {
            // Git ignores it.
            let Ok(contents) = ChangeSet::default().current(repo, path) else { continue };
            let (places, own_boxes) =
                (Places::new(text), || boxes.iter().filter(|judged| judged.checkbox.file == *path));
            let findings = report.findings.iter().filter(|finding| is_in(finding, path));
            let own_rules = rules.iter().filter(|rule| {
                matches!(&rule.query.subject, Subject::Paths(selection) if selection.holds_file(path.as_str()))
                    && rule.examines_files_apart()
            });
            let file = SurveyedFile {
                path: path.clone(),
                text: text.clone(),
                saved_as: SavedAs::of(contents.as_ref()),
                remarks: (findings.map(|finding| Remark::of(finding, &places)))
                    .chain(own_boxes().filter_map(|judged| Remark::of_box(judged, &places)))
                    .collect(),
                items: own_boxes().map(|judged| ItemNote::of(judged, &places)).collect(),
                own_rules: own_rules.map(|rule| rule.id.to_string()).collect(),
            };
            surveyed.insert(real.to_owned(), file);
        }
        Ok(Self { run, files: surveyed })
    }

    /// Afresh for the file's own rules. What the others said moves with the text until the next survey.
    fn remarks(&self, file: &SurveyedFile, text: &str) -> Result<Vec<Remark>> {
        if *file.text == *text {
            return Ok(file.remarks.clone());
        }
        let mut edit = ChangeSet::default();
        edit.record(file.path.clone(), None, Some(file.saved_as.contents(text)));
        let only_paths = Some(Arc::new(BTreeSet::from([file.path.to_string()])));
        let options = Options { only_paths, cancel: Cancel::default(), ..self.run.options().clone() };
        let ids: Vec<&str> = file.own_rules.iter().map(String::as_str).collect();
        let run = Run::new(self.run.graph(), &self.run.repo().after(&edit), options);
        let report = run.check(&ids, Exempt::WaivedAndBaselined)?;
        let (places, shift) = (Places::new(text), Shift::between(&file.text, text));
        let fresh = report
            .findings
            .iter()
            .filter(|finding| is_in(finding, &file.path) && ids.contains(&&*finding.rule));
        let kept = file.remarks.iter().filter(|remark| !ids.contains(&&*remark.rule));
        let kept =
            kept.filter_map(|remark| Some(Remark { span: shift.apply(&remark.span)?, ..remark.clone() }));
        Ok(fresh.map(|finding| Remark::of(finding, &places)).chain(kept).collect())
    }
}

fn is_in(finding: &Finding, path: &RepoPath) -> bool {
    finding.path.as_deref() == Some(path.as_str())
}

impl Surveys {
    pub(super) fn has_seen(&self, path: &Path) -> bool {
        self.seen.contains(path)
    }

    pub(super) fn graph(&self, file: &OpenFile) -> Option<&Arc<RuleGraph>> {
        Some(self.of(file)?.as_ref().ok()?.run.graph())
    }

    pub(super) fn remarks(&self, path: &Path, file: &OpenFile) -> Result<Vec<Remark>> {
        let Some(survey) = self.of(file) else { return Ok(Vec::new()) };
        let survey = survey.as_ref().map_err(Clone::clone)?;
        survey.files.get(path).map_or(Ok(Vec::new()), |surveyed| survey.remarks(surveyed, &file.text))
    }

    pub(super) fn items(&self, path: &Path, text: &str) -> Vec<ItemNote> {
        let Some(file) = self.repositories.values().flatten().find_map(|survey| survey.files.get(path))
        else {
            return Vec::new();
        };
        let shift = Shift::between(&file.text, text);
        file.items
            .iter()
            .filter_map(|item| Some(ItemNote { span: shift.apply(&item.span)?, ..item.clone() }))
            .collect()
    }

    fn of(&self, file: &OpenFile) -> Option<&Result<Survey>> {
        self.repositories.get(&file.home.as_ref()?.root)
    }
}
