//! Keeps "fixable" for the findings that `fix` would mend, by trying their fixes on a preview.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::fix::{self, key_of};
use crate::engine::{Exempt, Finding, Options, Run};
use crate::rules::{Action, Binding};

/// Of a rule's further files, its fix is taken to mend those of a kind in which it mended any.
const FILES_TRIED: usize = 200;

pub fn confirm_fixable(run: &Run, findings: &mut [Finding]) {
    let mut tried = BTreeMap::<Arc<str>, Option<BTreeSet<Option<Arc<str>>>>>::new();
    let mut kinds = BTreeSet::new();
    for finding in findings.iter().filter(|finding| finding.fixable) {
        let paths = tried
            .entry(finding.rule.clone())
            .or_insert_with(|| needs_trial(run, &finding.rule).then(BTreeSet::new));
        if let Some(paths) = paths
            && (kinds.insert(kind(finding)) || paths.len() < FILES_TRIED)
        {
            paths.insert(finding.path.clone());
        }
    }
    let tried: BTreeMap<_, _> = tried.into_iter().filter_map(|(rule, paths)| Some((rule, paths?))).collect();
    if tried.is_empty() {
        return;
    }
    let paths = tried.values().flatten().flatten().map(|path| path.to_string()).collect();
    let trial = Run::new(
        run.graph(),
        run.repo(),
        Options { only_paths: Some(Arc::new(paths)), ..run.options().clone() },
    );
    let bindings: Vec<Binding> = tried.keys().map(|rule| Binding::of(&**rule)).collect();
    // Where `fix` would stop with an error, it mends nothing.
    let mended = fix::fixes(&trial, &bindings, Some(Exempt::Waived)).unwrap_or_default().mended;
    let mended_kinds: BTreeSet<_> =
        mended.iter().map(|(rule, path, ..)| kind_of(rule, path.as_deref())).collect();
    for finding in findings.iter_mut().filter(|finding| finding.fixable) {
        finding.fixable = match tried.get(&finding.rule) {
            Some(paths) if paths.contains(&finding.path) => mended.contains(&key_of(finding)),
            Some(_) => mended_kinds.contains(&kind(finding)),
            None => true,
        };
    }
}

/// The engine knows which faults of white space can be mended.
fn needs_trial(run: &Run, rule: &str) -> bool {
    let only_tidies =
        |rule: &crate::rules::Rule| matches!(&rule.fix, Some(fix) if matches!(fix.action, Action::Tidy(_)));
    run.graph().rule(rule).is_ok_and(|rule| !rule.forms().all(only_tidies))
}

fn kind(finding: &Finding) -> (Arc<str>, String) {
    kind_of(&finding.rule, finding.path.as_deref())
}

/// A rule and an extension.
fn kind_of(rule: &Arc<str>, path: Option<&str>) -> (Arc<str>, String) {
    (rule.clone(), crate::text::extension(path.unwrap_or_default()).to_owned())
}
