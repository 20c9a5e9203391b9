//! The Model Context Protocol over the tool registry. Only this module is asynchronous.

mod calls;
mod elicitation;
mod handler;
#[cfg(feature = "serve")]
pub mod http;
mod lines;
mod progress;
mod roots;
mod schema;

use std::time::Duration;

pub use calls::{Calls, DEFAULT_MAX_CALLS};
pub use handler::Server;
use tokio::runtime::Builder;
use tokio_util::sync::CancellationToken;

use crate::error::{Code, Error, Result};

/// The most that a client may send in one message, on any transport.
pub const MAX_MESSAGE_BYTES: usize = 4 << 20;

/// As much as the main thread has, so that a call can nest as deeply as its command can.
const STACK_BYTES: usize = 8 << 20;

/// Serves one client on standard input and output, until it closes them.
pub fn serve_stdio(server: Server) -> Result<()> {
    run(Builder::new_current_thread(), async {
        let (input, output) = rmcp::transport::io::stdio_pipes();
        lines::serve(server.clone(), input, output, CancellationToken::new()).await;
        server.calls().finish(Duration::ZERO).await;
        Ok(())
    })
}

fn run(mut builder: Builder, serving: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = builder.enable_all().thread_stack_size(STACK_BYTES).build().map_err(cannot_start)?;
    let outcome = runtime.block_on(serving);
    // A thread may be blocked on standard input, or in a call that ignored its cancellation.
    runtime.shutdown_background();
    outcome
}

fn cannot_start(error: std::io::Error) -> Error {
    Error::new(Code::IO, format!("cannot start the server: {error}"))
}
