//! `$NAME` and `${NAME:-default}`, as they read where no variable is set.

/// Defaults may hold further references, to this depth.
const MAX_NESTING: usize = 64;

/// One mention of a variable in a value.
#[derive(Debug)]
pub struct Mention<'a> {
    pub name: &'a str,
    /// Where its `$` is in the value.
    pub start: usize,
    /// Compose warns or stops if the variable is unset.
    pub is_required: bool,
    pub default: Option<String>,
}

/// Compose refuses the value.
pub struct Malformed;

/// The value with each default in place. A variable that has none stays, as `${NAME}`.
pub fn interpolate(value: &str) -> Result<(String, Vec<Mention<'_>>), Malformed> {
    let mut mentions = Vec::new();
    let text = expand(value, Within { offset: 0, depth: 0, is_used: true }, &mut mentions)?;
    Ok((text, mentions))
}

/// Whether interpolated text waits for a variable, and so cannot be judged.
pub fn is_unknown(text: &str) -> bool {
    text.contains("${")
}

#[derive(Clone, Copy)]
struct Within {
    offset: usize,
    depth: usize,
    /// False in the text after `+` and `?`, which an unset variable leaves out.
    is_used: bool,
}

fn expand<'a>(text: &'a str, within: Within, mentions: &mut Vec<Mention<'a>>) -> Result<String, Malformed> {
    if within.depth > MAX_NESTING {
        return Err(Malformed);
    }
    let (mut expanded, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('$') {
        expanded.push_str(before);
        let start = within.offset + text.len() - after.len() - 1;
        let (body, remainder) = match after.strip_prefix('{') {
            Some(braced) => split_at_closing_brace(braced)?,
            None if leading_name(after).is_empty() => {
                expanded.push('$');
                rest = after.strip_prefix('$').unwrap_or(after);
                continue;
            }
            None => after.split_at(leading_name(after).len()),
        };
        expanded.push_str(&substitute(body, Within { offset: start, ..within }, mentions)?);
        rest = remainder;
    }
    Ok(expanded + rest)
}

/// What `NAME`, or `NAME` with an operator and its text, stands for.
fn substitute<'a>(
    body: &'a str,
    within: Within,
    mentions: &mut Vec<Mention<'a>>,
) -> Result<String, Malformed> {
    let name = leading_name(body);
    let modifier = &body[name.len()..];
    let mut characters = modifier.strip_prefix(':').unwrap_or(modifier).chars();
    let (operator, argument) = (characters.next(), characters.as_str());
    if name.is_empty() || !(modifier.is_empty() || matches!(operator, Some('-' | '+' | '?'))) {
        return Err(Malformed);
    }
    let index = mentions.len();
    let is_required = within.is_used && matches!(operator, None | Some('?'));
    mentions.push(Mention { name, start: within.offset, is_required, default: None });
    let inner = Within {
        offset: within.offset + "${".len() + body.len() - argument.len(),
        depth: within.depth + 1,
        is_used: within.is_used && operator == Some('-'),
    };
    let argument = expand(argument, inner, mentions)?;
    Ok(match operator {
        Some('-') => {
            mentions[index].default = (!is_unknown(&argument)).then(|| argument.clone());
            argument
        }
        Some('+') => String::new(),
        _ => format!("${{{name}}}"),
    })
}

fn leading_name(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
    if text.starts_with(|c: char| c.is_ascii_digit()) { "" } else { &text[..end] }
}

/// Braces pair up, as in a JSON default. Where they do not, the last one on the line closes.
fn split_at_closing_brace(text: &str) -> Result<(&str, &str), Malformed> {
    let (mut open, mut closing) = (1_usize, None);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'{' => open += 1,
            b'}' => (open, closing) = (open - 1, Some(at)),
            _ => {}
        }
        if open == 0 || byte == b'\n' {
            break;
        }
    }
    closing.map(|at| (&text[..at], &text[at + 1..])).ok_or(Malformed)
}
