//! Splits a Dockerfile into instructions as BuildKit does: continued lines, comments and here-documents.

use std::ops::Range;

use crate::document::{SyntaxError, range_in};

pub struct Statement {
    pub range: Range<usize>,
    /// The instruction with its lines joined.
    pub line: String,
    /// The lines of its here-documents, each after a line break.
    pub documents: String,
}

/// The value of a parser directive. They stand at the very top, as `# name=value`.
pub fn directive<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    let directives = text.lines().map_while(|line| line.trim_start().strip_prefix('#')?.split_once('='));
    let mut directives = directives
        .map(|(name, value)| (name.trim(), value.trim()))
        .take_while(|(name, _)| !name.contains(' '));
    directives.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
}

pub fn statements(text: &str) -> Result<Vec<Statement>, SyntaxError> {
    let escape = if directive(text, "escape") == Some("`") { '`' } else { '\\' };
    let is_code = |line: &&str| line.trim_start().chars().next().is_some_and(|first| first != '#');
    let (mut lines, mut statements) = (text.lines(), Vec::new());
    while let Some(first) = lines.find(is_code) {
        let (mut line, mut last) = (String::new(), first.trim());
        while let Some(unfinished) = last.strip_suffix(escape) {
            line.push_str(unfinished);
            last = lines.find(is_code).map_or(&last[last.len()..], str::trim_end);
        }
        line.push_str(last);
        let (start, mut documents) = (range_in(text, first.trim()).start, String::new());
        for (delimiter, strips_tabs) in here_documents(&line) {
            loop {
                last = lines.next().ok_or_else(|| {
                    SyntaxError::new(start, format!("no line `{delimiter}` ends this here-document"))
                })?;
                documents.extend(["\n", last]);
                if delimiter == if strips_tabs { last.trim_start_matches('\t') } else { last } {
                    break;
                }
            }
        }
        statements.push(Statement { range: start..range_in(text, last).end, line, documents });
    }
    Ok(statements)
}

/// The delimiter of each `<<NAME` outside quotes and arithmetic, and whether it is written `<<-NAME`.
fn here_documents(line: &str) -> Vec<(String, bool)> {
    let words = shell_words(line);
    let mut words = words.into_iter().skip_while(|word| word.eq_ignore_ascii_case("onbuild"));
    let takes_documents = |name: &str| ["run", "copy", "add"].iter().any(|it| name.eq_ignore_ascii_case(it));
    let mut found = Vec::new();
    if !words.next().is_some_and(takes_documents) {
        return found;
    }
    while let Some(word) = words.next().filter(|word| !word.starts_with('#')) {
        let Some(after) = word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix("<<") else {
            continue;
        };
        let written = match after.strip_prefix('-').unwrap_or(after) {
            "" => words.next().unwrap_or_default(),
            joined => joined,
        };
        let name = shlex::split(written.trim_end_matches(';')).and_then(|mut unquoted| unquoted.pop());
        let name = name.filter(|name| !name.is_empty() && !name.contains('<'));
        found.extend(name.map(|name| (name, after.starts_with('-'))));
    }
    found
}

/// With their quotes and backslashes. `$((1 << 2))` is one word.
fn shell_words(line: &str) -> Vec<&str> {
    let (mut quote, mut is_escaped, mut open_brackets, mut previous) = (None, false, 0_usize, ' ');
    let separates = |character: char| {
        let is_literal = std::mem::take(&mut is_escaped);
        match (character, quote) {
            _ if is_literal => {}
            ('\\', None | Some('"')) => is_escaped = true,
            ('"' | '\'', None) => quote = Some(character),
            (_, Some(open)) if open == character => quote = None,
            ('(', None) if open_brackets > 0 => open_brackets += 1,
            ('(', None) if previous == '(' => open_brackets = 2,
            (')', None) => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        previous = character;
        character.is_whitespace() && !is_literal && quote.is_none() && open_brackets == 0
    };
    line.split(separates).filter(|word| !word.is_empty()).collect()
}
