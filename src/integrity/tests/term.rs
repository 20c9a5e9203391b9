//! A value as far as reading knows it: a constant, or an expression over names that tests do not define.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::syntax::{Literal, Word};

/// Sharing lets a term grow exponentially, so one past these limits is kept only as its digest.
const MAX_SIZE: u32 = 4_000;
const MAX_TABLE_SIZE: u32 = 400_000;
const MAX_DEPTH: u8 = 64;

/// Terms are equal if their digests are.
#[derive(Debug, Clone)]
pub(super) struct Term(Arc<Measured>);

#[derive(Debug)]
struct Measured {
    head: Head,
    parts: Vec<Term>,
    digest: u64,
    size: u32,
    depth: u8,
    is_constant: bool,
    has_local: bool,
}

#[derive(Debug, Clone, PartialEq, Hash)]
pub(super) enum Head {
    Literal(Literal),
    /// A dotted path, of which only the last word counts, so that code may move between modules.
    Name(Word),
    Item,
    /// The callee, then the arguments.
    Call,
    List,
    /// Its parts are pairs, in no order that counts.
    Record,
    Pair,
    Operation(Word),
    /// The subject, then what is expected of it.
    Is(Relation),
    Not,
    All,
    Any,
    /// A condition, the value if it holds, and the value if not.
    Choice,
    /// A container, and a call that may have changed it.
    After,
    Local(Local),
}

/// What test code itself defines. It means something only to the interpreter that made it.
#[derive(Debug, Clone, PartialEq, Hash)]
pub(super) enum Local {
    Closure(usize),
    Class(usize),
    /// By its scope. Its parts are its class and the arguments that made it.
    Object(usize),
    /// A container that is filled later, by its scope.
    Cell(usize),
    /// A closure and its receiver.
    Method,
    /// A function and arguments for it: a call that has not happened yet.
    Pending,
    /// A file of test code. Its parts are its name, then the members that are asked of it.
    Module(Word),
    /// A test that was just defined.
    Test(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Relation {
    Truthy,
    Equal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
    Matches,
    StartsWith,
    EndsWith,
    InstanceOf,
    /// With a tolerance.
    Near,
    SameItems,
    Subset,
    /// With a type and a message, each of which may be null.
    Raises,
    /// An assertion that the tables do not know: its other arguments, then its name.
    Other,
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.0.digest == other.0.digest
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.digest);
    }
}

/// The condition under which a callback or a loop has had its effect.
pub(super) const UNKNOWN_COURSE: &str = "it happened";
/// With a number, what unknown code passes to a callback.
pub(super) const UNKNOWN_ARGUMENT: &str = "argument";
const MAX_PLAIN_TERMS: usize = 16;

pub(super) fn digest_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Term {
    pub fn new(head: Head, parts: Vec<Self>) -> Self {
        let digest = match &head {
            Head::Name(path) => digest_of(("name", path.rsplit('.').next())),
            Head::Record => parts.iter().fold(1, |sum: u64, part| sum.wrapping_add(part.digest())),
            _ => digest_of((&head, &parts)),
        };
        let size = parts.iter().fold(1, |sum: u32, part| sum.saturating_add(part.0.size));
        let depth = parts.iter().map(|part| part.0.depth + 1).max().unwrap_or(0);
        let is_data = matches!(head, Head::Literal(_) | Head::List | Head::Record | Head::Pair);
        let is_constant = is_data && parts.iter().all(Self::is_constant);
        let own_parts = parts.iter().filter(|part| !part.is_constant()).map(|part| part.0.size);
        if depth > MAX_DEPTH || size > MAX_TABLE_SIZE || !is_data && own_parts.sum::<u32>() > MAX_SIZE {
            return Self::operation("…", vec![Self::text(&digest.to_string())]);
        }
        let has_local = matches!(head, Head::Local(_)) || parts.iter().any(Self::has_local);
        Self(Arc::new(Measured { head, parts, digest, size, depth, is_constant, has_local }))
    }

    pub fn literal(literal: Literal) -> Self {
        Self::new(Head::Literal(literal), Vec::new())
    }

    pub fn null() -> Self {
        Self::literal(Literal::Null)
    }

    pub fn boolean(value: bool) -> Self {
        Self::literal(Literal::Bool(value))
    }

    pub fn number(value: f64) -> Self {
        Self::literal(Literal::Number(value))
    }

    pub fn text(text: &str) -> Self {
        Self::literal(Literal::Text(text.into()))
    }

    pub fn name(path: &str) -> Self {
        Self::new(Head::Name(path.into()), Vec::new())
    }

    pub fn list(items: Vec<Self>) -> Self {
        Self::new(Head::List, items)
    }

    pub fn pair(key: Self, value: Self) -> Self {
        Self::new(Head::Pair, vec![key, value])
    }

    pub fn operation(name: &str, operands: Vec<Self>) -> Self {
        Self::new(Head::Operation(name.into()), operands)
    }

    pub fn call(callee: Self, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Head::Call, [callee].into_iter().chain(arguments).collect())
    }

    pub fn local(local: Local, parts: Vec<Self>) -> Self {
        Self::new(Head::Local(local), parts)
    }

    pub fn head(&self) -> &Head {
        &self.0.head
    }

    pub fn parts(&self) -> &[Self] {
        &self.0.parts
    }

    /// Null if there is no such part.
    pub fn part(&self, index: usize) -> Self {
        self.parts().get(index).cloned().unwrap_or_else(Self::null)
    }

    pub fn digest(&self) -> u64 {
        self.0.digest
    }

    pub fn is_constant(&self) -> bool {
        self.0.is_constant
    }

    pub fn has_local(&self) -> bool {
        self.0.has_local
    }

    /// Not only equal, but the result of the very same evaluation.
    pub fn is_identical(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn is_null(&self) -> bool {
        *self.head() == Head::Literal(Literal::Null)
    }

    pub fn is_container(&self) -> bool {
        matches!(self.head(), Head::List | Head::Record)
    }

    pub fn is_operation(&self, name: &str) -> bool {
        matches!(self.head(), Head::Operation(own) if **own == *name)
    }

    pub fn as_literal(&self) -> Option<&Literal> {
        if let Head::Literal(literal) = self.head() { Some(literal) } else { None }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Literal::Bool(value) = self.as_literal()? { Some(*value) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Literal::Number(value) = self.as_literal()? { Some(*value) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Literal::Text(text) = self.as_literal()? { Some(text) } else { None }
    }

    pub fn as_local(&self) -> Option<&Local> {
        if let Head::Local(local) = self.head() { Some(local) } else { None }
    }

    /// The items of a list whose length is known.
    pub fn as_list(&self) -> Option<&[Self]> {
        let is_whole = || !self.parts().iter().any(|item| item.is_operation("..."));
        (*self.head() == Head::List && (self.is_constant() || is_whole())).then(|| self.parts())
    }

    /// The last word of a name, of a member, or of what a call calls.
    pub fn word(&self) -> Option<&str> {
        match self.head() {
            Head::Name(path) => path.rsplit('.').next(),
            Head::Item => self.parts()[1].as_text(),
            Head::Call => self.parts()[0].word(),
            _ => None,
        }
    }

    /// The word before [`Self::word`].
    pub fn owner_word(&self) -> Option<&str> {
        match self.head() {
            Head::Name(path) => path.rsplit('.').nth(1),
            Head::Item => self.parts()[0].word(),
            _ => None,
        }
    }

    /// The words of a chain such as `shop.Cart().total`, without its arguments.
    pub fn dotted(&self) -> String {
        match self.head() {
            Head::Name(path) => path.to_string(),
            Head::Item => format!("{}.{}", self.parts()[0].dotted(), self.word().unwrap_or_default()),
            Head::Call | Head::After => self.parts()[0].dotted(),
            _ => String::new(),
        }
    }

    /// Itself and all within it, outermost first.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut ahead = vec![self];
        std::iter::from_fn(move || {
            let next = ahead.pop()?;
            ahead.extend(next.parts().iter().rev());
            Some(next)
        })
    }

    /// Whether it is a long chain of calls, or rests on what unknown code does with a callback.
    pub fn is_intricate(&self) -> bool {
        let is_unknown = |part: &Self| matches!(part.head(), Head::Name(name) if **name == *UNKNOWN_COURSE || name.starts_with(UNKNOWN_ARGUMENT));
        self.walk()
            .filter(|part| !part.is_constant())
            .enumerate()
            .any(|(index, part)| index >= MAX_PLAIN_TERMS || is_unknown(part))
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.walk().any(|part| part == other)
    }

    pub fn callees(&self) -> impl Iterator<Item = &Self> {
        self.walk().filter(|part| *part.head() == Head::Call).map(|call| &call.parts()[0])
    }

    /// The values that are written out, without the names of members and of arguments.
    pub fn literals(&self) -> Vec<&Literal> {
        let (mut found, mut ahead) = (Vec::new(), vec![self]);
        while let Some(next) = ahead.pop() {
            found.extend(next.as_literal());
            ahead.extend(
                match next.head() {
                    Head::Item => &next.parts()[..1],
                    Head::Pair => &next.parts()[1..],
                    _ => next.parts(),
                }
                .iter()
                .rev(),
            );
        }
        found
    }
}

/// The last words of all that these call.
pub(super) fn callees<'a>(terms: impl IntoIterator<Item = &'a Term>) -> FxHashSet<&'a str> {
    terms.into_iter().flat_map(Term::callees).filter_map(Term::word).collect()
}

/// The value of the argument with this name.
pub(super) fn keyword<'a>(arguments: &'a [Term], name: &str) -> Option<&'a Term> {
    let is_named =
        |argument: &&Term| *argument.head() == Head::Pair && argument.parts()[0].as_text() == Some(name);
    arguments.iter().find(is_named).map(|pair| &pair.parts()[1])
}

pub(super) fn positional(arguments: &[Term]) -> impl Iterator<Item = &Term> {
    arguments.iter().filter(|argument| *argument.head() != Head::Pair)
}
