//! Turns a rule's or fact's merged fields into the form that runs.

use super::builder::Builder;
use super::definition::{CHECK_KEYS, COMMAND_OPTIONS, REGION_OPTIONS};
use super::rule::{Check, Fact, FactSource, Nodes, Query, Rule, Selection, Subject, Wants};
use super::spec::{Code, FactSpec, Fields, RuleSpec};
use super::{RuleGraph, checks, vocabulary};
use crate::config::settings::Many;
use crate::config::{Folder, Mistake};
use crate::document::Tree;
use crate::template;

/// `folder` is where the layer that set its `schema` lies.
pub(super) fn rule(
    graph: &RuleGraph,
    mut fields: Fields,
    folder: Option<Folder>,
) -> Result<Rule, Vec<Mistake>> {
    let params = fields.get("params").and_then(Tree::as_object).cloned().unwrap_or_default();
    let mut builder = Builder::new(graph, params);
    let written: Vec<String> = fields.keys().cloned().collect();
    fields.retain(|_, value| !value.is_null());
    let Some(spec) = builder.read::<RuleSpec>(fields) else { return Err(builder.mistakes) };
    has_one_check(&mut builder, &written);
    for (index, pattern) in spec.proves.iter().flat_map(|patterns| patterns.iter()).enumerate() {
        captures_are_params(&mut builder, &format!("/proves/{index}"), pattern);
    }
    let compiled = assemble(&mut builder, &spec, |builder| checks::check(builder, &spec, folder));
    compiled.filter(|_| builder.mistakes.is_empty()).ok_or(builder.mistakes)
}

fn has_one_check(builder: &mut Builder, written: &[String]) {
    let has = |key: &str| written.iter().any(|other| other == key);
    match CHECK_KEYS.into_iter().filter(|key| has(key)).collect::<Vec<_>>()[..] {
        [] if builder.is_partial => {}
        [] => {
            builder.mistake("/id", "the rule has no check", format!("add one of: {}", CHECK_KEYS.join(", ")))
        }
        [_] => {}
        [first, second, ..] => builder.mistake(
            &format!("/{second}"),
            format!("a rule has one check, not `{first}` and `{second}`"),
            "make two rules, or narrow with `where`",
        ),
    }
    let strays = COMMAND_OPTIONS.iter().filter(|_| !has("command")).map(|key| (key, "`command`"));
    let strays = strays.chain(
        REGION_OPTIONS
            .iter()
            .filter(|_| !has("contains") && !has("forbids"))
            .map(|key| (key, "`contains` and `forbids`")),
    );
    for (key, owner) in strays.filter(|(key, _)| has(key) && !builder.is_partial).collect::<Vec<_>>() {
        builder.mistake(&format!("/{key}"), format!("`{key}` belongs to {owner}"), "remove it");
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

fn assemble(
    builder: &mut Builder,
    spec: &RuleSpec,
    check: impl FnOnce(&mut Builder) -> Option<Check>,
) -> Option<Rule> {
    if spec.calls.is_none() {
        builder.variables.extend(vocabulary::SURROUNDINGS);
    }
    let when = spec.when.as_ref().map(|code| builder.expression("/when", code));
    let setup_uses = std::mem::take(&mut builder.uses);
    let needs = builder.rule_ids("/needs", list(&spec.needs));
    let mut query = query(builder, spec);
    let check = check(builder);
    let checks_documents = matches!(check, Some(Check::Schema(_)))
        || builder.uses.variables.contains("document")
            && matches!(
                check,
                Some(
                    Check::Assert(_)
                        | Check::Unique(_)
                        | Check::Collect(_)
                        | Check::Absent
                        | Check::Count { .. }
                )
            );
    if query.nodes.is_none() && checks_documents && matches!(query.subject, Subject::Paths(_)) {
        query.nodes = Some(Nodes::Documents);
        // One document of a file may be wanted and the next not.
        query.keep_node = query.keep_subject.take_if(|filter| filter.uses().variables.contains("document"));
    }
    builder.variables.extend(vocabulary::OF_FINDING);
    let message = spec.message.as_ref().map(|text| builder.snippet("/message", text));
    let help = spec.help.as_ref().map(|text| builder.snippet("/help", text));
    let check = check?;
    checks::suits(builder, &check, &query, spec);
    Some(Rule {
        id: spec.id.as_str().into(),
        identity: format!("{} {}", spec.id, Tree::Object(builder.params.clone())),
        description: spec.description.as_deref().map(Into::into),
        severity: spec.severity.unwrap_or_default(),
        locked: spec.locked.unwrap_or_default(),
        fix: checks::fix(builder, spec.fix.as_ref(), &check, &query),
        params: builder.params_value(),
        wants: Wants::of(&builder.uses, &query, &check),
        uses: std::mem::take(&mut builder.uses),
        variants: Vec::new(),
        when,
        needs,
        query,
        check,
        message,
        help,
        setup_uses,
    })
}

fn list(many: &Option<Many<String>>) -> &[String] {
    many.as_deref().unwrap_or_default()
}

fn query(builder: &mut Builder, spec: &RuleSpec) -> Query {
    let subject = subject(builder, spec);
    let (nodes, mut node_variables) = match (&spec.each, &spec.each_match, &spec.each_item) {
        (None, None, None) => (None, &[][..]),
        (Some(path), None, None) => {
            let parsed = template::json_path(path);
            let help = "write it as in `$.services.*` or `$['a-b'][?@.name]`";
            (
                parsed.map_err(|cause| builder.mistake("/each", cause, help)).ok().map(Nodes::Selected),
                vocabulary::OF_NODE,
            )
        }
        (None, Some(pattern), None) => {
            (builder.pattern("/each_match", pattern).map(Nodes::Matches), vocabulary::OF_MATCH)
        }
        (None, None, Some(code)) => {
            (Some(Nodes::Items(builder.expression("/each_item", code))), vocabulary::OF_ITEM)
        }
        _ => {
            builder.mistake(
                "/id",
                "only one of `each`, `each_match` and `each_item` can be given",
                "remove the others",
            );
            (None, vocabulary::OF_NODE)
        }
    };
    if spec.forbids.is_some() {
        node_variables = vocabulary::OF_MATCH;
    }
    builder.variables.extend(node_variables);
    let earlier = std::mem::take(&mut builder.uses);
    let mut keep_subject = spec.filter.as_ref().map(|code| builder.expression("/where", code));
    let speaks_of = |name: &&str| builder.uses.variables.contains(*name);
    let keep_node = keep_subject
        .take_if(|_| node_variables.iter().any(speaks_of) || spec.each.is_some() && speaks_of(&"document"));
    builder.uses.absorb(earlier);
    Query {
        subject,
        nodes,
        read_as: spec.read_as,
        lenient: spec.lenient.unwrap_or_default(),
        keep_subject,
        keep_node,
    }
}

fn subject(builder: &mut Builder, spec: &RuleSpec) -> Subject {
    let has_paths = spec.files.is_some() || spec.dirs.is_some();
    if [has_paths, spec.commits.is_some(), spec.calls.is_some()].into_iter().filter(|&given| given).count()
        > 1
    {
        builder.mistake(
            "/id",
            "paths, `commits` and `calls` cannot be mixed in one rule",
            "make a rule for each",
        );
    }
    if !has_paths && spec.exclude.is_some() && !builder.is_partial {
        builder.mistake("/exclude", "`exclude` narrows `files` or `dirs`", "add one of them, or use `where`");
    }
    if let Some(range) = &spec.commits {
        builder.variables.extend(vocabulary::OF_COMMIT);
        return Subject::Commits(range.clone());
    }
    if let Some(tools) = &spec.calls {
        builder.variables.extend(vocabulary::OF_CALL);
        return Subject::Calls(builder.globs("/calls", tools, false));
    }
    if !has_paths && !builder.is_partial {
        return Subject::Repository;
    }
    builder.variables.extend(vocabulary::OF_PATH);
    let (files, exclude) = (list(&spec.files), list(&spec.exclude));
    let (roots, dirs): (Vec<_>, Vec<_>) = list(&spec.dirs)
        .iter()
        .map(|dir| dir.trim_end_matches('/').to_owned())
        .partition(|dir| matches!(dir.as_str(), "." | ""));
    Subject::Paths(Box::new(Selection {
        files: builder.globs("/files", files, false),
        dirs: builder.globs("/dirs", &dirs, false),
        root: !roots.is_empty(),
        exclude: builder.globs("/exclude", exclude, true),
        written: [files, list(&spec.dirs)].concat(),
        key: format!("{:?}", (files, list(&spec.dirs), exclude)),
    }))
}

pub(super) fn fact(graph: &RuleGraph, name: &str, fields: Tree) -> Result<Fact, Vec<Mistake>> {
    let Tree::Object(fields) = fields else {
        return Err(vec![
            Mistake::new("", "a fact must be a map")
                .with_help("write `{data: ...}` for plain data, or `{value: EXPRESSION}`"),
        ]);
    };
    if fields.get("computed") == Some(&Tree::Bool(true)) {
        return super::typed_facts::computed(name).map_err(|mistake| vec![mistake]);
    }
    let gathers = fields.keys().any(|key| !matches!(key.as_str(), "description" | "data" | "value" | "when"));
    let mut builder = Builder::new(graph, Fields::new());
    let Some(spec) = builder.read::<FactSpec>(fields) else { return Err(builder.mistakes) };
    builder.variables.extend(vocabulary::SURROUNDINGS);
    let when = spec.when.as_ref().map(|code| builder.expression("/when", code));
    let source = match (&spec.data, &spec.value, gathers && !builder.is_partial) {
        (Some(data), None, false) => Some(FactSource::Data(template::from_tree(data))),
        (None, Some(code), false) => Some(FactSource::Value(builder.expression("/value", code))),
        (None, None, _) if gathers => collected(&mut builder, name, spec),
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
    source
        .filter(|_| builder.mistakes.is_empty())
        .map(|source| Fact { when, source, uses })
        .ok_or(builder.mistakes)
}

fn collected(builder: &mut Builder, name: &str, spec: FactSpec) -> Option<FactSource> {
    let FactSpec {
        files,
        dirs,
        commits,
        exclude,
        each,
        each_match,
        each_item,
        read_as,
        filter,
        collect,
        flatten,
        unique,
        lenient,
        ..
    } = spec;
    let has_nodes = each.is_some() || each_match.is_some() || each_item.is_some();
    let usual = if has_nodes {
        "value"
    } else if commits.is_some() {
        "commit"
    } else {
        "path"
    };
    let collect = collect.unwrap_or(Code(usual.to_owned()));
    let id = format!("facts.{name}");
    let spec = RuleSpec {
        id,
        files,
        dirs,
        commits,
        exclude,
        each,
        each_match,
        each_item,
        read_as,
        filter,
        lenient,
        ..RuleSpec::default()
    };
    let mut rule =
        assemble(builder, &spec, |builder| Some(Check::Collect(builder.expression("/collect", &collect))))?;
    builder.uses = std::mem::take(&mut rule.setup_uses);
    Some(FactSource::Collected {
        rule: Box::new(rule),
        flatten: flatten.unwrap_or_default(),
        unique: unique.unwrap_or_default(),
    })
}
