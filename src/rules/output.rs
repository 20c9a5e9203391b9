//! Compiles `output_of`: a command for each subject, and a rule of its own on what that prints.

use super::builder::Builder;
use super::rule::{Check, CommandCheck, Nodes, Query, Rule, Subject, Wants};
use super::spec::{Code, RuleSpec};
use super::{checks, vocabulary};
use crate::document::Format;

/// The command sees its subject, and the rule's other expressions see what it printed.
pub(super) fn command(builder: &mut Builder, arguments: &[Code], spec: &RuleSpec) -> CommandCheck {
    let mut variables = builder.variables.clone();
    let of_output = [vocabulary::OF_NODE, vocabulary::OF_MATCH, &["document"]].concat();
    builder.variables.retain(|name| !of_output.contains(name));
    let command = checks::command(builder, "/output_of", arguments, spec);
    if !command.runs_for_each {
        let of_one = [vocabulary::OF_PATH, vocabulary::OF_COMMIT].concat();
        variables.retain(|name| *name == "document" || !of_one.contains(name));
    }
    builder.variables = variables;
    command
}

pub(super) fn misfit(check: &Check, query: &Query, spec: &RuleSpec) -> Option<&'static str> {
    let on_wholes = query.nodes.is_none();
    let (fits, need) = match check {
        _ if spec.calls.is_some()
            || spec.fix.is_some()
            || spec.tests.is_some()
            || spec.from_plan.is_some() =>
        {
            (false, "`output_of` takes no `calls`, `fix`, `tests` or `from_plan`")
        }
        _ if matches!(query.nodes, Some(Nodes::Code(_))) => {
            (false, "`each_code` cannot read a command's output")
        }
        Check::Contains(..) | Check::Forbids(..) | Check::Text(_) => {
            (on_wholes, "this check takes no `each`")
        }
        Check::Assert(_) | Check::Unique(_) | Check::Schema(_) | Check::Absent | Check::Count { .. } => {
            (!on_wholes, "to look at the output, give `each` or `each_match`, or name `document`")
        }
        Check::Name { .. }
        | Check::Template(_)
        | Check::Command(_)
        | Check::Proof(_)
        | Check::Composed(..)
        | Check::Collect(_) => (false, "this check cannot examine a command's output"),
    };
    (!fits).then_some(need)
}

/// Makes a rule that runs the command on the subjects, and holds the rest as a rule on its output.
pub(super) fn around(mut inner: Rule, mut command: CommandCheck) -> Rule {
    let subject = std::mem::replace(&mut inner.query.subject, Subject::Repository);
    let keep_subject =
        inner.query.keep_subject.take_if(|filter| !filter.uses().variables.contains("document"));
    let query = Query { subject, nodes: None, read_as: None, lenient: false, keep_subject, keep_node: None };
    // JSON is YAML too.
    inner.query.read_as.get_or_insert(Format::Yaml);
    (inner.query.lenient, inner.fix) = (false, None);
    let mut uses = inner.uses.clone();
    uses.variables.remove("document");
    let mut outer = Rule {
        id: inner.id.clone(),
        identity: inner.identity.clone(),
        description: inner.description.clone(),
        url: inner.url.clone(),
        when: inner.when.take(),
        needs: std::mem::take(&mut inner.needs),
        params: inner.params.clone(),
        wants: Wants::of(&uses, &query, &Check::Absent),
        reads: inner.reads.clone(),
        setup_uses: std::mem::take(&mut inner.setup_uses),
        variants: Vec::new(),
        variant_paths: Default::default(),
        _share: std::mem::take(&mut inner._share),
        // The rule's words are about the output, and would misname a command that fails.
        message: None,
        help: None,
        fix: None,
        check: Check::Absent,
        query,
        uses,
        ..inner
    };
    command.on_output = Some(Box::new(inner));
    outer.check = Check::Command(Box::new(command));
    outer
}
