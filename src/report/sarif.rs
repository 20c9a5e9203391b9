//! SARIF 2.1.0, within what GitHub code scanning accepts.

use std::io::{self, Write};

use indexmap::IndexMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::checked::{Checked, Fingerprints, explanation};
use crate::config::settings::Severity;
use crate::engine::{Finding, Verdict};

/// Code scanning rejects a run with more.
pub const MAX_RESULTS: usize = 25_000;

const IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn write(checked: &Checked<'_>, out: &mut dyn Write) -> io::Result<()> {
    write_log(vec![run(checked, Vec::new())], out)
}

pub(super) fn write_log(runs: Vec<Value>, out: &mut dyn Write) -> io::Result<()> {
    let mut log = json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0"});
    log["runs"] = runs.into();
    serde_json::to_writer(&mut *out, &log)?;
    writeln!(out)
}

pub(super) fn notification(level: &str, text: &str) -> Value {
    json!({"level": level, "message": message(text)})
}

pub(super) fn run(checked: &Checked<'_>, notifications: Vec<Value>) -> Value {
    let shown = checked.shown(MAX_RESULTS);
    let mut rules: IndexMap<&str, Value> =
        checked.report.rules.iter().map(|rule| (&*rule.id, descriptor(rule))).collect();
    let mut fingerprints = Fingerprints::default();
    let results = shown.findings.iter().map(|finding| {
        let rule = rules.entry(&finding.rule);
        let index = rule.index();
        rule.or_insert_with(|| json!({"id": finding.rule}));
        let path = checked.required_path(finding);
        result(finding, index, &path, &fingerprints.next(finding, &path))
    });
    let results: Value = results.collect();

    let gaps = checked.report.rules.iter().filter(|rule| rule.is_incomplete()).map(|rule| {
        let reason = rule.reason.as_deref().unwrap_or_default();
        notification("error", &format!("{} was not checked: {reason}", rule.id))
    });
    let notice = shown.notice().map(|notice| notification("warning", &notice));
    let left_out =
        checked.report.left_out().into_iter().map(|files| notification("note", &files.to_string()));
    let mut run = json!({
        "tool": {"driver": {
            "name": "overseer",
            "semanticVersion": env!("CARGO_PKG_VERSION"),
            "rules": rules.into_values().collect::<Value>(),
        }},
        "invocations": [{
            // Code scanning drops every result of a run that was not successful.
            "executionSuccessful": true,
            "toolExecutionNotifications": gaps.chain(notice).chain(left_out).chain(notifications).collect::<Value>(),
        }],
        "columnKind": "unicodeCodePoints",
    });
    run["results"] = results;
    run
}

fn descriptor(rule: &Verdict) -> Value {
    let description = message(rule.description.as_deref().unwrap_or(&rule.id));
    let mut descriptor = json!({
        "id": rule.id,
        "shortDescription": description,
        "fullDescription": description,
        "help": message(&format!("Run `overseer explain {}` to see the rule and the layer that set it.", rule.id)),
        "defaultConfiguration": {"level": level(rule.severity)},
    });
    if let Some(url) = &rule.url {
        descriptor["helpUri"] = json!(url);
    }
    descriptor
}

fn result(finding: &Finding, rule_index: usize, path: &str, fingerprint: &str) -> Value {
    json!({
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": level(finding.severity),
        "message": message(&explanation(finding, "\n")),
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": utf8_percent_encode(path, IN_URI).to_string(), "uriBaseId": "%SRCROOT%"},
            "region": region(finding),
        }}],
        "partialFingerprints": {"overseer/v1": fingerprint},
    })
}

fn region(finding: &Finding) -> Value {
    let mut region =
        json!({"startLine": finding.line.unwrap_or(1), "startColumn": finding.column.unwrap_or(1)});
    if let Some((line, column)) = finding.end_line.zip(finding.end_column) {
        (region["endLine"], region["endColumn"]) = (line.into(), column.into());
    }
    region
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
        Severity::Off => "none",
    }
}

/// In SARIF's plain text, braces would be placeholders and brackets a link.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    let has_link = text.contains("](");
    json!({"text": if has_link { text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]") } else { text }})
}
