//! Chooses the phase templates that fit a repository, and fills them in.

use indexmap::IndexMap;

use super::proposal::{Proposal, ProposedItem};
use crate::config;
use crate::config::settings::{DetailedTemplateItem, PhaseTemplate, TemplateItem};
use crate::engine::Run;
use crate::error::{Code, Error, Result};
use crate::pattern::is_glob;
use crate::plan::{self, PhaseId, Proof, deliverable};
use crate::repo::RepoPath;
use crate::template::{Expression, Snippet, Value, context};

pub fn propose(run: &Run, plan_file: &RepoPath) -> Result<Vec<Proposal>> {
    let config = &run.graph().config;
    let mut templates: Vec<_> = config.settings.phase_templates.iter().collect();
    templates.sort_by_key(|(_, template)| template.order.unwrap_or(i64::MAX));
    let mut proposals = Vec::<Proposal>::new();
    for (key, template) in templates {
        let previous = proposals.last().and_then(|previous| previous.id);
        let id = previous.unwrap_or_default().next();
        let file = plan::phase_file(run.repo(), config, plan_file, id)?;
        let phase = context! {id => id.number(), file => file.as_str(), plan_file => plan_file.as_str()};
        let filler =
            Filler { run, pointer: config::pointer("/phase_templates", key), phase, value: Value::UNDEFINED };
        if filler.holds("when", template.when.as_deref())? {
            proposals.push(filler.proposal(template, id, previous)?);
        }
    }
    Ok(proposals)
}

#[derive(Clone)]
struct Filler<'a> {
    run: &'a Run,
    /// Where the template is in the configuration.
    pointer: String,
    phase: Value,
    /// That of an item's `each`.
    value: Value,
}

impl Filler<'_> {
    fn proposal(&self, template: &PhaseTemplate, id: PhaseId, previous: Option<PhaseId>) -> Result<Proposal> {
        let deliverables = self.items("default_deliverables", &template.default_deliverables)?;
        let gates = &self.run.graph().config.settings.gates;
        let files = deliverables.iter().filter_map(|item| deliverable::path_in(&item.text, gates));
        let is_file =
            |path: &String| RepoPath::new(path).is_ok_and(|path| deliverable::is_surely_file(&path, gates));
        let files: Vec<String> = files.filter(|path| !is_glob(path) && is_file(path)).collect();
        let with_files = Self { phase: context! {files, ..self.phase.clone()}, ..self.clone() };
        Ok(Proposal {
            id: Some(id),
            name: self.lines("name", &template.name)?.join(" "),
            description: Some(self.lines("description", &template.description)?.join(" ")),
            tasks: with_files.items("tasks", &template.tasks)?,
            deliverables,
            done_criteria: self.items("done_criteria", &template.done_criteria)?,
            dependencies: Some(previous.into_iter().collect()),
            evidence: self.lines("evidence", &template.evidence)?,
        })
    }

    fn items(&self, list: &str, items: &[TemplateItem]) -> Result<Vec<ProposedItem>> {
        let mut proposed = IndexMap::new();
        for (at, item) in items.iter().enumerate() {
            let place = format!("{list}/{at}");
            let item = match item {
                TemplateItem::Text(text) => {
                    &DetailedTemplateItem { text: text.clone(), ..Default::default() }
                }
                TemplateItem::Detailed(item) => &**item,
            };
            if let Some(rule) = &item.rule {
                self.run.graph().definition(rule).map_err(|error| self.mistake(&place, &error))?;
            }
            for value in self.values(&place, item.each.as_deref())? {
                for item in (Self { value, ..self.clone() }).filled(&place, item)? {
                    proposed.entry(item.text.clone()).or_insert(item);
                }
            }
        }
        Ok(proposed.into_values().collect())
    }

    fn filled(&self, place: &str, item: &DetailedTemplateItem) -> Result<Vec<ProposedItem>> {
        if !self.holds(place, item.when.as_deref())? {
            return Ok(Vec::new());
        }
        let mut proofs = Vec::new();
        for (kind, proof) in &item.proofs {
            for line in self.lines(place, proof)? {
                let proof = Proof::read(kind, &line.into());
                proofs.push(proof.map_err(|cause| self.mistake(place, &Error::invalid_input(cause)))?);
            }
        }
        let proposed = |text| ProposedItem { text, rule: item.rule.clone(), proofs: proofs.clone() };
        Ok(self.lines(place, &item.text)?.into_iter().map(proposed).collect())
    }

    fn values(&self, place: &str, each: Option<&str>) -> Result<Vec<Value>> {
        let Some(each) = each else { return Ok(vec![Value::UNDEFINED]) };
        let list = self
            .run
            .eval(&Expression::new(each), self.extra())
            .map_err(|error| self.mistake(place, &error))?;
        let is_no_list = |_| self.mistake(place, &Error::invalid_input("`each` must give a list"));
        Ok(list.try_iter().map_err(is_no_list)?.collect())
    }

    fn extra(&self) -> Value {
        context! {phase => self.phase.clone(), value => self.value.clone()}
    }

    fn holds(&self, place: &str, when: Option<&str>) -> Result<bool> {
        let value = when.map(|when| self.run.eval(&Expression::new(when), self.extra())).transpose();
        Ok(value.map_err(|error| self.mistake(place, &error))?.is_none_or(|value| value.is_true()))
    }

    fn lines(&self, place: &str, text: &str) -> Result<Vec<String>> {
        let filled =
            self.run.fill(&Snippet::new(text), self.extra()).map_err(|error| self.mistake(place, &error))?;
        Ok(filled.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect())
    }

    fn mistake(&self, place: &str, error: &Error) -> Error {
        // One of the repository's own files or the summary is at fault, and not the template.
        if error.code() == Code::INVALID_INPUT && !error.problems().is_empty()
            || error.code() == Code::LIMIT_EXCEEDED
        {
            return error.clone();
        }
        let problem =
            self.run.graph().config.problem(&format!("{}/{place}", self.pointer), error.to_string());
        Error::from_problems(Code::INVALID_CONFIG, vec![problem])
    }
}
