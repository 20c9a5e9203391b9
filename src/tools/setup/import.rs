//! `import`: turns another linter's configuration into a file of rules.

use std::path::PathBuf;

use serde::Serialize;

use super::layer_file::{Destination, LayerFile};
use crate::error::Result;
use crate::import::{self, ConfigFile, Import};
use crate::repo::Repo;
use crate::tools::{Context, OwnerTool};

pub struct ImportRules;

#[derive(Serialize, clap::Args)]
pub struct Input {
    /// Such as repolint.json, .ls-lint.yml or .alint.yml
    file: PathBuf,
    #[command(flatten)]
    #[serde(flatten)]
    destination: Destination,
    /// The `rulesets` folder of alint's source, for the rule sets that it has built in
    #[arg(long, value_name = "DIR")]
    bundled: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Output {
    #[serde(flatten)]
    file: LayerFile,
    #[serde(flatten)]
    import: Import,
}

impl OwnerTool for ImportRules {
    const NAME: &str = "import";
    const COMMAND: &[&str] = &["import"];
    const DESCRIPTION: &str = "Turn a configuration of repolinter, ls-lint or alint into rules";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, Input { file, destination, bundled }: Input) -> Result<Output> {
        let repo = context.host.repo(destination.repo_root.as_deref());
        let repo = if destination.user { repo.ok() } else { Some(repo?) };
        let bundled = bundled.as_deref().map(Repo::open).transpose()?;
        let import = import::import(&ConfigFile::open(&file, repo.as_ref())?, bundled.as_ref())?;
        let file = destination.create(context, Some(&format!("rules/{}.yml", import.tool)), &import.text)?;
        Ok(Output { file, import })
    }

    fn exit_code(output: &Output) -> u8 {
        u8::from(!output.file.created)
    }
}
