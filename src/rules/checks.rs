//! Compiles a rule's check and fix, and refuses those that do not suit its subject.

use std::time::Duration;

use super::builder::Builder;
use super::rule::{
    Action, Check, Combinator, CommandCheck, Fix, Nodes, ProofCheck, Query, Region, SchemaSource, Subject,
    TemplateCheck,
};
use super::spec::{Code, Count, EditSpec, Exists, FixSpec, RuleSpec};
use super::vocabulary;
use crate::config;
use crate::pattern::Pattern;
use crate::testing::TestDemand;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(600);

pub(super) fn check(builder: &mut Builder, spec: &RuleSpec) -> Option<Check> {
    let folder = builder.origin_of("/schema").and_then(|origin| origin.source.folder.clone());
    let region = match (spec.first_lines, spec.last_lines) {
        (Some(lines), None) => Region::First(lines),
        (None, Some(lines)) => Region::Last(lines),
        (None, None) => Region::Whole,
        (Some(_), Some(_)) => {
            builder.mistake(
                "/last_lines",
                "`first_lines` and `last_lines` cannot be combined",
                "make two rules",
            );
            Region::Whole
        }
    };
    let composed = [
        (Combinator::All, "/all", &spec.all),
        (Combinator::Any, "/any", &spec.any),
        (Combinator::Not, "/not", &spec.not),
    ];
    let composed =
        composed.into_iter().find_map(|(combinator, at, ids)| Some((combinator, at, ids.as_ref()?)));
    let found = [
        spec.exists.as_ref().map(count),
        spec.name.as_ref().map(|name| Check::Name {
            cases: name.case.as_deref().unwrap_or_default().to_vec(),
            pattern: name.matches.as_ref().and_then(|pattern| name_pattern(builder, pattern)),
        }),
        spec.contains
            .as_ref()
            .and_then(|pattern| builder.pattern("/contains", pattern))
            .map(|pattern| Check::Contains(pattern, region)),
        spec.forbids
            .as_ref()
            .and_then(|pattern| builder.pattern("/forbids", pattern))
            .map(|pattern| Check::Forbids(pattern, region)),
        spec.text.map(Check::Text),
        spec.assert.as_ref().map(|code| Check::Assert(builder.expression("/assert", code))),
        spec.unique.as_ref().map(|code| Check::Unique(builder.expression("/unique", code))),
        spec.schema.clone().map(|spec| Check::Schema(SchemaSource { spec, folder })),
        spec.template.as_ref().map(|name| {
            Check::Template(TemplateCheck {
                name: builder.template("/template", name),
                block: block_name(builder, "/block", spec.block.as_ref()),
                allows_edits: spec.allow_edits.unwrap_or_default(),
            })
        }),
        spec.command
            .as_ref()
            .map(|arguments| Check::Command(Box::new(command(builder, "/command", arguments, spec)))),
        spec.http.as_ref().map(|code| Check::Proof(ProofCheck::Http(builder.expression("/http", code)))),
        (spec.coverage.as_ref())
            .map(|code| Check::Proof(ProofCheck::Coverage(builder.expression("/coverage", code)))),
        composed.map(|(combinator, at, ids)| Check::Composed(combinator, builder.rule_ids(at, ids))),
    ];
    let check = found.into_iter().flatten().next();
    if check.is_none() && builder.mistakes.is_empty() {
        builder.mistake(
            "/id",
            "the rule's check has no value",
            "give the setting or parameter that it names a default",
        );
    }
    check
}

/// A search with no anchor would pass nearly every name, as `[a-z]+` does `Not_This.js`.
fn name_pattern(builder: &mut Builder, written: &str) -> Option<Pattern> {
    let pattern = builder.pattern("/name/matches", written)?;
    if pattern.is_anchored() {
        return Some(pattern);
    }
    // The line break ends a comment, if the pattern has the flag `x`.
    let end = if written.contains("(?x") { "\n" } else { "" };
    builder.pattern("/name/matches", &format!(r"\A(?:{written}{end})(?:\..*)?\z"))
}

fn count(exists: &Exists) -> Check {
    match *exists {
        Exists::Flag(false) | Exists::Count(Count { max: Some(0), min: None | Some(0) }) => Check::Absent,
        Exists::Flag(true) => Check::Count { min: 1, max: usize::MAX },
        Exists::Count(Count { min, max }) => {
            Check::Count { min: min.unwrap_or(0), max: max.unwrap_or(usize::MAX) }
        }
    }
}

pub(super) fn command(builder: &mut Builder, at: &str, arguments: &[Code], spec: &RuleSpec) -> CommandCheck {
    builder.variables.extend(vocabulary::OF_COMMAND);
    let earlier = std::mem::take(&mut builder.uses);
    let arguments: Vec<_> = arguments
        .iter()
        .enumerate()
        .map(|(index, word)| builder.snippet(&config::pointer(at, index), &word.0))
        .collect();
    if arguments.is_empty() {
        builder.mistake(at, "the command is empty", "write it as in `[cargo, test]`");
    }
    let cwd = spec.cwd.as_ref().map(|dir| builder.snippet("/cwd", dir));
    let env = spec
        .env
        .iter()
        .flatten()
        .map(|(name, value)| (name.clone(), builder.snippet(&config::pointer("/env", name), &value.0)))
        .collect();
    let of_one =
        [vocabulary::OF_PATH, vocabulary::OF_COMMIT, vocabulary::OF_NODE, vocabulary::OF_MATCH].concat();
    let runs_for_each = of_one.iter().any(|name| builder.uses.variables.contains(*name));
    if runs_for_each && builder.uses.variables.contains("paths") {
        builder.mistake(
            at,
            "a command runs for each subject or for all `paths`, not both",
            "use `path` or `paths`",
        );
    }
    builder.uses.absorb(earlier);
    let install = spec.install.as_ref().map(|text| builder.snippet("/install", text));
    builder.variables.extend(vocabulary::OF_OUTPUT);
    let measure = |(name, code): (&String, &Code)| {
        (name.clone(), builder.expression(&config::pointer("/measure", name), code))
    };
    CommandCheck {
        measures: spec.measure.iter().flatten().map(measure).collect(),
        expect: spec.expect.as_ref().map(|code| builder.expression("/expect", code)),
        timeout: spec.timeout.map_or(DEFAULT_TIMEOUT, |timeout| timeout.0),
        reports: spec.reports.as_deref().unwrap_or_default().to_vec(),
        secrets: spec.secrets.as_deref().unwrap_or_default().to_vec(),
        named_tests: spec.tests.as_ref().and_then(|tests| tests.named.clone()),
        refuses_skips: spec.tests.as_ref().is_some_and(|tests| tests.none_skipped == Some(true)),
        is_from_plan: spec.from_plan == Some(true),
        tests: spec.tests.as_ref().map(|tests| TestDemand {
            at_least: tests.at_least.unwrap_or(0),
            every_part: tests.every_part.unwrap_or(false),
        }),
        arguments,
        cwd,
        env,
        install,
        runs_for_each,
        on_output: None,
    }
}

/// A rule that could never examine anything would pass for ever.
pub(super) fn suits(builder: &mut Builder, fault: Option<&str>) {
    if let Some(fault) = fault
        && builder.mistakes.is_empty()
    {
        builder.mistake("/id", "the check does not suit the subject", fault);
    }
}

pub(super) fn misfit(check: &Check, query: &Query, spec: &RuleSpec) -> Option<&'static str> {
    let has_files = spec.query.files.is_some();
    let has_text = has_files || matches!(query.subject, Subject::Commits(_));
    let has_subject = !matches!(query.subject, Subject::Repository) || query.nodes.is_some();
    let on_wholes = query.nodes.is_none();
    if matches!(query.subject, Subject::Calls(_)) {
        let fits = matches!(check, Check::Assert(_) | Check::Forbids(..) | Check::Absent);
        return (!fits || !on_wholes || spec.needs.is_some()).then_some(
            "a rule on `calls` takes `assert`, `forbids` or `exists: false`, and no `each` or `needs`",
        );
    }
    let (fits, need) = match check {
        Check::Name { cases, pattern: None } if cases.is_empty() => {
            (false, "`name` needs `case` or `matches`")
        }
        Check::Name { .. } => (
            on_wholes && matches!(query.subject, Subject::Paths(_)),
            "`name` needs `files` or `dirs`, and no `each`",
        ),
        Check::Contains(..) | Check::Forbids(..) | Check::Text(_) => {
            (has_text && on_wholes, "this check needs `files` or `commits`, and no `each`")
        }
        Check::Template(_) => (has_files && on_wholes, "`template` needs `files`, and no `each`"),
        Check::Schema(_) => (!on_wholes, "`schema` needs `files`"),
        Check::Absent | Check::Count { .. } | Check::Unique(_) => {
            (has_subject, "this check needs `files`, `dirs`, `commits` or `each_item`")
        }
        Check::Composed(_, parts) => {
            (!has_subject && !parts.is_empty(), "`all`, `any` and `not` take rule ids, and no subject")
        }
        Check::Proof(_) => (!has_subject, "`http` and `coverage` take no subject"),
        Check::Assert(_) | Check::Command(_) | Check::Collect(_) => (true, ""),
    };
    match query.nodes {
        _ if !fits => Some(need),
        Some(Nodes::Selected(_) | Nodes::Documents) => {
            (!has_files).then_some("`each` and `document` need `files`")
        }
        Some(Nodes::Matches(_)) => (!has_text).then_some("`each_match` needs `files` or `commits`"),
        Some(Nodes::Code(_)) => (!has_files).then_some("`each_code` needs `files`"),
        Some(Nodes::Items(_)) | None => None,
    }
}

pub(super) fn fix(
    builder: &mut Builder,
    spec: Option<&FixSpec>,
    check: &Check,
    query: &Query,
) -> Option<Fix> {
    let action = match (spec, check) {
        (Some(FixSpec::Edit(edit)), _) => return edit_of(builder, edit, check, query),
        (Some(FixSpec::Template(name)), _) => {
            Action::Generate { template: Some(builder.template("/fix", name)), block: None }
        }
        (Some(FixSpec::Automatic(false)), _) => return None,
        (_, Check::Text(rules)) => Action::Tidy(*rules),
        (_, Check::Template(check)) => {
            Action::Generate { template: Some(check.name.clone()), block: check.block.clone() }
        }
        (Some(FixSpec::Automatic(true)), _) => Action::Generate { template: None, block: None },
        (None, _) => return None,
    };
    Some(Fix { action, path: None })
}

/// It is written into comments of any language.
fn block_name(builder: &mut Builder, at: &str, name: Option<&String>) -> Option<String> {
    if name.is_some_and(|name| {
        name.is_empty() || name.contains("--") || !name.chars().all(crate::text::is_in_block_name)
    }) {
        builder.mistake(
            at,
            "this cannot be the name of a block",
            "use letters, digits, and single `-`, `_`, `.` or `/`",
        );
    }
    name.cloned()
}

fn edit_of(builder: &mut Builder, edit: &EditSpec, check: &Check, query: &Query) -> Option<Fix> {
    let mut snippet = |key: &str, text: &Option<String>| {
        text.as_ref().map(|text| builder.snippet(&format!("/fix/{key}"), text))
    };
    let (path, at) = (snippet("path", &edit.path), snippet("at", &edit.at));
    let texts = [
        snippet("replace", &edit.replace).map(Action::Replace),
        snippet("prepend", &edit.prepend).map(Action::Prepend),
        snippet("append", &edit.append).map(Action::Append),
        snippet("rename", &edit.rename).map(Action::Rename),
    ];
    let value = edit.set.as_ref().map(|code| builder.expression("/fix/set", code));
    let others = [
        (value.is_some() != edit.remove.unwrap_or_default()).then_some(Action::Set { value, at }),
        edit.template.as_ref().map(|name| Action::Generate {
            template: Some(builder.template("/fix/template", name)),
            block: block_name(builder, "/fix/block", edit.block.as_ref()),
        }),
        edit.executable.map(Action::Executable),
    ];
    let mut actions = texts.into_iter().chain(others).flatten();
    let has_matches = matches!(check, Check::Forbids(..))
        || matches!(query.nodes, Some(Nodes::Matches(_) | Nodes::Code(_)));
    let fault = match (actions.next(), actions.next()) {
        (Some(Action::Replace(_)), None) if !has_matches || path.is_some() => {
            "`replace` needs `forbids`, `each_match` or `each_code`, and no `path`"
        }
        _ if edit.block.is_some() && edit.template.is_none() => "`block` belongs to `template`",
        (Some(action), None) => return Some(Fix { action, path }),
        _ => "give one of: template, replace, prepend, append, set, remove, rename, executable",
    };
    builder.mistake("/fix", "the fix cannot be made", fault);
    None
}
