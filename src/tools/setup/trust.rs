//! `trust`. No client is offered it, so that no assistant can grant it.

use std::path::PathBuf;

use serde::Serialize;

use crate::error::Result;
use crate::paths;
use crate::repo::trust::{self, Grant};
use crate::tools::{Context, OwnerTool};

pub struct Trust;

#[derive(Serialize, clap::Args)]
pub struct Input {
    /// The repository; otherwise the one around the current folder
    #[arg(value_name = "PATH")]
    repo_root: Option<String>,
    /// Take the trust away again, even from a folder that has gone
    #[arg(long)]
    revoke: bool,
    /// Show every grant, and whether it still holds
    #[arg(long, conflicts_with_all = ["repo_root", "revoke"])]
    list: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Output {
    Changed(Grant),
    Listed { grants: Vec<Grant> },
}

impl OwnerTool for Trust {
    const NAME: &str = "trust";
    const COMMAND: &[&str] = &["trust"];
    const DESCRIPTION: &str = "Let rules run commands, such as the tests, in a repository";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, Input { repo_root, revoke, list }: Input) -> Result<Output> {
        if list {
            return Ok(Output::Listed { grants: trust::grants()? });
        }
        context.consent.require_owner(Self::NAME)?;
        let root = match (context.host.repo(repo_root.as_deref()), &repo_root) {
            (Ok(repo), _) => {
                if revoke { trust::revoke(repo.root()) } else { trust::grant(&repo) }?;
                repo.root().to_owned()
            }
            (Err(_), Some(written)) if revoke => {
                let root = paths::expand_home(written)?;
                let root: PathBuf = std::path::absolute(&root).unwrap_or(root).components().collect();
                trust::revoke(&root).map(|()| root)?
            }
            (Err(error), _) => return Err(error),
        };
        Ok(Output::Changed(Grant { repo_root: root.to_string_lossy().into_owned(), trusted: !revoke }))
    }
}
