//! A document's `tasks`: the boxes that a gate would see in it.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser};
use serde_json::{Value, json};

use super::{blocks, boxes};
use crate::document::SyntaxError;
use crate::text;

const MARGIN: [char; 3] = [' ', '\t', '>'];
/// The default of `plan.ticks`. A document is read without settings.
const TICKS: [&str; 5] = ["x", "X", "✓", "✔", "✅"];

/// Gives each task of the text that starts at `from`, with the span of its first line from its bullet on.
pub fn each(
    document: &str,
    from: usize,
    mut visit: impl FnMut(Range<usize>, Value) -> Result<(), SyntaxError>,
) -> Result<(), SyntaxError> {
    let body = &document[from..];
    if !boxes::may_hold_one(body) {
        return Ok(());
    }
    for block in blocks::scan(body) {
        for found in boxes::of(&block) {
            let line = body[block.lines.clone()].lines().next().unwrap_or_default();
            let end = from + block.lines.start + line.len();
            let start = end - line.trim_start_matches(MARGIN).len();
            let mark =
                if found.mark.is_empty() && &body[found.span.clone()] != "[]" { " " } else { found.mark };
            let task =
                json!({"text": without_markup(found.text), "mark": mark, "done": found.is_ticked(&TICKS)});
            visit(start..end, task)?;
        }
    }
    Ok(())
}

fn without_markup(written: &str) -> String {
    let lines: Vec<&str> = written.lines().map(|line| line.trim_start_matches(MARGIN)).collect();
    let line = text::one_line(&lines.join(" "));
    if !line.contains(['*', '_', '`', '[', '<', '&', '\\', '~']) {
        return line;
    }
    // After a full stop, the text cannot be taken for a list or any other block.
    let (paragraph, mut plain) = (format!(". {line}"), String::new());
    for event in Parser::new_ext(&paragraph, Options::ENABLE_STRIKETHROUGH) {
        if let Event::Text(piece) | Event::Code(piece) = event {
            plain.push_str(&piece);
        }
    }
    plain[1..].trim().to_owned()
}
