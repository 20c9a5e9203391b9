//! Raw JSON-RPC over each transport, for what an SDK would hide or refuse to send.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::Sandbox;

pub const TOKEN: &str = "a-token-for-tests";
pub const BEARER: (&str, &str) = ("authorization", "Bearer a-token-for-tests");
pub const LAST_HANDSHAKE: &str = "2025-11-25";
pub const STATELESS: &str = "2026-07-28";

/// Only ever waited out by a test that is failing.
const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A child that does not outlive its test.
pub struct Process(pub Child);

impl Process {
    pub fn terminate(&self) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status().unwrap().success()
        );
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// `overseer serve` on a free loopback port.
pub struct Served {
    pub process: Process,
    pub address: String,
    log: Arc<Mutex<Vec<String>>>,
}

impl Served {
    pub fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        Self::spawn(sandbox.overseer(&["serve"]).args(arguments).env("OVERSEER_TOKEN", TOKEN))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let command = command.args(["--bind", "127.0.0.1:0"]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process(command.spawn().unwrap());
        let mut lines = BufReader::new(process.0.stderr.take().unwrap()).lines().map_while(Result::ok);
        let first = lines.next().unwrap();
        let address =
            serde_json::from_str::<Value>(&first).expect(&first)["address"].as_str().unwrap().to_owned();
        let log = Arc::new(Mutex::new(vec![first]));
        let shared = log.clone();
        thread::spawn(move || lines.for_each(|line| shared.lock().unwrap().push(line)));
        Self { process, address, log }
    }

    /// Every line so far, each of which must be JSON.
    pub fn log(&self) -> Vec<Value> {
        self.log.lock().unwrap().iter().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// Sends exactly these headers, after `Host` unless they have one, and leaves the answer unread.
    pub fn raw(&self, request: &str, headers: &[(&str, &str)], body: &str) -> TcpStream {
        let host = [("host", self.address.as_str())]
            .into_iter()
            .filter(|_| headers.iter().all(|(name, _)| *name != "host"));
        let head: String =
            host.chain(headers.iter().copied()).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let mut stream = connect(&self.address);
        // The server may refuse a request before it has all arrived.
        write!(stream, "{request} HTTP/1.1\r\n{head}content-length: {}\r\n\r\n{body}", body.len()).ok();
        stream
    }

    /// The status and the header lines of the answer.
    pub fn head(&self, request: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        let lines = BufReader::new(self.raw(request, headers, body)).lines().map(Result::unwrap);
        let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
        (head[9..12].parse().unwrap(), head)
    }

    pub fn socket(&self) -> WebSocket<TcpStream> {
        let mut request = format!("ws://{}/ws", self.address).into_client_request().unwrap();
        request.headers_mut().insert(BEARER.0, BEARER.1.parse().unwrap());
        tungstenite::client(request, connect(&self.address)).unwrap().0
    }
}

fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

pub const JSON_HEADERS: [(&str, &str); 2] =
    [("content-type", "application/json"), ("accept", "application/json, text/event-stream")];

pub fn initialize(revision: &str) -> Value {
    json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": {"name": "tests", "version": "1"}})
}

/// A request as `revision` wants it.
pub fn request(revision: &str, id: u64, method: &str, mut params: Value) -> Value {
    if revision == STATELESS {
        params["_meta"]["io.modelcontextprotocol/protocolVersion"] = json!(revision);
        params["_meta"]["io.modelcontextprotocol/clientCapabilities"] = json!({});
    }
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
}

enum Link {
    Lines(Process, Receiver<Value>),
    Http(Poster, Receiver<Value>),
    Socket(Box<WebSocket<TcpStream>>),
}

pub struct Wire {
    link: Link,
    revision: &'static str,
    capabilities: Value,
    last_id: u64,
    /// The result of `initialize`, or of `server/discover`.
    pub greeting: Value,
    pub notifications: Vec<Value>,
}

impl Link {
    fn stdio(command: &mut Command) -> Self {
        let mut process = Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let (sender, messages) = mpsc::channel();
        let mut lines = BufReader::new(process.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        thread::spawn(move || {
            lines.try_for_each(|line| sender.send(serde_json::from_str(&line).expect(&line))).ok()
        });
        Self::Lines(process, messages)
    }

    fn http(served: &Served) -> Self {
        let (sender, messages) = mpsc::channel();
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        let poster =
            Poster { agent, url: format!("http://{}/mcp", served.address), session: OnceLock::new(), sender };
        Self::Http(poster, messages)
    }
}

impl Wire {
    pub fn stdio(command: &mut Command, revision: &'static str) -> Self {
        Self::greet(Link::stdio(command), revision, json!({}))
    }

    pub fn http(served: &Served, revision: &'static str) -> Self {
        Self::greet(Link::http(served), revision, json!({}))
    }

    pub fn socket(served: &Served, revision: &'static str) -> Self {
        Self::greet(Link::Socket(Box::new(served.socket())), revision, json!({}))
    }

    pub fn each(sandbox: &Sandbox, served: &Served, revision: &'static str) -> [Self; 3] {
        Self::each_with(sandbox, served, revision, &json!({}))
    }

    pub fn each_with(
        sandbox: &Sandbox,
        served: &Served,
        revision: &'static str,
        capabilities: &Value,
    ) -> [Self; 3] {
        [
            Link::stdio(&mut sandbox.overseer(&["mcp"])),
            Link::http(served),
            Link::Socket(served.socket().into()),
        ]
        .map(|link| Self::greet(link, revision, capabilities.clone()))
    }

    fn greet(link: Link, revision: &'static str, capabilities: Value) -> Self {
        let mut wire = Self {
            link,
            revision,
            capabilities,
            last_id: 0,
            greeting: Value::Null,
            notifications: Vec::new(),
        };
        if revision == STATELESS {
            wire.greeting = wire.ask("server/discover", json!({}))["result"].take();
        } else {
            let mut params = initialize(revision);
            params["capabilities"] = wire.capabilities.clone();
            wire.greeting = wire.ask("initialize", params)["result"].take();
            wire.notify("notifications/initialized", json!({}));
        }
        wire
    }

    pub fn send_text(&mut self, text: &str) {
        match &mut self.link {
            Link::Lines(process, _) => writeln!(process.0.stdin.as_mut().unwrap(), "{text}").unwrap(),
            Link::Http(poster, _) => poster.post(text, self.revision),
            Link::Socket(socket) => socket.send(Message::text(text)).unwrap(),
        }
    }

    pub fn receive(&mut self) -> Value {
        match &mut self.link {
            Link::Lines(_, messages) | Link::Http(_, messages) => messages.recv_timeout(PATIENCE).unwrap(),
            Link::Socket(socket) => loop {
                if let Message::Text(text) = socket.read().unwrap() {
                    break serde_json::from_str(&text).unwrap();
                }
            },
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_text(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// Sends a request and gives its id.
    pub fn begin(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        let mut request = request(self.revision, self.last_id, method, params);
        if self.revision == STATELESS {
            request["params"]["_meta"]["io.modelcontextprotocol/clientCapabilities"] =
                self.capabilities.clone();
        }
        self.send_text(&request.to_string());
        self.last_id
    }

    pub fn answer(&mut self, id: u64) -> Value {
        loop {
            match self.receive() {
                message if message["id"] == id => return message,
                message => self.notifications.push(message),
            }
        }
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        self.answer(id)
    }

    /// A tool's result, or its error.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<Value, Value> {
        outcome(self.ask("tools/call", json!({"name": tool, "arguments": arguments})))
    }

    /// Leaves as a client does, and gives the exit code of a server on stdio.
    pub fn hang_up(self) -> Option<i32> {
        let Link::Lines(mut process, _messages) = self.link else { return None };
        process.0.wait().unwrap().code()
    }
}

pub fn outcome(mut answer: Value) -> Result<Value, Value> {
    match answer["result"]["content"][0]["text"].as_str() {
        None => Err(answer["error"].take()),
        Some(text) if answer["result"]["isError"] == true => Err(serde_json::from_str(text).unwrap()),
        Some(_) => Ok(answer["result"]["structuredContent"].take()),
    }
}

struct Poster {
    agent: ureq::Agent,
    url: String,
    session: OnceLock<String>,
    sender: mpsc::Sender<Value>,
}

impl Poster {
    fn post(&self, text: &str, revision: &str) {
        let message: Value = serde_json::from_str(text).unwrap();
        let subject = message["params"]["name"].as_str().or(message["params"]["uri"].as_str());
        let optional = [
            ("mcp-protocol-version", Some(revision).filter(|_| message["method"] != "initialize")),
            ("mcp-session-id", self.session.get().map(String::as_str)),
            ("mcp-method", message["method"].as_str().filter(|_| revision == STATELESS)),
            ("mcp-name", subject.filter(|_| revision == STATELESS)),
        ];
        let headers = optional
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)))
            .chain(JSON_HEADERS)
            .chain([BEARER]);
        let post = headers.fold(self.agent.post(&self.url), |post, (name, value)| post.header(name, value));
        let response = post.send(text).unwrap();
        if let Some(session) = response.headers().get("mcp-session-id") {
            self.session.get_or_init(|| session.to_str().unwrap().to_owned());
        }
        // A body is one line of JSON, or events with one in each.
        let (lines, sender) =
            (BufReader::new(response.into_body().into_reader()).lines(), self.sender.clone());
        thread::spawn(move || {
            let parse = |line: String| serde_json::from_str(line.trim_start_matches("data:")).ok();
            lines.map_while(Result::ok).filter_map(parse).try_for_each(|message| sender.send(message)).ok()
        });
    }
}
