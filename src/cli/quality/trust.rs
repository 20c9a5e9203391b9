//! `overseer trust`. It is no tool, so that no assistant can call it.

use serde_json::json;

use crate::cli::{Command, Format, Shell};
use crate::error::Result;
use crate::paths;
use crate::repo::trust;

#[derive(clap::Args)]
pub struct Trust {
    /// The repository; otherwise the one around the current folder
    path: Option<String>,
    /// Take the trust away again, even from a folder that has gone
    #[arg(long)]
    revoke: bool,
    /// Show every grant, and whether it still holds
    #[arg(long, conflicts_with_all = ["path", "revoke"])]
    list: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Command for Trust {
    const WORDS: &[&str] = &["trust"];
    const ABOUT: &str = "Let rules run commands, such as the tests, in a repository";

    fn run(self, shell: &Shell) -> Result<u8> {
        if self.list {
            return shell.show("trust_list", &json!({"grants": trust::grants()?}), self.format).map(|()| 0);
        }
        let root = match (shell.host().repo(self.path.as_deref()), &self.path) {
            (Ok(repo), _) => {
                if self.revoke { trust::revoke(repo.root()) } else { trust::grant(&repo) }?;
                repo.root().to_owned()
            }
            (Err(_), Some(written)) if self.revoke => {
                let root = paths::expand_home(written)?;
                let root =
                    std::path::absolute(&root).unwrap_or(root).components().collect::<std::path::PathBuf>();
                trust::revoke(&root).map(|()| root)?
            }
            (Err(error), _) => return Err(error),
        };
        let grant = trust::Grant { repo_root: root.to_string_lossy().into_owned(), trusted: !self.revoke };
        shell.show("trust", &grant, self.format).map(|()| 0)
    }
}
