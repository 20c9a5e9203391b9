//! `overseer serve`.

use std::env;
use std::net::SocketAddr;
use std::time::Duration;

use clap::{Args, value_parser};

use super::mcp::serving_options;
use super::{Command, Shell};
use crate::error::{Code, Error, Result};
use crate::mcp::http::{self, Access};
use crate::mcp::{Calls, DEFAULT_MAX_CALLS, Server};
use crate::text;
use crate::tools::{Host, HostOptions, Toolset};

const TOKEN_VARIABLE: &str = "OVERSEER_TOKEN";

#[derive(Args)]
#[command(after_help = "Clients send the token in OVERSEER_TOKEN. Without one, a token is made and printed.")]
pub struct Serve {
    /// The address and port to listen on
    #[arg(long, env = "OVERSEER_BIND", value_name = "ADDR", default_value = "127.0.0.1:7337", value_parser = address)]
    bind: SocketAddr,
    /// The toolsets to offer
    #[arg(long, value_delimiter = ',', value_name = "NAMES", default_value = "phases,quality")]
    toolsets: Vec<Toolset>,
    /// Ask for no token; accepted on a loopback address only
    #[arg(long)]
    no_auth: bool,
    /// A name by which clients reach the server, besides localhost
    #[arg(long, env = "OVERSEER_ALLOW_HOST", value_delimiter = ',', value_name = "HOST")]
    allow_host: Vec<String>,
    /// A web origin whose pages may call the server
    #[arg(long, env = "OVERSEER_ALLOW_ORIGIN", value_delimiter = ',', value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// How many calls may run at once
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CALLS, value_parser = value_parser!(u16).range(1..=512))]
    max_calls: u16,
    /// How long running calls get to finish after a signal to stop
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    grace: u32,
}

impl Command for Serve {
    const WORDS: &[&str] = &["serve"];
    const ABOUT: &str = "Serve MCP over HTTP and WebSocket";
    const HOLDS_TERMINAL: bool = true;

    fn run(self, shell: &Shell) -> Result<u8> {
        // Calls come and go on many threads, each of which would otherwise sit on the memory it freed.
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
        let host =
            Host::new(HostOptions { confined: true, ..serving_options(shell, Some(self.toolsets.clone())) });
        // Nobody watches a service's first call, so a mistake stops it from starting instead.
        host.config()?;
        let access =
            Access::new(self.token(shell)?.as_deref(), self.bind.ip(), &self.allow_host, &self.allow_origin)?;
        let server = Server::new(host, Calls::new(self.max_calls));
        http::serve_network(server, self.bind, access, Duration::from_secs(self.grace.into())).map(|()| 0)
    }
}

impl Serve {
    fn token(&self, shell: &Shell) -> Result<Option<String>> {
        if self.no_auth && !self.bind.ip().is_loopback() {
            return Err(Error::new(Code::REFUSED, format!("--no-auth would open {} to anyone", self.bind))
                .with_help(format!("bind a loopback address, or set {TOKEN_VARIABLE}")));
        }
        if self.no_auth {
            return Ok(None);
        }
        let given = env::var_os(TOKEN_VARIABLE).unwrap_or_default().to_string_lossy().trim().to_owned();
        if !given.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::invalid_input(format!("{TOKEN_VARIABLE} cannot be sent in a header"))
                .with_help("use ASCII letters, digits and punctuation, with no spaces"));
        }
        if !given.is_empty() {
            return Ok(Some(given));
        }
        let token = text::random_hex::<32>().map_err(|error| Error::io("make", "a token", &error))?;
        // On standard output, which keeps it out of the log.
        shell.print(&format!("{TOKEN_VARIABLE}={token}\n"))?;
        Ok(Some(token))
    }
}

fn address(written: &str) -> Result<SocketAddr, &'static str> {
    written
        .replace("localhost:", "127.0.0.1:")
        .parse()
        .map_err(|_| "write an address and a port, as in 127.0.0.1:7337")
}
