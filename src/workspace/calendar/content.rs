//! The syntax of iCalendar (RFC 5545): folded lines, parameters and nested components.

use std::borrow::Cow;

use crate::text::{self, Encoded};

const MAX_DEPTH: usize = 16;

#[derive(Debug, Default)]
pub struct Component {
    /// In upper case, like the names of properties and parameters.
    pub name: String,
    pub line: usize,
    pub properties: Vec<Property>,
    pub children: Vec<Component>,
}

#[derive(Debug)]
pub struct Property {
    name: String,
    parameters: String,
    pub value: String,
}

impl Component {
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Property> {
        self.properties.iter().filter(move |property| property.name == name)
    }

    /// The first property of this name that has a value.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name && !property.value.is_empty())
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name).map(|property| unescape(&property.value))
    }
}

impl Property {
    fn parse(line: &str) -> Option<Self> {
        let head = split_unquoted(line, ':').next()?;
        let value = line.get(head.len() + 1..)?;
        let (name, parameters) = head.split_once(';').unwrap_or((head, ""));
        let name = name.trim().to_ascii_uppercase();
        Some(Self { name, parameters: parameters.to_owned(), value: value.trim().to_owned() })
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        let mut parameters = split_unquoted(&self.parameters, ';').filter_map(|part| part.split_once('='));
        let (_, value) = parameters.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
        Some(value.trim().trim_matches('"'))
    }

    pub fn has_parameter(&self, name: &str, value: &str) -> bool {
        self.parameter(name).is_some_and(|given| given.eq_ignore_ascii_case(value))
    }
}

/// Every calendar in a file, joined into one. The error holds a line number and a reason.
pub fn parse(bytes: &[u8]) -> Result<Component, (usize, String)> {
    // A line may be folded in the middle of a character, so UTF-8 is decoded only after unfolding.
    let bytes: Cow<[u8]> = match Encoded::of(bytes).is_utf16() {
        true => text::decode(bytes).into_owned().into_bytes().into(),
        false => bytes.into(),
    };
    let mut open = vec![Component::default()];
    for (line, content) in unfold(&bytes) {
        let Some(property) = Property::parse(&text::decode(&content)) else { continue };
        match property.name.as_str() {
            "BEGIN" if open.len() > MAX_DEPTH => {
                return Err((line, format!("components are nested more than {MAX_DEPTH} deep")));
            }
            "BEGIN" => open.push(Component {
                name: property.value.to_ascii_uppercase(),
                line,
                ..Component::default()
            }),
            "END" => match (open.pop(), open.last_mut()) {
                (Some(ended), Some(parent)) if ended.name.eq_ignore_ascii_case(&property.value) => {
                    parent.children.push(ended);
                }
                _ => {
                    return Err((
                        line,
                        format!("END:{} has no matching BEGIN", text::shorten(&property.value, 40)),
                    ));
                }
            },
            _ => {
                if let Some(component) = open.last_mut() {
                    component.properties.push(property);
                }
            }
        }
    }
    let innermost = open.pop().unwrap_or_default();
    if !open.is_empty() {
        let name = text::shorten(&innermost.name, 40);
        return Err((innermost.line, format!("BEGIN:{name} has no END, so the calendar was cut short")));
    }
    if !innermost.children.iter().any(|component| component.name == "VCALENDAR") {
        return Err((1, "this is not an iCalendar file: it has no BEGIN:VCALENDAR".into()));
    }
    let mut joined = Component::default();
    for calendar in innermost.children {
        joined.properties.extend(calendar.properties);
        joined.children.extend(calendar.children);
    }
    Ok(joined)
}

/// Logical lines, each with the number of the line on which it starts.
fn unfold(bytes: &[u8]) -> impl Iterator<Item = (usize, Cow<'_, [u8]>)> {
    let separator = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines = bytes.split(move |&byte| byte == separator).map(trim_returns).zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.is_empty()).peekable();
    std::iter::from_fn(move || {
        let (first, number) = lines.next()?;
        let mut content = Cow::from(first);
        while let Some((folded, _)) = lines.next_if(|(line, _)| matches!(line[0], b' ' | b'\t')) {
            content.to_mut().extend(&folded[1..]);
        }
        Some((number, content))
    })
}

fn trim_returns(mut line: &[u8]) -> &[u8] {
    while let [rest @ .., b'\r'] = line {
        line = rest;
    }
    line
}

fn split_unquoted(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    text.split(move |character| {
        quoted ^= character == '"';
        character == separator && !quoted
    })
}

fn unescape(value: &str) -> String {
    let mut characters = value.chars();
    let next = || match characters.next()? {
        '\\' => {
            characters.next().map(|escaped| if escaped.eq_ignore_ascii_case(&'n') { '\n' } else { escaped })
        }
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}
