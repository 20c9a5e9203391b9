//! Runs blocking work off the async threads: limited in number, cancellable, and safe from panics.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::error::{Code, Error, Result};
use crate::process::Cancel;

pub const DEFAULT_MAX_CALLS: u16 = 128;

/// How long cancelled calls get to notice, when the server is stopping.
const WIND_DOWN: Duration = Duration::from_secs(3);

pub struct Calls {
    limit: u16,
    room: Arc<Semaphore>,
    refuse_new: CancellationToken,
    cancel_all: CancellationToken,
}

impl Calls {
    pub fn new(limit: u16) -> Self {
        let room = Arc::new(Semaphore::new(limit.into()));
        Self { limit, room, refuse_new: CancellationToken::new(), cancel_all: CancellationToken::new() }
    }

    /// Waits for `work` even once it is cancelled, since only it knows whether it wrote anything.
    pub async fn run<T: Send + 'static>(
        &self,
        cancelled: &CancellationToken,
        work: impl FnOnce(Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if self.refuse_new.is_cancelled() {
            return Err(
                Error::new(Code::CANCELLED, "the server is stopping").with_help("call again once it is back")
            );
        }
        let place = self.room.clone().try_acquire_owned().map_err(|_| {
            Error::new(Code::LIMIT_EXCEEDED, format!("the limit of {} calls at once is reached", self.limit))
                .with_help("call again when one has finished")
        })?;
        let cancel = Cancel::default();
        let flag = cancel.clone();
        let mut running = tokio::task::spawn_blocking(move || {
            let _place = place;
            work(flag)
        });
        let finished = tokio::select! {
            finished = &mut running => Some(finished),
            () = cancelled.cancelled() => None,
            () = self.cancel_all.cancelled() => None,
        };
        let finished = match finished {
            Some(finished) => finished,
            None => {
                cancel.cancel();
                running.await
            }
        };
        finished.unwrap_or_else(|panic| {
            Err(Error::new(Code::INTERNAL, format!("overseer has a bug: {panic}"))
                .with_help("please report it; other calls are not affected"))
        })
    }

    /// Refuses new calls, gives running ones `grace` to finish, then cancels the rest.
    pub async fn finish(&self, grace: Duration) {
        self.refuse_new.cancel();
        let idle = || self.room.acquire_many(self.limit.into());
        drop(timeout(grace, idle()).await);
        self.cancel_all.cancel();
        drop(timeout(WIND_DOWN, idle()).await);
    }
}
