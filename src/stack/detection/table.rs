//! `stack_table` and `stack_overrides`, and the mistakes that a layer can make in them.

use std::sync::OnceLock;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::fields::{Fields, Override};
use crate::config::{Mistake, pointer};
use crate::document::{Selector, Tree};
use crate::pattern::Globs;
use crate::stack::table_pattern::TablePattern;
use crate::stack::{OtherTables, TypedFact};
use crate::text;

pub static STACK_TABLE: TypedFact<StackTable> = TypedFact::reviewed_table("stack_table", review_stacks);
pub static OVERRIDES: TypedFact<Overrides> = TypedFact::reviewed_table("stack_overrides", review_overrides);

pub type StackTable = IndexMap<String, Stack>;
pub type Overrides = IndexMap<String, Option<Override>>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Stack {
    /// The names of the files that show it is in use, the most telling first. One may start with `*`.
    pub manifests: Vec<String>,
    /// It often only builds or deploys another stack's code, and then is no part.
    pub supports_others: bool,
    /// Words of a summary that show so, where there is no manifest.
    pub hints: Vec<String>,
    /// Globs of its code. Where given, a manifest with none beside it gives way to other parts.
    pub sources: Vec<String>,
    /// The fields that a workspace's members take from its root.
    pub inherited: Vec<String>,
    /// How files become clues or fields.
    pub reads: IndexMap<String, Read>,
    pub defaults: Fields,
    /// Laid over `defaults`, in order, where one of the key's words is a clue or a `./glob` that matches.
    pub variants: IndexMap<String, Option<Fields>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Read {
    /// A glob from the part's folder. The files of other parts are passed over.
    pub files: String,
    /// A JSONPath. A map that it finds stands for its keys.
    query: Option<String>,
    /// A regular expression, of which the group counts if there is one.
    pattern: Option<String>,
    /// Goes before each clue.
    #[serde(rename = "as", default)]
    pub prefix: String,
    /// The field that takes what is found, in place of its being a clue.
    pub set: Option<String>,
    /// The field is a list of all that is found.
    #[serde(default)]
    pub many: bool,
    /// What to take from the path of a file in which something is found.
    pub take: Option<Take>,
    #[serde(skip)]
    finder: OnceLock<Result<Finder, Mistake>>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Take {
    /// Its folder, as `./cmd/app`.
    Dir,
    /// Its name as a Python module.
    Module,
    /// Its name without the extension.
    Stem,
}

pub enum Finder {
    Query(Selector),
    Pattern(Box<TablePattern>),
}

impl Read {
    /// Compiled only once a file is there to read.
    pub fn finder(&self) -> &Result<Finder, Mistake> {
        self.finder.get_or_init(|| match (&self.query, &self.pattern) {
            (Some(query), _) => {
                Selector::parse(query).map(Finder::Query).map_err(|cause| Mistake::new("/query", cause))
            }
            (None, Some(pattern)) => TablePattern::try_from(pattern.clone())
                .map(|pattern| Finder::Pattern(pattern.into()))
                .map_err(|cause| Mistake::new("/pattern", cause)),
            (None, None) => {
                Err(Mistake::new("", "this reads nothing").with_help("add a `query` or a `pattern`"))
            }
        })
    }
}

/// Tells whether any table uses a name as a blank.
fn blanks_in(others: OtherTables) -> impl Fn(&str) -> bool + use<> {
    let tables = ["stack_table", "stack_overrides", "linter_table"].map(others);
    let all = Tree::from_iter(tables.into_iter().flatten()).to_string();
    move |name| all.contains(&format!("{{{name}}}"))
}

fn under(at: &str, mistakes: impl IntoIterator<Item = Mistake>) -> impl Iterator<Item = Mistake> {
    mistakes.into_iter().map(move |mistake| mistake.under(at))
}

fn bad_glob(glob: &str) -> Option<Mistake> {
    Globs::new([glob]).err().map(|cause| Mistake::new("", cause))
}

fn review_stacks(table: &StackTable, others: OtherTables) -> Vec<Mistake> {
    let is_blank = blanks_in(others);
    let review =
        |(name, stack)| under(&pointer("", name), review_stack(stack, &is_blank)).collect::<Vec<_>>();
    table.iter().flat_map(review).collect()
}

fn review_stack(stack: &Stack, is_blank: &dyn Fn(&str) -> bool) -> Vec<Mistake> {
    let mut mistakes: Vec<Mistake> = under("/defaults", stack.defaults.mistakes(is_blank)).collect();
    if stack.manifests.is_empty() && stack.hints.is_empty() {
        mistakes.push(
            Mistake::new("", "nothing shows that this stack is in use")
                .with_help("give it `manifests`, or spell the stack that you mean as `overseer eject facts.stack_table` does")
                .on_key(),
        );
    }
    mistakes.extend(under("/sources", stack.sources.iter().filter_map(|glob| bad_glob(glob))));
    for (name, read) in &stack.reads {
        let at = pointer("/reads", name);
        mistakes.extend(under(&at, read.finder().as_ref().err().cloned()));
        mistakes.extend(under(&pointer(&at, "files"), bad_glob(&read.files)));
        let field = Fields(read.set.iter().map(|field| (field.clone(), Tree::Null)).collect());
        let unknown = field.mistakes(is_blank).into_iter();
        mistakes.extend(unknown.map(|mistake| Mistake {
            pointer: pointer(&at, "set"),
            is_about_key: false,
            ..mistake
        }));
    }
    for (words, fields) in &stack.variants {
        let globs = words.split_whitespace().filter(|word| word.starts_with("./"));
        let of_fields = fields.iter().flat_map(|fields| fields.mistakes(is_blank));
        mistakes.extend(under(
            &pointer("/variants", words),
            globs.filter_map(bad_glob).map(Mistake::on_key).chain(of_fields),
        ));
    }
    mistakes
}

fn review_overrides(overrides: &Overrides, others: OtherTables) -> Vec<Mistake> {
    let (is_blank, table, mut mistakes) = (blanks_in(others), others("stack_table"), Vec::new());
    let stacks = table.as_ref().and_then(Tree::as_object);
    for (id, fields) in overrides {
        let (at, stack) = (pointer("", id), text::base_name(id));
        if let Some(stacks) = stacks.filter(|stacks| !stacks.contains_key(stack)) {
            let help = text::suggest(stack, stacks.keys().map(String::as_str));
            mistakes.push(
                Mistake::new(&at, format!("there is no stack named `{stack}`")).with_help(help).on_key(),
            );
        }
        mistakes.extend(under(&at, fields.iter().flat_map(|fields| fields.0.mistakes(&is_blank))));
    }
    mistakes
}
