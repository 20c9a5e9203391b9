//! Applies a rule to what its `output_of` printed, and says where each finding came from.

use std::sync::Arc;

use super::findings::{self, Item};
use super::report::{Finding, Verdict};
use super::shared::Shared;
use super::{outcomes, pass};
use crate::document::{Document, Format, NodeRef};
use crate::rules::{Check, Rule};
use crate::text::{self, Lines};

/// How Helm names the template that a document was made from.
const SOURCE: &str = "# Source: ";

/// `None` for a rule without `output_of`.
pub(super) fn examine(shared: &Shared, rule: &Rule, job: &Item, stdout: &str) -> Option<Verdict> {
    let variant = rule.variant_at(job.place.path.as_deref()).map(|position| &rule.variants[position]);
    let Check::Command(command) = &variant.and_then(|variant| variant.rule.as_deref()).unwrap_or(rule).check
    else {
        return None;
    };
    let inner = command.on_output.as_deref()?;
    let mut verdict = outcomes::own(shared, inner, pass::printed(shared, inner, &job.scope, stdout));
    if verdict.findings.is_empty() {
        return Some(verdict);
    }
    let origins = Origins::of(stdout, inner.query.read_as.unwrap_or(Format::Yaml));
    let severity = variant.map_or(rule.severity, |variant| variant.severity);
    for finding in &mut verdict.findings {
        origins.relocate(shared, job, finding);
        if !finding.unchecked {
            finding.severity = severity;
        }
    }
    Some(verdict)
}

/// By the line of the output at which each starts.
struct Origins<'a> {
    sources: Vec<(u32, &'a str)>,
    /// Each document's `kind` and name, if it is a Kubernetes object.
    objects: Vec<(u32, Option<String>)>,
}

impl<'a> Origins<'a> {
    fn of(stdout: &'a str, format: Format) -> Self {
        let sources =
            (1..).zip(stdout.lines()).filter_map(|(number, line)| match line.strip_prefix(SOURCE) {
                Some(source) => Some((number, source.trim())),
                None => line.starts_with("---").then_some((number, "")),
            });
        let (document, mut lines) = (Document::read(format, stdout).ok(), Lines::new(stdout.as_bytes()));
        let name = |root: NodeRef| {
            Some(format!("{}/{}", root.get("kind")?.as_str()?, root.get("metadata")?.get("name")?.as_str()?))
        };
        let roots = document.iter().flat_map(Document::roots).filter(|root| !root.is_null());
        let objects = roots.map(|root| (lines.position(root.span().start()).line, name(root))).collect();
        Self { sources: sources.collect(), objects }
    }

    /// A line of the output is a line of no file, so the finding loses it.
    fn relocate(&self, shared: &Shared, job: &Item, finding: &mut Finding) {
        let line = finding.line.take().filter(|_| !finding.hides_more);
        (finding.column, finding.end_line, finding.end_column) = (None, None, None);
        let template = line.and_then(|line| template_path(shared, job, last_before(&self.sources, line)?));
        finding.path = template.or_else(|| job.place.path.clone());
        let object = line.and_then(|line| last_before(&self.objects, line)?.as_deref());
        let label = object.or(job.place.label.as_deref()).unwrap_or("the command's output");
        finding.anchor ^= findings::anchor(label.as_bytes());
        finding.message = format!("{}: {}", text::shorten(label, 120), finding.message).into();
    }
}

fn last_before<T>(starts: &[(u32, T)], line: u32) -> Option<&T> {
    starts[..starts.partition_point(|(start, _)| *start <= line)].last().map(|(_, found)| found)
}

/// Helm writes the chart's name where its folder would be, which is the subject or holds it.
fn template_path(shared: &Shared, job: &Item, source: &str) -> Option<Arc<str>> {
    let (subject, (_, inside)) = (job.place.path.as_deref().unwrap_or_default(), source.split_once('/')?);
    let candidates = [subject, text::dir_name(subject)].map(|chart| text::resolve_path(inside, chart));
    let mut candidates = candidates.into_iter().chain([text::resolve_path(source, "")]);
    candidates.find(|path| shared.files.exists(path).unwrap_or_default()).map(Into::into)
}
