//! `completions` and `man`, both generated from the tree of commands.

use std::path::PathBuf;

use crate::cli::{Command, Shell, command_tree};
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Command for Completions {
    const WORDS: &[&str] = &["completions"];
    const ABOUT: &str = "Print the completion script for a shell";

    fn run(self, shell: &Shell) -> Result<u8> {
        // The generator panics on a failed write, and a closed pipe is one.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command_tree(), "overseer", &mut script);
        shell.stream(|out| out.write_all(&script)).map(|()| 0)
    }
}

#[derive(clap::Args)]
pub struct Man {
    /// Write a page for every command into this folder
    #[arg(long)]
    dir: Option<PathBuf>,
}

impl Command for Man {
    const WORDS: &[&str] = &["man"];
    const ABOUT: &str = "Print the manual page";

    fn run(self, shell: &Shell) -> Result<u8> {
        match self.dir {
            None => shell.stream(|out| clap_mangen::Man::new(command_tree()).render(out))?,
            Some(dir) => std::fs::create_dir_all(&dir)
                .and_then(|()| clap_mangen::generate_to(command_tree(), &dir))
                .map_err(|error| Error::io("write to", &dir, &error))?,
        }
        Ok(0)
    }
}
