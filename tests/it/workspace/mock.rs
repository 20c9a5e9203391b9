//! An HTTP server on the loopback interface that answers with a function.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use percent_encoding::percent_decode_str;
use serde_json::Value;

#[derive(Debug, Clone)]
pub struct Request {
    pub method: String,
    pub path: String,
    /// From the query and from a form.
    parameters: HashMap<String, String>,
    headers: HashMap<String, String>,
}

impl Request {
    pub fn get(&self, name: &str) -> &str {
        self.parameters.get(name).map_or("", String::as_str)
    }

    pub fn number(&self, name: &str, default: usize) -> usize {
        self.get(name).parse().unwrap_or(default)
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", String::as_str)
    }

    fn read(stream: &TcpStream) -> io::Result<Self> {
        let mut reader = BufReader::new(stream);
        let head: Vec<String> =
            reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let fields = head.iter().skip(1).filter_map(|line| line.split_once(": "));
        let headers: HashMap<_, _> =
            fields.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
        let mut form = String::new();
        reader
            .take(headers.get("content-length").map_or(0, |length| length.parse().unwrap()))
            .read_to_string(&mut form)?;
        let mut words = head.first().ok_or(io::ErrorKind::UnexpectedEof)?.split(' ');
        let (method, target) = (words.next().unwrap().to_owned(), words.next().unwrap());
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        // As on a real server, a `+` that was not escaped becomes a space.
        let decode =
            |text: &str| percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
        let pairs = query.split('&').chain(form.split('&')).filter_map(|pair| pair.split_once('='));
        let parameters = pairs.map(|(name, value)| (decode(name), decode(value))).collect();
        Ok(Self { method, path: path.to_owned(), parameters, headers })
    }
}

#[derive(Clone)]
pub struct Response {
    /// `None` never answers.
    status: Option<u16>,
    headers: String,
    body: String,
}

impl Response {
    pub const HANG: Self = Self { status: None, headers: String::new(), body: String::new() };

    pub fn text(status: u16, body: impl ToString) -> Self {
        Self { status: Some(status), headers: String::new(), body: body.to_string() }
    }

    pub fn json(status: u16, body: Value) -> Self {
        Self::text(status, body).header("Content-Type", "application/json")
    }

    pub fn header(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    fn send(&self, mut stream: TcpStream) -> io::Result<()> {
        let Some(status) = self.status else { return io::copy(&mut stream, &mut io::sink()).map(drop) };
        let Self { headers, body, .. } = self;
        let reply = format!(
            "HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        stream.write_all(reply.as_bytes())
    }
}

pub trait Handler: Fn(&Request) -> Response + Send + Sync + 'static {}
impl<F: Fn(&Request) -> Response + Send + Sync + 'static> Handler for F {}

pub struct Mock {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Mock {
    pub fn serve(handler: impl Handler) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock =
            Self { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let shared = Arc::new((handler, mock.requests.clone()));
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let shared = shared.clone();
                thread::spawn(move || {
                    let request = Request::read(&stream)?;
                    shared.1.lock().unwrap().push(request.clone());
                    shared.0(&request).send(stream)
                });
            }
        });
        mock
    }

    pub fn always(response: Response) -> Self {
        Self::serve(move |_: &Request| response.clone())
    }

    /// Gives `first` to the first request, and leaves the rest to `handler`.
    pub fn after(first: Response, handler: impl Handler) -> Self {
        let first = Mutex::new(Some(first));
        Self::serve(move |request: &Request| first.lock().unwrap().take().unwrap_or_else(|| handler(request)))
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}
