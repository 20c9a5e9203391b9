//! The findings that a repository already had when it took up its rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::report::Finding;
use crate::error::{Code, Error, Result};
use crate::repo::{Repo, RepoPath};
use crate::text;

const VERSION: u32 = 1;
/// Raised when built-in rules are rewritten so that the same findings get other anchors.
const EDITION: u32 = 1;

/// How often each anchor is accepted, by rule and path. It holds no line numbers and no file's text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Baseline {
    version: u32,
    #[serde(default)]
    edition: u32,
    #[serde(default)]
    rules: BTreeMap<String, BTreeMap<String, BTreeMap<String, usize>>>,
}

impl Baseline {
    pub fn path() -> RepoPath {
        RepoPath::own("baseline.json")
    }

    /// Empty if the repository has none.
    pub fn read(repo: &Repo) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let path = Self::path();
        let Some(bytes) = repo.read(&path)? else { return Ok(Self::default()) };
        let text = text::decode(&bytes);
        let broken = |error: serde_json::Error| {
            Error::new(Code::INVALID_CONFIG, format!("{path}:{}: {error}", error.line()))
                .with_help("restore it from git, or write it again with `overseer baseline`")
        };
        match serde_json::from_str::<Versioned>(&text).map_err(broken)?.version {
            VERSION => serde_json::from_str(&text).map_err(broken),
            other => Err(Error::new(
                Code::INVALID_CONFIG,
                format!("{path} has version {other}, and this release reads {VERSION}"),
            )
            .with_help("upgrade overseer")),
        }
    }

    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut baseline = Self { version: VERSION, edition: EDITION, rules: BTreeMap::new() };
        for finding in findings {
            let paths = baseline.rules.entry(finding.rule.to_string()).or_default();
            *paths
                .entry(finding.path.as_deref().unwrap_or_default().to_owned())
                .or_default()
                .entry(key(finding))
                .or_default() += 1;
        }
        baseline
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// Keeps what an earlier baseline accepts of a rule that has not been run for this one, and counts it.
    pub fn take_over(&mut self, rule: &str, mut earlier: Self) -> usize {
        self.rules.extend(earlier.rules.remove_entry(rule));
        self.rules.get(rule).into_iter().flat_map(BTreeMap::values).flat_map(BTreeMap::values).sum()
    }

    /// Uses up one acceptance of this finding, if any is left.
    pub(super) fn accept(&mut self, finding: &Finding) -> bool {
        let anchors = self
            .rules
            .get_mut(&*finding.rule)
            .and_then(|paths| paths.get_mut(finding.path.as_deref().unwrap_or_default()));
        let left = anchors.and_then(|anchors| anchors.get_mut(&key(finding))).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    }

    /// Uses up any acceptance that is left for a built-in rule in the finding's file, if this baseline is from
    /// before the rule was rewritten. Ask only once `accept` has seen all of the rule's findings.
    pub(super) fn accept_rewritten(&mut self, finding: &Finding) -> bool {
        if self.edition >= EDITION {
            return false;
        }
        let paths = self.rules.get_mut(&*finding.rule);
        let anchors = paths.and_then(|paths| paths.get_mut(finding.path.as_deref().unwrap_or_default()));
        anchors
            .and_then(|anchors| anchors.values_mut().find(|left| **left > 0))
            .map(|left| *left -= 1)
            .is_some()
    }

    /// Keeps the findings that this accepts.
    pub fn retain_accepted(mut self, findings: &mut Vec<&Finding>, is_built_in: impl Fn(&str) -> bool) {
        let mut is_exact = Vec::from_iter(findings.iter().map(|finding| self.accept(finding))).into_iter();
        findings.retain(|finding| {
            is_exact.next() == Some(true) || is_built_in(&finding.rule) && self.accept_rewritten(finding)
        });
    }

    /// For each rule, how many findings this accepts that `earlier` did not.
    pub fn growth_since(&self, earlier: &Self) -> BTreeMap<&str, usize> {
        let mut growth = BTreeMap::new();
        for (rule, paths) in &self.rules {
            for (path, anchor, count) in paths
                .iter()
                .flat_map(|(path, anchors)| anchors.iter().map(move |(anchor, count)| (path, anchor, count)))
            {
                let before =
                    earlier.rules.get(rule).and_then(|paths| paths.get(path)?.get(anchor)).unwrap_or(&0);
                if count > before {
                    *growth.entry(rule.as_str()).or_default() += count - before;
                }
            }
        }
        growth
    }
}

fn key(finding: &Finding) -> String {
    format!("{:016x}", finding.anchor)
}
