//! Whether a GitHub `if` can hold when a push or a pull request starts the workflow.

use crate::document::Tree;

const MAX_DEPTH: usize = 16;
/// What these stand for differs from run to run or job to job, so a test of them holds at times.
const VARYING: [&str; 6] = ["matrix.", "runner.", "github.", "needs.", "steps.", "hashfiles("];

/// A condition on something that only a person sets, such as `vars` or `inputs`, is not known to hold.
pub fn can_hold(condition: &Tree, events: &[&str]) -> bool {
    match condition {
        Tree::Null => true,
        Tree::Bool(holds) => *holds,
        Tree::String(text) => {
            let text = text.to_lowercase().replace("${{", "").replace("}}", "");
            can_be(true, &text.split_whitespace().collect::<String>(), events, 0)
        }
        Tree::Number(_) | Tree::Array(_) | Tree::Object(_) => false,
    }
}

/// Whether an expression without spaces can have the value `wanted`.
fn can_be(wanted: bool, text: &str, events: &[&str], depth: usize) -> bool {
    if depth > MAX_DEPTH {
        return false;
    }
    let inner = |wanted: bool, text: &str| can_be(wanted, text, events, depth + 1);
    for (operator, one_decides) in [("||", wanted), ("&&", !wanted)] {
        let operands = operands(text, operator);
        if operands.len() > 1 {
            let mut values = operands.into_iter().map(|operand| inner(wanted, operand));
            return if one_decides { values.any(|value| value) } else { values.all(|value| value) };
        }
    }
    if let Some(grouped) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        return inner(wanted, grouped);
    }
    text.strip_prefix('!').map_or_else(|| comparison(wanted, text, events), |negated| inner(!wanted, negated))
}

fn comparison(wanted: bool, text: &str, events: &[&str]) -> bool {
    if let Some((left, right)) = text.split_once("==").or_else(|| text.split_once("!="))
        && left == "github.event_name"
    {
        let wants_equal = text.contains("==") == wanted;
        return events.iter().any(|event| (*event == right.trim_matches('\'')) == wants_equal);
    }
    match text {
        "true" | "always()" | "success()" => wanted,
        "false" | "failure()" | "cancelled()" => !wanted,
        _ if text.contains("refs/tags") || text.contains("'tag'") => wanted == text.contains("!="),
        _ => !text.contains("inputs.") && VARYING.iter().any(|context| text.contains(context)),
    }
}

/// Splits at an operator outside brackets and quotation marks.
fn operands<'a>(text: &'a str, operator: &str) -> Vec<&'a str> {
    let (mut pieces, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, character) in text.char_indices() {
        match character {
            '\'' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' => depth += 1,
            ')' => depth -= 1,
            _ if depth == 0 && at >= start && text[at..].starts_with(operator) => {
                pieces.push(&text[start..at]);
                start = at + operator.len();
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    pieces
}
