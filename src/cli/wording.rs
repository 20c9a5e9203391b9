//! Advice that names a tool for assistants and its command for people, as people should read it.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

static TOOL_AND_COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)(?:\b([Cc])all )?\b[a-z_]+ \((`overseer [a-z][ -_a-~]*`)\)")
        .expect("the pattern is valid")
});

/// "call run_phase (`overseer run`)" becomes "run `overseer run`".
pub(super) fn for_people(text: &str) -> Cow<'_, str> {
    if !text.contains(" (`overseer ") {
        return text.into();
    }
    TOOL_AND_COMMAND.replace_all(text, |found: &Captures| {
        match found.get(1).map(|initial| initial.as_str()) {
            Some("C") => format!("Run {}", &found[2]),
            Some(_) => format!("run {}", &found[2]),
            None if found[0].split(' ').next().is_some_and(|name| name.contains('_')) => found[2].to_owned(),
            None => found[0].to_owned(),
        }
    })
}
