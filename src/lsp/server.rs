//! The loop: it answers messages at once, and has the open files surveyed on another thread when typing pauses.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use gen_lsp_types::{
    DidChangeWatchedFilesParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    PublishDiagnosticsParams, Uri,
};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::session::Session;
use crate::error::Result;
use crate::process::{Cancel, WORKER_STACK_BYTES};
use crate::tools::editor::{ItemNote, Surveys};

const TYPING_PAUSE: Duration = Duration::from_millis(300);
/// A build or a checkout changes many files, one after another.
const AFTER_OTHER_CHANGES: Duration = Duration::from_secs(1);
const IDLE: Duration = Duration::from_secs(3_600);

enum Event {
    Message(Message),
    /// `None` if it was cancelled.
    Surveyed(Option<Surveys>),
    Disconnected,
}

struct Server<F> {
    session: Session,
    send: F,
    events: mpsc::Sender<Event>,
    /// The files whose text the client has not had an answer to.
    changed: BTreeSet<PathBuf>,
    next_survey: Option<Instant>,
    running_survey: Option<Cancel>,
    /// Requests about files that no survey has seen yet.
    waiting: Vec<Request>,
    requests_sent: i32,
    is_shut_down: bool,
}

/// Whether the client asked for a shutdown before it left.
pub fn run(Connection { sender, receiver }: Connection, session: Session) -> bool {
    let (events, queue) = mpsc::channel();
    let forward = events.clone();
    std::thread::spawn(move || {
        receiver
            .into_iter()
            .map(Event::Message)
            .chain([Event::Disconnected])
            .try_for_each(|event| forward.send(event).ok())
    });
    // If the client has gone, its stream ends too.
    let send = move |message: Message| drop(sender.send(message));
    let (changed, next_survey, running_survey, waiting, requests_sent, is_shut_down) = Default::default();
    let mut server = Server {
        session,
        send,
        events,
        changed,
        next_survey,
        running_survey,
        waiting,
        requests_sent,
        is_shut_down,
    };
    if server.session.abilities.watches_files {
        let watchers = json!({"watchers": [{"globPattern": "**/*"}]});
        let registration =
            json!({"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": watchers});
        server.ask("client/registerCapability", json!({"registrations": [registration]}));
    }
    loop {
        // Keystrokes that have queued up are answered as one.
        let event = queue.try_recv().or_else(|_| queue.recv_timeout(server.catch_up()));
        match event {
            Ok(Event::Message(Message::Notification(notice))) if notice.method == "exit" => break,
            Ok(Event::Disconnected) | Err(RecvTimeoutError::Disconnected) => break,
            Ok(Event::Message(Message::Notification(notice))) => drop(server.take_notice(notice)),
            Ok(Event::Message(Message::Request(request))) => server.answer(request),
            Ok(Event::Surveyed(surveys)) => server.take_survey(surveys),
            Ok(Event::Message(Message::Response(_))) | Err(RecvTimeoutError::Timeout) => {}
        }
    }
    server.running_survey.iter().for_each(Cancel::cancel);
    server.is_shut_down
}

impl<F: Fn(Message)> Server<F> {
    /// Does what is due, and gives the time until more is.
    fn catch_up(&mut self) -> Duration {
        self.publish_changed();
        let Some(due) = self.next_survey.filter(|_| self.running_survey.is_none()) else { return IDLE };
        if due > Instant::now() {
            return due - Instant::now();
        }
        let (files, events, cancel) =
            (self.session.editor.files.clone(), self.events.clone(), Cancel::default());
        let (token, thread) = (cancel.clone(), std::thread::Builder::new().stack_size(WORKER_STACK_BYTES));
        if thread.spawn(move || events.send(Event::Surveyed(files.survey(&token).ok())).ok()).is_err() {
            return AFTER_OTHER_CHANGES;
        }
        (self.next_survey, self.running_survey) = (None, Some(cancel));
        IDLE
    }

    fn publish_changed(&mut self) {
        for path in std::mem::take(&mut self.changed) {
            if let Some(news) = self.session.news_of(&path) {
                self.publish(news);
            }
        }
    }

    fn publish(&self, news: PublishDiagnosticsParams) {
        (self.send)(Notification::new("textDocument/publishDiagnostics".to_owned(), news).into());
    }

    fn ask(&mut self, method: &str, parameters: Value) {
        self.requests_sent += 1;
        (self.send)(Request::new(self.requests_sent.into(), method.to_owned(), parameters).into());
    }

    fn survey_within(&mut self, delay: Duration) {
        let due = Instant::now() + delay;
        self.next_survey = Some(self.next_survey.map_or(due, |planned| planned.min(due)));
    }

    /// `None` for one that cannot be read, or is about no open file.
    fn take_notice(&mut self, Notification { method, params }: Notification) -> Option<()> {
        match method.as_str() {
            "textDocument/didOpen" => {
                let opened: DidOpenTextDocumentParams = serde_json::from_value(params).ok()?;
                self.changed.insert(self.session.open(opened.text_document)?);
                self.survey_within(Duration::ZERO);
            }
            "textDocument/didChange" => {
                self.changed.insert(self.session.change(serde_json::from_value(params).ok()?)?);
                // Until each file has had a survey, typing must not keep putting that off.
                if self.session.documents.keys().all(|path| self.session.editor.is_surveyed(path)) {
                    self.running_survey.iter().for_each(Cancel::cancel);
                    self.next_survey = None;
                }
                self.survey_within(TYPING_PAUSE);
            }
            "textDocument/didSave" => self.survey_within(Duration::ZERO),
            "textDocument/didClose" => {
                let closed: DidCloseTextDocumentParams = serde_json::from_value(params).ok()?;
                let news = self.session.close(closed.text_document.uri)?;
                self.publish(news);
                self.survey_within(TYPING_PAUSE);
            }
            "workspace/didChangeWatchedFiles" => {
                let watched: DidChangeWatchedFilesParams = serde_json::from_value(params).ok()?;
                let matters = |uri: &Uri| !uri.0.contains("/.git/") || uri.0.ends_with("/.git/index");
                if watched.changes.iter().any(|change| matters(&change.uri)) {
                    self.survey_within(AFTER_OTHER_CHANGES);
                }
            }
            _ => {}
        }
        Some(())
    }

    fn take_survey(&mut self, surveys: Option<Surveys>) {
        self.running_survey = None;
        let Some(surveys) = surveys.filter(|_| !self.is_shut_down) else { return };
        let items = |session: &Session| -> Vec<Vec<ItemNote>> {
            session.documents.keys().map(|path| session.editor.items(path)).collect()
        };
        let before = items(&self.session);
        self.session.editor.accept(surveys);
        self.changed.extend(self.session.documents.keys().cloned());
        self.publish_changed();
        std::mem::take(&mut self.waiting).into_iter().for_each(|request| self.answer(request));
        if self.session.abilities.refreshes_hints && items(&self.session) != before {
            self.ask("workspace/inlayHint/refresh", Value::Null);
        }
    }

    fn answer(&mut self, request: Request) {
        let about =
            request.params["textDocument"]["uri"].as_str().and_then(|uri| self.session.path_of(&uri.into()));
        // A client that cannot be told to ask again would keep hints that are out of date.
        let wants_latest = request.method == "textDocument/inlayHint"
            && !self.session.abilities.refreshes_hints
            && (self.next_survey.is_some() || self.running_survey.is_some());
        if about.is_some_and(|path| wants_latest || !self.session.editor.is_surveyed(&path))
            && !self.is_shut_down
        {
            return self.waiting.push(request);
        }
        self.publish_changed();
        let session = &self.session;
        let response = match request.method.as_str() {
            _ if self.is_shut_down => {
                refuse(request, ErrorCode::InvalidRequest, "the server is shutting down")
            }
            "shutdown" => {
                (self.is_shut_down, self.next_survey) = (true, None);
                std::mem::take(&mut self.waiting).into_iter().for_each(|request| self.answer(request));
                Response::new_ok(request.id, ())
            }
            "textDocument/completion" => reply(request, |asked| Ok(session.completion(asked))),
            "textDocument/hover" => reply(request, |asked| Ok(session.hover(asked))),
            "textDocument/inlayHint" => reply(request, |asked| Ok(session.inlay_hints(asked))),
            "textDocument/codeAction" => reply(request, |asked| Ok(session.code_actions(asked))),
            "codeAction/resolve" => reply(request, |action| session.resolve(action)),
            _ => refuse(request, ErrorCode::MethodNotFound, "overseer does not answer this request"),
        };
        (self.send)(response.into());
    }
}

fn reply<P: DeserializeOwned, R: Serialize>(
    mut request: Request,
    work: impl FnOnce(P) -> Result<R>,
) -> Response {
    match serde_json::from_value(request.params.take()).map(work) {
        Ok(Ok(result)) => Response::new_ok(request.id, result),
        Ok(Err(error)) => refuse(request, ErrorCode::RequestFailed, &error.to_string()),
        Err(error) => refuse(request, ErrorCode::InvalidParams, &error.to_string()),
    }
}

fn refuse(request: Request, code: ErrorCode, message: &str) -> Response {
    Response::new_err(request.id, code as i32, message.to_owned())
}
