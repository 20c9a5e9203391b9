//! The notes under open boxes. Their wording is fixed, so that one which a user changed is known for theirs.

use super::files::Fault;
use super::model::quoted;
use super::verdict::Cause;

// The empty code span takes a rule or a path.
const FAILS: &str = "the rule `` does not pass";
const LAPSED: &str = "its pinned rule no longer applies";
const REFUSED: &str = "it cannot be read";
const ABSENT: &str = "`` does not exist";
const NO_MATCH: &str = "no file matches it";
const IGNORED: &str = "git ignores it";
const EMPTY: &str = "`` is empty";
const PLACEHOLDER: &str = "`` still holds a placeholder";
const ALL: [&str; 8] = [FAILS, LAPSED, REFUSED, ABSENT, NO_MATCH, IGNORED, EMPTY, PLACEHOLDER];

/// Output and line numbers differ from run to run, so a note has neither.
pub fn of(cause: &Cause) -> Option<String> {
    let (wording, subject) = match cause {
        Cause::Command | Cause::Box => return None,
        Cause::Rule(rule) | Cause::Error(rule) => (FAILS, rule.as_str()),
        Cause::Lapsed => (LAPSED, ""),
        Cause::File(Fault::Refused(_)) => (REFUSED, ""),
        Cause::File(Fault::Absent(path)) => (ABSENT, path.as_str()),
        Cause::File(Fault::NoMatch) => (NO_MATCH, ""),
        Cause::File(Fault::Ignored) => (IGNORED, ""),
        Cause::File(Fault::Empty(path) | Fault::Hollow(path)) => (EMPTY, path.as_str()),
        Cause::File(Fault::Placeholder { path, .. }) => (PLACEHOLDER, path.as_str()),
    };
    Some(wording.replace("``", &quoted(subject)))
}

pub fn is_generated(text: &str) -> bool {
    match text.split('`').collect::<Vec<_>>().as_slice() {
        [before, _, after] => ALL.contains(&format!("{before}``{after}").as_str()),
        _ => ALL.contains(&text),
    }
}
