//! A text file of the user's, edited span by span and saved as it was saved before.

use std::ops::Range;

use crate::document::markdown::blocks;
use crate::error::{Code, Error, Problem, Result};
use crate::plan::INVALID_PLAN;
use crate::plan::address::FormatName;
use crate::repo::{ChangeSet, Repo, RepoPath};
use crate::text::{self, Encoded};

const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, Clone)]
pub struct TextFile {
    pub path: RepoPath,
    pub text: String,
    encoded: Encoded,
}

/// Replaces a span.
#[derive(Debug, Clone)]
pub struct Splice {
    span: Range<usize>,
    text: String,
    kind: SpliceKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SpliceKind {
    /// New text, whose line endings become the file's.
    Text,
    /// New text that must start a line.
    Lines,
    /// Text from the file itself.
    Verbatim,
}

impl Splice {
    pub fn replace(span: Range<usize>, text: impl Into<String>) -> Self {
        Self { span, text: text.into(), kind: SpliceKind::Text }
    }

    pub fn verbatim(span: Range<usize>, text: String) -> Self {
        Self { span, text, kind: SpliceKind::Verbatim }
    }

    pub fn is_within(&self, span: &Range<usize>) -> bool {
        span.start <= self.span.start && self.span.end <= span.end
    }

    pub fn remove(span: Range<usize>) -> Self {
        Self::replace(span, "")
    }

    /// Inserts whole lines at the start of a line or the end of the file.
    pub fn lines(at: usize, text: impl Into<String>) -> Self {
        Self { span: at..at, text: text.into(), kind: SpliceKind::Lines }
    }
}

impl TextFile {
    pub fn new(path: RepoPath, text: String) -> Self {
        Self { path, text, encoded: Encoded::default() }
    }

    #[must_use]
    pub fn moved(&self, path: RepoPath) -> Self {
        Self { path, ..self.clone() }
    }

    /// A file beside the plan, which is never written, so that a stray byte in it can do no harm.
    pub fn read_companion(repo: &Repo, path: &RepoPath) -> Result<Option<Self>> {
        Self::read(repo, path).or_else(|error| match repo.read(path) {
            Ok(Some(bytes)) if bytes.len() <= MAX_BYTES && Encoded::decode_exactly(&bytes).is_none() => {
                Ok(Some(Self::new(path.clone(), text::decode(&bytes).into_owned())))
            }
            _ => Err(error),
        })
    }

    pub fn read(repo: &Repo, path: &RepoPath) -> Result<Option<Self>> {
        let Some((text, encoded)) = repo.read_text(path)? else { return Ok(None) };
        if text.len() > MAX_BYTES {
            let message = format!("{path} is larger than the limit of {} MiB", MAX_BYTES >> 20);
            return Err(
                Error::new(Code::LIMIT_EXCEEDED, message).with_help("move what is not plan elsewhere")
            );
        }
        let source = Self { path: path.clone(), text, encoded };
        // Each of these would hide boxes.
        if let Some(at) = source.text.find('\u{1b}') {
            return Err(source.error(at..at, "the file holds terminal colour codes", "remove them"));
        }
        if let Some(at) = source.text.find('\0') {
            let help = "save it as UTF-8, or as UTF-16 with a byte-order mark";
            return Err(source.error(at..at, "the file holds NUL bytes", help));
        }
        // GSD puts " (completed ...)" between the CR and the LF of a line, which hides nothing.
        let bare = |(at, _): &(usize, &str)| {
            !["\n", "\r", " ("].iter().any(|next| source.text[at + 1..].starts_with(next))
        };
        match source.text.trim_end().match_indices('\r').find(bare) {
            Some((at, _)) => Err(source.error(at..at, "a line ends in a bare CR", "save it with LF or CRLF")),
            None => Ok(Some(source)),
        }
    }

    pub fn save(&self, repo: &Repo, changes: &mut ChangeSet) -> Result<()> {
        changes.write(repo, &self.path, self.encoded.encode(&self.text))
    }

    /// Makes edits that do not overlap. Those at one place keep their order.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Splice>) {
        let mut edits: Vec<Splice> = edits.into_iter().collect();
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let ending = text::line_ending(&self.text);
        let (mut edited, mut copied) = (String::with_capacity(self.text.len()), 0);
        for edit in edits {
            edited.push_str(&self.text[copied..edit.span.start.max(copied)]);
            if edit.kind == SpliceKind::Lines && !edited.is_empty() && !edited.ends_with('\n') {
                edited.push_str(ending);
            }
            match edit.kind {
                SpliceKind::Verbatim => edited.push_str(&edit.text),
                SpliceKind::Text | SpliceKind::Lines => {
                    edited.push_str(&edit.text.replace("\r\n", "\n").replace('\n', ending))
                }
            }
            copied = edit.span.end.max(copied);
        }
        self.text = edited + &self.text[copied..];
    }

    /// Inserts lines with a blank one on either side.
    pub fn paragraph(&self, at: usize, text: &str) -> Splice {
        let (before, after) = self.text.split_at(at);
        let blank = |line: Option<&str>| line.is_none_or(|line| line.trim().is_empty());
        let gap = |line| if blank(line) { "" } else { "\n" };
        Splice::lines(
            at,
            format!("{}{}\n{}", gap(before.lines().next_back()), text.trim_end(), gap(after.lines().next())),
        )
    }

    /// The comments `<!-- overseer:NAME -->` and `<!-- /overseer:NAME -->`, with all between them.
    pub fn marked(&self, name: &str) -> Result<Option<Range<usize>>> {
        let [open, close] = markers(name);
        if !self.text.contains(&open) && !self.text.contains(&close) {
            return Ok(None);
        }
        let comments = blocks::comments(&self.text);
        let find = |marker: &str| comments.iter().find(|span| self.text[(*span).clone()].trim() == marker);
        match (find(&open), find(&close)) {
            (None, None) => Ok(None),
            (Some(first), Some(last)) if first.start < last.start => Ok(Some(first.start..last.end)),
            (first, last) => {
                let span = first.or(last).cloned().unwrap_or_default();
                let help = format!("keep `{open}` and then `{close}`, each on a line of its own");
                Err(self.error(span, "this marker has lost its partner", help))
            }
        }
    }

    /// Sets or removes the marked text. If there was none, it goes `at` that offset.
    pub fn mark(&self, name: &str, body: Option<&str>, at: usize) -> Result<Option<Splice>> {
        let [open, close] = markers(name);
        let text = body.map(|body| format!("{open}\n{}\n{close}\n", body.trim_end()));
        Ok(match self.marked(name)? {
            Some(span) => Some(Splice::replace(span, text.unwrap_or_default())),
            None => text.map(|text| self.paragraph(at, &text)),
        })
    }

    /// The file is not in the format that its place suggests.
    pub fn is_not(&self, format: FormatName, why: &str) -> Error {
        let why =
            if self.text.trim().is_empty() && format != FormatName::Backlog { "it is empty" } else { why };
        Error::new(INVALID_PLAN, format!("{} is not a plan in {format}'s format: {why}", self.path))
            .with_help(format!(
                "it was left as it is; {format} starts a phase with `{}`",
                format.phase_example()
            ))
    }

    pub fn error(&self, span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Error {
        let problem = Problem::new(self.path.as_str(), self.text.as_str(), span, message).with_help(help);
        Error::from_problems(INVALID_PLAN, vec![problem])
    }
}

fn markers(name: &str) -> [String; 2] {
    [format!("<!-- overseer:{name} -->"), format!("<!-- /overseer:{name} -->")]
}
