//! What rules ask about a whole workflow or composite action of GitHub Actions.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use minijinja::value::ValueKind;
use minijinja::{Error, Value, context};
use serde::Deserialize;

use super::memo::{LastSubject, remembered};
use super::workflow_expression::{ContextUse, printed_contexts};
use super::{member, set_of};
use crate::template::failure;
use crate::template::filters::resolve;
use crate::text;

thread_local! {
    static WORKFLOWS: LastSubject<Value> = LastSubject::default();
    static PASTED: LastSubject<Value> = LastSubject::default();
}

#[derive(Deserialize)]
struct InjectionTable {
    /// By event, the gravest first: the contexts whose text a stranger chooses.
    contexts: IndexMap<String, Vec<String>>,
    /// The inputs that actions run as code.
    script_inputs: Vec<String>,
}

/// A context that a stranger writes, and the gravest event of this workflow on which they do.
#[derive(Clone)]
struct Taint {
    rank: usize,
    event: String,
    context: String,
}

/// The variables of one `env`, in lower case. A harmless one hides a tainted one further out.
type Variables = HashMap<String, Option<Taint>>;

/// Its `triggers`; its `jobs`, a set of keys in lower case; and as `fetched` the pointers of each `uses`
/// whose folder an earlier step of the job may have made.
pub(super) fn workflow(document: &Value) -> Result<Value, Error> {
    remembered(&WORKFLOWS, document, &Value::UNDEFINED, || {
        let keys = entries(&member(document, "jobs")).into_iter().map(|(key, _)| key.to_lowercase());
        let fetched = jobs(document).into_iter().flat_map(|(pointer, job)| fetched_actions(&pointer, &job));
        Ok(context! {triggers => triggers(document), jobs => set_of(keys), fetched => set_of(fetched)})
    })
}

/// By the pointer of each step that pastes a stranger's text into a script: the `context` and the `event`.
pub(super) fn pasted_text(document: &Value, params: &Value) -> Result<Value, Error> {
    remembered(&PASTED, document, params, || {
        let table = InjectionTable::deserialize(params).map_err(|cause| failure(cause.to_string()))?;
        let exposure = Exposure::of(document, &table);
        let of_workflow = exposure.variables(document, &[]);
        let mut pasted = Vec::new();
        for (pointer, job) in jobs(document) {
            let of_job = exposure.variables(&job, &[&of_workflow]);
            for (index, step) in steps(&job).enumerate() {
                let of_step = exposure.variables(&step, &[&of_job, &of_workflow]);
                let inputs = member(&step, "with");
                let scripts = table.script_inputs.iter().map(|name| member(&inputs, name));
                let taints = (scripts.chain([member(&step, "run")]))
                    .filter_map(|script| exposure.gravest(&script, &[&of_step, &of_job, &of_workflow]));
                if let Some(Taint { context, event, .. }) = taints.min_by_key(|taint| taint.rank) {
                    pasted.push((format!("{pointer}/steps/{index}"), context! {context, event}));
                }
            }
        }
        Ok(Value::from_pairs(pasted))
    })
}

fn entries(map: &Value) -> Vec<(String, Value)> {
    let pairs = map.as_object().filter(|_| map.kind() == ValueKind::Map).and_then(|map| map.try_iter_pairs());
    pairs.into_iter().flatten().map(|(key, value)| (key.to_string(), value)).collect()
}

fn triggers(document: &Value) -> Vec<String> {
    let on = member(document, "on");
    match on.as_str() {
        Some(only) => vec![only.to_owned()],
        None => on.try_iter().into_iter().flatten().map(|event| event.to_string()).collect(),
    }
}

/// Each with its pointer. A composite action is one job.
fn jobs(document: &Value) -> Vec<(String, Value)> {
    let pointer = |key: &str| format!("/jobs/{}", key.replace('~', "~0").replace('/', "~1"));
    let jobs = entries(&member(document, "jobs")).into_iter().map(|(key, job)| (pointer(&key), job));
    jobs.chain([("/runs".to_owned(), member(document, "runs"))]).collect()
}

fn steps(job: &Value) -> impl Iterator<Item = Value> + use<> {
    member(job, "steps").try_iter().into_iter().flatten()
}

fn fetched_actions(job_pointer: &str, job: &Value) -> Vec<String> {
    let (mut made, mut fetched) = (HashSet::new(), Vec::new());
    for (index, step) in steps(job).enumerate() {
        if let Some(local) = member(&step, "uses").as_str().filter(|uses| uses.starts_with("./")) {
            let folder = resolve(local.to_owned(), None);
            if text::ancestors(&folder).chain([""]).any(|folder| made.contains(folder)) {
                fetched.push(format!("{job_pointer}/steps/{index}/uses"));
            }
        }
        made.extend(folders_made_by(&step));
    }
    fetched
}

/// The root is empty, and also stands for a folder that is known only when the job runs.
fn folders_made_by(step: &Value) -> Vec<String> {
    let in_workspace = |path: &str| {
        let path = path.trim_start_matches("${{ github.workspace }}").trim_start_matches("$GITHUB_WORKSPACE");
        resolve(path.trim_start_matches("${GITHUB_WORKSPACE}").to_owned(), None)
    };
    if let Some(script) = member(step, "run").as_str() {
        let words = script.split(|character: char| character.is_whitespace() || "\"'=;".contains(character));
        let named = words.map(in_workspace).filter(|folder| !folder.is_empty());
        let unpacks = ["git clone", "git checkout", "repo clone", "tar -x", "tar x", "unzip "];
        return named.chain(unpacks.iter().any(|verb| script.contains(verb)).then(String::new)).collect();
    }
    let (action, inputs) = (member(step, "uses").to_string(), member(step, "with"));
    let folder = member(&inputs, "path").as_str().map(in_workspace);
    let is_other_tree = ["repository", "ref"].iter().any(|name| member(&inputs, name).is_true());
    match folder {
        Some(folder) if folder.contains("${{") => vec![String::new()],
        Some(folder) if !folder.is_empty() => vec![folder],
        _ if action.contains("checkout") && is_other_tree || action.contains("download-artifact") => {
            vec![String::new()]
        }
        _ => Vec::new(),
    }
}

/// A `workflow_run` that lists branches without wildcards starts for no other name.
fn names_its_branches(document: &Value) -> bool {
    let branches = member(&member(&member(document, "on"), "workflow_run"), "branches");
    branches.is_true() && !branches.to_string().contains(['*', '?', '+', '!'])
}

/// The untrusted contexts of one workflow, each with the event that it comes with, the gravest first.
struct Exposure<'a>(Vec<(usize, &'a str, Vec<&'a str>)>);

impl<'a> Exposure<'a> {
    fn of(document: &Value, table: &'a InjectionTable) -> Self {
        let triggers = triggers(document);
        let is_called = triggers.iter().any(|event| event == "workflow_call") || triggers.is_empty();
        let rows = table.contexts.iter().enumerate().flat_map(|(rank, (event, contexts))| {
            contexts.iter().map(move |context| (rank, event.as_str(), context.split('.').collect()))
        });
        let mut exposed: Vec<(usize, &str, Vec<&str>)> =
            rows.clone().filter(|(_, event, _)| triggers.iter().any(|own| own == event)).collect();
        if names_its_branches(document) {
            exposed
                .retain(|(_, event, steps)| *event != "workflow_run" || steps.last() != Some(&"head_branch"));
        }
        // The caller's event is unknown, so the mildest that has the context is assumed.
        if is_called {
            exposed.extend(rows.rev());
        }
        Self(exposed)
    }

    fn variables(&self, owner: &Value, outer: &[&Variables]) -> Variables {
        let variables = entries(&member(owner, "env")).into_iter();
        variables.map(|(name, value)| (name.to_lowercase(), self.gravest(&value, outer))).collect()
    }

    /// `scopes` has the innermost first.
    fn gravest(&self, text: &Value, scopes: &[&Variables]) -> Option<Taint> {
        let text = text.as_str()?;
        // JSON holds no line break, so it cannot end a here-document, and a quoted one expands nothing.
        let quoted_from =
            ["<<'", "<< '", "<<-'", "<<\"", "<< \""].iter().filter_map(|it| text.find(it)).min();
        let is_inert = |offset: usize, context: &ContextUse| {
            context.is_dumped && quoted_from.is_some_and(|start| start < offset)
        };
        let contexts = printed_contexts(text).into_iter().filter(|(offset, it)| !is_inert(*offset, it));
        contexts.filter_map(|(_, context)| self.taint(&context, scopes)).min_by_key(|taint| taint.rank)
    }

    fn taint(&self, used: &ContextUse, scopes: &[&Variables]) -> Option<Taint> {
        if let [env, name] = &used.steps[..]
            && env == "env"
        {
            return scopes.iter().find_map(|variables| variables.get(name))?.clone();
        }
        let is_printed = |untrusted: &[&str]| {
            (used.steps.len() == untrusted.len() || used.is_dumped && used.steps.len() < untrusted.len())
                && used.steps.iter().zip(untrusted).all(|(step, other)| step == other || *other == "*")
        };
        let (rank, event, _) = self.0.iter().find(|(.., untrusted)| is_printed(untrusted))?;
        Some(Taint { rank: *rank, event: (*event).to_owned(), context: used.steps.join(".") })
    }
}
