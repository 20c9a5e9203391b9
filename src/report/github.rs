//! Workflow commands that GitHub Actions shows as annotations.

use std::io::{self, Write};

use super::checked::{Checked, explanation};
use crate::config::settings::Severity;

/// GitHub annotates only the first few; the rest are lines of the log.
const MAX_ANNOTATIONS: usize = 1_000;

pub fn write(checked: &Checked<'_>, out: &mut dyn Write) -> io::Result<()> {
    let shown = checked.shown(MAX_ANNOTATIONS);
    for finding in &shown.findings {
        let command = match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note | Severity::Off => "notice",
        };
        write!(out, "::{command} title={}", property(&finding.rule))?;
        if let Some(path) = checked.checkout_path(finding) {
            write!(out, ",file={}", property(&path))?;
            // GitHub takes columns only within one line.
            let end_column = if finding.end_line == finding.line { finding.end_column } else { None };
            let numbers = [
                ("line", finding.line),
                ("col", finding.column),
                ("endLine", finding.end_line),
                ("endColumn", end_column),
            ];
            for (name, number) in numbers {
                number.map_or(Ok(()), |number| write!(out, ",{name}={number}"))?;
            }
        }
        // The log shows the message without the properties.
        let place = finding.place().map(|place| place + ": ").unwrap_or_default();
        writeln!(out, "::{}", data(&(place + &explanation(finding, "\n"))))?;
    }
    for files in checked.report.left_out() {
        writeln!(out, "::notice title=overseer::{}", data(&files.to_string()))?;
    }
    shown.notice().map_or(Ok(()), |notice| writeln!(out, "::warning title=overseer::{notice}"))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
