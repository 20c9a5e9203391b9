//! Limits what a run keeps of the values that expressions give. Each alone is limited where it is made.

use super::edits::EditAction;
use super::report::Finding;
use super::shared::Shared;
use crate::rules::{Check, Nodes, Rule};
use crate::template::{self, Budget, Value};

/// What the run itself keeps beside an item or a finding.
const RECORD_BYTES: usize = 256;
/// The limit on the number of findings covers this much text in each.
const USUAL_TEXT_BYTES: usize = 512;

#[derive(Default)]
struct Budgets {
    facts: Budget,
    findings: Budget,
}

pub(super) fn spend_on_fact(shared: &Shared, value: &Value) -> Result<(), String> {
    let spent = shared.memo::<Budgets>().facts.spend_on(value, || repository_bytes(shared));
    spent.map_err(|limit| {
        format!("the facts together take more than the limit of {limit} MiB; keep less in this one")
    })
}

/// For a value that is gathered into a fact, or kept until all subjects are in.
pub(super) fn spend_on_item(shared: &Shared, rule: &Rule, value: &Value) -> Result<(), String> {
    let is_usual =
        value.as_object().is_none() && value.as_str().is_none_or(|text| text.len() <= USUAL_TEXT_BYTES);
    if is_usual && !has_made_up_subjects(rule) {
        return Ok(());
    }
    spend(shared, RECORD_BYTES * usize::from(has_made_up_subjects(rule)))?;
    if matches!(rule.check, Check::Collect(_)) {
        return spend_on_fact(shared, value);
    }
    shared.memo::<Budgets>().findings.spend_on(value, || repository_bytes(shared)).map_err(too_much)
}

pub(super) fn spend_on_finding(shared: &Shared, rule: &Rule, finding: &Finding) -> Result<(), String> {
    let edit = finding.edit.as_ref().map_or(0, |edit| match &edit.action {
        EditAction::Replace(_, text)
        | EditAction::Prepend(text)
        | EditAction::Append(text)
        | EditAction::Rename(text) => text.len(),
        EditAction::Set { pointer, value, .. } => {
            pointer.len() + value.as_ref().map_or(0, template::tree_size)
        }
        EditAction::Generate(_) | EditAction::Tidy(_) | EditAction::Executable(_) => 0,
    });
    let text = finding.message.len()
        + [&finding.help, &finding.path].into_iter().flatten().map(|text| text.len()).sum::<usize>()
        + edit;
    spend(
        shared,
        if has_made_up_subjects(rule) { RECORD_BYTES + text } else { text.saturating_sub(USUAL_TEXT_BYTES) },
    )
}

/// An expression can list any number of items, whatever the repository holds.
fn has_made_up_subjects(rule: &Rule) -> bool {
    matches!(rule.query.nodes, Some(Nodes::Items(_)))
}

fn spend(shared: &Shared, bytes: usize) -> Result<(), String> {
    if bytes == 0 {
        return Ok(());
    }
    shared.memo::<Budgets>().findings.spend(bytes, || repository_bytes(shared)).map_err(too_much)
}

fn too_much(limit: usize) -> String {
    format!("the rules' findings, keys and fixes take more than the limit of {limit} MiB")
}

/// With a record for each file.
fn repository_bytes(shared: &Shared) -> usize {
    let Ok(listing) = shared.files.everything() else { return 0 };
    let root = shared.files.repo.root();
    let sizes = listing.entries.iter().filter_map(|entry| root.join(entry.os_path()).symlink_metadata().ok());
    sizes.map(|metadata| RECORD_BYTES + metadata.len() as usize).sum()
}
