//! Requests to a service within one deadline, waiting out throttling where the deadline allows.

use std::io::Read;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::http::{HeaderMap, Response, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, RequestBuilder};

use super::secrets::Secrets;
use crate::config::settings::Settings;
use crate::error::{Code, Error, Result};
use crate::process::Cancel;
use crate::text;

pub const SERVICE_FAILED: Code = Code("service_failed");

/// After decompression. Years of one person's calendar come to a few tens of megabytes.
pub const MAX_BODY_BYTES: u64 = 64 << 20;
/// One list is followed for this many pages of 100 items, which is also where GitHub's search ends.
pub const MAX_PAGES: usize = 10;
const MAX_TIMEOUT: Duration = Duration::from_hours(24);
const MAX_RETRIES: u32 = 3;
const CANCEL_POLL: Duration = Duration::from_millis(25);

/// Outlook serves a published calendar only to what names a browser that it supports.
const FEED_USER_AGENT: &str =
    concat!("Mozilla/5.0 (X11; Linux x86_64) Chrome/139.0.0.0 overseer/", env!("CARGO_PKG_VERSION"));

pub type Query<'q> = [(&'q str, &'q str)];

/// What the services of one call share.
pub struct Connector<'a> {
    pub settings: &'a Settings,
    pub secrets: Secrets<'a>,
    pub cancel: &'a Cancel,
    agent: Agent,
}

impl<'a> Connector<'a> {
    pub fn new(settings: &'a Settings, cancel: &'a Cancel) -> Self {
        #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but is far lighter to build")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .user_agent(concat!("overseer/", env!("CARGO_PKG_VERSION")));
        Self { settings, secrets: Secrets::new(settings, cancel), cancel, agent: config.build().new_agent() }
    }

    /// How long one source may take.
    pub fn timeout(&self) -> Duration {
        self.settings.integrations.timeout.0.min(MAX_TIMEOUT)
    }

    /// The service's time starts now, so get its secrets first.
    pub fn service(&self, base_url: impl ToString) -> Service<'_> {
        Service {
            connector: self,
            base_url: base_url.to_string(),
            headers: Vec::new(),
            deadline: Instant::now() + self.timeout(),
            first_backoff: Duration::from_secs(1),
        }
    }
}

#[derive(Clone)]
pub struct Service<'a> {
    connector: &'a Connector<'a>,
    base_url: String,
    headers: Vec<(&'static str, String)>,
    deadline: Instant,
    first_backoff: Duration,
}

pub struct Reply<T> {
    pub body: T,
    pub headers: HeaderMap,
}

impl<T> Reply<T> {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The address in the link is never used: it could send the token to another host.
    pub fn links_to_next_page(&self) -> bool {
        let mut links = self.headers.get_all("link").into_iter().filter_map(|link| link.to_str().ok());
        links.any(|link| link.contains("rel=\"next\""))
    }
}

impl Service<'_> {
    #[must_use]
    pub fn with_header(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.headers.push((name, value.into()));
        self
    }

    #[must_use]
    pub fn with_bearer(self, token: &str) -> Self {
        self.with_header("Authorization", format!("Bearer {token}"))
    }

    /// How long to wait when the service throttles without saying for how long.
    #[must_use]
    pub fn with_backoff(self, first_backoff: Duration) -> Self {
        Self { first_backoff, ..self }
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str, query: &Query) -> Result<Reply<T>> {
        let url = format!("{}{path}", self.base_url);
        let request = || self.connector.agent.get(&url).query_pairs(query.iter().copied());
        let Reply { body, headers } = self.send(|| self.prepare(request()).call())?;
        Ok(Reply { body: shape(parse(&body)?)?, headers })
    }

    pub fn post_form<T: DeserializeOwned>(&self, form: &Query) -> Result<T> {
        let request = || self.prepare(self.connector.agent.post(&self.base_url));
        shape(parse(&self.send(|| request().send_form(form.iter().copied()))?.body)?)
    }

    pub fn download(&self) -> Result<Vec<u8>> {
        let request = || self.connector.agent.get(&self.base_url).header("User-Agent", FEED_USER_AGENT);
        Ok(self.send(|| self.prepare(request()).call())?.body)
    }

    fn prepare<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        // A redirect would carry a credential in a header of the service's own to another host.
        let redirects = if self.headers.is_empty() { 5 } else { 0 };
        request.config().max_redirects(redirects).timeout_global(Some(self.time_left())).build()
    }

    fn send(&self, attempt: impl Fn() -> Result<Response<Body>, ureq::Error>) -> Result<Reply<Vec<u8>>> {
        let mut retries = 0;
        loop {
            self.connector.cancel.check()?;
            if self.time_left().is_zero() {
                return Err(self.timed_out());
            }
            let (head, body) = attempt().map_err(|error| self.unreachable(&error))?.into_parts();
            let reply = Reply { body: self.read(body)?, headers: head.headers };
            if head.status.is_success() {
                return Ok(reply);
            }
            let wait = if is_throttled(head.status, &reply) {
                requested_wait(&reply).unwrap_or(self.first_backoff * (1 << retries))
            } else if matches!(head.status.as_u16(), 502..=504) && retries == 0 {
                Duration::from_millis(500)
            } else {
                return Err(self.refused(head.status, &reply));
            };
            if retries == MAX_RETRIES || wait >= self.time_left() {
                let help = format!("try again in {} s", wait.as_secs().max(1));
                return Err(self.refused(head.status, &reply).with_help(help));
            }
            self.sleep(wait);
            retries += 1;
        }
    }

    fn read(&self, body: Body) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = body.into_reader().take(MAX_BODY_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|error| self.unreachable(&error.into()))? as u64 > MAX_BODY_BYTES {
            let message = format!("the reply is larger than the limit of {} MiB", MAX_BODY_BYTES >> 20);
            return Err(Error::new(Code::LIMIT_EXCEEDED, message));
        }
        Ok(bytes)
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    fn sleep(&self, wait: Duration) {
        let started = Instant::now();
        while started.elapsed() < wait && !self.connector.cancel.is_cancelled() {
            thread::sleep(CANCEL_POLL);
        }
    }

    fn timed_out(&self) -> Error {
        Error::new(SERVICE_FAILED, format!("timed out after {} s", self.connector.timeout().as_secs()))
            .with_help("try again, or raise `integrations.timeout`")
    }

    fn unreachable(&self, error: &ureq::Error) -> Error {
        let help = match error {
            ureq::Error::Timeout(_) => return self.timed_out(),
            ureq::Error::Http(_) => "the token and the address must each be one line of plain text",
            _ if error.to_string().contains("certificate") => {
                "add its authority to the system's store of certificates"
            }
            _ => "check the address and the network",
        };
        let message = self.connector.secrets.mask().text(&format!("the request failed: {error}"));
        Error::new(SERVICE_FAILED, message).with_help(help)
    }

    fn refused(&self, status: StatusCode, reply: &Reply<Vec<u8>>) -> Error {
        let (what, help) = match status.as_u16() {
            _ if is_throttled(status, reply) => ("rate limited", "try again later"),
            401 => ("the token was rejected", "it may have expired: replace it"),
            403 => ("access was denied", "check the token's scopes"),
            300..=399 | 404 | 406 | 410 => {
                ("there is nothing at that address", "check the address in this source's settings")
            }
            500.. => ("the service failed", "try again later"),
            _ => ("the request was refused", "check the settings of this source"),
        };
        // Masked before it is shortened, or the cut could leave half of a secret.
        let said = explanation(&reply.body).map(|said| self.connector.secrets.mask().text(&said));
        let said = said.map(|said| format!(": {}", text::shorten(&said, 200))).unwrap_or_default();
        Error::new(SERVICE_FAILED, format!("{what} (HTTP {}{said})", status.as_u16())).with_help(help)
    }
}

/// GitHub and Google throttle with 403 as well as 429.
fn is_throttled(status: StatusCode, reply: &Reply<Vec<u8>>) -> bool {
    let says_so = || text::decode(&reply.body).to_lowercase().replace(' ', "").contains("ratelimit");
    let is_spent =
        reply.header("retry-after").is_some() || reply.header("x-ratelimit-remaining") == Some("0");
    status == StatusCode::TOO_MANY_REQUESTS || status == StatusCode::FORBIDDEN && (is_spent || says_so())
}

fn requested_wait(reply: &Reply<Vec<u8>>) -> Option<Duration> {
    if let Some(seconds) = reply.header("retry-after").and_then(|seconds| seconds.parse().ok()) {
        return Some(Duration::from_secs(seconds));
    }
    // While requests remain, the reset time belongs to a limit other than the one that was hit.
    if reply.header("x-ratelimit-remaining").is_some_and(|remaining| remaining != "0") {
        return None;
    }
    let reset = reply.header("x-ratelimit-reset").or(reply.header("ratelimit-reset"))?;
    let reset = reset.parse().map_or_else(|_| reset.parse(), Timestamp::from_second).ok()?;
    // By our clock, which is not the service's, the time may have passed already.
    Some(
        Duration::try_from(Timestamp::now().duration_until(reset)).unwrap_or_default()
            + Duration::from_secs(1),
    )
}

/// The service's own words, wherever it puts them. A page of HTML explains nothing.
fn explanation(body: &[u8]) -> Option<String> {
    const PLACES: [&str; 5] =
        ["/error_description", "/error/message", "/errorMessages/0", "/message", "/error"];
    let Ok(document) = serde_json::from_slice::<Value>(body) else {
        let text = text::decode(body);
        return text.trim().lines().next().filter(|line| !line.starts_with('<')).map(str::to_owned);
    };
    let said = PLACES.iter().find_map(|place| document.pointer(place))?;
    Some(said.as_str().map_or_else(|| said.to_string(), str::to_owned))
}

fn parse(body: &[u8]) -> Result<Value> {
    serde_json::from_slice(body).map_err(|_| {
        Error::new(SERVICE_FAILED, "the reply is not JSON").with_help(
            "check that `base_url` is the address of the API, and that no login page is in the way",
        )
    })
}

pub fn shape<T: DeserializeOwned>(document: Value) -> Result<T> {
    serde_json::from_value(document)
        .map_err(|error| Error::new(SERVICE_FAILED, format!("the reply has an unexpected shape: {error}")))
}

/// Calls `page` with 1, 2, ... until it says that no more follow.
pub fn follow_pages(mut page: impl FnMut(usize) -> Result<bool>) -> Result<()> {
    for number in 1..=MAX_PAGES {
        if !page(number)? {
            return Ok(());
        }
    }
    Err(Error::new(Code::LIMIT_EXCEEDED, format!("the list was cut after {MAX_PAGES} pages")))
}
