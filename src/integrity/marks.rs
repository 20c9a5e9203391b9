//! Signs that one piece of new text gives, such as a question whether the code is under test.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;

use super::edited::EditedFile;
use super::sign::{Sign, SignKind};
use crate::code::{Language, SourceFile};
use crate::config::settings::Many;
use crate::stack::{TablePattern, TypedFact};
use crate::text;

/// How far after a mark `unless` looks.
const REACH: usize = 200;

pub(super) static MARKS: TypedFact<indexmap::IndexMap<String, Mark>> = TypedFact::table("integrity_marks");

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Mark {
    kind: SignKind,
    /// `javascript` stands for TypeScript too. Without any, all.
    #[serde(default)]
    languages: Many<Language>,
    /// The names of the files that it is for, if those are not source code.
    #[serde(default)]
    named: Many<String>,
    #[serde(rename = "in")]
    files: Role,
    /// The file must hold one of these texts, which is quicker to ask than the pattern.
    clues: Vec<String>,
    /// It counts where it starts in code, or with `in_comments` in a comment too.
    pattern: TablePattern,
    #[serde(default)]
    in_comments: bool,
    /// Where this is found in the match or soon after it, the match is harmless.
    unless: Option<TablePattern>,
    /// Running the base's tests can show that it hides nothing.
    #[serde(default)]
    suspicion: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    /// What the project ships.
    Code,
    /// Tests, their helpers and their runners' settings.
    Tests,
    Any,
}

impl Mark {
    pub fn names(&self, path: &str) -> bool {
        self.named.iter().any(|name| name == text::base_name(path))
    }

    /// A change has a sign only if it leaves more such marks than there were, so one that moved is none.
    pub fn signs(&self, files: &[EditedFile], role_of: &(dyn Fn(&EditedFile) -> Role + Sync)) -> Vec<Sign> {
        let is_own = |file: &&EditedFile| {
            let family = file.language.map(Language::family);
            let is_for_language = |family| self.languages.is_empty() || self.languages.contains(&family);
            (self.names(&file.path) || self.named.is_empty() && family.is_some_and(is_for_language))
                && (self.files == Role::Any || role_of(file) == self.files)
        };
        let fresh = |file: &EditedFile| {
            let has_clue = self.clues.iter().any(|clue| file.new.contains(clue));
            has_clue && self.pattern.spans(&file.new).any(|(whole, _)| file.is_new_in(&whole))
        };
        let own: Vec<&EditedFile> = files.iter().filter(is_own).collect();
        if !own.iter().any(|file| fresh(file)) {
            return Vec::new();
        }
        let then: usize = own.iter().map(|file| self.found_in(file, &file.old).len()).sum();
        let now: Vec<_> = own
            .iter()
            .flat_map(|file| self.found_in(file, &file.new).into_iter().map(move |at| (*file, at)))
            .collect();
        let more = now.len().saturating_sub(then);
        let sign = |(file, at): (&EditedFile, Range<usize>)| {
            let start = file.new[..at.start].rfind('\n').map_or(0, |end| end + 1);
            let end = file.new[at.end..].find(['\r', '\n']).map_or(file.new.len(), |length| at.end + length);
            let shown =
                |range: Range<usize>| text::shorten(&text::single_spaced(&file.new[range]), 120).into_owned();
            Sign {
                new: Some(shown(start..end)),
                is_suspicion: self.suspicion,
                ..Sign::new(self.kind, &file.path, Some(file.line_at(at.start)), shown(at))
            }
        };
        now.into_iter().filter(|(file, at)| file.is_new_in(at)).take(more).map(sign).collect()
    }

    fn found_in(&self, file: &EditedFile, text: &str) -> Vec<Range<usize>> {
        let is_harmless = |at: &Range<usize>| {
            let around = &text[at.start..text.floor_char_boundary(at.end + REACH)];
            self.unless.as_ref().is_some_and(|unless| unless.is_in(around))
        };
        let mut found: Vec<_> =
            self.pattern.spans(text).map(|(whole, _)| whole).filter(|at| !is_harmless(at)).collect();
        // A warning about a comment is not worth parsing a file for.
        if !found.is_empty()
            && !self.in_comments
            && let Some(source) = file.language.and_then(|language| SourceFile::parse(language, text).ok())
        {
            found.retain(|at| starts_in_code(&source, at.start));
        }
        found
    }
}

/// The opening quote of a text counts as code.
fn starts_in_code(source: &SourceFile, offset: usize) -> bool {
    let leaf = source.root().get_inner_node().descendant_for_byte_range(offset, offset + 1);
    let mut around = std::iter::successors(leaf, tree_sitter::Node::parent).take(3);
    !around.any(|node| {
        node.kind().contains("comment")
            || node.kind().contains("string")
                && node.start_byte() < offset
                && !node.kind().starts_with("template")
    })
}
