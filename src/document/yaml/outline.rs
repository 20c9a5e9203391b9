//! Builds the outline of a YAML text from parser events, which carry positions.

use std::ops::Range;

use rustc_hash::FxHashMap;
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput, Tag};

use super::{BAD_MERGE, Budget, MERGE_KEY, Tags, tree};
use crate::document::node::{Content, Entries, Node};
use crate::document::{MAX_DEPTH, SyntaxError, Tree};

pub struct Outline {
    pub documents: Vec<Node>,
    /// With one, the documents hold only what was read before it.
    pub mistake: Option<SyntaxError>,
}

/// The places of the nodes. Their values may be off by a space.
///
/// Unlike other parsers, this one refuses a closing bracket in its key's column. It gets a second try
/// with each bracket that starts a line moved to the right.
pub fn outline(text: &str, tags: Tags) -> Outline {
    let exact = exact_outline(text, tags);
    if exact.mistake.is_none() {
        return exact;
    }
    let (mut padded, mut padding, mut length) = (String::new(), Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with([']', '}']) {
            padded.push(' ');
            padding.push(length + padding.len());
        }
        padded.push_str(line);
        length += line.chars().count();
    }
    read(text, &padded, padding, tags)
}

pub fn exact_outline(text: &str, tags: Tags) -> Outline {
    read(text, text, Vec::new(), tags)
}

fn read(text: &str, padded: &str, padding: Vec<usize>, tags: Tags) -> Outline {
    let mut reader = Reader {
        text,
        parser: Parser::new_from_str(padded),
        padding,
        wide: wide_characters(text),
        tags,
        anchors: FxHashMap::default(),
        budget: Budget::for_text(text),
        consumed: 0,
        outline: Outline { documents: Vec::new(), mistake: None },
    };
    while let Some((event, range)) = reader.next() {
        if let Event::DocumentStart(is_written) = event {
            if is_written {
                reader.consumed = range.end;
            }
            let root = reader.node(0);
            reader.outline.documents.extend(root);
        }
    }
    reader.outline
}

/// For each character of several bytes: the index of the next character, and the surplus bytes so far.
fn wide_characters(text: &str) -> Vec<(usize, usize)> {
    let characters = text.char_indices().enumerate().filter(|(_, (_, character))| !character.is_ascii());
    characters.map(|(index, (at, character))| (index + 1, at + character.len_utf8() - index - 1)).collect()
}

struct Reader<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    /// The indices of the characters that the parser sees and the text lacks.
    padding: Vec<usize>,
    wide: Vec<(usize, usize)>,
    tags: Tags,
    anchors: FxHashMap<usize, Node>,
    budget: Budget,
    /// The end of the last node, where the search for a dash or colon starts.
    consumed: usize,
    outline: Outline,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<(Event<'a>, Range<usize>)> {
        if self.outline.mistake.is_some() {
            return None;
        }
        match self.parser.next_event()? {
            Ok((event, span)) => Some((event, self.byte(span.start.index())..self.byte(span.end.index()))),
            Err(error) => self.give_up(SyntaxError::new(self.byte(error.marker().index()), error.info())),
        }
    }

    /// The parser counts characters.
    fn byte(&self, index: usize) -> usize {
        let index = index - self.padding.partition_point(|&added| added < index);
        let passed = self.wide.partition_point(|&(after, _)| after <= index);
        self.text.floor_char_boundary(index + self.wide[..passed].last().map_or(0, |&(_, surplus)| surplus))
    }

    fn give_up<T>(&mut self, mistake: SyntaxError) -> Option<T> {
        self.outline.mistake.get_or_insert(mistake);
        None
    }

    /// The next node, or nothing at the end of a collection.
    fn node(&mut self, depth: usize) -> Option<Node> {
        let (event, range) = self.next()?;
        self.node_from(event, range, depth)
    }

    fn node_from(&mut self, event: Event<'a>, range: Range<usize>, depth: usize) -> Option<Node> {
        let range = match event {
            Event::Scalar(_, _, 0, None) | Event::SequenceStart(0, None) | Event::MappingStart(0, None) => {
                range
            }
            Event::Scalar(..) | Event::SequenceStart(..) | Event::MappingStart(..) => {
                self.skip_properties(range)
            }
            _ => range,
        };
        let (node, anchor, tag) = match event {
            Event::Alias(anchor) => return self.alias(anchor, range, depth),
            Event::Scalar(value, style, anchor, tag) => {
                let range = self.scalar_range(range, style, value.is_empty());
                (Node::leaf(range, scalar(&value, style, tag.as_deref())), anchor, tag)
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if depth >= MAX_DEPTH => {
                return self.give_up(SyntaxError::too_deep(range.start));
            }
            Event::SequenceStart(anchor, tag) => (self.list(range, depth + 1), anchor, tag),
            Event::MappingStart(anchor, tag) => (self.map(range, depth + 1), anchor, tag),
            _ => {
                // A block collection ends where the next token starts, far past its own text.
                if self.text[range.start..].starts_with([']', '}']) && !range.is_empty() {
                    self.consumed = range.start + 1;
                }
                return None;
            }
        };
        self.consumed = self.consumed.max(node.span.value.end);
        let node = match tag.filter(|tag| self.tags == Tags::Kept && tag.handle == "!") {
            Some(tag) => Node::record(node.span.value.clone(), [(tag.to_string().as_str(), node)]),
            None => node,
        };
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        Some(node)
    }

    /// The copy has the alias's place; what is inside it keeps the anchor's.
    fn alias(&mut self, anchor: usize, range: Range<usize>, depth: usize) -> Option<Node> {
        let affordable =
            self.anchors.get(&anchor).filter(|target| pay_for(target, depth, &mut self.budget).is_some());
        let Some(target) = affordable else {
            return self.give_up(SyntaxError::new(range.start, Budget::EXCEEDED));
        };
        self.consumed = range.end;
        Some(Node::new(range, target.content.clone()))
    }

    fn list(&mut self, opening: Range<usize>, depth: usize) -> Node {
        let start = self.collection_start(&opening, '[');
        let items = std::iter::from_fn(|| self.node(depth)).collect();
        Node::list(start..self.consumed.max(start), items)
    }

    fn map(&mut self, opening: Range<usize>, depth: usize) -> Node {
        let start = self.collection_start(&opening, '{');
        let (mut entries, mut merged) = (Entries::new(), Vec::new());
        while let Some((name, key)) = self.key(depth) {
            let Some(value) = self.node(depth) else { break };
            match value.content {
                Content::List(maps) if name == MERGE_KEY => merged.extend(maps),
                _ if name == MERGE_KEY => merged.push(value),
                _ if entries.contains_key(&name) => {
                    self.give_up::<()>(SyntaxError::new(key.start, format!("duplicate key `{name}`")));
                }
                _ => drop(entries.insert(name, value.with_key(Some(key)))),
            }
        }
        for other in merged {
            match other.content {
                Content::Map(others) => others.into_iter().for_each(|(name, node)| {
                    entries.entry(name).or_insert(node);
                }),
                _ => self.outline.mistake = Some(SyntaxError::new(other.span.value.start, BAD_MERGE)),
            }
        }
        Node::map(start..self.consumed.max(start), entries)
    }

    fn key(&mut self, depth: usize) -> Option<(String, Range<usize>)> {
        let (event, range) = self.next()?;
        let written = match &event {
            Event::Scalar(name, ..) => Some(name.to_string()),
            _ => None,
        };
        let key = self.node_from(event, range, depth)?;
        let name = match (written, key.content) {
            (Some(name), _) | (None, Content::Leaf(Tree::String(name))) => name,
            (None, Content::Leaf(other)) => other.to_string(),
            _ => {
                return self
                    .give_up(SyntaxError::new(key.span.value.start, "a key cannot be a map or a list"));
            }
        };
        Some((name, key.span.value))
    }

    /// Leaves out the anchor and tag, so that an edit keeps them.
    fn skip_properties(&self, range: Range<usize>) -> Range<usize> {
        let mut rest = &self.text[range.clone()];
        while rest.starts_with(['!', '&', '#']) {
            let end = if rest.starts_with('#') { rest.find('\n') } else { rest.find(char::is_whitespace) };
            rest = rest[end.unwrap_or(rest.len())..].trim_start();
        }
        range.end - rest.len()..range.end
    }

    fn follows_key(&self) -> bool {
        self.text[self.consumed..].trim_start_matches([' ', '\t']).starts_with(':')
    }

    fn collection_start(&mut self, opening: &Range<usize>, bracket: char) -> usize {
        // A list that is not indented under its key is reported from after its first dash.
        let dash = (bracket == '[' && self.follows_key()).then(|| self.find_indicator(b"-")).flatten();
        let start = dash.unwrap_or(opening.start).min(opening.start);
        self.consumed = self.consumed.max(start + usize::from(self.text[start..].starts_with(bracket)));
        start
    }

    /// The first of these characters after the last node, comments aside.
    fn find_indicator(&self, wanted: &[u8]) -> Option<usize> {
        let mut at = self.consumed;
        loop {
            at += match *self.text.as_bytes().get(at)? {
                byte if wanted.contains(&byte) => return Some(at),
                b'#' => self.text[at..].find('\n')?,
                b'!' | b'&' => self.text[at..].find(char::is_whitespace)?,
                b' ' | b'\t' | b'\r' | b'\n' | b':' | b'-' => 1,
                _ => return None,
            };
        }
    }

    /// The parser's ranges leave out the header of a block scalar and take in the space after it.
    fn scalar_range(&self, range: Range<usize>, style: ScalarStyle, is_empty: bool) -> Range<usize> {
        let start = match style {
            ScalarStyle::Plain if is_empty => {
                let indicator = self.find_indicator(if self.follows_key() { b":" } else { b"-" });
                let after = indicator.map_or(self.consumed, |at| at + 1);
                let has_properties =
                    self.text[after..].trim_start_matches([' ', '\t']).starts_with(['!', '&']);
                let after = if has_properties { range.end } else { after };
                return after..after;
            }
            ScalarStyle::Plain => range.start,
            ScalarStyle::Literal | ScalarStyle::Folded => self.find_indicator(b"|>").unwrap_or(range.start),
            _ => return range.start..range.start + quoted_length(&self.text[range.clone()]),
        };
        start..start + self.text[start..range.end.max(start)].trim_end_matches([' ', '\t', '\r', '\n']).len()
    }
}

/// The length of the quoted scalar that the text starts with.
fn quoted_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        at += match (bytes[0], byte) {
            (b'"', b'\\') => 2,
            (b'\'', b'\'') if bytes.get(at + 1) == Some(&b'\'') => 2,
            (quote, _) if quote == byte => return at + 1,
            _ => 1,
        };
    }
    text.len()
}

fn scalar(value: &str, style: ScalarStyle, tag: Option<&Tag>) -> Tree {
    let core_tag = tag.filter(|tag| tag.is_yaml_core_schema()).map(|tag| tag.suffix.as_str());
    let is_typed =
        core_tag.map_or(style == ScalarStyle::Plain, |name| ["int", "float", "bool", "null"].contains(&name));
    let may_be_typed = !value.starts_with(char::is_alphabetic)
        || ["true", "false", "null"].iter().any(|word| value.eq_ignore_ascii_case(word));
    let is_word = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.~".contains(&byte));
    if is_typed && may_be_typed && is_word && !value.starts_with("--") && value != "-" {
        let typed = tree::parse(value, Tags::Dropped).ok().and_then(|mut trees| trees.pop());
        return typed.unwrap_or_else(|| value.into());
    }
    value.into()
}

fn pay_for(node: &Node, depth: usize, budget: &mut Budget) -> Option<()> {
    budget.spend(match &node.content {
        Content::Leaf(value) => value.as_str().map_or(0, str::len),
        _ if depth >= MAX_DEPTH => return None,
        Content::List(_) => 0,
        Content::Map(entries) => entries.keys().map(String::len).sum(),
    })?;
    node.children().try_for_each(|child| pay_for(child, depth + 1, budget))
}
