//! YAML, from the parser's events. Aliases share their anchor's nodes, and merge keys are applied.

mod places;
mod repair;
mod scalar;

use std::ops::Range;

use granit_parser::{
    ErrorKind, Event, Marker, Parser, ScalarStyle, ScanError, StrInput, StructureStyle, Tag,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::{MapEntry, StoreBuilder};
use super::store::NodeId;
use super::{MAX_DEPTH, SyntaxError};
use places::Places;
use repair::{DASH_STAND_IN, Repaired};

const TABS: &str = "YAML cannot be indented with tabs; use spaces";
const MERGE_KEY: &str = "<<";
/// Aliases may stand for this much data, and for `EXPANSION_PER_BYTE` more with each byte of text.
const FREE_EXPANSION: usize = 16 << 20;
const EXPANSION_PER_BYTE: usize = 16;

/// What becomes of a custom tag such as `!reset`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tags {
    Dropped,
    Kept,
}

/// The root of each document.
pub fn read(text: &str, tags: Tags, builder: &mut StoreBuilder) -> Result<Vec<NodeId>, SyntaxError> {
    refuse_control_characters(text)?;
    read_as(text, None, tags, builder).or_else(|mistake| match Repaired::of(text) {
        Some(repaired) => read_as(text, Some(&repaired), tags, builder),
        None => Err(mistake),
    })
}

fn read_as(
    text: &str,
    repaired: Option<&Repaired>,
    tags: Tags,
    builder: &mut StoreBuilder,
) -> Result<Vec<NodeId>, SyntaxError> {
    // As libyaml reads them, which most programs use.
    let options = granit_parser::options! {
        emit_comments: false,
        bom_inside_document_as_content: true,
        block_scalar_eof_without_line_feed: true,
    };
    let mut parser = YamlParser {
        events: Parser::new_from_str_with_options(repaired.map_or(text, |repaired| &repaired.text), options),
        repaired,
        places: Places { text, consumed: 0 },
        builder,
        tags,
        anchors: FxHashMap::default(),
        expansion_left: FREE_EXPANSION + EXPANSION_PER_BYTE * text.len(),
        items: Vec::new(),
        entries: Vec::new(),
        path: Vec::new(),
    };
    let mut roots = Vec::new();
    loop {
        match parser.next()? {
            (Event::StreamEnd, _) if roots.is_empty() => return Ok(vec![parser.builder.value(0..0, ())]),
            (Event::StreamEnd, _) => return Ok(roots),
            (Event::DocumentStart(is_written, _), range) => {
                if is_written {
                    parser.places.consumed = range.end;
                }
                roots.extend(parser.node(0)?);
            }
            _ => {}
        }
    }
}

fn refuse_control_characters(text: &str) -> Result<(), SyntaxError> {
    let is_control = |byte: &u8| (*byte < b' ') & !matches!(byte, b'\t' | b'\n' | b'\r');
    // This loop has no branch, so it takes many bytes at a time.
    if !text.as_bytes().iter().fold(false, |found, byte| found | is_control(byte)) {
        return Ok(());
    }
    let offset = text.as_bytes().iter().position(is_control).unwrap_or_default();
    Err(SyntaxError::new(offset, "control characters are not allowed"))
}

struct YamlParser<'a, 'b> {
    events: Parser<'a, StrInput<'a>>,
    repaired: Option<&'a Repaired>,
    places: Places<'a>,
    builder: &'b mut StoreBuilder,
    tags: Tags,
    anchors: FxHashMap<usize, NodeId>,
    expansion_left: usize,
    /// The children of the collections that are open.
    items: Vec<NodeId>,
    entries: Vec<MapEntry>,
    /// The keys above the node being read.
    path: Vec<NodeId>,
}

impl<'a> YamlParser<'a, '_> {
    fn next(&mut self) -> Result<(Event<'a>, Range<usize>), SyntaxError> {
        let (text, repaired) = (self.places.text, self.repaired);
        let offset = |marker: &Marker| {
            let offset = marker.byte_offset().unwrap_or_default();
            text.floor_char_boundary(repaired.map_or(offset, |repaired| repaired.original(offset)))
        };
        let Some(next) = self.events.next_event() else { return Ok((Event::StreamEnd, 0..0)) };
        let (mut event, span) =
            next.map_err(|error| explain(&self.places, offset(error.marker()), &error))?;
        let range = offset(&span.start)..offset(&span.end);
        if let Event::Scalar(value, ScalarStyle::Plain, ..) = &mut event
            && value == DASH_STAND_IN
        {
            *value = text[range.clone()].into();
        }
        Ok((event, range))
    }

    /// A mistake in the data, with the keys that lead to it.
    fn mistake(&self, offset: usize, message: &str) -> SyntaxError {
        let keys: Vec<&str> = self.path.iter().map(|&key| self.builder.store.name(key)).collect();
        let separator = if keys.is_empty() { "" } else { ": " };
        SyntaxError::new(offset, format!("{}{separator}{message}", keys.join(".")))
    }

    /// The next node, or nothing at the end of a collection.
    fn node(&mut self, depth: usize) -> Result<Option<NodeId>, SyntaxError> {
        let (event, range) = self.next()?;
        self.node_from(event, range, depth)
    }

    fn node_from(
        &mut self,
        event: Event<'a>,
        range: Range<usize>,
        depth: usize,
    ) -> Result<Option<NodeId>, SyntaxError> {
        let (mut node, anchor, tag) = match event {
            Event::Alias(anchor) => (self.alias(anchor, range, depth)?, 0, None),
            Event::Scalar(value, style, anchor, tag) => {
                (self.scalar(&value, range, style, tag.as_deref()), anchor, tag)
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if depth >= MAX_DEPTH => {
                return Err(SyntaxError::too_deep(range.start));
            }
            Event::SequenceStart(style, anchor, tag) => (self.list(range, style, depth + 1)?, anchor, tag),
            Event::MappingStart(_, anchor, tag) => (self.map(range, depth + 1)?, anchor, tag),
            _ => {
                // A block collection ends where the next token starts, far past its own text.
                if !range.is_empty() && self.places.text[range.start..].starts_with([']', '}']) {
                    self.places.consumed = range.start + 1;
                }
                return Ok(None);
            }
        };
        let range = self.builder.range(node);
        self.places.consumed = self.places.consumed.max(range.end);
        if let Some(tag) = tag
            && self.tags == Tags::Kept
            && tag.handle() == "!"
            && !tag.suffix().is_empty()
        {
            node = self.builder.record(range, [(format!("!{}", tag.suffix()).as_str(), node)]);
        }
        if anchor != 0 {
            self.anchors.insert(anchor, node);
        }
        Ok(Some(node))
    }

    fn scalar(&mut self, value: &str, range: Range<usize>, style: ScalarStyle, tag: Option<&Tag>) -> NodeId {
        let is_plain = style == ScalarStyle::Plain;
        let is_absent =
            is_plain && (value.is_empty() || value == "~" && &self.places.text[range.clone()] != "~");
        let (range, value) =
            (self.places.scalar(range, style, is_absent), if is_absent { "" } else { value });
        let core_type = tag.and_then(Tag::core_suffix);
        let has_no_schema = tag.is_none_or(|tag| tag.handle() == "!" || tag.suffix() == "!");
        let is_typed = core_type
            .map_or(is_plain && has_no_schema, |name| ["int", "float", "bool", "null"].contains(&name));
        match if is_typed { scalar::typed(value) } else { None } {
            Some(number) if core_type == Some("float") && number.is_number() => {
                self.builder.value(range, number.as_f64())
            }
            Some(typed) => self.builder.value(range, typed),
            None => self.builder.text(range, value),
        }
    }

    fn alias(&mut self, anchor: usize, range: Range<usize>, depth: usize) -> Result<NodeId, SyntaxError> {
        // An anchor whose node is still open would hold itself.
        let target = self.anchors.get(&anchor).copied();
        let target = target.filter(|&target| depth + self.builder.store.height(target) <= MAX_DEPTH);
        let target = target.ok_or_else(|| SyntaxError::too_deep(range.start))?;
        self.expansion_left =
            (self.expansion_left.checked_sub(self.builder.store.size(target))).ok_or_else(|| {
                SyntaxError::new(range.start, "aliases expand to too much data; use fewer of them")
            })?;
        Ok(self.builder.alias(range, target))
    }

    fn open(&mut self, start: usize) {
        let has_bracket = self.places.text[start..].starts_with(['[', '{']);
        self.places.consumed = self.places.consumed.max(start + usize::from(has_bracket));
    }

    fn list(
        &mut self,
        opening: Range<usize>,
        style: StructureStyle,
        depth: usize,
    ) -> Result<NodeId, SyntaxError> {
        let start = if style == StructureStyle::Block {
            self.places.block_list_start(opening.start)
        } else {
            opening.start
        };
        self.open(start);
        let first = self.items.len();
        while let Some(item) = self.node(depth)? {
            self.items.push(item);
        }
        let list = self.builder.list(start..self.places.consumed, &self.items[first..]);
        self.items.truncate(first);
        Ok(list)
    }

    fn map(&mut self, opening: Range<usize>, depth: usize) -> Result<NodeId, SyntaxError> {
        self.open(opening.start);
        let (first, mut merged) = (self.entries.len(), Vec::new());
        while let Some(key) = self.key(depth)? {
            self.path.push(key);
            let value = self.node(depth)?;
            self.path.pop();
            match value {
                Some(value) if self.builder.store.name(key) == MERGE_KEY => merged.push(value),
                value => self.entries.extend(value.map(|value| (key, value))),
            }
        }
        if !merged.is_empty() {
            self.merge(first, &merged)?;
        }
        let map = self.builder.map(opening.start..self.places.consumed, &self.entries[first..]);
        if self.builder.store.length(map) < self.entries.len() - first {
            return Err(self.duplicate(first));
        }
        self.entries.truncate(first);
        Ok(map)
    }

    /// A key is the text that is written, so that `3.10` and `on` stay those strings.
    fn key(&mut self, depth: usize) -> Result<Option<NodeId>, SyntaxError> {
        let (event, range) = self.next()?;
        if let Event::Scalar(name, style, anchor, tag) = event {
            let range = self.places.scalar(range, style, false);
            self.places.consumed = self.places.consumed.max(range.end);
            if anchor != 0 {
                let value = self.scalar(&name, range.clone(), style, tag.as_deref());
                self.anchors.insert(anchor, value);
            }
            return Ok(Some(self.builder.text(range, &name)));
        }
        let alias = event.alias_id();
        let Some(key) = self.node_from(event, range.clone(), depth)? else { return Ok(None) };
        let store = &self.builder.store;
        if store.collection(key).is_some() {
            let kind = if store.is_map(key) { "map" } else { "sequence" };
            let advice = "put text that starts with `{` or `[` in quotes";
            return Err(
                self.mistake(range.start, &format!("invalid type: {kind}, expected a key ({advice})"))
            );
        }
        if store.text(key).is_some() {
            return Ok(Some(key));
        }
        // An alias of a number or the like, which is named as its anchor's text is.
        let anchor =
            alias.and_then(|anchor| self.anchors.get(&anchor)).map(|&target| self.builder.range(target));
        Ok(Some(self.builder.text(range, &self.places.text[anchor.unwrap_or_default()])))
    }

    /// Adds the entries of other maps that the open one, whose own start at `first`, lacks.
    fn merge(&mut self, first: usize, merged: &[NodeId]) -> Result<(), SyntaxError> {
        let store = &self.builder.store;
        let children = |parent| (0..).map_while(move |position| store.child(parent, position));
        let mut known: FxHashSet<&str> =
            self.entries[first..].iter().map(|&(key, _)| store.name(key)).collect();
        for &value in merged {
            let is_list = store.collection(value).is_some() && !store.is_map(value);
            let maps: Vec<NodeId> =
                if is_list { children(value).map(|(_, item)| item).collect() } else { vec![value] };
            for map in maps {
                if !store.is_map(map) {
                    return Err(
                        self.mistake(self.builder.range(value).start, "`<<` takes a map or a list of maps")
                    );
                }
                let entries = children(map).filter_map(|(key, value)| Some((key?, value)));
                self.entries.extend(entries.filter(|&(key, _)| known.insert(store.name(key))));
            }
        }
        Ok(())
    }

    fn duplicate(&self, first: usize) -> SyntaxError {
        let (store, mut seen) = (&self.builder.store, FxHashSet::default());
        let mut keys = self.entries[first..].iter().map(|&(key, _)| key);
        let key = keys.find(|&key| !seen.insert(store.name(key))).unwrap_or(self.entries[first].0);
        self.mistake(self.builder.range(key).start, &format!("duplicate key `{}`", store.name(key)))
    }
}

/// The parser names the start of what it was reading. The mistake itself lies further on.
fn explain(places: &Places, offset: usize, error: &ScanError) -> SyntaxError {
    let text = places.text;
    let next = |wanted: char, from: usize| text[from..].find(wanted).map_or(offset, |at| from + at);
    let message = match error.kind() {
        ErrorKind::RecursionLimitExceeded => return SyntaxError::too_deep(offset),
        ErrorKind::TabNotAllowed | ErrorKind::TabInBlockIndentation | ErrorKind::TabInIndentation => {
            TABS.to_owned()
        }
        ErrorKind::UnclosedFlowCollection { open } => {
            let end = text[offset..].find("\n---").map_or(text.len(), |at| offset + at + 1);
            return SyntaxError::new(end, format!("did not find expected end of an earlier `{open}`"));
        }
        ErrorKind::MismatchedFlowCollectionEnd { close, .. } => {
            return SyntaxError::new(next(*close, offset.max(places.consumed)), error.info());
        }
        ErrorKind::TabInPlainScalar => return SyntaxError::new(next('\t', offset), TABS),
        ErrorKind::UnknownAnchor => "unknown anchor".to_owned(),
        ErrorKind::UnexpectedCharacter { character } => {
            format!(
                "found character that cannot start any token; put text that starts with `{character}` in quotes"
            )
        }
        _ => error.info(),
    };
    SyntaxError::new(offset, message)
}
