//! The project's own service: how it is started, and one life of it on a free loopback port.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::commands::words_of;
use super::launcher::{Ended, Launch, Launcher};
use super::listeners::Family;
use crate::config::settings::{Many, Timeout};
use crate::error::Result;
use crate::process::Cancel;
use crate::stack::{MEMBERS, PARTS, Part, ProjectKind, RepoView, TablePattern, TypedFact};

const POLL: Duration = Duration::from_millis(40);
/// A service that was told one port and listens on another may have opened only its debugger so far.
const OTHER_PORT_AFTER: Duration = Duration::from_millis(1500);
/// So much processor time, in the kernel's ticks, shows that it is still starting or being built.
const BUSY_TICKS: u64 = 10;
const LONGEST_LIFE: Duration = Duration::from_hours(1);

pub(super) static SERVICE_STARTS: TypedFact<StartTable> = TypedFact::table("service_starts");
pub static SERVICES: TypedFact<Vec<ServiceCommand>> = TypedFact::computed(
    "service_commands",
    &["facts.parts", "facts.workspace_members", "facts.service_starts", "part.build"],
    commands,
);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct StartTable {
    /// Variables for the service. `{port}` is the free port.
    env: IndexMap<String, String>,
    /// The stacks whose start command runs what `build` leaves, and not the source.
    built_first: Vec<String>,
    /// It stands before whatever is detected.
    procfile: StartFile,
    /// For a project in which no part says how it is started. The first that fits is used.
    fallbacks: IndexMap<String, StartFile>,
    /// How long it may do nothing without opening a port.
    idle_for: Timeout,
    /// How long it may take to open one, however busy.
    start_within: Timeout,
    answer_within: Timeout,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StartFile {
    files: Many<String>,
    /// Must match in the file. Its first group is `{found}`.
    holding: TablePattern,
    /// May hold `{path}`, `{module}`, `{dir}`, `{found}` and `{port}`.
    run: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct ServiceCommand {
    pub dir: String,
    /// With `{port}` where the port goes.
    pub start: String,
    pub build: Option<String>,
    port_variable: Option<String>,
}

fn commands(view: &dyn RepoView) -> Result<Vec<ServiceCommand>> {
    let (table, roots, members) = (view.get(&SERVICE_STARTS)?, view.get(&PARTS)?, view.get(&MEMBERS)?);
    if let Some(command) = table.procfile.command(view)? {
        return Ok(vec![command]);
    }
    let parts = || roots.iter().chain(members.iter()).filter(|part| part.manifest.is_some());
    let serves = |part: &&Part| part.kind == ProjectKind::Service || part.port.is_some();
    let known: Vec<ServiceCommand> =
        parts().filter(serves).filter_map(|part| of_part(part, &table)).collect();
    if !known.is_empty() {
        return Ok(known);
    }
    // What only prints its help is no service.
    let started = parts().filter_map(|part| of_part(part, &table)).find(|own| !own.start.ends_with("--help"));
    if started.is_some() {
        return Ok(Vec::from_iter(started));
    }
    table.fallbacks.values().filter_map(|fallback| fallback.command(view).transpose()).take(1).collect()
}

impl StartFile {
    fn command(&self, view: &dyn RepoView) -> Result<Option<ServiceCommand>> {
        for path in view.glob(self.files.iter())? {
            let text = view.read(&path)?.unwrap_or_default();
            let Some(found) = self.holding.capture(&text) else { continue };
            let module =
                path.trim_start_matches("src/").trim_end_matches(".py").trim_end_matches("/__main__");
            let dir = format!("./{}", crate::text::dir_name(&path));
            let blanks =
                [("{path}", path.as_str()), ("{module}", &module.replace('/', ".")), ("{dir}", &dir)];
            let fill = |run: String, (blank, value): (&str, &str)| {
                run.replace(blank, &shlex::try_quote(value).unwrap_or_default())
            };
            let start = blanks.into_iter().fold(self.run.clone(), fill).replace("{found}", found.trim());
            return Ok(Some(ServiceCommand { dir: ".".to_owned(), start, build: None, port_variable: None }));
        }
        Ok(None)
    }
}

/// The command that serves in production is preferred, since it watches no files.
fn of_part(part: &Part, table: &StartTable) -> Option<ServiceCommand> {
    let serve = part.fields.get("serve").and_then(|serve| serve.as_str()).filter(|serve| !serve.is_empty());
    let mut start = serve.or(part.start.as_deref())?.replace("0.0.0.0", "127.0.0.1");
    if let Some(port) = part.port {
        start = start.replace(&format!(":{port}"), ":{port}").replace(&format!(" {port}"), " {port}");
    }
    let is_built_first = serve.is_some() && table.built_first.contains(&part.stack);
    Some(ServiceCommand {
        dir: part.dir.clone(),
        start,
        build: if is_built_first { part.build.clone() } else { None },
        port_variable: part.port_variable.clone(),
    })
}

/// A running service. Dropping it stops it, and all that it started.
pub struct Service {
    pub(super) address: SocketAddr,
    pub(super) answer_within: Duration,
    child: ServiceProcess,
}

struct ServiceProcess {
    leader: Option<u32>,
    stop: Cancel,
    life: Option<JoinHandle<Ended>>,
}

impl Service {
    /// The inner error says why it is not listening.
    pub fn start(
        view: &dyn RepoView,
        command: &ServiceCommand,
        launcher: &Launcher,
    ) -> Result<Result<Self, String>> {
        let table = view.get(&SERVICE_STARTS)?;
        let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|listener| listener.local_addr());
        let Ok(asked) = free else { return Ok(Err("no loopback port is free for the service".to_owned())) };
        let with_port = |text: &str| text.replace("{port}", &asked.port().to_string());
        let variables = table.env.iter().map(|(name, value)| (name.clone(), with_port(value)));
        let env: Vec<_> = variables
            .chain(command.port_variable.iter().map(|name| (name.clone(), with_port("{port}"))))
            .collect();
        let launch = |line: &str, timeout| Launch {
            arguments: words_of(line),
            dir: command.dir.clone(),
            env: env.clone(),
            bin: None,
            timeout,
        };
        if let Some(build) = &command.build {
            let built = launcher.run(&launch(build, table.start_within.0), drop);
            if !built.has_succeeded {
                return Ok(Err(format!("the service cannot be built: `{build}` {}", built.account)));
            }
        }
        let start = with_port(&command.start);
        let mut child = ServiceProcess::start(launcher, launch(&start, LONGEST_LIFE));
        let address = child.wait_for_port(asked, &table, &launcher.cancel)?;
        Ok(match address {
            Some(address) => Ok(Self { address, answer_within: table.answer_within.0, child }),
            None if child.has_ended() => {
                Err(format!("the service did not start: `{start}` {}", child.stop()))
            }
            None => Err(format!(
                "the service never opened a port, although it was given PORT={}: `{start}` {}",
                asked.port(),
                child.stop()
            )),
        })
    }

    /// Whether it is still the one that listens at its address.
    pub(super) fn is_listening(&self) -> bool {
        let family = self.child.leader.and_then(Family::of);
        !self.child.has_ended() && family.is_none_or(|family| family.addresses().contains(&self.address))
    }
}

impl ServiceProcess {
    fn start(launcher: &Launcher, launch: Launch) -> Self {
        let (stop, (tell, told)) = (Cancel::default(), mpsc::channel());
        let launcher = Launcher { cancel: stop.clone(), ..launcher.clone() };
        let life =
            thread::spawn(move || launcher.run(&launch, move |leader| tell.send(leader).unwrap_or_default()));
        Self { leader: told.recv().ok(), stop, life: Some(life) }
    }

    fn has_ended(&self) -> bool {
        self.leader.is_none() || self.life.as_ref().is_none_or(JoinHandle::is_finished)
    }

    fn wait_for_port(
        &self,
        asked: SocketAddr,
        table: &StartTable,
        cancel: &Cancel,
    ) -> Result<Option<SocketAddr>> {
        let started = Instant::now();
        let (mut busy_at, mut ticks, mut opened_at) = (started, 0, None);
        while !self.has_ended()
            && started.elapsed() < table.start_within.0
            && busy_at.elapsed() < table.idle_for.0
        {
            cancel.check()?;
            thread::sleep(POLL);
            let Some(family) = self.leader.and_then(Family::of) else {
                // Nothing says whose the port is, but it was free a moment ago, and no other is tried.
                if TcpStream::connect_timeout(&asked, POLL).is_ok() {
                    return Ok(Some(asked));
                }
                busy_at = Instant::now();
                continue;
            };
            let addresses = family.addresses();
            if let Some(address) = addresses.iter().find(|address| address.port() == asked.port()) {
                return Ok(Some(*address));
            }
            if family.ticks >= ticks + BUSY_TICKS {
                (busy_at, ticks, opened_at) = (Instant::now(), family.ticks, None);
            }
            if !addresses.is_empty()
                && opened_at.get_or_insert_with(Instant::now).elapsed() > OTHER_PORT_AFTER
            {
                return Ok(addresses.first().copied());
            }
        }
        Ok(None)
    }

    /// Says how it ended.
    fn stop(&mut self) -> String {
        let leader = if self.has_ended() { None } else { self.leader };
        leader.and_then(|leader| Some(Family::of(leader)?.strays(leader))).iter().for_each(Family::kill);
        self.stop.cancel();
        self.life.take().and_then(|life| life.join().ok()).map(|ended| ended.account).unwrap_or_default()
    }
}

impl Drop for ServiceProcess {
    fn drop(&mut self) {
        self.stop();
    }
}
