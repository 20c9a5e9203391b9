//! Chooses the phase templates that fit a repository, and fills them in.

use super::proposal::{Proposal, ProposedItem};
use crate::config;
use crate::config::settings::{PhaseTemplate, TemplateItem};
use crate::engine::Run;
use crate::error::{Code, Error, Result};
use crate::plan::{self, PhaseId};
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
            Filler { run, pointer: config::pointer("/phase_templates", key), extra: context! {phase} };
        if filler.holds("when", template.when.as_deref())? {
            proposals.push(filler.proposal(template, id, previous)?);
        }
    }
    Ok(proposals)
}

struct Filler<'a> {
    run: &'a Run,
    /// Where the template is in the configuration.
    pointer: String,
    extra: Value,
}

impl Filler<'_> {
    fn proposal(&self, template: &PhaseTemplate, id: PhaseId, previous: Option<PhaseId>) -> Result<Proposal> {
        Ok(Proposal {
            id: Some(id),
            name: self.lines("name", &template.name)?.join(" "),
            description: Some(self.lines("description", &template.description)?.join(" ")),
            tasks: self.items("tasks", &template.tasks)?,
            deliverables: self.items("default_deliverables", &template.default_deliverables)?,
            done_criteria: self.items("done_criteria", &template.done_criteria)?,
            dependencies: Some(previous.into_iter().collect()),
            evidence: self.lines("evidence", &template.evidence)?,
        })
    }

    fn items(&self, list: &str, items: &[TemplateItem]) -> Result<Vec<ProposedItem>> {
        let mut proposed = Vec::new();
        for (at, item) in items.iter().enumerate() {
            let place = format!("{list}/{at}");
            let (text, rule, when) = match item {
                TemplateItem::Text(text) => (text, None, None),
                TemplateItem::Detailed { text, rule, when } => (text, rule.as_ref(), when.as_deref()),
            };
            if let Some(rule) = rule {
                self.run.graph().definition(rule).map_err(|error| self.mistake(&place, &error))?;
            }
            if self.holds(&place, when)? {
                let rule = rule.filter(|_| list != "tasks");
                let item = |text| ProposedItem { text, rule: rule.cloned(), proofs: Vec::new() };
                proposed.extend(self.lines(&place, text)?.into_iter().map(item));
            }
        }
        Ok(proposed)
    }

    fn holds(&self, place: &str, when: Option<&str>) -> Result<bool> {
        let value = when.map(|when| self.run.eval(&Expression::new(when), self.extra.clone())).transpose();
        Ok(value.map_err(|error| self.mistake(place, &error))?.is_none_or(|value| value.is_true()))
    }

    fn lines(&self, place: &str, text: &str) -> Result<Vec<String>> {
        let filled = self
            .run
            .fill(&Snippet::new(text), self.extra.clone())
            .map_err(|error| self.mistake(place, &error))?;
        Ok(filled.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect())
    }

    fn mistake(&self, place: &str, error: &Error) -> Error {
        // One of the repository's own files is at fault, and not the template.
        if error.code() == Code::INVALID_INPUT && !error.problems().is_empty() {
            return error.clone();
        }
        let problem =
            self.run.graph().config.problem(&format!("{}/{place}", self.pointer), error.to_string());
        Error::from_problems(Code::INVALID_CONFIG, vec![problem])
    }
}
