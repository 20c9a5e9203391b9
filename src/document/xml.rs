//! XML, in the shape that yq and xmltodict give it: `@attribute`, `#text`, and lists for repeats.

use indexmap::IndexMap;
use roxmltree::{Document, ParsingOptions};

use super::builder::StoreBuilder;
use super::store::NodeId;
use super::{MAX_DEPTH, SyntaxError, range_in};

pub fn read(text: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    refuse_entity_expansion(text)?;
    refuse_crowded_tags(text)?;
    refuse_dense_markup(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let position = error.pos();
        let message = error.to_string().replace(&format!(" at {position}"), "");
        SyntaxError::at_position(text, position.row as usize, position.col as usize, &message)
    })?;
    let root = document.root_element();
    let content = element(root, 1, builder)?;
    Ok(builder.record(0..text.len(), [(root.tag_name().name(), content)]))
}

/// The parser compares each attribute with all those before it. No `<` can stand inside a tag.
fn refuse_crowded_tags(text: &str) -> Result<(), SyntaxError> {
    const MAX_ATTRIBUTES: usize = 5_000;
    let is_crowded = |tag: &&str| {
        let attributes = tag.split('=').filter(|value| value.trim_start().starts_with(['"', '\'']));
        tag.len() > MAX_ATTRIBUTES && !tag.starts_with('!') && attributes.count() > MAX_ATTRIBUTES
    };
    text.split('<').find(is_crowded).map_or(Ok(()), |tag| {
        Err(SyntaxError::new(range_in(text, tag).start, format!("more than {MAX_ATTRIBUTES} attributes")))
    })
}

/// The parser takes some 70 bytes for each tag and attribute.
fn refuse_dense_markup(text: &str) -> Result<(), SyntaxError> {
    let limit = 500_000 + text.len() / 8;
    let beyond = memchr::memchr2_iter(b'<', b'=', text.as_bytes()).nth(limit);
    beyond.map_or(Ok(()), |offset| Err(SyntaxError::too_many(offset, limit, "tags and attributes")))
}

/// The parser bounds how entities nest, but not how often a large one is used.
fn refuse_entity_expansion(text: &str) -> Result<(), SyntaxError> {
    const MAX_EXPANSION: usize = 64 << 20;
    /// The parser's own limit on the references inside one reference.
    const MAX_NESTED_REFERENCES: usize = 255;
    let Some(first) = text.find("<!ENTITY") else { return Ok(()) };
    let values = text.split("<!ENTITY").skip(1).filter_map(|declaration| {
        let quote = declaration.chars().find(|character| matches!(character, '"' | '\''))?;
        declaration.split(quote).nth(1)
    });
    let (count, longest, nests) = values.fold((0, 0, false), |(count, longest, nests), value| {
        (count + 1, value.len().max(longest), nests || value.replace("&#", "").contains('&'))
    });
    // Each use also searches the list of entities.
    let each_use = (longest + count) * if nests { MAX_NESTED_REFERENCES } else { 1 };
    if each_use.saturating_mul(text.matches('&').count()) > MAX_EXPANSION {
        return Err(SyntaxError::new(first, "entities could expand to too much data; use fewer of them"));
    }
    Ok(())
}

fn element(
    source: roxmltree::Node<'_, '_>,
    depth: usize,
    builder: &mut StoreBuilder,
) -> Result<NodeId, SyntaxError> {
    let range = source.range();
    if depth > MAX_DEPTH {
        return Err(SyntaxError::too_deep(range.start));
    }
    let mut entries = Vec::new();
    for attribute in source.attributes() {
        let key = builder.field(&format!("@{}", attribute.name()));
        entries.push((key, builder.text(attribute.range(), attribute.value())));
    }
    let mut children: IndexMap<&str, Vec<NodeId>> = IndexMap::new();
    for child in source.children().filter(roxmltree::Node::is_element) {
        children.entry(child.tag_name().name()).or_default().push(element(child, depth + 1, builder)?);
    }
    for (name, nodes) in children {
        let node = if let [only] = nodes[..] { only } else { builder.list(builder.range(nodes[0]), &nodes) };
        entries.push((builder.field(name), node));
    }
    let text: String =
        source.children().filter(roxmltree::Node::is_text).filter_map(|part| part.text()).collect();
    let text = text.trim();
    if entries.is_empty() {
        return Ok(builder.text(range, text));
    }
    if !text.is_empty() {
        entries.push((builder.field("#text"), builder.text(range.clone(), text)));
    }
    Ok(builder.map(range, &entries))
}
