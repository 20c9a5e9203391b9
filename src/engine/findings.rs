//! What examining gives, and how a failure becomes a finding in the rule's own words.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::comments::Comments;
use super::edits::{self, Target};
use super::left_out::Omitted;
use super::report::Finding;
use super::scope;
use super::shared::Shared;
use crate::config::settings::Severity;
use crate::rules::Rule;
use crate::template::{Snippet, Value};
use crate::text::{self, Position};

/// Past this a run stops, before memory does.
pub(super) const MAX_FINDINGS: usize = 5_000_000;
/// How much of a line, on each side of a place, identifies it or is shown to a rule.
const LINE_REACH: usize = 500;
const MAX_MESSAGE_CHARS: usize = 2_000;

#[derive(Debug, Clone, Default)]
pub(super) struct Found {
    /// Subjects or nodes.
    pub examined: usize,
    pub findings: Vec<Finding>,
    /// What is judged only once all subjects are in: a fact's values, `unique`'s keys, a command's subjects.
    pub items: Vec<Item>,
    pub omitted: Vec<Omitted>,
    /// Those of the one file that the findings are from, which a server remembers with them.
    pub comments: Option<Arc<Comments>>,
    /// It selected source files, and its pattern is code in none of their languages.
    pub is_in_other_languages: bool,
}

impl Found {
    pub fn clean() -> Self {
        Self { examined: 1, ..Self::default() }
    }

    pub fn is_clean(&self) -> bool {
        self.examined == 1 && self.is_empty()
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.findings.is_empty() && self.items.is_empty() && self.omitted.is_empty()
    }

    #[inline]
    pub fn absorb(&mut self, mut other: Self) {
        self.examined += other.examined;
        if !other.is_empty() {
            self.omitted.append(&mut other.omitted);
            self.findings.append(&mut other.findings);
            self.items.append(&mut other.items);
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Item {
    pub value: Value,
    /// The variables of its subject or node, if they will be wanted.
    pub scope: Value,
    pub place: Place,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Place {
    pub path: Option<Arc<str>>,
    pub position: Option<Position>,
    /// Just after its last character.
    pub end: Option<Position>,
    pub route: Option<Route>,
    /// Names a subject that has no path, such as a commit.
    pub label: Option<Arc<str>>,
    pub anchor: u64,
}

/// One way to a node of a YAML file. Aliases and merge keys give one written node several.
#[derive(Debug, Clone, Copy)]
pub(super) struct Route {
    /// Hashes of where it is written, and of its pointer.
    pub written: u64,
    pub pointer: u64,
}

/// The route by which each written node was first reported.
#[derive(Default)]
pub(super) struct FirstRoutes(FxHashMap<u64, u64>);

impl FirstRoutes {
    /// Whether the node has been reported already, by another route.
    pub fn is_alias(&mut self, place: &Place) -> bool {
        place
            .route
            .is_some_and(|route| *self.0.entry(route.written).or_insert(route.pointer) != route.pointer)
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.path.as_deref().or(self.label.as_deref()).unwrap_or("an earlier item"))?;
        self.position.iter().try_for_each(|position| write!(f, ":{}", position.line))
    }
}

impl Place {
    pub fn locate(self, finding: Finding) -> Finding {
        let message = self
            .label
            .map_or(finding.message.clone(), |label| format!("{label}: {}", finding.message).into());
        let (line, column) =
            (self.position.map(|position| position.line), self.position.map(|position| position.column));
        let (end_line, end_column) = self.end.map(|end| (end.line, end.column)).unzip();
        Finding {
            path: self.path,
            line,
            column,
            end_line,
            end_column,
            anchor: self.anchor,
            message,
            ..finding
        }
    }
}

/// One way in which a subject fails a rule.
pub(super) struct Failure<'a> {
    pub rule: &'a Rule,
    pub severity: Severity,
    pub place: Place,
    /// What went wrong, in the engine's words. The message, unless the rule has its own.
    pub detail: String,
    pub target: Target<'a>,
}

/// Whether making a finding of this rule needs the variables of its subject.
pub(super) fn needs_scope(shared: &Shared, rule: &Rule) -> bool {
    [&rule.message, &rule.help].into_iter().flatten().any(|text| text.literal().is_none())
        || shared.options.edits && rule.fix.is_some()
}

impl Failure<'_> {
    pub fn into_finding(self, shared: &Shared, scope: impl FnOnce() -> Value) -> Finding {
        let Self { rule, severity, place, detail, target } = self;
        let scope = if needs_scope(shared, rule) {
            scope::within(scope(), vec![("detail", detail.as_str().into())])
        } else {
            Value::UNDEFINED
        };
        let say = |text: &Snippet| {
            text.render(scope.clone()).map(|said| Arc::from(text::shorten(said.trim(), MAX_MESSAGE_CHARS)))
        };
        let word = || {
            let message =
                rule.message.as_ref().map(say).transpose()?.filter(|message: &Arc<str>| !message.is_empty());
            let help = rule
                .help
                .as_ref()
                .map(say)
                .transpose()?
                .or_else(|| rule.description.clone().filter(|_| message.is_none()));
            let fix = rule.fix.as_ref().filter(|_| !matches!(target, Target::Unfixable));
            let edit = fix
                .filter(|_| shared.options.edits)
                .map(|fix| edits::plan(fix, rule, place.path.as_deref(), &target, &scope))
                .transpose()?;
            let finding =
                Finding::new(rule.id.clone(), severity, message.unwrap_or_else(|| detail.as_str().into()));
            Ok::<_, String>(Finding {
                help,
                fixable: fix.is_some(),
                edit: edit.flatten().map(Box::new),
                ..finding
            })
        };
        let finding = word().unwrap_or_else(|cause| Finding {
            fixable: rule.fix.is_some(),
            ..Finding::unchecked(
                rule.id.clone(),
                format!("{detail}; the rule's message or fix failed too: {cause}"),
            )
        });
        place.locate(finding)
    }
}

/// The line around an offset, or the nearer part of a very long one.
pub(super) fn line_around(text: &[u8], offset: usize) -> Range<usize> {
    let (from, to) = (offset.saturating_sub(LINE_REACH), (offset + LINE_REACH).min(text.len()));
    let start = memchr::memrchr(b'\n', &text[from..offset]).map_or(from, |at| from + at + 1);
    start..memchr::memchr2(b'\n', b'\r', &text[offset..to]).map_or(to, |at| offset + at)
}

/// FNV-1a without white space. Baselines store this, so it can never change.
pub(super) fn anchor(bytes: &[u8]) -> u64 {
    let kept = bytes.iter().filter(|byte| !byte.is_ascii_whitespace());
    kept.fold(0xcbf2_9ce4_8422_2325, |hash: u64, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
