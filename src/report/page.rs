//! What the Markdown and HTML templates are given.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::review::Review;
use super::{Checked, Setting};
use crate::config::settings::Severity;
use crate::document::Tree;
use crate::engine::{Exempted, Finding, Summary, Verdict};
use crate::error::Result;

/// About what fits in a pull request comment.
const MAX_IN_MARKDOWN: usize = 100;
/// A browser still filters this many as you type.
const MAX_IN_HTML: usize = 5_000;
/// GitHub drops a job summary of more than 1 MiB whole.
const MAX_MARKDOWN_BYTES: usize = 1_000_000;

pub fn markdown(checked: &Checked<'_>, setting: &Setting) -> Result<String> {
    let mut limit = MAX_IN_MARKDOWN;
    loop {
        let page = render(checked, setting, "md", limit)?;
        if page.len() <= MAX_MARKDOWN_BYTES || limit == 0 {
            return Ok(page);
        }
        limit /= 2;
    }
}

pub fn html(checked: &Checked<'_>, setting: &Setting) -> Result<String> {
    render(checked, setting, "html", MAX_IN_HTML)
}

fn render(checked: &Checked<'_>, setting: &Setting, extension: &str, limit: usize) -> Result<String> {
    let name = if checked.verification.is_some() { "verify" } else { "check" };
    let page = Page::of(checked, &setting.plan, limit);
    setting.config.templates.render_data(&format!("report/{name}.{extension}"), &page)
}

#[derive(Serialize)]
struct Page<'a> {
    name: &'a str,
    version: &'static str,
    exit_code: u8,
    summary: Summary,
    exempted: Exempted,
    /// A sentence for each reason why files were not wholly examined.
    left_out: Vec<String>,
    plan: &'a Tree,
    /// The ids of locked phases whose gates no longer hold.
    broken_phases: BTreeSet<u32>,
    rules: Vec<RuleRow<'a>>,
    findings: Vec<FindingRow<'a>>,
    omitted: usize,
    review: Option<Review<'a>>,
    /// How many rows each of the review's lists may have.
    limit: usize,
}

#[derive(Serialize)]
struct RuleRow<'a> {
    #[serde(flatten)]
    verdict: &'a Verdict,
    description: Option<&'a str>,
    /// That of its worst finding.
    severity: Severity,
    count: usize,
}

#[derive(Serialize)]
struct FindingRow<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    place: Option<String>,
}

/// How many findings each rule has, and the worst of them.
pub fn tally<'a>(findings: impl Iterator<Item = &'a Finding>) -> FxHashMap<&'a str, (usize, &'a Finding)> {
    let mut tally = FxHashMap::default();
    for finding in findings {
        let (count, worst) = tally.entry(&*finding.rule).or_insert((0, finding));
        *count += 1;
        if finding.severity > worst.severity {
            *worst = finding;
        }
    }
    tally
}

impl<'a> Page<'a> {
    fn of(checked: &'a Checked<'a>, plan: &'a Tree, limit: usize) -> Self {
        let (report, mut shown) = (checked.report, checked.shown_after_review(limit));
        let tally = tally(report.findings.iter());
        let rules = report.rules.iter().map(|verdict| {
            let found = tally.get(&*verdict.id);
            RuleRow {
                verdict,
                description: verdict.description.as_deref(),
                severity: found.map_or(verdict.severity, |(_, worst)| worst.severity),
                count: found.map_or(0, |(count, _)| *count),
            }
        });
        shown.findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        Self {
            name: &checked.name,
            version: env!("CARGO_PKG_VERSION"),
            exit_code: report.exit_code(),
            summary: report.summary,
            exempted: report.exempted,
            left_out: report.left_out().iter().map(ToString::to_string).collect(),
            plan,
            broken_phases: report
                .findings
                .iter()
                .filter_map(|finding| Some(finding.gate.as_ref()?.phase))
                .collect(),
            rules: rules.collect(),
            findings: shown
                .findings
                .iter()
                .map(|finding| FindingRow { finding, place: finding.place() })
                .collect(),
            omitted: shown.omitted,
            review: checked.verification.map(Review::of),
            limit,
        }
    }
}
