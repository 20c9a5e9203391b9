//! The Model Context Protocol over the tool registry. Only this module is asynchronous.

mod calls;
mod handler;
pub mod http;
mod lines;
mod progress;
mod schema;

use std::net::SocketAddr;
use std::time::Duration;

pub use calls::{Calls, DEFAULT_MAX_CALLS};
pub use handler::Server;
use tokio::runtime::Builder;
use tokio_util::sync::CancellationToken;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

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

/// Serves HTTP and WebSocket until a signal comes, then gives running calls `grace` to finish.
pub fn serve_network(
    server: Server,
    address: SocketAddr,
    access: http::Access,
    grace: Duration,
) -> Result<()> {
    log_as_json();
    run(Builder::new_multi_thread(), async {
        http::serve(server, address, access, grace, stop_signal()?).await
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

fn log_as_json() {
    let lines =
        tracing_subscriber::fmt::layer().json().flatten_event(true).with_span_list(false).with_target(false);
    // rmcp's own events quote what clients sent, which may be private.
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::INFO);
    tracing_subscriber::registry().with(lines.with_writer(std::io::stderr)).with(ours).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panicked")));
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let kinds = [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()];
    let mut signals = kinds.map(signal).into_iter().collect::<Result<Vec<_>, _>>().map_err(cannot_start)?;
    Ok(async move {
        futures_util::future::select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    })
}

#[cfg(windows)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c().map_err(cannot_start)?;
    Ok(async move {
        interrupt.recv().await;
    })
}
