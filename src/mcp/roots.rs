//! Asks a client which folders it has open.

use std::sync::Arc;
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::service::RequestContext;
use tokio::runtime::Handle;

use crate::tools::ClientRoots;

/// A client that claims to have roots may still never answer.
const PATIENCE: Duration = Duration::from_secs(5);

/// `None` unless the client declared roots in a handshake: without a session it cannot be asked.
#[allow(deprecated, reason = "the clients that start servers in the home folder say no more than this")]
pub fn of(request: &RequestContext<RoleServer>) -> Option<ClientRoots> {
    request.peer.peer_info()?.capabilities.roots.as_ref()?;
    let (peer, runtime) = (request.peer.clone(), Handle::current());
    Some(Arc::new(move || {
        let answer = runtime.block_on(async { tokio::time::timeout(PATIENCE, peer.list_roots()).await });
        answer.into_iter().flatten().flat_map(|listed| listed.roots).map(|root| root.uri).collect()
    }))
}
