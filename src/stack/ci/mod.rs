//! Continuous integration: what a generated workflow runs, and whether the present ones run the tests.

mod believed;
mod condition;
mod github;
mod gitlab;
mod runners;
mod script;
mod step;
pub mod tokens;

pub use believed::{believed, ci_commands};
use indexmap::IndexMap;
pub use runners::TracedCall;
use runners::{TestCalls, Testing, Tracer};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use step::{Hindrance, Step};

use super::detection::{MEMBERS, PARTS};
use super::linters::LINT_COMMANDS;
use super::{AnyFact, MARKER, Part, RepoView, TypedFact};
use crate::document::Format;
use crate::error::Result;
use crate::repo::RepoPath;

pub static FACTS: &[&dyn AnyFact] =
    &[&believed::CI_COMMANDS, &CI_PROVIDERS, &OVERSEER_INSTALL, &TEST_CALLS, &TEST_STEPS, &STEPS];

pub static CI_PROVIDERS: TypedFact<IndexMap<String, CiProvider>> = TypedFact::table("ci_providers");
static OVERSEER_INSTALL: TypedFact<String> = TypedFact::table("overseer_install");
static TEST_CALLS: TypedFact<TestCalls> = TypedFact::table("ci_test_calls");
static TEST_STEPS: TypedFact<Vec<TestStep>> =
    TypedFact::computed("ci_test_steps", &["facts.ci_providers", "facts.ci_test_calls"], test_steps);
static STEPS: TypedFact<IndexMap<String, Vec<NamedCommand>>> = TypedFact::computed(
    "ci_steps",
    &["facts.parts", "facts.workspace_members", "facts.lint_commands"],
    steps,
);

type NamedCommand = (&'static str, String);

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CiProvider {
    /// Its usual workflow file.
    pub file: RepoPath,
    /// A glob of the files that it reads.
    pub files: String,
    pub template: String,
}

/// A step that calls the tests.
#[derive(Serialize)]
struct TestStep {
    path: String,
    hindrance: Option<Hindrance>,
}

fn test_steps(view: &dyn RepoView) -> Result<Vec<TestStep>> {
    let (providers, table, mut found) = (view.get(&CI_PROVIDERS)?, view.get(&TEST_CALLS)?, Vec::new());
    let mut tracer = Tracer::new(view, &table);
    for (name, provider) in providers.iter() {
        for path in view.glob([&provider.files])? {
            let is_marked = view.read(&path)?.is_some_and(|text| text.contains(MARKER));
            for step in steps_of(view, name, &path)? {
                let in_script = match tracer.script(&step.script, step.shell, &step.dir)? {
                    Testing::None | Testing::Unknown => continue,
                    Testing::Masked => Some(Hindrance::Masked),
                    Testing::Runs => None,
                };
                let hindrance = is_marked.then_some(Hindrance::Unfinished).or(step.hindrance).or(in_script);
                found.push(TestStep { path: path.clone(), hindrance });
            }
        }
    }
    Ok(found)
}

fn steps_of(view: &dyn RepoView, provider: &str, path: &str) -> Result<Vec<Step>> {
    // A GitLab file may start with a header of inputs.
    let tree =
        view.documents(path, Some(Format::Yaml))?.and_then(|mut trees| trees.pop()).unwrap_or_default();
    match provider {
        "github-actions" => github::steps(view, &tree),
        "gitlab-ci" => gitlab::steps(view, &tree),
        _ => {
            let mut steps = Vec::new();
            step::anywhere(&tree, &mut steps);
            Ok(steps)
        }
    }
}

/// What the workflows come to, each with its file. One that does not parse runs nothing.
/// A fact that calls this, or [`calls_of`], rests on `facts.ci_providers` and `facts.ci_test_calls`.
pub fn calls_of_workflows(view: &dyn RepoView) -> Result<Vec<(String, TracedCall)>> {
    let (table, mut found) = (view.get(&TEST_CALLS)?, Vec::new());
    let mut tracer = Tracer::new(view, &table);
    for (name, provider) in view.get(&CI_PROVIDERS)?.iter() {
        for path in view.glob([&provider.files])? {
            for step in steps_of(view, name, &path).unwrap_or_default() {
                tracer.script(&step.script, step.shell, &step.dir).ok();
                let placed = |call: TracedCall| {
                    (path.clone(), TracedCall { decides: call.decides && step.hindrance.is_none(), ..call })
                };
                found.extend(tracer.calls.drain(..).map(placed));
            }
        }
    }
    Ok(found)
}

/// What a command such as `npm test` comes to in a folder. A manifest that does not parse runs nothing.
pub fn calls_of(view: &dyn RepoView, command: &str, dir: &str) -> Result<Vec<TracedCall>> {
    let table = view.get(&TEST_CALLS)?;
    let mut tracer = Tracer::new(view, &table);
    tracer.script(command, script::Shell::default(), dir).ok();
    Ok(tracer.calls)
}

fn steps(view: &dyn RepoView) -> Result<IndexMap<String, Vec<NamedCommand>>> {
    let (members, linters) = (view.get(&MEMBERS)?, view.get(&LINT_COMMANDS)?);
    let of_part = |part: &Part| {
        let own = || linters.iter().filter(|linter| linter.id == part.id);
        let mut commands =
            vec![("Install", part.install.clone()), ("Install tools", part.install_dev.clone())];
        commands.extend(
            own()
                .filter(|linter| linter.needs_installing)
                .map(|linter| ("Install linter", linter.install.clone())),
        );
        commands.extend(own().map(|linter| ("Lint", Some(linter.command.clone()))));
        commands.extend([
            ("Build", part.build.clone()),
            ("Prepare", part.prepare.clone()),
            ("Test", part.test.clone()),
        ]);
        // A workspace with no command of its own is tested member by member.
        for member in
            members.iter().filter(|member| part.test.is_none() && member.workspace.as_ref() == Some(&part.id))
        {
            let folder = shlex::try_quote(&member.dir[part.prefix.len()..]).unwrap_or_default();
            commands.push(("Test", member.test.as_ref().map(|test| format!("(cd {folder} && {test})"))));
        }
        let given = commands.into_iter().filter_map(|(name, command)| Some((name, command?)));
        (part.id.clone(), Vec::from_iter(given.collect::<indexmap::IndexSet<_>>()))
    };
    Ok(view.get(&PARTS)?.iter().map(of_part).collect())
}
