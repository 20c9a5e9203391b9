//! Text within one line of Markdown.

use crate::text::one_line;

/// Text without emphasis, link targets, anchors or line breaks.
pub fn plain(text: &str) -> String {
    use pulldown_cmark::{Event, Options, Parser};
    // As a heading, the text cannot be taken for a list or any other block.
    let heading = format!("# {}", one_line(text));
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_HEADING_ATTRIBUTES;
    let pieces = Parser::new_ext(&heading, options).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        Event::InlineHtml(_) => Some(" ".to_owned()),
        _ => None,
    });
    one_line(&pieces.collect::<String>().replace("**", ""))
}

/// An item keeps its emphasis and code spans in a phase file, but cannot open an HTML tag or comment.
pub fn escape_tags(text: &str) -> String {
    outside_code(text, |part| part.replace('<', "\\<"))
}

pub fn unescape_tags(text: &str) -> String {
    outside_code(text, |part| part.replace("\\<", "<"))
}

fn outside_code(text: &str, change: impl Fn(&str) -> String) -> String {
    let last = text.matches('`').count();
    let parts = text.split('`').enumerate();
    let parts =
        parts.map(|(at, part)| if at % 2 == 0 || at == last { change(part) } else { part.to_owned() });
    parts.collect::<Vec<_>>().join("`")
}
