//! `env_map`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::Run;
use crate::error::{Error, Result};
use crate::stack::variables::{DOUBTS, Doubt, VARIABLE_MAP, Variable};
use crate::text;
use crate::tools::page::{Page, Window};
use crate::tools::{Context, Effect, Tool, Toolset};

const USUAL_VARIABLES: usize = 100;
const DOUBTS_SHOWN: usize = 5;
const BYTES_FOR_THE_REST: usize = 3_000;

pub struct EnvMap;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
    /// Only the environment with this id
    #[arg(long, value_name = "ID")]
    environment: Option<String>,
    #[arg(long, help = "Show at most this many variables")]
    limit: Option<usize>,
    #[arg(long, help = "Skip this many variables")]
    offset: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    environments: Vec<Deployment>,
    domains: Vec<String>,
    /// Those that are required but not declared come first.
    variables: Vec<Variable>,
    /// The first few places where variables may be read in a way that could not be examined.
    unexamined: Vec<Doubt>,
    unexamined_total: usize,
    #[serde(flatten)]
    page: Page,
}

/// An item of `facts.deployments`.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Deployment {
    id: String,
    description: Option<String>,
    path: Option<String>,
    host: Option<String>,
}

impl Tool for EnvMap {
    const NAME: &str = "env_map";
    const COMMAND: &[&str] = &["env-map"];
    const TOOLSET: Toolset = Toolset::Quality;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str =
        "Show the environments, and where each variable is used and declared. Shows no value.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let lock = context.host.repo(input.repo_root.as_deref())?.lock_for_reading(&context.cancel)?;
        let run = context.run(lock.repo(), false)?;
        let environments = environments(&run, input.environment.as_deref())?;
        let mut variables: Vec<Variable> = run.view().get(&VARIABLE_MAP)?.to_vec();
        let doubts = run.view().get(&DOUBTS)?;
        variables.sort_by_key(|variable| !variable.missing);
        let window = Window::new(input.offset, input.limit, USUAL_VARIABLES).leaving(BYTES_FOR_THE_REST);
        let total = variables.len();
        variables.drain(..window.offset.min(total));
        let page = window.fit(&mut variables, total);
        Ok(Output {
            environments,
            domains: run.fact_as("domains")?,
            variables,
            unexamined: doubts.iter().take(DOUBTS_SHOWN).cloned().collect(),
            unexamined_total: doubts.len(),
            page,
        })
    }
}

fn environments(run: &Run, only: Option<&str>) -> Result<Vec<Deployment>> {
    let all: Vec<Deployment> = run.fact_as("deployments")?;
    let Some(id) = only else { return Ok(all) };
    let help = text::suggest(id, all.iter().map(|deployment| deployment.id.as_str()));
    let chosen = all.into_iter().find(|deployment| deployment.id == id).ok_or_else(|| {
        Error::invalid_input(format!("there is no environment `{}`", text::shorten(id, 100))).with_help(help)
    })?;
    Ok(vec![chosen])
}
