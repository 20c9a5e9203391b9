//! Turns a tool's reports of its progress into notifications.

use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::tools::Progress;

/// A tool may report far more often than anyone can read.
const AT_MOST_EVERY: Duration = Duration::from_millis(100);
/// Clients give up on a call that is silent for long, as it is while one command runs.
const AT_LEAST_EVERY: Duration = Duration::from_secs(5);
/// The protocol wants each figure above the last, even when no step has finished since.
const NUDGE: f64 = 0.001;

#[derive(Clone, Default)]
struct Report {
    done: u64,
    total: Option<u64>,
    message: Option<String>,
}

/// Runs `call`, passing on its progress if the client asked for that.
pub async fn relay<F: Future>(
    request: &RequestContext<RoleServer>,
    call: impl FnOnce(Progress) -> F,
) -> F::Output {
    let Some(token) = request.meta.get_progress_token() else { return call(Progress::default()).await };
    let (sender, mut latest) = watch::channel(Report::default());
    let reporter = sender.clone();
    let progress = Progress::new(move |done, total, message| {
        reporter.send_replace(Report { done, total, message: Some(message.to_owned()) });
    });
    let notifying = async {
        let mut last = -NUDGE;
        loop {
            timeout(AT_LEAST_EVERY, latest.changed()).await.ok();
            let report = latest.borrow_and_update().clone();
            last = (report.done as f64).max(last + NUDGE);
            let mut notification = ProgressNotificationParam::new(token.clone(), last);
            notification.total = report.total.map(|total| total as f64).filter(|total| *total >= last);
            notification.message = report.message;
            request.peer.notify_progress(notification).await.ok();
            sleep(AT_MOST_EVERY).await;
        }
    };
    tokio::select! {
        outcome = call(progress) => outcome,
        never = notifying => never,
    }
}
