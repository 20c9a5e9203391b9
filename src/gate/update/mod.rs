//! Changes to a plan. One that weakens a pinned gate needs a reason, which goes on the record.

mod items;
mod phases;

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::judge::Judge;
use super::model::{Declared, List, PhaseId};
use super::project::Project;
use super::{REASON_REQUIRED, deliverable};
use crate::error::{Code, Error, Result};
use crate::repo::RepoPath;
pub(super) use phases::check_order;

const MAX_OPERATIONS: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Op {
    Tick,
    Untick,
    AddItem,
    EditItem,
    MoveItem,
    RemoveItem,
    AddPhase,
    EditPhase,
    MovePhase,
    RemovePhase,
    Waive,
    Amend,
    Reopen,
}

// One flat shape for all operations keeps the tool's schema small; `Op::fields` says what each takes.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Operation {
    #[arg(index = 1, help = "What to do")]
    pub op: Op,
    /// Text of the item, or a unique part
    #[arg(index = 2)]
    pub item: Option<String>,
    /// Default: current
    #[arg(long = "phase", value_name = "N", help = "The phase [default: the current one]")]
    pub phase_id: Option<PhaseId>,
    #[arg(long, help = "The list that add_item adds to [default: tasks]")]
    pub list: Option<List>,
    /// New text for edit_item
    #[arg(long)]
    pub text: Option<String>,
    #[arg(long, help = "The rule that verifies the item; empty to unbind it")]
    pub rule: Option<String>,
    #[arg(long, help = "Why the box may be ticked")]
    pub evidence: Option<String>,
    #[arg(long, help = "The phase's name")]
    pub name: Option<String>,
    #[arg(long, help = "The phase's description")]
    pub description: Option<String>,
    #[arg(long, value_name = "N", value_delimiter = ',', num_args = 0..=1, help = "The phases that must be locked first")]
    pub dependencies: Option<Vec<PhaseId>>,
    /// Place in its list, from 1
    #[arg(long)]
    pub position: Option<usize>,
}

impl Op {
    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Tick => &["phase_id", "item", "evidence"],
            Self::Untick | Self::RemoveItem | Self::Waive | Self::Amend => &["phase_id", "item"],
            Self::AddItem => &["phase_id", "item", "list", "rule"],
            Self::EditItem => &["phase_id", "item", "text", "rule"],
            Self::MoveItem => &["phase_id", "item", "position"],
            Self::AddPhase => &["name", "description", "dependencies", "position"],
            Self::EditPhase => &["phase_id", "name", "description", "dependencies"],
            Self::MovePhase => &["phase_id", "position"],
            Self::RemovePhase | Self::Reopen => &["phase_id"],
        }
    }
}

/// Makes every change or none, and says what each did.
pub fn update(
    project: &mut Project,
    judge: &Judge,
    operations: &[Operation],
    reason: Option<&str>,
) -> Result<Vec<String>> {
    if operations.is_empty() || operations.len() > MAX_OPERATIONS {
        let code = if operations.is_empty() { Code::INVALID_INPUT } else { Code::LIMIT_EXCEEDED };
        return Err(Error::new(code, format!("give from 1 to {MAX_OPERATIONS} operations")));
    }
    let reason = reason.map(str::trim).filter(|reason| !reason.is_empty());
    let mut editor =
        Editor { project, judge, reason, touched: BTreeSet::new(), added: None, done: Vec::new() };
    for (at, operation) in operations.iter().enumerate() {
        editor.apply(operation).map_err(|error| error.with_detail("operation", at + 1))?;
    }
    for id in editor.touched {
        let is_open = editor.project.plan.get(id).is_some_and(|phase| !phase.is_locked());
        if is_open && editor.project.lock.phases.contains_key(&id) {
            let judged = judge.phase(editor.project, id)?;
            editor.project.pin(&judged)?;
        }
    }
    Ok(editor.done)
}

struct Editor<'e, 'a> {
    project: &'e mut Project<'a>,
    judge: &'e Judge<'e>,
    reason: Option<&'e str>,
    /// Phases whose pins must take in what was added.
    touched: BTreeSet<PhaseId>,
    /// The phase that this batch last added, which later operations mean unless they name another.
    added: Option<PhaseId>,
    done: Vec<String>,
}

impl<'e> Editor<'e, '_> {
    fn apply(&mut self, operation: &Operation) -> Result<()> {
        let given = serde_json::to_value(operation).unwrap_or_default();
        let fields = operation.op.fields();
        let is_stray = |(key, value): &(&String, &serde_json::Value)| {
            !value.is_null() && *key != "op" && !fields.contains(&key.as_str())
        };
        if let Some((stray, _)) = given.as_object().into_iter().flatten().find(is_stray) {
            return Err(Error::invalid_input(format!("{} does not take `{stray}`", given["op"]))
                .with_help(format!("it takes {}", fields.join(", "))));
        }
        let item = || need("item", operation.item.as_deref().filter(|text| !text.trim().is_empty()));
        let position = || need("position", operation.position);
        let named = || need("phase_id", operation.phase_id);
        let id = || {
            need(
                "phase_id",
                operation.phase_id.or(self.added).or(self.project.plan.current().map(|phase| phase.id)),
            )
        };
        match operation.op {
            Op::Tick => self.tick(id()?, item()?, true, operation.evidence.as_deref()),
            Op::Untick => self.tick(id()?, item()?, false, None),
            Op::AddItem => {
                let declared = Declared {
                    rule: operation.rule.clone(),
                    ..Declared::new(operation.list.unwrap_or(List::Tasks), item()?)
                };
                self.add_item(id()?, declared)
            }
            Op::EditItem => {
                self.edit_item(id()?, item()?, operation.text.as_deref(), operation.rule.as_deref())
            }
            Op::MoveItem => self.move_item(id()?, item()?, position()?),
            Op::RemoveItem => self.remove_item(id()?, item()?),
            Op::Waive => self.waive(id()?, item()?),
            Op::Amend => self.amend(id()?, operation.item.as_deref()),
            Op::AddPhase => self.add_phase(operation),
            Op::EditPhase => self.edit_phase(id()?, operation),
            Op::MovePhase => self.move_phase(named()?, position()?),
            Op::RemovePhase => self.remove_phase(named()?),
            Op::Reopen => self.reopen(named()?),
        }
    }

    /// Puts a change on the record, or refuses it for want of a reason.
    fn record(&mut self, id: PhaseId, change: String) -> Result<&'e str> {
        let reason = self.reason.ok_or_else(|| {
            Error::new(REASON_REQUIRED, format!("this change to phase {id} goes on the record: {change}"))
                .with_help("give a `reason` (`--reason`)")
        })?;
        self.project.lock.amend(id, change, reason);
        Ok(reason)
    }

    fn say(&mut self, id: PhaseId, change: impl std::fmt::Display) {
        self.touched.insert(id);
        self.done.push(format!("phase {id}: {change}"));
    }

    fn refuse_locked(&self, id: PhaseId) -> Result<()> {
        if self.project.plan.phase(id)?.is_locked() {
            return Err(Error::new(Code::REFUSED, format!("phase {id} is locked"))
                .with_help("`reopen` it first, with a reason"));
        }
        Ok(())
    }
}

fn need<T>(field: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::invalid_input(format!("this operation needs `{field}`")))
}

/// Refuses an item that could never be met.
pub(super) fn check_item(judge: &Judge, item: &Declared) -> Result<()> {
    let path = (item.list == List::Deliverables)
        .then(|| deliverable::path_in(&item.text, &judge.config().settings.gates));
    path.flatten().map(|path| RepoPath::new(&path)).transpose()?;
    match &item.rule {
        _ if item.text.is_empty() => Err(Error::invalid_input("an item needs some text")),
        Some(_) if item.list == List::Tasks => {
            Err(Error::invalid_input(format!("the task `{}` cannot name a rule", item.text))
                .with_help("put it in `done_criteria`"))
        }
        Some(rule) => judge.run.graph().definition(rule).map(drop),
        None => Ok(()),
    }
}
