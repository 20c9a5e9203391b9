//! Rules made ready for one pass.

use crate::config::settings::Severity;
use crate::rules::{Check, CodeQuery, Nodes, Rule};

/// How much of what its globs match a rule examines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Coverage {
    /// What the configuration leaves it.
    Configured,
    /// For a gate: also what the repository's own `exclude` and `overrides` would hide.
    Gate,
    /// For an `exhaustive` rule: everything, even what its own `exclude` leaves out.
    Exhaustive,
}

/// A rule, and how much it is to examine.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub rule: &'a Rule,
    pub coverage: Coverage,
    /// It examines only the run's `only_paths`.
    pub is_restricted: bool,
    /// It examines only the run's `folder`.
    pub stays_in_folder: bool,
}

impl<'a> Job<'a> {
    pub fn whole(rule: &'a Rule) -> Self {
        Self { rule, coverage: Coverage::Configured, is_restricted: false, stays_in_folder: false }
    }
}

/// A rule as it applies to some paths.
pub(super) struct Form<'a> {
    pub rule: &'a Rule,
    pub severity: Severity,
    /// It leaves its paths unexamined.
    pub is_off: bool,
    /// Its position in the scanner.
    pub slot: usize,
    pub validator: Option<jsonschema::Validator>,
}

impl<'a> Form<'a> {
    pub fn code(&self) -> Option<&'a CodeQuery> {
        if let Some(Nodes::Code(query)) = &self.rule.query.nodes { Some(query) } else { None }
    }
}

pub(super) struct Unit<'a> {
    pub rule: &'a Rule,
    pub coverage: Coverage,
    pub is_restricted: bool,
    pub stays_in_folder: bool,
    /// The rule itself, then its variants.
    pub forms: Vec<Form<'a>>,
    /// Its results may be taken from the cache.
    pub is_cached: bool,
}

impl<'a> Unit<'a> {
    #[inline]
    pub fn form_at(&self, path: Option<&str>) -> &Form<'a> {
        let is_uniform =
            self.coverage == Coverage::Exhaustive || matches!(self.rule.check, Check::Count { .. });
        let variant = if is_uniform { None } else { self.rule.variant_at(path) };
        &self.forms[variant.map_or(0, |variant| variant + 1)]
    }
}
