//! Merges someone's edits of a text with a newer version of that text, line by line.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use similar::{DiffTag, MergeResolution, TextDiff, TextMerge};

use super::{line_ending, sha256};

/// Past this a diff is coarser, but still correct.
const DIFF_EFFORT: Duration = Duration::from_secs(2);
/// A three-way merge cannot be hurried, so longer texts are only compared.
const MAX_MERGED_LINES: usize = 10_000;
const DIGITS_FOR_A_LINE: usize = 12;

pub fn unified_diff(old: &str, new: &str) -> String {
    TextDiff::configure().timeout(DIFF_EFFORT).diff_lines(old, new).unified_diff().to_string()
}

/// Each run of old lines that is not kept, with the new lines in its place. Either may be empty.
pub fn changed_lines(old: &[&str], new: &[&str]) -> Vec<(Range<usize>, Range<usize>)> {
    let diff = TextDiff::configure().timeout(DIFF_EFFORT).diff_slices(old, new);
    let steps = diff.ops().iter().map(|step| step.as_tag_tuple());
    steps.filter(|(tag, ..)| *tag != DiffTag::Equal).map(|(_, old, new)| (old, new)).collect()
}

/// A digest of each line of a text. A merge takes no line from the common ancestor, so it needs no more of it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineDigests(String);

impl LineDigests {
    pub fn of(text: &str) -> Self {
        let digests = text.lines().map(|line| sha256(line.as_bytes())[..DIGITS_FOR_A_LINE].to_owned());
        Self(digests.collect::<Vec<_>>().join(" "))
    }

    fn as_lines(&self) -> String {
        self.0.split_whitespace().flat_map(|digest| [digest, "\n"]).collect()
    }
}

/// What becomes of the lines that both sides have changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Resolution {
    /// They stay as the file has them
    Keep,
    /// They become the template's
    Take,
    /// Both are written, between conflict markers
    Mark,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Edited,
    Fresh,
    Both,
}

struct Region {
    side: Side,
    edited: Range<usize>,
    fresh: Range<usize>,
}

pub struct Merge<'a> {
    /// With their line endings, which stay as they are.
    edited: Vec<&'a str>,
    fresh: Vec<&'a str>,
    newline: &'static str,
    regions: Vec<Region>,
}

impl<'a> Merge<'a> {
    /// With no `base`, nothing tells who changed a line, so every difference is a conflict.
    pub fn new(base: Option<&LineDigests>, edited: &'a str, fresh: &'a str) -> Self {
        let [ours, theirs] = [edited, fresh].map(|text| LineDigests::of(text).as_lines());
        let is_short = |text: &&String| text.lines().count() <= MAX_MERGED_LINES;
        let base = base.map(LineDigests::as_lines).filter(|base| [base, &ours, &theirs].iter().all(is_short));
        Self {
            regions: base.map_or_else(|| two_way(&ours, &theirs), |base| three_way(&base, &ours, &theirs)),
            edited: edited.split_inclusive('\n').collect(),
            fresh: fresh.lines().collect(),
            newline: line_ending(edited),
        }
    }

    pub fn has_conflicts(&self) -> bool {
        self.regions.iter().any(|region| region.side == Side::Both)
    }

    pub fn text(&self, resolution: Resolution) -> String {
        self.join(|side| match (side, resolution) {
            (Side::Both, Resolution::Keep) => Side::Edited,
            (Side::Both, Resolution::Take) => Side::Fresh,
            _ => side,
        })
    }

    /// The edited text with the fresh side of each conflict and no other change, for a diff of just those.
    pub fn conflicts_taken(&self) -> String {
        self.join(|side| if side == Side::Both { Side::Fresh } else { Side::Edited })
    }

    fn join(&self, choose: impl Fn(Side) -> Side) -> String {
        let mut text = String::new();
        let mut add = |line: &str, ending: &str| {
            let unended = !text.is_empty() && !text.ends_with('\n');
            text.extend([if unended { self.newline } else { "" }, line, ending]);
        };
        for region in &self.regions {
            let side = choose(region.side);
            let [opener, divider, closer] = ["<<<<<<< edited", "=======", ">>>>>>> template"]
                .map(|marker| (side == Side::Both).then_some(marker));
            let edited = if side == Side::Fresh { &[] } else { &self.edited[region.edited.clone()] };
            let fresh = if side == Side::Edited { &[] } else { &self.fresh[region.fresh.clone()] };
            opener.iter().for_each(|line| add(line, self.newline));
            edited.iter().for_each(|line| add(line, ""));
            divider.iter().chain(fresh).chain(&closer).for_each(|line| add(line, self.newline));
        }
        text
    }
}

fn three_way(base: &str, ours: &str, theirs: &str) -> Vec<Region> {
    let merge = TextMerge::from_lines(base, ours, theirs);
    let regions = merge.regions().iter().map(|region| {
        let side = match region.resolution() {
            MergeResolution::Conflict => Side::Both,
            MergeResolution::Theirs => Side::Fresh,
            _ => Side::Edited,
        };
        Region { side, edited: region.ours_range(), fresh: region.theirs_range() }
    });
    regions.collect()
}

fn two_way(ours: &str, theirs: &str) -> Vec<Region> {
    let diff = TextDiff::configure().timeout(DIFF_EFFORT).diff_lines(ours, theirs);
    let regions = diff.ops().iter().map(|step| {
        let (tag, edited, fresh) = step.as_tag_tuple();
        Region { side: if tag == DiffTag::Equal { Side::Edited } else { Side::Both }, edited, fresh }
    });
    regions.collect()
}
