//! Ranges of versions as package managers write them, and how two ranges relate.

use std::sync::Arc;

use minijinja::value::{Object, ObjectRepr};
use minijinja::{Environment, Error, Value};
use semver::Version as Semver;
use serde::Deserialize;

use super::failure;
use super::filters::named;
use super::values::is_missing;
use super::version::{self, Version};
use super::version_set::VersionSet;

const MAX_BYTES: usize = 1024;
/// Each comes before any that it starts with.
const OPERATORS: [&str; 12] = ["===", "==", "!=", ">=", "<=", "~=", "~>", ">", "<", "=", "~", "^"];

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_filter("range", |value: &Value, syntax: Option<&str>| {
        let syntax = syntax.map(named).transpose()?;
        Ok::<Value, Error>(Range::read(value, syntax)?.map(Value::from_object).into())
    });
    environment.add_test("satisfying", |value: &Value, range: &Value| {
        let Some(range) = Range::demanded(range)?.filter(|_| !is_missing(value)) else { return Ok(false) };
        Ok::<_, Error>(range.admits(&Version::of(value)?.parsed))
    });
    environment.add_test("within", |left: &Value, right: &Value| {
        relate(left, right, |left, right| !left.is_empty() && left.is_within(right))
    });
    environment.add_test("overlapping", |left: &Value, right: &Value| {
        relate(left, right, |left, right| !left.and(right).is_empty())
    });
}

/// They share their operators, and differ in what a version without one, or with parts left off, stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Syntax {
    /// `1.2` is every `1.2.x`.
    Npm,
    /// The same after an operator; alone it is `^1.2`.
    Cargo,
    /// `1.2` is `1.2.0`.
    #[serde(alias = "ruby", alias = "terraform")]
    Python,
}

#[derive(Debug, Clone)]
struct Range {
    written: String,
    versions: VersionSet,
    /// The pre-releases that it names.
    previews: Vec<Semver>,
}

fn relate(left: &Value, right: &Value, holds: fn(&VersionSet, &VersionSet) -> bool) -> Result<bool, Error> {
    let pair = Range::read(left, None)?.zip(Range::demanded(right)?);
    Ok(pair.is_some_and(|(left, right)| holds(&left.versions, &right.versions)))
}

impl Range {
    /// `None` for what is no range, such as `workspace:*` or `lts/iron`.
    fn read(value: &Value, syntax: Option<Syntax>) -> Result<Option<Self>, Error> {
        if let Some(range) = value.downcast_object_ref::<Self>() {
            return Ok(Some(range.clone()));
        }
        if let Some(version) = value.downcast_object_ref::<Version>() {
            return Ok(Self::parse(&version.parsed.to_string(), Syntax::Python));
        }
        if value.is_number() && !value.is_integer() {
            return Err(failure("put the version in quotes, since as a number 1.20 is 1.2"));
        }
        if value.as_str().is_none() && !value.is_number() {
            return Ok(None);
        }
        let written = value.to_string();
        let is_exact = ["==", "!=", "~=", "~>"].iter().any(|operator| written.contains(operator));
        Ok(Self::parse(&written, syntax.unwrap_or(if is_exact { Syntax::Python } else { Syntax::Npm })))
    }

    /// The range that a test is given. A slip in it must not pass for an answer.
    fn demanded(value: &Value) -> Result<Option<Self>, Error> {
        match Self::read(value, None)? {
            None if !is_missing(value) => Err(failure(
                "a range such as `>=1.2 <2`, `^18 || ^20` or `~> 5.0` is needed; `| range` gives null for other texts",
            )),
            range => Ok(range),
        }
    }

    fn parse(written: &str, syntax: Syntax) -> Option<Self> {
        if written.len() > MAX_BYTES {
            return None;
        }
        let mut range = Self {
            written: written.trim().to_owned(),
            versions: VersionSet::default(),
            previews: Vec::new(),
        };
        for alternative in written.split("||") {
            let comparisons = match alternative.split_once(" - ") {
                Some((least, most)) => vec![(">=", least.trim()), ("<=", most.trim())],
                None => comparisons(alternative)?,
            };
            let mut allowed = VersionSet::all();
            for (operator, operand) in comparisons {
                let operand = Operand::parse(operand)?;
                allowed = allowed.and(&operand.compared(operator, syntax));
                range.previews.extend(Some(operand.least).filter(|least| !least.pre.is_empty()));
            }
            range.versions = range.versions.or(allowed);
        }
        Some(range)
    }

    /// As in npm and Cargo, a pre-release is admitted only by a range that names one of the same release.
    fn admits(&self, version: &Semver) -> bool {
        let release = |version: &Semver| (version.major, version.minor, version.patch);
        self.versions.contains(version)
            && (version.pre.is_empty()
                || self.previews.iter().any(|named| release(named) == release(version)))
    }
}

/// Each operator, which may be empty, with its operand.
fn comparisons(mut rest: &str) -> Option<Vec<(&'static str, &str)>> {
    let is_separator = |c: char| c == ',' || c.is_whitespace();
    let mut all = Vec::new();
    loop {
        rest = rest.trim_start_matches(is_separator);
        if rest.is_empty() {
            return Some(all);
        }
        let operator = OPERATORS.into_iter().find(|operator| rest.starts_with(operator)).unwrap_or_default();
        let after = rest[operator.len()..].trim_start();
        let (operand, later) = after.split_at(after.find(is_separator).unwrap_or(after.len()));
        if operand.is_empty() {
            return None;
        }
        all.push((operator, operand));
        rest = later;
    }
}

/// A version that may have parts left off.
struct Operand {
    least: Semver,
    /// How many numbers are written.
    numbers: usize,
    has_wildcard: bool,
}

impl Operand {
    fn parse(written: &str) -> Option<Self> {
        let bare = written.trim_start_matches(['v', 'V']);
        let fixed: Vec<&str> = bare.split('.').take_while(|part| !matches!(*part, "x" | "X" | "*")).collect();
        let has_wildcard = fixed.len() < bare.split('.').count();
        if fixed.is_empty() {
            return Some(Self { least: Semver::new(0, 0, 0), numbers: 0, has_wildcard });
        }
        if !bare.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let fixed = fixed.join(".");
        let digits = fixed.split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
        let numbers = digits.trim_end_matches('.').split('.').count();
        Some(Self { least: version::parse(&fixed)?, numbers, has_wildcard })
    }

    /// From this version on, for as long as its first `kept` numbers stay.
    fn keeping(&self, kept: usize) -> VersionSet {
        let Semver { major, minor, patch, .. } = self.least;
        let end = match kept {
            0 => return VersionSet::starting_at(&self.least),
            1 => Semver::new(major.saturating_add(1), 0, 0),
            2 => Semver::new(major, minor.saturating_add(1), 0),
            _ => Semver::new(major, minor, patch.saturating_add(1)),
        };
        VersionSet::between(&self.least, &end)
    }

    fn compared(&self, operator: &str, syntax: Syntax) -> VersionSet {
        let is_partial = self.numbers < 3 && self.least.pre.is_empty() && syntax != Syntax::Python;
        let itself = match self.has_wildcard || is_partial {
            true => self.keeping(self.numbers),
            false => VersionSet::only(&self.least),
        };
        let below = VersionSet::starting_at(&self.least).complement();
        let compatible = || {
            let zeros = [self.least.major, self.least.minor].into_iter().take_while(|&number| number == 0);
            self.keeping((zeros.count() + 1).min(self.numbers))
        };
        match operator {
            "^" => compatible(),
            "" if syntax == Syntax::Cargo && !self.has_wildcard => compatible(),
            "~" => self.keeping(self.numbers.min(2)),
            "~>" | "~=" => self.keeping(self.numbers.max(2) - 1),
            "<" => below,
            "<=" => below.or(itself),
            ">" => below.or(itself).complement(),
            ">=" => below.complement(),
            "!=" => itself.complement(),
            _ => itself,
        }
    }
}

impl Object for Range {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let (least, most) = (self.versions.lower_bound(), self.versions.upper_bound());
        let shown =
            |bound: Option<Semver>| bound.map(|version| Value::from_object(Version::from(version))).into();
        match key.as_str()? {
            "min" => Some(shown(least)),
            "max" => Some(shown(most)),
            "is_exact" => Some((least.is_some() && least == most).into()),
            _ => None,
        }
    }

    fn render(self: &Arc<Self>, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.written)
    }
}
