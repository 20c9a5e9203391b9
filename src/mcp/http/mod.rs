//! `overseer serve`: streamable HTTP at `/mcp`, WebSocket at `/ws` and a health check.

mod access;
mod connections;
mod service;
mod websocket;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Json, Router, middleware};
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub use access::Access;
pub use service::serve_network;

use super::{MAX_MESSAGE_BYTES, Server};
use crate::error::{Code, Error, Result};

const MAX_SESSIONS: usize = 4096;
const MAX_SOCKETS: usize = 256;
/// A person may leave an assistant alone for long, and many clients cannot renew a session.
const SESSION_IDLE: Duration = Duration::from_secs(2 * 60 * 60);
/// How long an answer is kept for a client whose stream broke just as it was sent.
const ANSWER_KEPT: Duration = Duration::from_secs(5);
/// Once calls have ended, how long their answers get to reach the clients.
const FLUSH: Duration = Duration::from_millis(100);
const CLOSE: Duration = Duration::from_secs(2);

#[derive(Clone)]
struct Endpoints {
    server: Server,
    streamable: StreamableHttpService<Server, LocalSessionManager>,
    sessions: Arc<LocalSessionManager>,
    sockets: Arc<Semaphore>,
    /// Ends sessions and sockets.
    close: CancellationToken,
}

/// Serves until `stop` completes, then gives running calls `grace` to finish.
async fn serve(
    server: Server,
    address: SocketAddr,
    access: Access,
    grace: Duration,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let unbound =
        |error| Error::io("listen on", address.to_string(), &error).with_help("choose another with --bind");
    let listener = TcpListener::bind(address).await.map_err(unbound)?;
    let address = listener.local_addr().map_err(unbound)?;
    let (endpoints, refuse) = (Endpoints::new(server.clone()), CancellationToken::new());
    let (close, sockets) = (endpoints.close.clone(), endpoints.sockets.clone());
    let accepting = tokio::spawn(connections::accept(listener, endpoints.router(access), refuse.clone()));
    tracing::info!(%address, "listening");

    stop.await;
    tracing::info!("stopping");
    refuse.cancel();
    server.calls().finish(grace).await;
    tokio::time::sleep(FLUSH).await;
    close.cancel();
    let closed = async { tokio::join!(accepting, sockets.acquire_many(MAX_SOCKETS as u32)) };
    drop(tokio::time::timeout(CLOSE, closed).await);
    Ok(())
}

impl Endpoints {
    fn new(server: Server) -> Self {
        let close = CancellationToken::new();
        let mut sessions = LocalSessionManager::default();
        sessions.session_config.keep_alive = Some(SESSION_IDLE);
        sessions.session_config.completed_cache_ttl = ANSWER_KEPT;
        let sessions = Arc::new(sessions);
        let config = StreamableHttpServerConfig::default()
            // `access` checks hosts and origins, for WebSocket too.
            .disable_allowed_hosts()
            .with_json_response(true)
            .with_max_request_body_bytes(MAX_MESSAGE_BYTES)
            .with_cancellation_token(close.clone());
        let shared = server.clone();
        let streamable = StreamableHttpService::new(move || Ok(shared.clone()), sessions.clone(), config);
        Self { server, streamable, sessions, sockets: Arc::new(Semaphore::new(MAX_SOCKETS)), close }
    }

    fn router(self, access: Access) -> Router {
        Router::new()
            .route("/mcp", any(streamable))
            .route("/ws", get(socket))
            .route_layer(middleware::from_fn_with_state(Arc::new(access), access::guard))
            // Probes come by address and without a token, so this tells them nothing more.
            .route("/health", get(async || Json(json!({"status": "ok"}))))
            .with_state(self)
    }
}

async fn streamable(State(endpoints): State<Endpoints>, request: Request) -> Response {
    let headers = request.headers();
    // Stateless requests name their method in a header, and open no session.
    let may_open_session = request.method() == Method::POST
        && !headers.contains_key("mcp-session-id")
        && headers.get("mcp-method").is_none_or(|method| method == "initialize");
    if may_open_session && endpoints.sessions.sessions.read().await.len() >= MAX_SESSIONS {
        return full(MAX_SESSIONS, "sessions");
    }
    let ends_session = request.method() == Method::DELETE;
    let mut response = endpoints.streamable.handle(request).await.into_response();
    // rmcp answers 202, which the Python SDK reports as a failure.
    if ends_session && response.status().is_success() {
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    response
}

async fn socket(State(endpoints): State<Endpoints>, upgrade: WebSocketUpgrade) -> Response {
    match endpoints.sockets.try_acquire_owned() {
        Ok(place) => websocket::accept(upgrade, endpoints.server, endpoints.close, place),
        Err(_) => full(MAX_SOCKETS, "WebSockets"),
    }
}

fn full(limit: usize, of: &str) -> Response {
    let error = Error::new(Code::LIMIT_EXCEEDED, format!("the limit of {limit} open {of} is reached"));
    refusal(
        StatusCode::SERVICE_UNAVAILABLE,
        &error.with_help("close those that are idle, or try again later"),
    )
}

fn refusal(status: StatusCode, error: &Error) -> Response {
    tracing::warn!(status = status.as_u16(), reason = error.message(), "refused");
    (status, Json(error.to_json())).into_response()
}
