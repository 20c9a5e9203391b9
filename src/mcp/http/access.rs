//! Decides whether a request may reach the server: by its host, its origin and its token.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::{Authority, Uri};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal;
use crate::error::{Code, Error, Result};
use crate::text;

/// Browsers cannot set a WebSocket's headers, but can offer `bearer.TOKEN` as a subprotocol.
const TOKEN_SUBPROTOCOL: &str = "bearer.";

pub struct Access {
    /// Digests are compared, so the time that takes says nothing of the token.
    token_digest: Option<String>,
    hosts: Vec<Authority>,
    origins: Vec<String>,
}

impl Access {
    pub fn new(token: Option<&str>, address: IpAddr, hosts: &[String], origins: &[String]) -> Result<Self> {
        let bound = if address.is_ipv6() { format!("[{address}]") } else { address.to_string() };
        let own = ["localhost", "127.0.0.1", "[::1]"].into_iter();
        let own = own.chain((!address.is_unspecified()).then_some(bound.as_str()));
        Ok(Self {
            token_digest: token.map(|token| text::sha256(token.as_bytes())),
            hosts: own.chain(listed(hosts)).map(parse_host).collect::<Result<_>>()?,
            origins: listed(origins).map(parse_origin).collect::<Result<_>>()?,
        })
    }

    fn check_source(&self, headers: &HeaderMap) -> Result<()> {
        let host = only_value(headers, header::HOST);
        let is_ours = |host: Authority| {
            self.hosts.iter().any(|ours| {
                ours.host().eq_ignore_ascii_case(host.host())
                    && ours.port().is_none_or(|_| ours.port() == host.port())
            })
        };
        if !parse_host(host).is_ok_and(is_ours) {
            return Err(Error::new(
                Code::REFUSED,
                format!("the host `{}` is not allowed", text::shorten(host, 100)),
            )
            .with_help("start the server with --allow-host"));
        }
        if !headers.contains_key(header::ORIGIN) {
            return Ok(());
        }
        let origin = only_value(headers, header::ORIGIN).to_ascii_lowercase();
        let is_same = origin.split_once("://").is_some_and(|(_, place)| place.eq_ignore_ascii_case(host));
        if is_same || self.origins.contains(&origin) {
            return Ok(());
        }
        Err(Error::new(Code::REFUSED, format!("the origin `{}` is not allowed", text::shorten(&origin, 100)))
            .with_help("start the server with --allow-origin"))
    }

    fn has_token(&self, headers: &HeaderMap) -> bool {
        let Some(expected) = &self.token_digest else { return true };
        let bearer = only_value(headers, header::AUTHORIZATION).split_once(' ');
        let bearer =
            bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
        let mut offered = only_value(headers, header::SEC_WEBSOCKET_PROTOCOL).split(',');
        let token =
            bearer.or_else(|| offered.find_map(|protocol| protocol.trim().strip_prefix(TOKEN_SUBPROTOCOL)));
        token.is_some_and(|token| text::sha256(token.as_bytes()) == *expected)
    }
}

pub async fn guard(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    if let Err(error) = access.check_source(headers) {
        return refusal(StatusCode::FORBIDDEN, &error);
    }
    let origin = headers.get(header::ORIGIN).cloned();
    let mut response = if request.method() == Method::OPTIONS {
        preflight(headers)
    } else if access.has_token(headers) {
        next.run(request).await
    } else {
        let error = Error::new(Code::REFUSED, "the bearer token is missing or wrong")
            .with_help("send the header `Authorization: Bearer TOKEN`");
        ([(header::WWW_AUTHENTICATE, "Bearer")], refusal(StatusCode::UNAUTHORIZED, &error)).into_response()
    };
    if let Some(origin) = origin {
        let headers = response.headers_mut();
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static("mcp-session-id"));
        headers.append(header::VARY, HeaderValue::from_static("origin"));
    }
    response
}

/// A browser asks this, without credentials, before a page of another origin may call.
fn preflight(headers: &HeaderMap) -> Response {
    let allowed = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, DELETE"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, only_value(headers, header::ACCESS_CONTROL_REQUEST_HEADERS)),
    ];
    (StatusCode::NO_CONTENT, allowed).into_response()
}

/// Empty for a header that is missing, repeated or not text.
fn only_value(headers: &HeaderMap, name: header::HeaderName) -> &str {
    let mut values = headers.get_all(name).into_iter();
    match (values.next(), values.next()) {
        (Some(value), None) => value.to_str().unwrap_or_default(),
        _ => "",
    }
}

/// A variable that is set to nothing, or has a space after a comma, is no mistake.
fn listed(items: &[String]) -> impl Iterator<Item = &str> {
    items.iter().map(|item| item.trim()).filter(|item| !item.is_empty())
}

fn parse_host(host: &str) -> Result<Authority> {
    host.parse().ok().filter(|_| !host.contains(['@', '*'])).ok_or_else(|| {
        Error::invalid_input(format!("`{host}` is not a host"))
            .with_help("write a name or an address with no scheme, such as mcp.example.com")
    })
}

/// The form in which a browser sends it: lower case, with no path and no default port.
fn parse_origin(origin: &str) -> Result<String> {
    let uri = origin.to_ascii_lowercase().parse::<Uri>().unwrap_or_default();
    match (uri.scheme_str(), uri.authority(), uri.path()) {
        (Some(scheme), Some(place), "/") if parse_host(place.as_str()).is_ok() => {
            let is_default = matches!((scheme, place.port_u16()), ("http", Some(80)) | ("https", Some(443)));
            Ok(format!("{scheme}://{}", if is_default { place.host() } else { place.as_str() }))
        }
        _ => Err(Error::invalid_input(format!("`{origin}` is not an origin"))
            .with_help("write a scheme and a host, such as https://app.example.com")),
    }
}
