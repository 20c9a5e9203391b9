//! The keys of a rule, and what each is for. Merging, overriding, filling and pinning all ask this table.

use Role::{Check, CommandOption, Nodes, RegionOption, Setting, Subject, TemplateOption};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Subject,
    /// Selects the parts of a subject. A rule has at most one.
    Nodes,
    /// A rule has exactly one.
    Check,
    CommandOption,
    /// Belongs to `contains` and `forbids`.
    RegionOption,
    TemplateOption,
    Setting,
}

/// A set of the constants below.
pub(super) type Traits = u8;

/// It may hold `{{ }}` over settings and `params`, filled in before the rule is compiled.
pub(super) const FILLED: Traits = 1;
/// An override may change it for some paths. The rest is decided once for the whole repository.
pub(super) const PER_PATH: Traits = 1 << 1;
/// Changing it cannot change whether the rule passes.
pub(super) const WORDING: Traits = 1 << 2;
/// `use` leaves it behind.
pub(super) const OWN: Traits = 1 << 3;
/// A later layer's map merges into the earlier one.
pub(super) const MERGES: Traits = 1 << 4;
/// It says when or how gravely the rule applies, and not what must hold.
pub(super) const STANDING: Traits = 1 << 5;
/// A check that starts programs, and so needs trust and cannot be remembered.
pub(super) const EFFECTS: Traits = 1 << 6;

const KEYS: &[(&str, Role, Traits)] = &[
    ("id", Setting, OWN | WORDING),
    ("use", Setting, 0),
    ("description", Setting, WORDING),
    ("severity", Setting, PER_PATH | STANDING),
    ("when", Setting, 0),
    ("needs", Setting, 0),
    ("locked", Setting, OWN | STANDING),
    ("gate_only", Setting, OWN | STANDING),
    ("exhaustive", Setting, 0),
    ("params", Setting, PER_PATH),
    ("message", Setting, PER_PATH | WORDING),
    ("help", Setting, PER_PATH | WORDING),
    ("url", Setting, FILLED | WORDING),
    ("fix", Setting, PER_PATH | WORDING),
    ("proves", Setting, OWN | STANDING),
    ("examples", Setting, OWN | WORDING),
    ("files", Subject, FILLED),
    ("dirs", Subject, FILLED),
    ("commits", Subject, FILLED),
    ("calls", Subject, 0),
    ("exclude", Setting, FILLED),
    ("output_of", Setting, EFFECTS),
    ("each", Nodes, FILLED),
    ("each_match", Nodes, FILLED),
    ("each_code", Nodes, FILLED),
    ("each_item", Nodes, 0),
    ("where", Setting, PER_PATH),
    ("read_as", Setting, PER_PATH),
    ("lenient", Setting, 0),
    ("exists", Check, FILLED),
    ("name", Check, FILLED | PER_PATH),
    ("contains", Check, FILLED | PER_PATH),
    ("forbids", Check, FILLED | PER_PATH),
    ("first_lines", RegionOption, FILLED | PER_PATH),
    ("last_lines", RegionOption, FILLED | PER_PATH),
    ("text", Check, FILLED | PER_PATH | MERGES),
    ("assert", Check, PER_PATH),
    ("unique", Check, 0),
    ("schema", Check, FILLED | PER_PATH),
    ("template", Check, FILLED),
    ("block", TemplateOption, FILLED),
    ("allow_edits", TemplateOption, 0),
    ("command", Check, EFFECTS),
    ("timeout", CommandOption, FILLED),
    ("cwd", CommandOption, 0),
    ("env", CommandOption, MERGES),
    ("reports", CommandOption, 0),
    ("measure", CommandOption, MERGES),
    ("expect", CommandOption, 0),
    ("install", CommandOption, WORDING),
    ("secrets", CommandOption, 0),
    ("tests", CommandOption, FILLED | MERGES),
    ("from_plan", CommandOption, 0),
    ("http", Check, EFFECTS),
    ("coverage", Check, EFFECTS),
    ("all", Check, 0),
    ("any", Check, 0),
    ("not", Check, 0),
];

pub(super) fn role(key: &str) -> Option<Role> {
    KEYS.iter().find(|(name, ..)| *name == key).map(|(_, role, _)| *role)
}

pub(super) fn is(key: &str, wanted: Traits) -> bool {
    with(wanted).any(|name| name == key)
}

pub(super) fn of(wanted: Role) -> impl Iterator<Item = &'static str> {
    KEYS.iter().filter(move |(_, role, _)| *role == wanted).map(|(name, ..)| *name)
}

pub(super) fn with(wanted: Traits) -> impl Iterator<Item = &'static str> {
    KEYS.iter().filter(move |(.., traits)| traits & wanted != 0).map(|(name, ..)| *name)
}
