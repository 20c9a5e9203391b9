//! JUnit XML, with a test case for each rule. A case fails only if it fails the check.

use std::io::{self, Write};

use indexmap::IndexMap;

use super::checked::{Checked, explanation};
use crate::engine::{Finding, Verdict};
use crate::rules::spec::Outcome;

/// Test viewers show a case's text whole.
const MAX_FINDINGS_PER_CASE: usize = 200;

#[derive(Default)]
struct Case<'a> {
    verdict: Option<&'a Verdict>,
    findings: Vec<&'a Finding>,
}

impl Case<'_> {
    /// The child element that gives the case's result, unless it passed.
    fn element(&self, checked: &Checked<'_>) -> Option<&'static str> {
        if self.findings.iter().any(|finding| finding.unchecked) {
            Some("error")
        } else if self.findings.iter().any(|finding| finding.severity >= checked.threshold) {
            Some("failure")
        } else {
            self.verdict
                .filter(|rule| !matches!(rule.outcome, Outcome::Pass | Outcome::Fail))
                .map(|_| "skipped")
        }
    }

    fn message(&self) -> String {
        match self.findings.as_slice() {
            [] => self.verdict.and_then(|rule| rule.reason.clone()).unwrap_or_default(),
            [only] => only.message.to_string(),
            several => format!("{} findings", several.len()),
        }
    }

    fn text(&self) -> String {
        let lines = self.findings.iter().take(MAX_FINDINGS_PER_CASE).map(|finding| {
            let place = finding.place().map(|place| place + ": ").unwrap_or_default();
            format!("{place}{}\n", explanation(finding, "\n  help: "))
        });
        let omitted = self.findings.len().saturating_sub(MAX_FINDINGS_PER_CASE);
        lines.chain((omitted > 0).then(|| format!("and {omitted} more\n"))).collect()
    }
}

pub fn write(checked: &Checked<'_>, out: &mut dyn Write) -> io::Result<()> {
    let rules = checked.report.rules.iter();
    let mut cases: IndexMap<&str, Case<'_>> =
        rules.map(|rule| (&*rule.id, Case { verdict: Some(rule), findings: Vec::new() })).collect();
    for finding in checked.findings() {
        cases.entry(&finding.rule).or_default().findings.push(finding);
    }
    let elements: Vec<_> = cases.values().map(|case| case.element(checked)).collect();
    let [failures, errors, skipped] = ["failure", "error", "skipped"]
        .map(|name| elements.iter().filter(|&&element| element == Some(name)).count());
    let totals = format!(r#"tests="{}" failures="{failures}" errors="{errors}""#, cases.len());
    let name = escape(&checked.name);

    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="overseer" {totals}>"#)?;
    writeln!(out, r#"  <testsuite name="{name}" {totals} skipped="{skipped}" time="0">"#)?;
    for ((id, case), element) in cases.iter().zip(elements) {
        write!(out, r#"    <testcase classname="overseer.{name}" name="{}" time="0">"#, escape(id))?;
        let text = escape(&case.text());
        match element {
            Some(element) => {
                write!(out, r#"<{element} message="{}">{text}</{element}>"#, escape(&case.message()))?
            }
            None if text.is_empty() => {}
            None => write!(out, "<system-out>{text}</system-out>")?,
        }
        writeln!(out, "</testcase>")?;
    }
    writeln!(out, "  </testsuite>\n</testsuites>")
}

/// XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let is_forbidden =
        |c: char| (c < ' ' && !matches!(c, '\t' | '\n')) || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
