//! Versions, which order by their numbers and not as text.

use std::cmp::Ordering;
use std::sync::Arc;

use minijinja::value::{DynObject, Object, ObjectRepr};
use minijinja::{Environment, Error, Value};
use semver::{BuildMetadata, Prerelease};

use super::failure;
use super::values::is_missing;
use crate::text;

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_filter("version", |value: &Value| {
        if is_missing(value) {
            return Ok(value.clone());
        }
        Version::of(value).map(Value::from_object)
    });
}

#[derive(Debug, Clone)]
pub struct Version {
    written: String,
    /// Numbers past the third are its build metadata, which orders last.
    pub parsed: semver::Version,
}

impl Version {
    pub fn of(value: &Value) -> Result<Self, Error> {
        if let Some(version) = value.downcast_object_ref::<Self>() {
            return Ok(version.clone());
        }
        let written = if value.as_str().is_some() || value.is_number() {
            value.to_string()
        } else {
            value.kind().to_string()
        };
        // The text is not quoted, since it may be anything that a file holds.
        let parsed = parse(&written)
            .ok_or_else(|| failure("`version` needs one such as `1.22`, `v2.0.1` or `3.13.0rc1`"))?;
        Ok(Self { written, parsed })
    }

    pub fn is(value: &Value) -> bool {
        value.downcast_object_ref::<Self>().is_some()
    }
}

/// Reads SemVer, and what other schemes write: a name or lower bound first, any count of numbers, `rc1` with no dash.
pub fn parse(written: &str) -> Option<semver::Version> {
    const MAX_BYTES: usize = 128;
    let bare = written
        .trim()
        .trim_start_matches(['^', '~', '>', '=', ' '])
        .trim_start_matches(|c: char| c.is_ascii_alphabetic());
    if bare.len() > MAX_BYTES {
        return None;
    }
    let bare = bare.split('+').next()?;
    let (numbers, label) =
        bare.split_at(bare.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(bare.len()));
    let mut numbers: Vec<u64> =
        numbers.trim_end_matches('.').split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    while numbers.last() == Some(&0) {
        numbers.pop();
    }
    let [major, minor, patch] = [0, 1, 2].map(|index| numbers.get(index).copied().unwrap_or_default());
    let further: Vec<String> = numbers.iter().skip(3).map(u64::to_string).collect();
    let build = BuildMetadata::new(&further.join(".")).ok()?;
    Some(semver::Version { major, minor, patch, pre: prerelease(label)?, build })
}

/// `rc10` comes after `rc9`, so letters and digits become identifiers of their own.
fn prerelease(label: &str) -> Option<Prerelease> {
    if ["x", "X", "*", "x.x", "*.*"].contains(&label) {
        return Some(Prerelease::EMPTY);
    }
    let words = label
        .split(['-', '.', '_'])
        .flat_map(|word| word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()));
    let words = words
        .map(|word| text::decode_unmarked(word))
        .map(|word| word.parse::<u64>().map_or_else(|_| word.to_lowercase(), |number| number.to_string()));
    Prerelease::new(&words.collect::<Vec<_>>().join(".")).ok()
}

impl From<semver::Version> for Version {
    fn from(parsed: semver::Version) -> Self {
        Self { written: parsed.to_string(), parsed }
    }
}

impl Object for Version {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str()? {
            "major" => Some(self.parsed.major.into()),
            "minor" => Some(self.parsed.minor.into()),
            "patch" => Some(self.parsed.patch.into()),
            _ => None,
        }
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        Some(self.parsed.cmp(&other.downcast_ref::<Self>()?.parsed))
    }

    fn render(self: &Arc<Self>, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.written)
    }
}
