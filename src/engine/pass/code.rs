//! The matches of every code rule in one source file, from one parse and one walk.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use minijinja::value::{Enumerator, Object, ObjectRepr};

use crate::code::{Capture, CodeMatch, CodePattern, Language, SourceFile, TooComplex};
use crate::template::Value;

/// A pattern that may match the file.
pub(super) struct Sought<'a> {
    /// Its rule's position in the scanner.
    pub slot: usize,
    pub pattern: &'a CodePattern,
    pub wants_value: bool,
}

pub(super) struct Hit {
    pub range: Range<usize>,
    /// Its metavariables, if the rule names `value`.
    pub value: Value,
}

/// It outlives the syntax tree, which is many times larger.
#[derive(Default)]
pub(super) struct Hits {
    by_slot: Vec<(usize, Vec<Hit>)>,
    has_syntax_error: bool,
}

impl Hits {
    pub fn find(language: Language, text: &str, sought: &[Sought]) -> Result<Self, TooComplex> {
        let source = SourceFile::parse(language, text)?;
        let matches = source.find_each(&sought.iter().map(|sought| sought.pattern).collect::<Vec<_>>());
        let hits = |(sought, matches): (&Sought, Vec<CodeMatch>)| {
            let hit = |found: &CodeMatch| Hit {
                range: found.range(),
                value: if sought.wants_value { metavariables(found) } else { Value::UNDEFINED },
            };
            (sought.slot, matches.iter().map(hit).collect())
        };
        Ok(Self {
            by_slot: sought.iter().zip(matches).map(hits).collect(),
            has_syntax_error: !source.parsed_wholly(),
        })
    }

    pub fn of(&self, slot: usize) -> &[Hit] {
        self.by_slot.iter().find(|(own, _)| *own == slot).map_or(&[], |(_, hits)| hits)
    }

    pub fn has_syntax_error(&self) -> bool {
        self.has_syntax_error
    }
}

fn metavariables(found: &CodeMatch) -> Value {
    // A fix gives line breaks the file's own ending.
    let plain = |text: &str| text.replace("\r\n", "\n");
    Value::from_pairs(found.captures().into_iter().map(|(name, capture)| match capture {
        Capture::One(text) => (name, Value::from(plain(&text))),
        Capture::Many { text, items } => {
            let items = items.into_iter().map(|item| plain(item).into()).collect();
            (name, Value::from_object(NodeList { source: plain(text), items }))
        }
    }))
}

/// `$$$NAME`: a list of texts, which prints as it is written, commas and comments included.
#[derive(Debug)]
struct NodeList {
    source: String,
    items: Vec<Value>,
}

impl Object for NodeList {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.items.get(key.as_usize()?).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.items.len())
    }

    fn render(self: &Arc<Self>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.source)
    }
}
