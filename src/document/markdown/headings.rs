//! Headings, with GitHub's slugs and the sections below them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::document::builder::StoreBuilder;
use crate::document::outline::Outline;
use crate::document::store::NodeId;
use crate::document::{SyntaxError, range_in};

pub struct Heading {
    pub level: u8,
    pub text: String,
    pub style: &'static str,
    pub range: Range<usize>,
}

pub fn store(
    text: &str,
    headings: &[Heading],
    code_blocks: &[NodeId],
    builder: &mut StoreBuilder,
) -> Result<Vec<NodeId>, SyntaxError> {
    let mut slugs = Slugs::default();
    let nodes = headings.iter().enumerate().map(|(index, heading)| {
        let next = headings[index + 1..].iter().find(|later| later.level <= heading.level);
        let start = heading.range.end;
        let end = next.map_or(text.len(), |next| next.range.start).max(start);
        let [first, last] =
            [start, end].map(|at| code_blocks.partition_point(|&block| builder.range(block).start < at));
        let range = heading.range.start..heading.range.start + text[heading.range.clone()].trim_end().len();
        let body = builder.excerpt(range.clone(), text, range_in(text, text[start..end].trim()));
        let blocks = builder.list(range.clone(), &code_blocks[first..last]);
        let fields = [
            ("level", Outline::leaf(range.clone(), heading.level)),
            ("text", Outline::leaf(range.clone(), heading.text.trim())),
            ("slug", Outline::leaf(range.clone(), slugs.next(&heading.text))),
            ("style", Outline::leaf(range.clone(), heading.style)),
            ("body", Outline::stored(range.clone(), body)),
            ("code_blocks", Outline::stored(range.clone(), blocks)),
        ];
        builder.refuse_density(text, range.start)?;
        Ok(builder.add(Outline::record(range, fields)))
    });
    nodes.collect()
}

/// The slugs given out so far, each with the number of times that it was asked for again.
#[derive(Default)]
struct Slugs(FxHashMap<String, usize>);

impl Slugs {
    fn next(&mut self, heading: &str) -> String {
        let mut base = heading.to_lowercase().replace(' ', "-");
        base.retain(|character| character == '-' || regex_syntax::is_word_character(character));
        let mut slug = base.clone();
        while self.0.contains_key(&slug) {
            let repeats = self.0.entry(base.clone()).or_default();
            *repeats += 1;
            slug = format!("{base}-{repeats}");
        }
        self.0.insert(slug.clone(), 0);
        slug
    }
}
