//! `secrets_template`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::{Recipe, Run};
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeSet, RepoPath};
use crate::rules::Binding;
use crate::scaffold::{self, Placement, Scaffold};
use crate::stack::variables::VARIABLE_MAP;
use crate::tools::page::leading;
use crate::tools::written::Written;
use crate::tools::{Context, Effect, Tool, Toolset};

/// Its fix appends the variables that a file lacks.
const DECLARED: &str = "env/declared";
const ADDED_BYTES: usize = 3_000;

pub struct SecretsTemplate;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
    #[arg(long, help = "Show the diff and write nothing")]
    #[serde(default)]
    dry_run: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    #[serde(flatten)]
    example: Example,
    #[serde(flatten)]
    written: Written,
}

#[derive(Serialize, JsonSchema)]
struct Example {
    file: RepoPath,
    /// With `conflict`, every line of the file was kept and `added` went after them.
    status: Placement,
    /// The required variables that were not listed before.
    added: Vec<String>,
    added_total: usize,
}

impl Tool for SecretsTemplate {
    const NAME: &str = "secrets_template";
    const COMMAND: &[&str] = &["secrets-template"];
    const TOOLSET: Toolset = Toolset::Quality;
    const EFFECT: Effect = Effect::Converges;
    const DESCRIPTION: &str = "Write or extend .env.example from Compose and the code. Copies no secret.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let (example, written) = super::write(context, input.repo_root.as_deref(), input.dry_run, generate)?;
        Ok(Output { example, written })
    }
}

fn generate(run: &Run) -> Result<(Example, ChangeSet)> {
    let file: RepoPath = run.fact_as("env_example_path")?;
    // Rules cannot see such a file, so it would be taken to lack everything, again on every call.
    let unseen = || {
        Error::new(
            Code::CONFLICT,
            format!("{file} is ignored by git or excluded, so no one else would get it"),
        )
        .with_help(format!("add `!{file}` to .gitignore; nothing was written"))
    };
    if run.repo().is_ignored(&file)? {
        return Err(unseen());
    }
    let mut scaffold = Scaffold::new(run)?;
    let placed = scaffold
        .generate(&file, &Recipe::default())?
        .ok_or_else(|| Error::new(Code::INVALID_CONFIG, format!("nothing in `generators` makes {file}")))?;
    // A merge could list a variable a second time, so an edited file only gains what it lacks.
    let (status, changes) = match placed.status {
        Placement::Conflict | Placement::Merged | Placement::Kept => {
            (Placement::Conflict, scaffold::fixes(run, &[Binding::of(DECLARED)], None)?.changes)
        }
        status => (status, scaffold.finish()?),
    };
    let after = run.on(&run.repo().after(&changes));
    if after.fact("env_example")?.is_none() {
        return Err(unseen());
    }
    let missing = |run: &Run| -> Result<indexmap::IndexSet<String>> {
        let variables = run.view().get(&VARIABLE_MAP)?;
        Ok(variables
            .iter()
            .filter(|variable| variable.missing)
            .map(|variable| variable.name.to_string())
            .collect())
    };
    let added: Vec<String> = missing(run)?.difference(&missing(&after)?).cloned().collect();
    Ok((Example { file, status, added_total: added.len(), added: leading(added, ADDED_BYTES) }, changes))
}
