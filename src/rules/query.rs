//! Compiles what a rule or fact examines.

use super::builder::Builder;
use super::rule::{Nodes, Query, Selection, Subject};
use super::spec::{QuerySpec, RuleSpec};
use super::{code_query, vocabulary};
use crate::config::settings::Many;
use crate::document::Selector;

fn list(many: &Option<Many<String>>) -> &[String] {
    many.as_deref().unwrap_or_default()
}

pub(super) fn compile(builder: &mut Builder, rule: &RuleSpec) -> Query {
    let spec = &rule.query;
    let subject = subject(builder, spec, rule.calls.as_ref());
    builder.variables.extend(rule.output_of.as_ref().map(|_| "document"));
    let (nodes, mut node_variables) = nodes(builder, spec);
    if rule.forbids.is_some() {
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

/// With the variables that each node has.
fn nodes(builder: &mut Builder, spec: &QuerySpec) -> (Option<Nodes>, &'static [&'static str]) {
    if spec.node_keys() > 1 {
        let message = "only one of `each`, `each_match`, `each_code` and `each_item` can be given";
        builder.mistake("/id", message, "remove the others");
        (None, vocabulary::OF_NODE)
    } else if let Some(path) = &spec.each {
        let help = "write it as in `$.services.*` or `$['a-b'][?@.name]`";
        let parsed = Selector::parse(path).map_err(|cause| builder.mistake("/each", cause, help));
        (parsed.ok().map(Nodes::Selected), vocabulary::OF_NODE)
    } else if let Some(pattern) = &spec.each_match {
        (builder.pattern("/each_match", pattern).map(Nodes::Matches), vocabulary::OF_MATCH)
    } else if let Some(pattern) = &spec.each_code {
        let query = code_query::compile(builder, pattern, list(&spec.files));
        (query.map(|query| Nodes::Code(Box::new(query))), vocabulary::OF_MATCH)
    } else if let Some(code) = &spec.each_item {
        (Some(Nodes::Items(builder.expression("/each_item", code))), vocabulary::OF_ITEM)
    } else {
        (None, &[])
    }
}

fn subject(builder: &mut Builder, spec: &QuerySpec, calls: Option<&Many<String>>) -> Subject {
    let has_paths = spec.files.is_some() || spec.dirs.is_some();
    if [has_paths, spec.commits.is_some(), calls.is_some()].into_iter().filter(|&given| given).count() > 1 {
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
    if let Some(tools) = calls {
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
