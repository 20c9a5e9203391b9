//! Comments that suppress findings, as in `# overseer-ignore local/x: the reason`.

use std::sync::{Arc, Mutex};

use memchr::memmem;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::shared::Shared;
use crate::process::lock;
use crate::text;

const MARKER: &str = "overseer-ignore";
/// A comment starts with one of these in nearly every language and template.
const OPENERS: [&str; 10] = ["<!--", "{#", "/*", "(*", "//", "--", "#", ";", "%", "*"];
const CLOSERS: [&str; 4] = ["*/", "-->", "#}", "*)"];
const MAX_REASON_CHARS: usize = 500;

#[derive(Debug)]
pub(super) struct Comment {
    pub line: u32,
    /// The line that it speaks of, besides its own. `None` for the whole file.
    target: Option<u32>,
    pub rules: Vec<String>,
    pub reason: Option<String>,
}

/// The comments of one file, in order.
#[derive(Debug, Default)]
pub(super) struct Comments {
    pub all: Vec<Comment>,
    /// Their positions, by the line that they cover, or by `None` for the whole file.
    by_line: FxHashMap<Option<u32>, Vec<usize>>,
}

#[derive(Default)]
struct KnownComments(Mutex<FxHashMap<Arc<str>, Arc<Comments>>>);

/// Spares a second reading of a file that a rule has just found fault with.
pub(super) fn note(shared: &Shared, path: Arc<str>, comments: Arc<Comments>) {
    lock(&shared.memo::<KnownComments>().0).insert(path, comments);
}

/// Those of these files that have any. A file that cannot be read has none, so its findings stand.
pub(super) fn of_files(
    shared: &Shared,
    paths: impl Iterator<Item = Arc<str>>,
) -> FxHashMap<Arc<str>, Arc<Comments>> {
    let memo = shared.memo::<KnownComments>();
    let mut paths: Vec<Arc<str>> = paths.collect();
    paths.dedup();
    let unread: Vec<_> = {
        let known = lock(&memo.0);
        paths.iter().filter(|path| !known.contains_key(*path)).cloned().collect()
    };
    unread.into_par_iter().for_each(|path| {
        let text = shared.files.text(&path).ok().flatten().unwrap_or_default();
        note(shared, path, Arc::new(Comments::of(text.as_bytes())));
    });
    let known = lock(&memo.0);
    let with_any = paths.into_iter().filter_map(|path| {
        let comments = known.get(&path).filter(|comments| !comments.all.is_empty())?.clone();
        Some((path, comments))
    });
    with_any.collect()
}

impl Comments {
    pub fn of(bytes: &[u8]) -> Self {
        let mut comments = Self::default();
        if memmem::find(bytes, MARKER.as_bytes()).is_none() {
            return comments;
        }
        // Those on lines of their own, with their opener, until a line of code comes.
        let mut waiting: Vec<(usize, &str)> = Vec::new();
        for (number, line) in (1..).zip(text::decode_unmarked(bytes).lines().map(str::trim)) {
            let found = Comment::parse(number, line);
            let is_comment = waiting.last().is_some_and(|(_, opener)| line.starts_with(opener));
            if !line.is_empty() && !is_comment && found.as_ref().is_none_or(|(_, alone)| alone.is_none()) {
                waiting.drain(..).for_each(|(position, _)| comments.all[position].target = Some(number));
            }
            if let Some((comment, alone)) = found {
                waiting.extend(
                    alone.filter(|_| comment.target.is_some()).map(|opener| (comments.all.len(), opener)),
                );
                comments.all.push(comment);
            }
        }
        for (position, comment) in comments.all.iter().enumerate() {
            comments.by_line.entry(comment.target).or_default().push(position);
            if comment.target.is_some_and(|target| target != comment.line) {
                comments.by_line.entry(Some(comment.line)).or_default().push(position);
            }
        }
        comments
    }

    /// The comment that names this rule for this line. One with a reason comes first.
    pub fn covering(&self, rule: &str, line: Option<u32>) -> Option<&Comment> {
        let positions = [line, None].into_iter().filter_map(|line| self.by_line.get(&line)).flatten();
        let naming = positions.map(|&position| &self.all[position]);
        let mut naming = naming.filter(|comment| comment.rules.iter().any(|named| named == rule)).peekable();
        let first = naming.peek().copied();
        naming.find(|comment| comment.reason.is_some()).or(first)
    }

    pub fn at(&self, line: u32) -> Option<&Comment> {
        self.all.binary_search_by_key(&line, |comment| comment.line).ok().map(|position| &self.all[position])
    }
}

impl Comment {
    /// With its opener, if nothing else is on the line.
    fn parse(number: u32, line: &str) -> Option<(Self, Option<&'static str>)> {
        let (before, rest) = line.split_once(MARKER)?;
        let before = before.trim_end();
        let opener = OPENERS.into_iter().find(|opener| before.ends_with(opener))?;
        // `///`, `{/*` and `{{- /*` open comments too.
        let code = before[..before.len() - opener.len()].trim_end_matches(|c| opener.contains(c));
        let is_in_string =
            code.ends_with(['\'', '`']) || code.replace("\\\"", "").matches('"').count() % 2 == 1;
        let (is_for_file, rest) = rest.strip_prefix("-file").map_or((false, rest), |rest| (true, rest));
        if is_in_string || !rest.starts_with([' ', '\t', ':']) {
            return None;
        }
        let rest = CLOSERS.into_iter().fold(rest, |rest, closer| rest.split(closer).next().unwrap_or(rest));
        let rest = rest.trim_start_matches(':');
        let end = [":", " -- "].into_iter().filter_map(|separator| rest.find(separator)).min();
        let (rules, reason) = rest.split_at(end.unwrap_or(rest.len()));
        let reason = text::one_line(reason.trim_start_matches([':', ' ', '-']));
        let comment = Self {
            line: number,
            target: (!is_for_file).then_some(number),
            rules: rules.split([',', ' ', '\t']).filter(|id| !id.is_empty()).map(str::to_owned).collect(),
            reason: reason
                .contains(char::is_alphanumeric)
                .then(|| text::shorten(&reason, MAX_REASON_CHARS).into()),
        };
        Some((comment, matches!(code.trim_end(), "" | "{" | "{{" | "{{-" | "/" | "<%").then_some(opener)))
    }
}
