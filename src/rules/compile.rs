//! Turns a rule's or fact's merged fields into the form that runs.

use std::sync::Arc;

use super::builder::Builder;
use super::catalog::Catalog;
use super::definition::{Definition, Origin};
use super::keys::{self, Role};
use super::rule::{Check, Fact, FactSource, Nodes, Rule, Subject, Wants};
use super::spec::{Code, FactSpec, Fields, RuleSpec};
use super::{checks, output, query, typed_facts, vocabulary};
use crate::config::Mistake;
use crate::document::Tree;
use crate::template;

/// `origins` are the places where the fields are written, the latest first.
pub(super) fn rule<'a>(
    catalog: &'a Catalog,
    mut fields: Fields,
    origins: Vec<&'a Origin>,
) -> Result<Rule, Vec<Mistake>> {
    let params = fields.get("params").and_then(Tree::as_object).cloned().unwrap_or_default();
    let mut builder = Builder::new(catalog, params, origins);
    let written: Vec<String> = fields.keys().cloned().collect();
    fields.retain(|_, value| !value.is_null());
    let Some(spec) = builder.read::<RuleSpec>(fields) else { return Err(builder.mistakes) };
    debug_assert!(
        builder.is_partial || written.iter().all(|key| keys::role(key).is_some()),
        "a key has no row in `keys`"
    );
    has_one_check(&mut builder, &written);
    // Most runs have no use for these patterns. `verify_all` reads those of the built-in rules.
    if !builder.is_unchanged() {
        check_proves(
            &mut builder,
            spec.proves.iter().flat_map(|patterns| patterns.iter()).map(String::as_str),
        );
    }
    let compiled = assemble(&mut builder, &spec, |builder| checks::check(builder, &spec));
    builder.finish(compiled)
}

fn has_one_check(builder: &mut Builder, written: &[String]) {
    let has = |key: &str| written.iter().any(|other| other == key);
    match keys::of(Role::Check).filter(|key| has(key)).collect::<Vec<_>>()[..] {
        [] if builder.is_partial => {}
        [] => builder.mistake(
            "/id",
            "the rule has no check",
            format!("add one of: {}", Vec::from_iter(keys::of(Role::Check)).join(", ")),
        ),
        [_] => {}
        [first, second, ..] => builder.mistake(
            &format!("/{second}"),
            format!("a rule has one check, not `{first}` and `{second}`"),
            "make two rules, or narrow with `where`",
        ),
    }
    for key in written {
        let owner = match keys::role(key) {
            Some(Role::CommandOption) if !has("command") && !has("output_of") => "`command`",
            Some(Role::RegionOption) if !has("contains") && !has("forbids") => "`contains` and `forbids`",
            Some(Role::TemplateOption) if !has("template") => "`template`",
            _ => continue,
        };
        if !builder.is_partial {
            builder.mistake(&format!("/{key}"), format!("`{key}` belongs to {owner}"), "remove it");
        }
    }
}

pub(super) fn check_proves<'a>(builder: &mut Builder, patterns: impl IntoIterator<Item = &'a str>) {
    for (index, pattern) in patterns.into_iter().enumerate() {
        captures_are_params(builder, &format!("/proves/{index}"), pattern);
    }
}

fn captures_are_params(builder: &mut Builder, at: &str, pattern: &str) {
    let Some(pattern) = builder.pattern(at, pattern) else { return };
    for name in pattern
        .group_names()
        .into_iter()
        .filter(|name| !builder.params.contains_key(name))
        .collect::<Vec<_>>()
    {
        builder.mistake(
            at,
            format!("the group `{name}` is not one of the rule's `params`"),
            "declare it there, with a default",
        );
    }
}

/// Whether a check with no `each` goes through a file's documents one by one.
fn is_on_documents(check: &Check, names_document: bool) -> bool {
    match check {
        Check::Schema(_) => true,
        Check::Assert(_) | Check::Unique(_) | Check::Collect(_) | Check::Absent | Check::Count { .. } => {
            names_document
        }
        Check::Name { .. }
        | Check::Contains(..)
        | Check::Forbids(..)
        | Check::Text(_)
        | Check::Template(_)
        | Check::Command(_)
        | Check::Proof(_)
        | Check::Composed(..) => false,
    }
}

fn assemble(
    builder: &mut Builder,
    spec: &RuleSpec,
    check: impl FnOnce(&mut Builder) -> Option<Check>,
) -> Option<Rule> {
    if spec.calls.is_none() {
        builder.variables.extend(vocabulary::surroundings());
    }
    let when = spec.when.as_ref().map(|code| builder.expression("/when", code));
    let setup_uses = std::mem::take(&mut builder.uses);
    let needs = builder.rule_ids("/needs", spec.needs.as_deref().unwrap_or_default());
    let mut query = query::compile(builder, spec);
    let printer = spec.output_of.as_ref().map(|arguments| output::command(builder, arguments, spec));
    let check = check(builder);
    let names_document = builder.uses.variables.contains("document");
    let checks_documents = check.as_ref().is_some_and(|check| is_on_documents(check, names_document));
    if query.nodes.is_none()
        && checks_documents
        && (printer.is_some() || matches!(query.subject, Subject::Paths(_)))
    {
        query.nodes = Some(Nodes::Documents);
        // One document of a file may be wanted and the next not.
        query.keep_node = query.keep_subject.take_if(|filter| filter.uses().variables.contains("document"));
    }
    builder.variables.extend(vocabulary::OF_FINDING);
    let message = spec.message.as_ref().map(|text| builder.snippet("/message", text));
    let help = spec.help.as_ref().map(|text| builder.snippet("/help", text));
    let check = check?;
    let misfit = if printer.is_some() { output::misfit } else { checks::misfit };
    checks::suits(builder, misfit(&check, &query, spec));
    let rule = Rule {
        id: spec.id.as_str().into(),
        identity: format!("{} {}", spec.id, Tree::Object(builder.params.clone())),
        description: spec.description.as_deref().map(Into::into),
        url: spec.url.as_deref().map(|written| url(builder, written)),
        severity: spec.severity.unwrap_or_default(),
        locked: spec.locked.unwrap_or_default(),
        is_built_in: builder.is_built_in(),
        fix: checks::fix(builder, spec.fix.as_ref(), &check, &query),
        params: builder.params_value(),
        wants: Wants::of(&builder.uses, &query, &check),
        uses: std::mem::take(&mut builder.uses),
        reads: builder.reads.clone(),
        variants: Vec::new(),
        variant_paths: Default::default(),
        _share: std::mem::take(&mut builder.share),
        when,
        needs,
        query,
        check,
        message,
        help,
        setup_uses,
    };
    Some(match printer {
        Some(command) => output::around(rule, command),
        None => rule,
    })
}

/// Reports write it into links as it stands, so it may hold nothing that would end one.
pub fn is_web_address(written: &str) -> bool {
    let address = written.strip_prefix("https://").or(written.strip_prefix("http://")).unwrap_or_default();
    !address.is_empty()
        && !address.contains(|c: char| c.is_whitespace() || c.is_control() || "<>\"`|\\{}".contains(c))
}

fn url(builder: &mut Builder, written: &str) -> Arc<str> {
    if !is_web_address(written) {
        let help = "write it as in `https://example.com/rules#name`, with `%20` for a space";
        builder.mistake("/url", "this is not a web address", help);
    }
    written.into()
}

pub(super) fn fact(catalog: &Catalog, definition: &Definition) -> Result<Fact, Vec<Mistake>> {
    let Tree::Object(fields) = definition.fact_fields() else {
        return Err(vec![
            Mistake::new("", "a fact must be a map")
                .with_help("write `{data: ...}` for plain data, or `{value: EXPRESSION}`"),
        ]);
    };
    if fields.get("computed") == Some(&Tree::Bool(true)) {
        return typed_facts::computed(catalog, &definition.fact_name()).map_err(|mistake| vec![mistake]);
    }
    let gathers = fields
        .keys()
        .any(|key| !matches!(key.as_str(), "description" | "private" | "data" | "value" | "when"));
    let mut builder = Builder::new(catalog, Fields::new(), definition.origins.iter().rev().collect());
    let Some(spec) = builder.read::<FactSpec>(fields) else { return Err(builder.mistakes) };
    builder.variables.extend(vocabulary::surroundings());
    let when = spec.when.as_ref().map(|code| builder.expression("/when", code));
    let source = match (&spec.data, &spec.value, gathers && !builder.is_partial) {
        (Some(data), None, false) => Some(FactSource::Data(template::from_tree(data))),
        (None, Some(code), false) => Some(FactSource::Value(builder.expression("/value", code))),
        (None, None, _) if gathers => collected(&mut builder, &definition.fact_name(), spec),
        _ => {
            builder.mistake(
                "",
                "a fact is one of `data`, `value`, or a subject to collect from",
                "keep one of them",
            );
            None
        }
    };
    let uses = std::mem::take(&mut builder.uses);
    let (reads, is_built_in) = (builder.reads.clone(), definition.is_built_in());
    builder.finish(source.map(|source| Fact { is_built_in, when, source, uses, reads }))
}

fn collected(builder: &mut Builder, name: &str, spec: FactSpec) -> Option<FactSource> {
    let FactSpec { query, collect, flatten, unique, .. } = spec;
    let usual = match (query.node_keys(), &query.commits) {
        (1.., _) => "value",
        (0, Some(_)) => "commit",
        (0, None) => "path",
    };
    let collect = collect.unwrap_or(Code(usual.to_owned()));
    let spec = RuleSpec { id: format!("facts.{name}"), query, ..RuleSpec::default() };
    let mut rule =
        assemble(builder, &spec, |builder| Some(Check::Collect(builder.expression("/collect", &collect))))?;
    builder.uses = std::mem::take(&mut rule.setup_uses);
    Some(FactSource::Collected {
        rule: Box::new(rule),
        flatten: flatten.unwrap_or_default(),
        unique: unique.unwrap_or_default(),
    })
}
