//! A report for the terminal: one line for each finding, in the form that editors link.

use std::collections::HashSet;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::Checked;
use super::review::Review;
use crate::config::settings::Severity;
use crate::engine::{Finding, Report};
use crate::rules::spec::Outcome;
use crate::text::{counted, printable};

pub fn write(checked: &Checked, colour: bool, out: &mut dyn Write) -> io::Result<()> {
    if let Some(verification) = checked.verification {
        Review::of(verification).write_lines(colour, out)?;
        if !checked.report.findings.is_empty() {
            writeln!(out)?;
        }
    }
    findings_and_totals(checked.report, colour, out)
}

fn findings_and_totals(report: &Report, colour: bool, out: &mut dyn Write) -> io::Result<()> {
    let paint = |style: Style| if colour { style } else { Style::new() };
    let (dim, bold) = (paint(Style::new().dimmed()), paint(Style::new().bold()));
    let mut advised = HashSet::new();
    for finding in &report.findings {
        let Finding { rule, severity, message, help, .. } = finding;
        if let Some(place) = finding.place() {
            write!(out, "{bold}{}:{bold:#} ", printable(&place).replace('\n', "\\n"))?;
        }
        let tone = paint(tone(*severity));
        let mut lines = message.lines().map(printable);
        writeln!(
            out,
            "{tone}{}{tone:#}: {} {dim}[{rule}]{dim:#}",
            severity.name(),
            lines.next().unwrap_or_default()
        )?;
        lines.try_for_each(|line| writeln!(out, "  | {line}"))?;
        if let Some(help) = help.as_ref().filter(|help| advised.insert((rule, *help))) {
            writeln!(out, "  {dim}help: {}{dim:#}", printable(help).replace('\n', "\n        "))?;
        }
        if let Some(url) = finding.url.as_ref().filter(|url| advised.insert((rule, *url))) {
            writeln!(out, "  {dim}see: {url}{dim:#}")?;
        }
    }
    for verdict in
        report.rules.iter().filter(|verdict| matches!(verdict.outcome, Outcome::NotRun | Outcome::Blocked))
    {
        let tone = paint(tone(if verdict.is_incomplete() { Severity::Error } else { Severity::Note }));
        let reason = printable(verdict.reason.as_deref().unwrap_or_default());
        writeln!(
            out,
            "{tone}{}{tone:#}: {reason} {dim}[{}]{dim:#}",
            verdict.outcome.name().replace('_', " "),
            verdict.id
        )?;
    }
    for files in report.left_out() {
        writeln!(out, "{dim}{}{dim:#}", printable(&files.to_string()).replace('\n', "\\n"))?;
    }
    let (word, tone) = match report.exit_code() {
        0 => ("ok", AnsiColor::Green),
        1 => ("failed", AnsiColor::Red),
        _ => ("incomplete", AnsiColor::Red),
    };
    let tone = paint(tone.on_default().bold());
    writeln!(
        out,
        "{}{tone}{word}{tone:#}: {}",
        if report.findings.is_empty() { "" } else { "\n" },
        totals(report)
    )
}

fn tone(severity: Severity) -> Style {
    match severity {
        Severity::Error => AnsiColor::Red.on_default().bold(),
        Severity::Warning => AnsiColor::Yellow.on_default().bold(),
        Severity::Note | Severity::Off => AnsiColor::Cyan.on_default(),
    }
}

fn totals(report: &Report) -> String {
    let (summary, exempted) = (report.summary, report.exempted);
    let findings = [(summary.error, "error"), (summary.warning, "warning"), (summary.note, "note")];
    let mut parts: Vec<String> = findings
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    if parts.is_empty() {
        parts.push("no findings".to_owned());
    }
    let fixable = report.findings.iter().filter(|finding| finding.fixable).count();
    let asides = [
        (exempted.waived, "waived"),
        (exempted.baselined, "in the baseline"),
        (exempted.suppressed, "suppressed in comments"),
        (fixable, "fixable with `overseer fix`"),
    ];
    parts.extend(
        asides.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")),
    );
    let with = |outcome| report.rules.iter().filter(|verdict| verdict.outcome == outcome).count();
    let (passed, skipped) = (with(Outcome::Pass), with(Outcome::Skipped));
    let skipped_part = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
    format!(
        "{}; {passed} of {} passed{skipped_part}",
        parts.join(", "),
        counted(report.rules.len() - skipped, "rule")
    )
}
