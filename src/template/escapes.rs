//! Filters that keep a user's text as text in the format it is written into, and that lay text out.

use anstyle::{AnsiColor, Style};
use minijinja::{Environment, Error, Value};

use super::{failure, to_tree};
use crate::document::inline_yaml;
use crate::text::{self, one_line};

/// Wider than any terminal or page.
const MAX_WIDTH: usize = 10_000;

pub(super) fn register(environment: &mut Environment<'static>) {
    environment
        .add_filter("yaml", |value: &Value| to_tree(value).map(|tree| inline_yaml(&tree)).map_err(failure));
    environment.add_filter("markdown", |text: String| markdown(&text));
    environment.add_filter("shell", shell);
    environment.add_filter("one_line", |text: String| one_line(&text));
    environment.add_filter("regex_escape", |text: String| regex::escape(&text));
    environment.add_filter("glob_escape", |text: String| globset::escape(&text.replace('\\', r"\\")));
    environment.add_filter("shorten", |text: String, limit: usize| text::shorten(&text, limit).into_owned());
    environment.add_filter("pad", pad);
    environment.add_filter("wrap", wrap);
    environment.add_filter("style", style);
}

/// Text that stays one run of plain text in a Markdown heading, list item or table cell.
pub fn markdown(text: &str) -> String {
    let line: Vec<char> = one_line(text).chars().collect();
    let leading_digits = line.iter().take_while(|c| c.is_ascii_digit()).count();
    let mut escaped = String::with_capacity(text.len());
    for (at, &c) in line.iter().enumerate() {
        let (before, after) = (at.checked_sub(1).map(|at| line[at]), line.get(at + 1).copied());
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' => true,
            '_' => !(before.is_some_and(char::is_alphanumeric) && after.is_some_and(char::is_alphanumeric)),
            '&' => after.is_some_and(|next| next.is_alphanumeric() || next == '#'),
            '#' => before.is_none_or(|previous| previous == ' '),
            '-' | '+' | '=' => at == 0,
            '.' | ')' => at > 0 && at == leading_digits && after.is_none_or(|next| next == ' '),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    escaped
}

/// One word for a POSIX shell, or a list as a command line.
fn shell(value: &Value) -> Result<String, Error> {
    let words = super::strings(value).unwrap_or_else(|_| vec![value.to_string()]);
    shlex::try_join(words.iter().map(String::as_str)).map_err(|error| failure(error.to_string()))
}

/// A negative width aligns to the right.
fn pad(text: String, width: isize) -> String {
    let columns = width.unsigned_abs().min(MAX_WIDTH);
    if width < 0 { format!("{text:>columns$}") } else { format!("{text:columns$}") }
}

/// Fills one paragraph. A line never starts with a word that Markdown would read as a block's marker.
fn wrap(text: String, width: usize) -> String {
    let (mut wrapped, mut column) = (String::new(), 0);
    for word in text.split_whitespace() {
        let length = word.chars().count();
        let is_marker = word.chars().all(|c| c.is_ascii_digit() || "#-+*=>.)".contains(c));
        if column > 0 {
            let breaks = column + 1 + length > width && !is_marker;
            wrapped.push(if breaks { '\n' } else { ' ' });
            column = if breaks { 0 } else { column + 1 };
        }
        wrapped.push_str(word);
        column += length;
    }
    wrapped
}

/// Colours text for a terminal. The codes are dropped when output goes elsewhere.
fn style(text: String, name: &str) -> Result<Value, Error> {
    let style = match name {
        "plain" => Style::new(),
        "bold" => Style::new().bold(),
        "dim" => Style::new().dimmed(),
        "red" => AnsiColor::Red.on_default(),
        "green" => AnsiColor::Green.on_default(),
        "yellow" => AnsiColor::Yellow.on_default(),
        "cyan" => AnsiColor::Cyan.on_default(),
        _ => {
            return Err(failure(format!(
                "unknown style `{name}`; use plain, bold, dim, red, green, yellow or cyan"
            )));
        }
    };
    Ok(Value::from_safe_string(format!("{style}{}{style:#}", text::printable(&text))))
}
