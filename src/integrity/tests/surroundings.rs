//! Which tests a change to the code around them can bear on, so that the others need not be followed.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::sources::Module;
use super::syntax::{Form, Node};
use super::table::WordRole;
use super::vocabulary::Vocabulary;
use crate::text;

/// Words that the name of a definition follows.
pub(super) const DEFINERS: [&str; 15] = [
    "def",
    "defp",
    "class",
    "function",
    "const",
    "let",
    "var",
    "func",
    "fn",
    "type",
    "struct",
    "enum",
    "mod",
    "exports",
    "macro_rules",
];

/// A statement of test code that is no test.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Piece {
    /// What it defines. Without any, it may bear on every test.
    names: Vec<String>,
    words: String,
}

/// The tests that may do something else than they did.
pub(super) enum Affected {
    All,
    /// Those that use one of these names.
    UsersOf(FxHashSet<String>),
}

pub(super) fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// `tests` are the places of the module's tests, in order.
pub(super) fn pieces(module: &Module, tests: &[Range<usize>], vocabulary: &Vocabulary) -> Vec<Piece> {
    let (text, mut pieces) = (&module.source.text, Vec::new());
    let mut ahead: Vec<&Node> = module.statements.iter().collect();
    while let Some(node) = ahead.pop() {
        let from = tests.partition_point(|test| test.start < node.span.start);
        let within = &tests[from..tests.partition_point(|test| test.start < node.span.end).max(from)];
        let (mut names, mut holes) = (Vec::new(), within.to_vec());
        match &node.form {
            Form::Literal(_) => continue,
            Form::Operation(operator, parts) if &**operator == ";" => {
                ahead.extend(parts);
                continue;
            }
            Form::Assign { target, value, .. } => match &value.form {
                Form::Class(class) if !within.is_empty() => {
                    ahead.extend(&class.members);
                    holes = class.members.iter().map(|member| member.span.range()).collect();
                    holes.sort_by_key(|hole| hole.start);
                }
                _ if within.is_empty() => bound_names(target, &mut names),
                _ => {}
            },
            _ => {}
        }
        let words = match imported(node) {
            Some(source) => source,
            None => without(text, node.span.range(), &holes),
        };
        let is_special = |name: &String| {
            name.starts_with("__")
                || vocabulary.is(WordRole::HookMethod, name)
                || vocabulary.is(WordRole::MarkVariable, name)
        };
        // A mark may make a hook of a function, unless it only makes a fixture that must be asked for.
        let is_marked =
            words.starts_with(['@', '[']) && !words.contains("fixture") && !words.contains("contextmanager");
        if names.iter().any(is_special) || is_marked || words.contains("autouse") {
            names.clear();
        }
        pieces.extend((!matches!(words.as_str(), "" | ";")).then_some(Piece { names, words }));
    }
    pieces
}

/// What an import binds, apart from whatever else its statement imports.
fn imported(node: &Node) -> Option<String> {
    let Form::Assign { value, .. } = &node.form else { return None };
    match &value.form {
        Form::Import(module) => Some(module.to_string()),
        Form::Item(owner, key) => match (&owner.form, &key.form) {
            (Form::Import(module), Form::Literal(name)) => Some(format!("{module} {name}")),
            _ => None,
        },
        _ => None,
    }
}

fn bound_names(pattern: &Node, names: &mut Vec<String>) {
    match &pattern.form {
        Form::Name(name) => names.extend(identifiers(name).map(str::to_owned)),
        Form::Pair(_, inner) | Form::Spread(inner) | Form::Assign { target: inner, .. } => {
            bound_names(inner, names)
        }
        Form::List(all) | Form::Record(all) | Form::Operation(_, all) => {
            all.iter().for_each(|each| bound_names(each, names))
        }
        _ => {}
    }
}

fn without(text: &str, whole: Range<usize>, holes: &[Range<usize>]) -> String {
    let (mut kept, mut from) = (String::new(), whole.start);
    for hole in holes {
        kept += text.get(from..hole.start).unwrap_or_default().trim_start_matches(';');
        from = from.max(hole.end);
    }
    text::single_spaced(&(kept + text.get(from..whole.end).unwrap_or_default().trim_start_matches(';')))
}

impl Affected {
    pub fn between(old: &[Piece], new: &[Piece]) -> Self {
        let [old, new] = [old, new].map(|pieces| pieces.iter().collect::<FxHashSet<_>>());
        let mut touched: Vec<&Piece> = old.symmetric_difference(&new).copied().collect();
        let (mut rest, mut names) =
            (old.intersection(&new).copied().collect::<Vec<_>>(), FxHashSet::default());
        while !touched.is_empty() {
            if touched.iter().any(|piece| piece.names.is_empty()) {
                return Self::All;
            }
            names.extend(touched.iter().flat_map(|piece| piece.names.iter().cloned()));
            touched = rest
                .extract_if(.., |piece| identifiers(&piece.words).any(|word| names.contains(word)))
                .collect();
        }
        Self::UsersOf(names)
    }

    pub fn includes(&self, test: &str) -> bool {
        match self {
            Self::All => true,
            Self::UsersOf(names) => !names.is_empty() && identifiers(test).any(|word| names.contains(word)),
        }
    }
}
