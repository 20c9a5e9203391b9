//! Deals repositories out to shards, and puts the shards' results back together.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Fleet;
use crate::error::{Error, Result};

/// The `index`th of `count`, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Dealt in turn, so that shards differ in size by at most one.
    pub fn share<T>(self, all: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        all.into_iter().skip(self.index - 1).step_by(self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        let numbers =
            written.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(index, count)| Self { index, count });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("write it as I/N, with I from 1 to N")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        written.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

/// Gives what one unsharded run would have. Each part comes with the name of its file.
pub fn merge(mut parts: Vec<(String, Fleet)>) -> Result<Fleet> {
    let shard_of = |fleet: &Fleet| fleet.shard.unwrap_or(Shard::WHOLE);
    parts.sort_by_key(|(_, fleet)| shard_of(fleet).index);
    let (first_file, first) =
        parts.first().ok_or_else(|| Error::invalid_input("there is nothing to merge"))?;
    let (scope, count) = (first.scope.clone(), shard_of(first).count);
    for (position, (file, fleet)) in parts.iter().enumerate() {
        let shard = shard_of(fleet);
        let mistake = if shard.count != count {
            format!("{file} is shard {shard}, but {first_file} is one of {count}")
        } else if fleet.scope.policy != scope.policy {
            format!("{file} and {first_file} were checked with different settings, options or releases")
        } else if fleet.scope != scope {
            format!("{file} and {first_file} come from different lists of repositories")
        } else if shard.index <= position {
            format!("shard {shard} is given twice, the second time as {file}")
        } else if shard.index > position + 1 {
            format!("shard {}/{count} is missing", position + 1)
        } else if fleet.repositories.len() != scope.size.saturating_sub(position).div_ceil(count) {
            format!("{file} does not hold its share of the {} repositories", scope.size)
        } else {
            continue;
        };
        return Err(incomplete(mistake));
    }
    if parts.len() < count {
        return Err(incomplete(format!("shard {}/{count} is missing", parts.len() + 1)));
    }
    let mut hands: Vec<_> = parts.into_iter().map(|(_, fleet)| fleet.repositories.into_iter()).collect();
    let rows = (0..scope.size).filter_map(|position| hands[position % count].next()).collect();
    Ok(Fleet::new(scope, None, rows))
}

fn incomplete(mistake: String) -> Error {
    Error::invalid_input(mistake)
        .with_help("run every shard with the same settings, and pass each one's JSON once")
}
