//! A report together with what the formats need to know about the repository behind it.

use std::borrow::Cow;
use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use sha2::{Digest, Sha256};

use super::Verification;
use crate::config::settings::Severity;
use crate::engine::{Finding, Report};
use crate::gate::{Flag, WEAKENED_RULE};
use crate::repo::{OVERSEER_DIR, Repo, git};

const FLAG_RULE: &str = "overseer/flag";

pub struct Checked<'a> {
    pub report: &'a Report,
    /// The whole that `report` is part of, if it is about a change.
    pub verification: Option<&'a Verification>,
    pub name: String,
    /// The lightest severity that fails the check.
    pub threshold: Severity,
    /// The way from the top of the checkout to the repository: empty, or ending in `/`.
    prefix: String,
    /// One for each rule that could not be checked and has no finding to say so.
    gaps: Vec<Finding>,
    /// For the formats that have no place for anything but findings.
    flags: Vec<Finding>,
}

/// The findings that fit in a format's limit, in the report's order.
pub struct Shown<'a> {
    pub findings: Vec<&'a Finding>,
    pub omitted: usize,
}

impl<'a> Shown<'a> {
    /// Rules take turns, so that a noisy one hides no other.
    fn among(all: Vec<&'a Finding>, limit: usize) -> Self {
        if all.len() <= limit {
            return Shown { findings: all, omitted: 0 };
        }
        let mut turns: FxHashMap<(&str, u8), usize> = FxHashMap::default();
        let ranks = all.iter().enumerate().map(|(index, finding)| {
            let turn = turns.entry((&finding.rule, finding.severity as u8)).or_default();
            *turn += 1;
            (Reverse(finding.severity), *turn, index)
        });
        let mut ranks: Vec<_> = ranks.collect();
        ranks.select_nth_unstable(limit);
        ranks.truncate(limit);
        ranks.sort_unstable_by_key(|&(_, _, index)| index);
        Shown {
            findings: ranks.iter().map(|&(_, _, index)| all[index]).collect(),
            omitted: all.len() - limit,
        }
    }

    pub fn notice(&self) -> Option<String> {
        let (shown, total) = (self.findings.len(), self.findings.len() + self.omitted);
        (self.omitted > 0)
            .then(|| format!("Showing {shown} of {total} findings; `--format json` has them all."))
    }
}

impl<'a> Checked<'a> {
    pub fn new(report: &'a Report, repo: &Repo, is_strict: bool) -> Self {
        let below_top = git::top_level(repo.root()).and_then(|top| repo.root().strip_prefix(top).ok());
        let prefix =
            below_top.into_iter().flatten().map(|part| format!("{}/", part.to_string_lossy())).collect();
        let explained: FxHashSet<&str> = report
            .findings
            .iter()
            .filter(|finding| finding.unchecked)
            .map(|finding| &*finding.rule)
            .collect();
        let gaps = report.rules.iter().filter(|rule| rule.is_incomplete() && !explained.contains(&*rule.id));
        let gaps = gaps.map(|rule| {
            Finding::unchecked(
                rule.id.clone(),
                format!("not checked: {}", rule.reason.as_deref().unwrap_or_default()),
            )
        });
        let threshold = if is_strict { Severity::Warning } else { Severity::Error };
        Self {
            report,
            name: repo.name(),
            threshold,
            prefix,
            gaps: gaps.collect(),
            verification: None,
            flags: Vec::new(),
        }
    }

    /// Of a report whose paths start at the top of the checkout, and whose gaps are among its findings.
    pub(super) fn named(report: &'a Report, name: String) -> Self {
        let (prefix, gaps, flags) = Default::default();
        Self { report, name, threshold: Severity::Error, verification: None, prefix, gaps, flags }
    }

    pub fn of_change(verification: &'a Verification, repo: &Repo) -> Self {
        let note = |flag: &Flag| Finding {
            path: Some(flag.file.as_str().into()),
            ..Finding::new(FLAG_RULE, Severity::Note, format!("flagged for the owner: {}", flag.reason))
        };
        let flags = verification.flags.iter().map(note).collect();
        Self { verification: Some(verification), flags, ..Self::new(&verification.report, repo, false) }
    }

    /// Everything to report, so that no format looks clean when the check was incomplete.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.gaps.iter().chain(&self.flags).chain(&self.report.findings)
    }

    /// The most severe findings.
    pub fn shown(&self, limit: usize) -> Shown<'_> {
        Shown::among(self.findings().collect(), limit)
    }

    /// The same without weakenings and flags, for the formats that give those a section of their own.
    pub fn shown_after_review(&self, limit: usize) -> Shown<'_> {
        let others = self.findings().filter(|finding| ![FLAG_RULE, WEAKENED_RULE].contains(&&*finding.rule));
        Shown::among(others.collect(), limit)
    }

    /// The path from the top of the checkout, which is where CI services start from.
    pub fn checkout_path<'f>(&self, finding: &'f Finding) -> Option<Cow<'f, str>> {
        let path = finding.path.as_deref().filter(|path| !matches!(*path, "" | "."))?;
        Some(if self.prefix.is_empty() { path.into() } else { format!("{}{path}", self.prefix).into() })
    }

    /// For formats that demand a file: a finding about the whole repository stands at its settings.
    pub fn required_path<'f>(&self, finding: &'f Finding) -> Cow<'f, str> {
        self.checkout_path(finding)
            .unwrap_or_else(|| format!("{}{OVERSEER_DIR}/sentinel.yml", self.prefix).into())
    }
}

/// The message, the remedy, and the rule's page.
pub fn explanation<'a>(finding: &'a Finding, separator: &str) -> Cow<'a, str> {
    let parts = finding
        .help
        .iter()
        .map(ToString::to_string)
        .chain(finding.url.iter().map(|url| format!("see {url}")));
    parts.fold(Cow::Borrowed(&*finding.message), |text, part| format!("{text}{separator}{part}").into())
}

/// Names findings so that a service can follow them from commit to commit, though their lines move.
#[derive(Default)]
pub struct Fingerprints<'a> {
    path: Option<&'a str>,
    /// How often each was seen in this path.
    repeats: FxHashMap<(&'a str, u64), u64>,
}

impl<'a> Fingerprints<'a> {
    /// Findings must come in the report's order.
    pub fn next(&mut self, finding: &'a Finding, checkout_path: &str) -> String {
        if self.path != finding.path.as_deref() {
            *self = Self { path: finding.path.as_deref(), ..Self::default() };
        }
        let repeats = self.repeats.entry((&finding.rule, finding.anchor)).or_default();
        *repeats += 1;
        let parts = [
            finding.rule.as_bytes(),
            b"\0",
            checkout_path.as_bytes(),
            &finding.anchor.to_le_bytes(),
            &repeats.to_le_bytes(),
        ];
        let digest = parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
        format!("{:032x}", digest[..16].iter().fold(0u128, |number, &byte| number << 8 | u128::from(byte)))
    }
}
