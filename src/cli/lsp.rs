//! `overseer lsp`.

use std::sync::Arc;

use super::mcp::serving_options;
use super::{Command, Shell};
use crate::error::Result;
use crate::tools::{Context, Host};

#[derive(clap::Args)]
pub struct Lsp {
    /// Some clients pass this; there is no other transport
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Command for Lsp {
    const WORDS: &[&str] = &["lsp"];
    const ABOUT: &str = "Serve findings, fixes and help with rules to an editor, as a language server";
    const HOLDS_TERMINAL: bool = true;

    fn run(self, shell: &Shell) -> Result<u8> {
        let context = Context::new(Arc::new(Host::new(serving_options(shell, None))));
        // A mistake in the user's layer is shown in the editor, where it can be mended.
        match context.guard("lsp", &()) {
            Err(refusal) if refusal.code() == crate::error::Code::REFUSED => Err(refusal),
            _ => crate::lsp::serve(context),
        }
    }
}
