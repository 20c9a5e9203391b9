//! `generate_ci`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::{Recipe, Run};
use crate::error::{Error, Result};
use crate::pattern::Globs;
use crate::repo::{ChangeSet, RepoPath};
use crate::scaffold::{self, Placed, Placement, Scaffold};
use crate::stack::MARKER;
use crate::stack::{CI_PROVIDERS, CiProvider};
use crate::text;
use crate::tools::written::Written;
use crate::tools::{Context, Effect, Tool, Toolset};

pub struct GenerateCi;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
    /// github-actions or gitlab-ci
    #[arg(long)]
    provider: Option<String>,
    #[arg(long, help = "Show the diff and write nothing")]
    #[serde(default)]
    dry_run: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    provider: String,
    files: Vec<Workflow>,
    #[serde(flatten)]
    written: Written,
}

#[derive(Serialize, JsonSchema)]
struct Workflow {
    path: RepoPath,
    #[serde(flatten)]
    placed: Placed,
    /// How many markers are left for a person.
    placeholders: usize,
}

impl Tool for GenerateCi {
    const NAME: &str = "generate_ci";
    const COMMAND: &[&str] = &["generate-ci"];
    const TOOLSET: Toolset = Toolset::Quality;
    const EFFECT: Effect = Effect::Converges;
    const DESCRIPTION: &str = "Write a CI workflow that builds, tests and checks. Keeps your edits.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let ((provider, mut files), written) =
            super::write(context, input.repo_root.as_deref(), input.dry_run, |run| {
                let name =
                    input.provider.as_ref().unwrap_or(&run.graph().config.settings.ci_cd.default_provider);
                let (files, changes) = generate(run, &provider(run, name)?)?;
                Ok(((name.clone(), files), changes))
            })?;
        if !context.host.options.from_shell {
            files.iter_mut().for_each(|file: &mut Workflow| scaffold::shorten_diff(&mut file.placed.diff));
        }
        Ok(Output { provider, files, written })
    }

    fn exit_code(output: &Output) -> u8 {
        output.files.iter().any(|file| file.placed.status == Placement::Conflict).into()
    }
}

fn provider(run: &Run, name: &str) -> Result<CiProvider> {
    let providers = run.view().get(&CI_PROVIDERS)?;
    providers.get(name).cloned().ok_or_else(|| {
        Error::invalid_input(format!("there is no CI provider named `{}`", text::shorten(name, 100)))
            .with_help(text::suggest(name, providers.keys().map(String::as_str)))
    })
}

/// The provider's files among `ci_cd.workflows`, as `run_phase` would make them, or else its usual file.
fn generate(run: &Run, provider: &CiProvider) -> Result<(Vec<Workflow>, ChangeSet)> {
    let own = Globs::new([&provider.files]).map_err(Error::invalid_input)?;
    let listed = run.graph().config.settings.ci_cd.workflows.iter().map(|workflow| &workflow.file);
    let mut wanted: Vec<_> =
        listed.filter(|file| own.matches(file.as_str())).map(|file| (file, None)).collect();
    if wanted.is_empty() {
        wanted.push((&provider.file, Some(provider.template.clone())));
    }
    let (mut scaffold, mut placed) = (Scaffold::new(run)?, Vec::new());
    for (path, template) in wanted {
        placed.extend(
            scaffold.generate(path, &Recipe { template, ..Recipe::default() })?.map(|placed| (path, placed)),
        );
    }
    let changes = scaffold.finish()?;
    let after = run.repo().after(&changes);
    let describe = |(path, placed): (&RepoPath, Placed)| {
        let placeholders = text::decode(&after.read(path)?.unwrap_or_default()).matches(MARKER).count();
        Ok(Workflow { path: path.clone(), placed, placeholders })
    };
    Ok((placed.into_iter().map(describe).collect::<Result<_>>()?, changes))
}
