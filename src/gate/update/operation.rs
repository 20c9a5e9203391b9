//! What a caller can ask of a plan.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::plan::{List, PhaseId, ProofFields};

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

pub type Parameters = serde_json::Map<String, serde_json::Value>;

// One flat shape for all operations keeps the tool's schema small; `Op::fields` says what each takes.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
#[group(skip)]
pub struct Operation {
    /// Item ops take item and phase_id. tick adds evidence, and a proof: test, run, http, defines or coverage.
    /// add_item: list, rule, with, a proof. edit_item: text, rule, with, a proof. move_*: position.
    /// add_phase, edit_phase: name, description, dependencies
    #[arg(skip = Op::Tick)]
    pub op: Op,
    /// Text of the item, or a unique part
    #[arg(skip)]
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
    #[schemars(length(min = 0))]
    pub rule: Option<String>,
    /// The rule's parameters
    #[arg(long, value_name = "MAP", value_parser = |text: &str| serde_yaml::from_str::<Parameters>(text))]
    pub with: Option<Parameters>,
    #[arg(long, help = "Why the box may be ticked")]
    pub evidence: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub proof: ProofFields,
    #[arg(long, help = "The phase's name")]
    pub name: Option<String>,
    #[arg(long, help = "The phase's description")]
    #[schemars(length(min = 0))]
    pub description: Option<String>,
    #[arg(long, value_name = "N", value_delimiter = ',', num_args = 0..=1, help = "The phases that must be locked first")]
    #[schemars(length(min = 0))]
    pub dependencies: Option<Vec<PhaseId>>,
    /// Place in its list, from 1
    #[arg(long)]
    pub position: Option<usize>,
}

impl Op {
    pub fn takes_item(self) -> bool {
        self.fields().contains(&"item")
    }

    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Tick => &["phase_id", "item", "evidence", "test", "run", "http", "defines", "coverage"],
            Self::Untick | Self::RemoveItem | Self::Waive | Self::Amend => &["phase_id", "item"],
            Self::AddItem => {
                &["phase_id", "item", "list", "rule", "with", "test", "run", "http", "defines", "coverage"]
            }
            Self::EditItem => {
                &["phase_id", "item", "text", "rule", "with", "test", "run", "http", "defines", "coverage"]
            }
            Self::MoveItem => &["phase_id", "item", "position"],
            Self::AddPhase => &["name", "description", "dependencies", "position"],
            Self::EditPhase => &["phase_id", "name", "description", "dependencies"],
            Self::MovePhase => &["phase_id", "position"],
            Self::RemovePhase | Self::Reopen => &["phase_id"],
        }
    }
}

impl Operation {
    pub(super) fn refuse_stray_fields(&self) -> Result<()> {
        let (given, fields) = (serde_json::json!(self), self.op.fields());
        let is_stray = |(key, value): &(&String, &serde_json::Value)| {
            let is_blank = value.is_null() || ["\"\"", "[]", "{}"].contains(&value.to_string().as_str());
            !is_blank && *key != "op" && !fields.contains(&key.as_str())
        };
        match given.as_object().into_iter().flatten().find(is_stray) {
            Some((stray, _)) => Err(Error::invalid_input(format!("{} does not take `{stray}`", given["op"]))
                .with_help(format!("it takes {}", fields.join(", ")))),
            None => Ok(()),
        }
    }
}

pub(super) fn need<T>(field: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::invalid_input(format!("this operation needs `{field}`")))
}
