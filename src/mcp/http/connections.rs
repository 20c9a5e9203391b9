//! Accepts TCP connections, within limits, until told to stop.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

/// More wait in the kernel's queue.
const MAX_CONNECTIONS: u32 = 512;
const MAX_HEADER_BYTES: usize = 64 << 10;
/// Also ends idle connections, so it is longer than proxies and clients keep theirs.
const HEADER_TIMEOUT: Duration = Duration::from_secs(120);

/// Returns once `stop` is cancelled and every connection has finished its response.
pub async fn accept(mut listener: TcpListener, router: Router, stop: CancellationToken) {
    let room = Arc::new(Semaphore::new(MAX_CONNECTIONS as usize));
    let mut next = async || (room.clone().acquire_owned().await, Listener::accept(&mut listener).await);
    while let Some((place, (stream, client))) = stop.run_until_cancelled(next()).await {
        let serving = serve(stream, router.clone(), stop.clone());
        let task = async move {
            serving.await;
            drop(place);
        };
        tokio::spawn(task.instrument(tracing::info_span!("connection", %client)));
    }
    drop(listener);
    drop(room.acquire_many(MAX_CONNECTIONS).await);
}

async fn serve(stream: TcpStream, router: Router, stop: CancellationToken) {
    // Events are small writes, which Nagle's algorithm would hold back for 40 ms each.
    stream.set_nodelay(true).ok();
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_header_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router))
        .with_upgrades();
    tokio::pin!(connection);
    if stop.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        connection.await.ok();
    }
}
