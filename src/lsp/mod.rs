//! The Language Server Protocol on standard input and output, over `tools::editor`.

mod actions;
mod assistance;
mod positions;
mod server;
mod session;

use lsp_server::Connection;
use serde_json::json;

use crate::error::{Code, Error, Result};
use crate::tools::Context;

/// Gives the exit code: 0 if the client asked for a shutdown before it left.
pub fn serve(context: Context) -> Result<u8> {
    let (connection, threads) = Connection::stdio();
    let broken = |cause: &dyn std::fmt::Display| {
        Error::new(Code::IO, format!("the client broke off: {cause}"))
            .with_help("have an editor start `overseer lsp`")
    };
    let (id, initialize) = connection.initialize_start().map_err(|error| broken(&error))?;
    let introduction = json!({
        "serverInfo": {"name": "overseer", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            // 2 asks for changes, and not the whole text each time.
            "textDocumentSync": {"openClose": true, "change": 2, "save": true},
            "codeActionProvider": {"codeActionKinds": [actions::QUICK_FIX, actions::FIX_ALL], "resolveProvider": true},
            "completionProvider": {"triggerCharacters": [".", "|", "/"]},
            "hoverProvider": true,
            "inlayHintProvider": true,
        },
    });
    connection.initialize_finish(id, introduction).map_err(|error| broken(&error))?;
    let was_shut_down = server::run(connection, session::Session::new(context, &initialize));
    threads.join().map_err(|error| broken(&error))?;
    Ok(u8::from(!was_shut_down))
}
