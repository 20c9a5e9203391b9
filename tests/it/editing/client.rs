//! As much of an editor as the tests need.

use std::collections::HashMap;
use std::io::BufReader;
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::support::Sandbox;

/// Only so that a fault fails its test, and does not hang it.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client<'a> {
    sandbox: &'a Sandbox,
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    counter: i32,
    versions: HashMap<String, i32>,
    published: HashMap<String, Value>,
}

impl<'a> Client<'a> {
    pub fn start(sandbox: &'a Sandbox, capabilities: Value) -> Self {
        let mut command = sandbox.overseer(&["lsp", "--trust"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut stdout) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut stdout).unwrap())
                .try_for_each(|message| sender.send(message).ok())
        });
        let (versions, published) = Default::default();
        let mut client = Self { sandbox, server, input, output, counter: 0, versions, published };
        client.ask("initialize", json!({"rootUri": client.uri(""), "capabilities": capabilities})).unwrap();
        client.tell("initialized", json!({}));
        client
    }

    pub fn uri(&self, path: &str) -> String {
        format!("file://{}", self.sandbox.path(path).display()).replace(' ', "%20")
    }

    pub fn tell(&mut self, method: &str, parameters: Value) {
        Message::from(Notification::new(method.to_owned(), parameters)).write(&mut self.input).unwrap();
    }

    pub fn ask(&mut self, method: &str, parameters: Value) -> Result<Value, ResponseError> {
        self.counter += 1;
        Message::from(Request::new(self.counter.into(), method.to_owned(), parameters))
            .write(&mut self.input)
            .unwrap();
        loop {
            if let Message::Response(response) = self.receive(method) {
                return response.response_result;
            }
        }
    }

    /// Asks about a file, with more parameters.
    pub fn ask_about(&mut self, method: &str, path: &str, mut parameters: Value) -> Value {
        parameters["textDocument"] = json!({"uri": self.uri(path)});
        self.ask(&format!("textDocument/{method}"), parameters).unwrap()
    }

    fn receive(&mut self, awaited: &str) -> Message {
        let message = self.output.recv_timeout(PATIENCE);
        let message =
            message.unwrap_or_else(|_| panic!("no {awaited}; the server has said {:#?}", self.published));
        if let Message::Notification(notice) = &message {
            self.published.insert(notice.params["uri"].as_str().unwrap().to_owned(), notice.params.clone());
        }
        message
    }

    /// Opens a file with this text, or replaces the text of an open one.
    pub fn set(&mut self, path: &str, text: &str) {
        if self.versions.contains_key(path) {
            return self.change(path, json!({"text": text}));
        }
        self.versions.insert(path.to_owned(), 0);
        let document = json!({"uri": self.uri(path), "languageId": "plaintext", "version": 0, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, path: &str, change: Value) {
        let version = self.versions[path] + 1;
        self.versions.insert(path.to_owned(), version);
        let document = json!({"uri": self.uri(path), "version": version});
        self.tell("textDocument/didChange", json!({"textDocument": document, "contentChanges": [change]}));
    }

    /// The latest diagnostics of a file's present text, once there are any.
    pub fn diagnostics(&mut self, path: &str) -> Vec<Value> {
        loop {
            match self.published.get(&self.uri(path)) {
                Some(told) if told["version"] == self.versions[path] => {
                    return told["diagnostics"].as_array().unwrap().clone();
                }
                _ => drop(self.receive("diagnostics")),
            }
        }
    }

    /// The same, each as `rule line:column-column`, counted from 0.
    pub fn findings(&mut self, path: &str) -> Vec<String> {
        let show = |found: &Value| {
            let (start, end) = (&found["range"]["start"], &found["range"]["end"]);
            format!(
                "{} {}:{}-{}",
                found["code"].as_str().unwrap(),
                start["line"],
                start["character"],
                end["character"]
            )
        };
        self.diagnostics(path).iter().map(show).collect()
    }

    /// For what only a survey finds.
    pub fn await_findings(&mut self, path: &str, expected: &[&str]) {
        while self.findings(path) != expected {
            self.receive(&format!("{expected:?}"));
        }
    }

    pub fn leave(mut self) -> Option<i32> {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}
