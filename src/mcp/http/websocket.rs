//! MCP over WebSocket: one JSON-RPC message in each WebSocket message.
//!
//! Messages are relayed to the line transport that stdio uses, so both treat bad input alike.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio_util::sync::CancellationToken;

use crate::mcp::{MAX_MESSAGE_BYTES, Server, lines};

const PIPE_BYTES: usize = 64 << 10;
/// Keeps proxies from dropping a quiet connection, and finds out one whose client has gone.
const PING_EVERY: Duration = Duration::from_secs(30);

/// `held` lives as long as the socket.
pub fn accept(
    upgrade: WebSocketUpgrade,
    server: Server,
    stop: CancellationToken,
    held: impl Send + 'static,
) -> Response {
    let upgrade = upgrade.protocols(["mcp"]).read_buffer_size(PIPE_BYTES);
    upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES).on_upgrade(
        async move |socket| {
            relay(socket, server, stop.child_token()).await;
            drop(held);
        },
    )
}

async fn relay(socket: WebSocket, server: Server, stop: CancellationToken) {
    let (near, far) = io::duplex(PIPE_BYTES);
    let ((replies, requests), (input, output)) = (io::split(near), io::split(far));
    tokio::spawn(lines::serve(server, input, output, stop.clone()));
    // Nobody is left to read the answers, so running calls are cancelled.
    let _cancel_calls = stop.drop_guard();
    let (mut outgoing, incoming) = socket.split();
    let (code, reason) = tokio::select! {
        ending = receive(incoming, requests) => ending,
        () = send(replies, &mut outgoing) => (close_code::AWAY, "the server is stopping".to_owned()),
    };
    outgoing.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await.ok();
    outgoing.close().await.ok();
}

/// Returns the code and reason with which to close.
async fn receive(
    mut incoming: SplitStream<WebSocket>,
    mut requests: impl AsyncWrite + Unpin,
) -> (u16, String) {
    loop {
        let message = match incoming.next().await {
            Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => message.into_data(),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
            Some(Ok(Message::Close(_))) | None => return (close_code::NORMAL, String::new()),
            Some(Err(_)) => {
                let limit = MAX_MESSAGE_BYTES >> 20;
                return (
                    close_code::POLICY,
                    format!("a message was malformed or over the limit of {limit} MiB"),
                );
            }
        };
        // In JSON a raw line break is only ever white space.
        let mut line: Vec<u8> = message.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }).collect();
        line.push(b'\n');
        if requests.write_all(&line).await.is_err() {
            return (close_code::AWAY, String::new());
        }
    }
}

async fn send(replies: impl AsyncRead + Unpin, outgoing: &mut SplitSink<WebSocket, Message>) {
    let mut replies = BufReader::new(replies).lines();
    loop {
        let message = match tokio::time::timeout(PING_EVERY, replies.next_line()).await {
            Ok(Ok(Some(line))) => Message::text(line),
            Ok(_) => return,
            Err(_quiet) => Message::Ping(Bytes::new()),
        };
        if outgoing.send(message).await.is_err() {
            return;
        }
    }
}
