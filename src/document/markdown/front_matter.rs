//! The YAML or TOML block that may open a Markdown file.

use std::ops::Range;

use crate::document::builder::StoreBuilder;
use crate::document::store::NodeId;
use crate::document::yaml::{self, Tags};
use crate::document::{Format, SyntaxError, Tree, range_in, toml};

pub struct FrontMatter {
    pub data: NodeId,
    /// A mistake here leaves the rest readable, and site generators put templates in the block.
    pub error: NodeId,
    /// Where the Markdown starts.
    pub end: usize,
}

impl FrontMatter {
    pub fn of(text: &str, builder: &mut StoreBuilder) -> Self {
        let nothing = builder.value(0..0, ());
        let absent = Self { data: nothing, error: nothing, end: 0 };
        let Some((format, inner, end)) = find(text) else { return absent };
        let block = &text[inner.clone()];
        match builder.at_offset(inner.start, |builder| read(format, block, builder)) {
            Ok(data) if builder.store.is_map(data) => Self { data, end, ..absent },
            Ok(data) if builder.store.is_null(data) => Self {
                data: builder.value(inner.start..inner.start, Tree::Object(Default::default())),
                end,
                ..absent
            },
            // Prose between two rulers.
            Ok(_) => absent,
            Err(error) => {
                let SyntaxError { offset, message } = error.with_invisible_cause(block);
                Self {
                    error: builder.text(inner.start + offset..inner.start + offset, &message),
                    end,
                    ..absent
                }
            }
        }
    }
}

fn read(format: Format, block: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    if format == Format::Toml {
        toml::read(block, builder)
    } else {
        Ok(yaml::read(block, Tags::Dropped, builder)?[0])
    }
}

fn find(text: &str) -> Option<(Format, Range<usize>, usize)> {
    let mut lines = text.split_inclusive('\n');
    let opening = lines.next()?;
    let (format, closings) = match opening.trim_end() {
        "---" => (Format::Yaml, &["---", "..."][..]),
        "+++" => (Format::Toml, &["+++"][..]),
        _ => return None,
    };
    let closing = range_in(text, lines.find(|line| closings.contains(&line.trim_end()))?);
    Some((format, opening.len()..closing.start, closing.end))
}
