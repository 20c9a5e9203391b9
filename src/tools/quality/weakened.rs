//! What a change did to the rules themselves, so that a reviewer sees a check that was made to pass.

use std::collections::{BTreeMap, BTreeSet};

use crate::config::settings::{Severity, Waiver};
use crate::engine::{Baseline, Finding, Run, Verdict};
use crate::error::Result;
use crate::gate;
use crate::repo::{ChangedFile, Changes, OVERSEER_DIR, Repo, Status};
use crate::rules::{Input, Origin, RuleGraph};
use crate::text;
use crate::tools::Context;

const RULE: &str = "overseer/weakened";
/// Outside overseer's folder, the kinds of file that a layer or a plan can be made of.
const RELEVANT_EXTENSIONS: [&str; 4] = ["yml", "yaml", "j2", "md"];

pub(super) fn since(context: &Context, run: &Run, changes: &Changes) -> Result<Verdict> {
    let is_relevant = |path: &str| {
        path.starts_with(OVERSEER_DIR)
            || RELEVANT_EXTENSIONS.contains(&text::extension(path).to_lowercase().as_str())
    };
    let before = run.repo().before(changes, is_relevant)?;
    let earlier = context.host.graph(&before);
    let gates = gate::weakened(RULE, (&before, earlier.as_ref().unwrap_or(run.graph())), run);
    let mut findings = match earlier {
        Ok(earlier) if earlier.digest == run.graph().digest => Vec::new(),
        Ok(earlier) => {
            [rules(&earlier, run.graph()), exclusions(&earlier, run.graph()), waivers(&earlier, run.graph())]
                .concat()
        }
        Err(error) => vec![finding(
            None,
            format!("the rules at the base do not load, so they cannot be compared: {}", error.message()),
        )],
    };
    findings.extend(yardsticks(run.graph(), changes));
    findings.extend(baseline(&before, run.repo())?.into_iter().chain(gates));
    Ok(Verdict {
        severity: Severity::Warning,
        description: Some("The change weakens no rule, gate or waiver".into()),
        ..Verdict::of(RULE, findings)
    })
}

fn finding(at: Option<&Origin>, message: String) -> Finding {
    let at = at.filter(|origin| origin.source.is_in_repository());
    let (path, line) = (at.map(|origin| origin.source.name.as_str().into()), at.map(Origin::line));
    Finding {
        path,
        line,
        help: Some("if that is intended, have a reviewer agree to it".into()),
        ..Finding::new(RULE, Severity::Warning, message)
    }
}

fn setting(graph: &RuleGraph, pointer: &str) -> Option<Origin> {
    Some(Origin { source: graph.config.origin(pointer)?.clone(), pointer: pointer.to_owned() })
}

fn rules(earlier: &RuleGraph, now: &RuleGraph) -> Vec<Finding> {
    let still_checked: BTreeSet<&str> = now.checked().into_iter().collect();
    let (mut findings, mut dropped_packs) = (Vec::new(), BTreeSet::new());
    // Each changed value, with the rules that rest on it.
    let mut changed = BTreeMap::<String, (Option<Origin>, Vec<&str>)>::new();
    for id in earlier.checked() {
        let (was, is, definition) = (earlier.severity(id), now.severity(id), now.definition(id).ok());
        let at = definition.and_then(|rule| rule.origins.last());
        match definition.and_then(|rule| rule.pack()) {
            _ if definition.is_none() => findings.push(finding(None, format!("the rule `{id}` was removed"))),
            _ if is < was => {
                findings.push(finding(at, format!("`{id}` went from {} to {}", was.name(), is.name())))
            }
            Some(pack)
                if !still_checked.contains(id)
                    && !now.config.settings.packs.iter().any(|listed| listed == pack) =>
            {
                dropped_packs.extend([pack])
            }
            _ if !still_checked.contains(id) => findings.push(finding(at, format!("`{id}` no longer runs"))),
            _ => {
                for (label, origin) in differences(&earlier.inputs(id), &now.inputs(id)) {
                    changed.entry(label).or_insert((origin, Vec::new())).1.push(id);
                }
            }
        }
    }
    findings.extend(
        dropped_packs.into_iter().map(|pack| {
            finding(setting(now, "/packs").as_ref(), format!("the pack `{pack}` no longer runs"))
        }),
    );
    findings.extend(changed.into_iter().map(|(label, (origin, ids))| {
        finding(
            origin.as_ref(),
            format!("`{label}` changed, which may weaken {}", text::shorten(&ids.join(", "), 200)),
        )
    }));
    findings
}

/// Whether a new pattern or expression is weaker cannot be computed, so any that changed is reported.
fn differences(earlier: &[Input], now: &[Input]) -> Vec<(String, Option<Origin>)> {
    let counts = |input: &&Input| input.is_repository_demand();
    let values = |inputs: &[Input], label: &str| -> Vec<String> {
        inputs
            .iter()
            .filter(counts)
            .filter(|input| input.label == label)
            .map(|input| input.origin.tree().to_string())
            .collect()
    };
    let labels: BTreeSet<&str> =
        earlier.iter().chain(now).filter(counts).map(|input| input.label.as_str()).collect();
    let place =
        |label: &str| now.iter().rfind(|input| input.label == label).map(|input| input.origin.clone());
    // Dropping an override only brings the rule back.
    let differs = |label: &&str| {
        values(earlier, label) != values(now, label)
            && !(label.ends_with(": overrides") && values(now, label).is_empty())
    };
    labels.into_iter().filter(differs).map(|label| (label.to_owned(), place(label))).collect()
}

/// The schemas and templates that rules hold files to, where the change edited or removed one.
fn yardsticks(graph: &RuleGraph, changes: &Changes) -> Vec<Finding> {
    let mut findings = Vec::new();
    for id in graph.checked() {
        let schema = graph.header(id).schema_file().map(|name| text::base_name(name).to_owned());
        let template =
            graph.header(id).template().map(|name| format!("templates/{}", name.trim_end_matches(".j2")));
        let is_yardstick = |file: &&ChangedFile| {
            schema.as_deref() == Some(text::base_name(&file.path)) && file.status != Status::Added
                || template
                    .as_ref()
                    .is_some_and(|template| file.path.trim_end_matches(".j2").ends_with(template))
        };
        findings.extend(changes.files.iter().filter(is_yardstick).map(|file| Finding {
            path: Some(file.path.as_str().into()),
            ..finding(None, format!("this file changed, which may weaken {id}"))
        }));
    }
    findings
}

fn exclusions(earlier: &RuleGraph, now: &RuleGraph) -> Vec<Finding> {
    let (was, is) = (&earlier.config.settings, &now.config.settings);
    let excluded = is
        .exclude
        .iter()
        .filter(|glob| !was.exclude.contains(glob))
        .map(|glob| ("/exclude", format!("`{glob}` is now excluded from every rule")));
    let reread = (was.formats != is.formats)
        .then(|| ("/formats", "`formats` changed, so rules may read files differently".to_owned()));
    excluded
        .chain(reread)
        .map(|(pointer, message)| finding(setting(now, pointer).as_ref(), message))
        .collect()
}

fn waivers(earlier: &RuleGraph, now: &RuleGraph) -> Vec<Finding> {
    let added = now.reach.waivers.iter().filter_map(|placed| {
        let new = &placed.waiver;
        let covers_as_much = |old: &&Waiver| {
            old.rule == new.rule
                && (old.paths.is_empty()
                    || !new.paths.is_empty() && new.paths.iter().all(|glob| old.paths.contains(glob)))
        };
        let message = match earlier
            .reach
            .waivers
            .iter()
            .map(|old| &old.waiver)
            .filter(covers_as_much)
            .map(|old| old.expires)
            .max()
        {
            Some(expired) if expired >= new.expires => return None,
            Some(expired) => format!(
                "the waiver of `{}` was extended from {expired} to {}: {}",
                new.rule, new.expires, new.reason
            ),
            None => format!("`{}` is newly waived until {}: {}", new.rule, new.expires, new.reason),
        };
        Some(finding(Some(&placed.origin), message))
    });
    added.collect()
}

fn baseline(before: &Repo, now: &Repo) -> Result<Vec<Finding>> {
    let (earlier, now) = (Baseline::read(before).unwrap_or_default(), Baseline::read(now)?);
    let grown = |(rule, count): (&str, usize)| Finding {
        path: Some(Baseline::path().as_str().into()),
        ..finding(None, format!("the baseline accepts {count} more of the findings of `{rule}`"))
    };
    Ok(now.growth_since(&earlier).into_iter().map(grown).collect())
}
