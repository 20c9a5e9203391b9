//! `overseer mcp`.

use clap::Args;

use super::{Command, Shell};
use crate::error::Result;
use crate::mcp::{self, Calls, DEFAULT_MAX_CALLS, Server};
use crate::tools::{Host, HostOptions, Toolset};

#[derive(Args)]
pub struct Mcp {
    /// Offer only these toolsets
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    toolsets: Option<Vec<Toolset>>,
}

impl Command for Mcp {
    const WORDS: &[&str] = &["mcp"];
    const ABOUT: &str = "Serve MCP on standard input and output, for an assistant to start";
    const HOLDS_TERMINAL: bool = true;

    fn run(self, shell: &Shell) -> Result<u8> {
        let host = Host::new(serving_options(shell, self.toolsets));
        mcp::serve_stdio(Server::new(host, Calls::new(DEFAULT_MAX_CALLS))).map(|()| 0)
    }
}

pub(super) fn serving_options(shell: &Shell, toolsets: Option<Vec<Toolset>>) -> HostOptions {
    HostOptions { from_shell: false, long_lived: true, toolsets, ..shell.host().options.clone() }
}
