//! The ways in which a gate can come to ask less.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::config::settings::Gates;
use crate::plan::wording::quoted;
use crate::plan::{ItemName, PhaseId};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum GateChange {
    PhaseRemoved {
        name: String,
    },
    Reopened,
    /// The phase came to be locked, but not by its gate.
    LockedByHand,
    DependencyDropped {
        on: PhaseId,
    },
    AttestingAllowed,
    ItemRemoved {
        item: ItemName,
    },
    ItemWaived {
        item: ItemName,
    },
    /// It has other words, or is bound to another rule, or both.
    ItemEdited {
        item: ItemName,
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rule: Option<String>,
    },
    RuleUnbound {
        item: ItemName,
        rule: String,
    },
    RuleChanged {
        item: ItemName,
        rule: String,
    },
    /// A receipt no longer names it.
    TestDropped {
        test: String,
    },
    /// A version 1 record that is none of the others. It explains nothing.
    Described {
        text: String,
    },
}

impl GateChange {
    /// Whether the reason for this change, which is on the record, is also the reason for a loss in its phase.
    pub fn explains(&self, loss: &Self, gates: &Gates) -> bool {
        let is_lost = |item: &ItemName| loss.item().is_some_and(|lost| lost.is_same(item, gates));
        match self {
            Self::PhaseRemoved { .. } => true,
            Self::Reopened
            | Self::LockedByHand
            | Self::DependencyDropped { .. }
            | Self::AttestingAllowed
            | Self::TestDropped { .. } => self == loss,
            Self::ItemRemoved { item } | Self::ItemWaived { item } => is_lost(item),
            Self::ItemEdited { item, .. } => is_lost(item) && !matches!(loss, Self::ItemWaived { .. }),
            Self::RuleUnbound { item, rule } | Self::RuleChanged { item, rule } => {
                is_lost(item) && loss.rule() == Some(rule)
            }
            Self::Described { .. } => false,
        }
    }

    pub fn removes_phase(&self) -> bool {
        matches!(self, Self::PhaseRemoved { .. })
    }

    pub fn item(&self) -> Option<&ItemName> {
        match self {
            Self::ItemRemoved { item }
            | Self::ItemWaived { item }
            | Self::ItemEdited { item, .. }
            | Self::RuleUnbound { item, .. }
            | Self::RuleChanged { item, .. } => Some(item),
            Self::PhaseRemoved { .. }
            | Self::Reopened
            | Self::LockedByHand
            | Self::DependencyDropped { .. }
            | Self::AttestingAllowed
            | Self::TestDropped { .. }
            | Self::Described { .. } => None,
        }
    }

    fn rule(&self) -> Option<&String> {
        if let Self::RuleUnbound { rule, .. } | Self::RuleChanged { rule, .. } = self {
            Some(rule)
        } else {
            None
        }
    }
}

/// What the change did, without its subject: "waived `Paint the sign`".
impl fmt::Display for GateChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PhaseRemoved { name } => write!(f, "removed the phase `{name}`"),
            Self::Reopened => f.write_str("reopened the phase"),
            Self::LockedByHand => f.write_str("marked the phase as locked without passing its gate"),
            Self::DependencyDropped { on } => write!(f, "dropped the dependency on phase {on}"),
            Self::AttestingAllowed => f.write_str("allowed attested items"),
            Self::ItemRemoved { item } => write!(f, "removed {}", item.quoted()),
            Self::ItemWaived { item } => write!(f, "waived {}", item.quoted()),
            Self::ItemEdited { item, text, rule } => {
                write!(f, "changed {} to {}", item.quoted(), quoted(text))?;
                rule.iter().try_for_each(|rule| write!(f, ", bound to {rule}"))
            }
            Self::RuleUnbound { item, rule } => write!(f, "unbound {} from `{rule}`", item.quoted()),
            Self::RuleChanged { item, rule } => write!(f, "changed the rule `{rule}` of {}", item.quoted()),
            Self::TestDropped { test } => write!(f, "dropped the test {}", quoted(test)),
            Self::Described { text } => f.write_str(text),
        }
    }
}
