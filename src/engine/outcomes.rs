//! How findings, needs and parts make a rule's outcome.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use super::edits::Target;
use super::findings::{Failure, FirstRoutes, Found, Item, Place};
use super::left_out::{Omission, Omitted};
use super::report::{Cause, Finding, Verdict};
use super::scope;
use super::shared::Shared;
use crate::config::settings::Severity;
use crate::rules::spec::Outcome;
use crate::rules::{Check, Combinator, Rule, Subject};
use crate::template::Value;

/// Another rule's verdict, and whether its findings are shown in their own right.
type Other<'a> = (&'a Verdict, bool);

/// The verdict of a rule on what it examined.
pub(super) fn own(shared: &Shared, rule: &Rule, found: Found) -> Verdict {
    let Found { examined, mut findings, items, omitted, .. } = found;
    if let Check::Count { min, max } = rule.check
        && findings.is_empty()
        && !(min..=max).contains(&examined)
    {
        findings.push(miscount(shared, rule, examined, min, max));
    }
    if let Check::Unique(_) = rule.check {
        findings.extend(repeats(shared, rule, &items));
    }
    let proves_absence = matches!(rule.check, Check::Absent | Check::Count { .. })
        && !matches!(rule.query.subject, Subject::Calls(_));
    if examined == 0 && findings.is_empty() && !proves_absence {
        return Verdict { omitted, ..nothing_to_examine(rule, "there is nothing to examine") };
    }
    Verdict { examined, omitted, ..Verdict::of(rule.id.clone(), findings) }
}

pub(super) fn nothing_to_examine(rule: &Rule, reason: &str) -> Verdict {
    Verdict::new(rule.id.clone(), Outcome::Skipped).because(Some(Cause::NothingToExamine), reason)
}

/// A gate cannot call a sentence true of files that nothing looked at.
pub(super) fn fail_for_omissions(verdict: &mut Verdict) {
    let finding = |file: &Omitted| {
        let message = format!("this was not examined: {}", file.cause);
        Some(Finding {
            path: Some(file.path.clone()),
            help: Some(file.why.remedy()?.into()),
            hides_more: true,
            ..Finding::new(verdict.id.clone(), Severity::Error, message)
        })
    };
    let findings: Vec<Finding> = verdict.omitted.iter().filter_map(finding).collect();
    if matches!(verdict.outcome, Outcome::Pass | Outcome::Skipped) && !findings.is_empty() {
        (verdict.outcome, verdict.cause, verdict.reason) = (Outcome::Fail, None, None);
        verdict.findings = findings;
    }
}

/// One warning for each file that rules passed over for its size, however many they are.
pub(super) fn over_limit(verdicts: &[Verdict]) -> Option<Verdict> {
    const RULE: &str = "overseer/not-examined";
    let mut files = BTreeMap::<_, Vec<&str>>::new();
    for verdict in verdicts {
        for file in verdict.omitted.iter().filter(|file| file.why == Omission::OverLimit) {
            files.entry((&file.path, &file.cause)).or_default().push(&verdict.id);
        }
    }
    let mut findings = Vec::new();
    for ((path, cause), rules) in files {
        let others = match rules.len() - 1 {
            0 => String::new(),
            1 => " and 1 other rule".to_owned(),
            more => format!(" and {more} other rules"),
        };
        findings.push(Finding {
            path: Some(path.clone()),
            help: Some("split the file, or list it under `exclude`".into()),
            ..Finding::new(
                RULE,
                Severity::Warning,
                format!("not examined by `{}`{others}: {cause}", rules[0]),
            )
        });
    }
    (!findings.is_empty()).then(|| Verdict {
        severity: Severity::Warning,
        description: Some("No file is too large for the rules that select it".into()),
        ..Verdict::of(RULE, findings)
    })
}

/// A finding about a whole subject, with the severity that applies at its path.
pub(super) fn fail(
    shared: &Shared,
    rule: &Rule,
    place: Place,
    detail: String,
    scope: impl FnOnce() -> Value,
) -> Finding {
    let severity = rule
        .variant_at(place.path.as_deref())
        .map_or(rule.severity, |variant| rule.variants[variant].severity);
    Failure { rule, severity, place, detail, target: Target::Whole }.into_finding(shared, scope)
}

fn miscount(shared: &Shared, rule: &Rule, count: usize, min: usize, max: usize) -> Finding {
    let (what, path) = match &rule.query.subject {
        Subject::Paths(selection) if count < min => {
            (selection.written.join(", "), selection.files.first_literal().or(selection.dirs.first_literal()))
        }
        Subject::Paths(selection) => (selection.written.join(", "), None),
        _ => ("the rule's subject".to_owned(), None),
    };
    let is_narrowed = rule.query.nodes.is_some() || rule.query.keep_subject.is_some();
    let detail = match count {
        0 if min == 1 && is_narrowed => format!("nothing in {what} is as the rule requires"),
        0 if min == 1 => format!("nothing matches {what}"),
        _ if count < min => format!("found {count} for {what}, where at least {min} are needed"),
        _ => format!("found {count} for {what}, where at most {max} are allowed"),
    };
    let place = Place { path: path.map(Into::into), ..Place::default() };
    fail(shared, rule, place, detail, || {
        scope::of_rule(shared, rule, vec![("count", count.into()), ("path", path.into())])
    })
}

/// Each item whose key an earlier one has. A null key repeats nothing.
fn repeats(shared: &Shared, rule: &Rule, items: &[Item]) -> Vec<Finding> {
    let mut first = HashMap::<&Value, &Place>::with_capacity(items.len());
    let mut routes = FirstRoutes::default();
    let repeat = |item: &'_ Item, other: &Place| {
        let scope = || scope::within(item.scope.clone(), vec![("other", other.to_string().into())]);
        fail(shared, rule, item.place.clone(), format!("clashes with {other}"), scope)
    };
    (items.iter().filter(|item| !item.value.is_none() && !item.value.is_undefined()))
        .filter_map(|item| match first.entry(&item.value) {
            Entry::Occupied(_) if routes.is_alias(&item.place) => None,
            Entry::Occupied(earlier) => Some(repeat(item, earlier.get())),
            Entry::Vacant(vacant) => {
                vacant.insert(&item.place);
                None
            }
        })
        .collect()
}

/// The verdict of a rule whose needs did not all hold. A gate also gets the findings that stand in its way.
pub(super) fn unmet(rule: &Rule, needs: &[Other], with_findings: bool) -> Option<Verdict> {
    let find = |outcomes: &[Outcome]| {
        needs.iter().map(|(need, _)| *need).find(|need| outcomes.contains(&need.outcome))
    };
    if let Some(need) = find(&[Outcome::Fail, Outcome::Blocked, Outcome::Error]) {
        let findings = if with_findings { need.findings.clone() } else { Vec::new() };
        return Some(Verdict {
            findings,
            ..Verdict::new(rule.id.clone(), Outcome::Blocked)
                .because(None, format!("it needs `{}`, which did not pass", need.id))
        });
    }
    find(&[Outcome::NotRun]).map(|need| inherited(rule, need))
}

/// A finding for a blocked rule that has something to say, unless a need's own finding is as grave.
/// Otherwise failing a lesser rule would be a way round a greater one.
pub(super) fn held_back(rule: &Rule, needs: &[Other], own: Verdict, blocked: Verdict) -> Verdict {
    let is_as_grave = |(need, is_shown): &Other| {
        *is_shown
            && (need.outcome == Outcome::Error
                || need.findings.iter().any(|finding| finding.severity >= rule.severity))
    };
    let is_undecided =
        matches!(rule.check, Check::Composed(..)) || rule.check.has_effects() && own.examined > 0;
    if blocked.outcome != Outcome::Blocked
        || needs.iter().any(is_as_grave)
        || own.findings.is_empty() && !is_undecided
    {
        return blocked;
    }
    let message = format!("the rule has not passed: {}", blocked.reason.as_deref().unwrap_or_default());
    let help = Some("meet that rule first; `overseer explain` shows what it finds".into());
    Verdict {
        findings: vec![Finding {
            help,
            hides_more: true,
            ..Finding::new(rule.id.clone(), rule.severity, message)
        }],
        ..blocked
    }
}

fn inherited(rule: &Rule, other: &Verdict) -> Verdict {
    let reason = format!("`{}`: {}", other.id, other.reason.as_deref().unwrap_or(other.outcome.name()));
    let findings = other
        .findings
        .iter()
        .filter(|finding| finding.unchecked)
        .take(1)
        .map(|finding| Finding { rule: rule.id.clone(), ..finding.clone() })
        .collect();
    Verdict { findings, ..Verdict::new(rule.id.clone(), other.outcome).because(other.cause, reason) }
}

pub(super) fn composed(shared: &Shared, rule: &Rule, combinator: Combinator, parts: &[Other]) -> Verdict {
    let with = |outcomes: &[Outcome]| -> Vec<Other> {
        parts.iter().copied().filter(|(part, _)| outcomes.contains(&part.outcome)).collect()
    };
    let (passed, failed) = (with(&[Outcome::Pass]), with(&[Outcome::Fail, Outcome::Blocked]));
    let undecided = [with(&[Outcome::Error]), with(&[Outcome::NotRun])].concat();
    let names = |parts: &[Other]| {
        parts.iter().map(|(part, _)| format!("`{}`", part.id)).collect::<Vec<_>>().join(", ")
    };
    let summary = |detail: String| {
        vec![fail(shared, rule, Place::default(), detail, || scope::of_rule(shared, rule, Vec::new()))]
    };
    let adopt =
        |finding: &Finding| Finding { rule: rule.id.clone(), severity: rule.severity, ..finding.clone() };
    let unparsed = || failed.iter().flat_map(|(part, _)| &part.findings).filter(|finding| finding.hides_more);
    let findings = match (combinator, undecided.first()) {
        (Combinator::Any, _) if !passed.is_empty() => Vec::new(),
        (Combinator::Not, _) if !passed.is_empty() => summary(format!("{} must not pass", names(&passed))),
        (Combinator::Not, _) if unparsed().next().is_some() => unparsed().map(adopt).collect(),
        (Combinator::All, _) if !failed.is_empty() => {
            let (told, untold): (Vec<Other>, Vec<Other>) = failed.iter().partition(|(part, is_shown)| {
                *is_shown || part.findings.is_empty() || rule.message.is_some()
            });
            let adopted = untold.iter().flat_map(|(part, _)| &part.findings).map(adopt);
            adopted
                .chain(if told.is_empty() {
                    Vec::new()
                } else {
                    summary(format!("{} did not pass", names(&told)))
                })
                .collect()
        }
        (_, Some((part, _))) => return inherited(rule, part),
        (Combinator::Any, None) if !failed.is_empty() => summary(format!("none of {} passes", names(parts))),
        _ if passed.is_empty() && failed.is_empty() => {
            let examined_nothing = parts.iter().find(|(part, _)| part.cause == Some(Cause::NothingToExamine));
            return inherited(rule, examined_nothing.unwrap_or(&parts[0]).0);
        }
        _ => Vec::new(),
    };
    let measures = parts.iter().flat_map(|(part, _)| part.measures.clone()).collect();
    Verdict {
        measures,
        cases: parts.iter().flat_map(|(part, _)| part.cases.iter().cloned()).collect(),
        examined: parts.iter().map(|(part, _)| part.examined).sum(),
        ..Verdict::of(rule.id.clone(), findings)
    }
}
