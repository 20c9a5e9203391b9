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

/// The delimiter of each `<<NAME` outside quotes, and whether it is written `<<-NAME`.
fn here_documents(line: &str) -> Vec<(&str, bool)> {
    let mut names = line.split_whitespace().skip_while(|word| word.eq_ignore_ascii_case("onbuild"));
    if !names
        .next()
        .is_some_and(|name| ["run", "copy", "add"].iter().any(|taker| name.eq_ignore_ascii_case(taker)))
    {
        return Vec::new();
    }
    let (mut found, mut quote, mut previous) = (Vec::new(), None, ' ');
    for (at, character) in line.char_indices() {
        match (character, quote) {
            _ if previous == '\\' && quote != Some('\'') => {}
            ('"' | '\'', None) => quote = Some(character),
            (_, Some(open)) if open == character => quote = None,
            ('<' | '0'..='9', None) if previous.is_whitespace() => found.extend(opener(&line[at..])),
            _ => {}
        }
        previous = character;
    }
    found
}

fn opener(word: &str) -> Option<(&str, bool)> {
    let after = word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix("<<")?;
    let name = after.trim_start_matches('-').split_whitespace().next()?.trim_matches(['"', '\'']);
    // A digit would make it a shift, as in `$((1 << 2))`.
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        .then_some((name, after.starts_with('-')))
}
