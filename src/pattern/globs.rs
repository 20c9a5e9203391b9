//! Lists of globs, as users write them.

use std::sync::Arc;

use super::accents;
use super::alternatives::{Alternative, Alternatives, Extent};
use crate::text;

/// What one glob's braces may expand to.
const MAX_ALTERNATIVES: usize = 4096;
const MAX_GLOB_BYTES: usize = 4096;
/// What a whole list may take.
const MAX_LIST_MIB: usize = 32;

/// Globs relative to the root: `*` stops at `/`, dotfiles match, and a final `/` means all below.
/// One that starts with `!` takes paths away from the rest; `(?i)` first ignores letter case.
#[derive(Debug, Clone, Default)]
pub struct Globs {
    wanted: Arc<Alternatives>,
    unwanted: Arc<Alternatives>,
}

impl Globs {
    pub fn new<S: AsRef<str>>(patterns: impl IntoIterator<Item = S>) -> Result<Self, String> {
        Self::build(&mut patterns.into_iter().map(|glob| glob.as_ref().to_owned()), false)
    }

    /// Globs in which one that names a directory also matches everything below it.
    pub fn covering<S: AsRef<str>>(patterns: impl IntoIterator<Item = S>) -> Result<Self, String> {
        Self::build(&mut patterns.into_iter().map(|glob| glob.as_ref().to_owned()), true)
    }

    fn build(patterns: &mut dyn Iterator<Item = String>, covering: bool) -> Result<Self, String> {
        let (mut wanted, mut unwanted, mut bytes) = (Vec::new(), Vec::new(), 0);
        for pattern in patterns {
            let written = pattern.as_str();
            let (list, rest) = match written.strip_prefix('!') {
                Some(rest) => (&mut unwanted, rest),
                None => (&mut wanted, written),
            };
            let (folded, rest) = rest.strip_prefix("(?i)").map_or((false, rest), |rest| (true, rest));
            let invalid = |cause: String| format!("invalid glob `{}`: {cause}", text::shorten(written, 80));
            for glob in expand(rest).map_err(invalid)?.into_iter().flat_map(accents::spellings) {
                bytes += size_of::<Alternative>() + 2 * glob.len();
                if bytes > MAX_LIST_MIB << 20 {
                    return Err(format!("the globs would take more than the limit of {MAX_LIST_MIB} MiB"));
                }
                let glob = glob.trim_start_matches("./").trim_start_matches('/');
                let glob = if glob.ends_with('/') { format!("{glob}**") } else { glob.to_owned() };
                // As in GitHub's path filters, `**.py` reaches into directories.
                let deep = |part: &str| {
                    part.strip_prefix("**")
                        .filter(|rest| !rest.is_empty())
                        .map_or(part.to_owned(), |rest| format!("**/*{rest}"))
                };
                let glob = glob.split('/').map(deep).collect::<Vec<_>>().join("/");
                if covering && !glob.ends_with("**") && !glob.ends_with("**/*") {
                    list.push(Alternative::new(format!("{glob}/**"), folded).map_err(invalid)?);
                }
                list.push(Alternative::new(glob, folded).map_err(invalid)?);
            }
        }
        Ok(Self { wanted: Alternatives::new(wanted).into(), unwanted: Alternatives::new(unwanted).into() })
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.all.is_empty()
    }

    /// Roughly the bytes that they take.
    pub fn size(&self) -> usize {
        self.wanted
            .all
            .iter()
            .chain(&self.unwanted.all)
            .map(|glob| size_of_val(glob) + 2 * glob.text.len())
            .sum()
    }

    #[inline]
    pub fn matches(&self, path: &str) -> bool {
        self.wanted.matches(path) && !self.unwanted.matches(path)
    }

    /// False only if nothing below the directory can match.
    pub fn may_match_below(&self, dir: &str) -> bool {
        self.wanted.all.iter().any(|glob| glob.may_match_below(dir))
            && !self.unwanted.all.iter().any(|glob| glob.covers(dir))
    }

    /// True only if everything below the directory matches.
    pub fn covers(&self, dir: &str) -> bool {
        self.wanted.all.iter().any(|glob| glob.covers(dir))
            && !self.unwanted.all.iter().any(|glob| glob.may_match_below(dir))
    }

    pub fn extents(&self) -> Vec<Extent<'_>> {
        let mut extents: Vec<_> = self.wanted.all.iter().map(Alternative::extent).collect();
        extents.sort_unstable();
        extents.dedup();
        if extents.first() == Some(&Extent::Below("")) {
            extents.truncate(1);
        }
        extents
    }

    /// The first path that is spelt out in full.
    pub fn first_literal(&self) -> Option<&str> {
        self.wanted.all.iter().find(|glob| glob.is_literal()).map(|glob| glob.text.as_str())
    }
}

/// Every choice of the alternatives in braces, in the order written.
fn expand(glob: &str) -> Result<Vec<String>, String> {
    if glob.len() > MAX_GLOB_BYTES {
        return Err(format!("it is longer than the limit of {MAX_GLOB_BYTES} bytes"));
    }
    let (mut pending, mut expanded) = (vec![glob.to_owned()], Vec::new());
    while let Some(glob) = pending.pop() {
        match first_braces(&glob)?.as_slice() {
            marks @ [open, .., close] => {
                let choices =
                    marks.windows(2).rev().map(|pair| glob[pair[0] + 1..pair[1]].trim_start_matches(' '));
                pending.extend(choices.map(|choice| [&glob[..*open], choice, &glob[close + 1..]].concat()));
            }
            _ => expanded.push(glob),
        }
        if expanded.len() > MAX_ALTERNATIVES {
            return Err(format!("its braces give more than the limit of {MAX_ALTERNATIVES} alternatives"));
        }
    }
    Ok(expanded)
}

/// The offsets of the first `{`, of the commas that belong to it, and of its `}`.
fn first_braces(glob: &str) -> Result<Vec<usize>, String> {
    let (mut marks, mut depth) = (Vec::new(), 0);
    let mut characters = glob.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            // A class's first character may be `]`.
            '[' => drop(characters.by_ref().skip(1).find(|&(_, inner)| inner == ']')),
            '{' => {
                depth += 1;
                marks.extend((depth == 1).then_some(at));
            }
            ',' if depth == 1 => marks.push(at),
            '}' if depth == 0 => return Err("`}` closes nothing; write `[}]` for the character".to_owned()),
            '}' if depth == 1 => return Ok([marks, vec![at]].concat()),
            '}' => depth -= 1,
            _ => {}
        }
    }
    if depth > 0 { Err("`{` is never closed; write `[{]` for the character".to_owned()) } else { Ok(marks) }
}
