//! The life of the server as a service: its log, and the signals that stop it.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::runtime::Builder;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::Access;
use crate::error::Result;
use crate::mcp::{Server, cannot_start, run};

/// Serves HTTP and WebSocket until a signal comes, then gives running calls `grace` to finish.
pub fn serve_network(server: Server, address: SocketAddr, access: Access, grace: Duration) -> Result<()> {
    log_as_json();
    run(Builder::new_multi_thread(), async {
        super::serve(server, address, access, grace, stop_signal()?).await
    })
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
