//! Sets of versions. No crate for ranges says rightly whether one union of them lies within another.

use std::ops::Range;

use semver::{BuildMetadata, Version};

const FIRST: Version = Version::new(0, 0, 0);
const BEYOND: Version = Version::new(u64::MAX, u64::MAX, u64::MAX);

/// Stretches that are not empty, in no order.
#[derive(Debug, Clone, Default)]
pub(super) struct VersionSet(Vec<Range<Version>>);

impl VersionSet {
    pub fn between(start: &Version, end: &Version) -> Self {
        Self(if start < end { vec![start.clone()..end.clone()] } else { Vec::new() })
    }

    pub fn all() -> Self {
        Self::starting_at(&FIRST)
    }

    pub fn starting_at(start: &Version) -> Self {
        Self::between(start, &BEYOND)
    }

    pub fn only(version: &Version) -> Self {
        // Build metadata holds the numbers past the third, and no version has a last one of 0.
        let further = [version.build.as_str(), "0"].join(".");
        let build = BuildMetadata::new(further.trim_start_matches('.')).unwrap_or_default();
        Self::between(version, &Version { build, ..version.clone() })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, version: &Version) -> bool {
        self.0.iter().any(|stretch| stretch.contains(version))
    }

    pub fn or(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn and(&self, other: &Self) -> Self {
        let pairs = self.0.iter().flat_map(|left| other.0.iter().map(move |right| (left, right)));
        let shared = |(left, right): (&Range<Version>, &Range<Version>)| {
            Self::between((&left.start).max(&right.start), (&left.end).min(&right.end))
        };
        pairs.map(shared).fold(Self::default(), Self::or)
    }

    pub fn complement(&self) -> Self {
        let around = |stretch: &Range<Version>| {
            Self::between(&FIRST, &stretch.start).or(Self::starting_at(&stretch.end))
        };
        self.0.iter().map(around).fold(Self::all(), |left, right| left.and(&right))
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.and(&other.complement()).is_empty()
    }

    /// The version that it starts at, or just after.
    pub fn lower_bound(&self) -> Option<Version> {
        self.0.iter().map(|stretch| &stretch.start).min().map(as_written)
    }

    /// The version that it ends at, or just before.
    pub fn upper_bound(&self) -> Option<Version> {
        self.0.iter().map(|stretch| &stretch.end).max().filter(|end| **end != BEYOND).map(as_written)
    }
}

fn as_written(bound: &Version) -> Version {
    let build = if bound.build.as_str() == "0" { "" } else { bound.build.trim_end_matches(".0") };
    Version { build: BuildMetadata::new(build).unwrap_or_default(), ..bound.clone() }
}
