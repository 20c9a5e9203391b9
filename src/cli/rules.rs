//! `overseer graph`, whose result is text in a language of its own.

use super::{Command, Shell};
use crate::error::Result;
use crate::tools::OwnerTool;
use crate::tools::rules::graph::{DrawGraph, Input};

#[derive(clap::Args)]
pub struct Graph {
    #[command(flatten)]
    input: Input,
}

impl Command for Graph {
    const WORDS: &[&str] = &["graph"];
    const ABOUT: &str = DrawGraph::DESCRIPTION;

    fn run(self, shell: &Shell) -> Result<u8> {
        let drawing = shell.context.call_as_owner::<DrawGraph>(self.input)?;
        shell.stream(|out| out.write_all(drawing.as_bytes())).map(|()| 0)
    }
}
