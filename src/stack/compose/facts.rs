//! The built-in facts about Compose. `rules/compose.yml` describes each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::container::{IdleTable, Images, Unbuildable, dockerfile_of};
use super::conventions::{self, Texts};
use super::faults::Validator;
use super::listing::{self, Detail, PublishedPort, Service, Text};
use super::load::{OVERRIDE_NAMES, load};
use super::node::Node;
use super::project::{Problem, ProblemKind, Project, Section, is_started};
use crate::error::{Error, Result};
use crate::stack::lazy_list::LazyList;
use crate::stack::{AnyFact, RepoView, TypedFact};
use crate::template::{self, Value};
use crate::text;

pub static FACTS: &[&dyn AnyFact] = &[
    &COMPOSE_FILE,
    &SERVICE_KEYS,
    &IDLE,
    &PROJECT,
    &SOURCES,
    &SERVICES,
    &FAULTS,
    &BUILDS,
    &CONTAINERS,
    &NAMES,
    &ROUTERS,
    &HOSTS,
    &TIME_ZONES,
    &NETWORKS,
    &MEMBERSHIPS,
    &PORTS,
];

pub static COMPOSE_FILE: TypedFact<Option<String>> = TypedFact::table("compose_file");
static SERVICE_KEYS: TypedFact<BTreeMap<String, Option<String>>> = TypedFact::table("compose_service_keys");
static IDLE: TypedFact<IdleTable> = TypedFact::table("compose_idle");

/// Expressions see its files.
pub static PROJECT: TypedFact<Project> = TypedFact::computed_and_shown(
    "compose_files",
    &["facts.compose_file"],
    |view| view.get(&COMPOSE_FILE)?.as_deref().map_or(Ok(Project::default()), |main| load(view, main)),
    |project| template::from_serde(&project.files),
);

const ON_PROJECT: &[&str] = &["facts.compose_files"];

type Details<T> = TypedFact<LazyList<Detail<T>>>;

static SOURCES: TypedFact<Vec<Source>> = TypedFact::computed("compose_sources", ON_PROJECT, sources);
static SERVICES: TypedFact<LazyList<Service>> =
    LazyList::fact("compose_services", ON_PROJECT, |view| Ok(listing::services(&parsed(view)?)));
static FAULTS: Details<Text> =
    LazyList::fact("compose_faults", &["facts.compose_files", "facts.compose_service_keys"], faults);
static BUILDS: Details<Build> = LazyList::fact("compose_builds", ON_PROJECT, builds);
static CONTAINERS: Details<Container> =
    LazyList::fact("compose_containers", &["facts.compose_files", "facts.compose_idle"], containers);
static NAMES: Details<Text> =
    LazyList::fact("compose_names", ON_PROJECT, |view| texts(view, conventions::names));
static ROUTERS: Details<Text> = LazyList::fact("compose_routers", ON_PROJECT, |view| {
    texts(view, |_, service| conventions::routers(service))
});
static HOSTS: Details<Text> =
    LazyList::fact("compose_hosts", ON_PROJECT, |view| texts(view, |_, service| conventions::hosts(service)));
static TIME_ZONES: Details<Text> = LazyList::fact("compose_time_zones", ON_PROJECT, |view| {
    texts(view, |_, service| conventions::time_zones(service))
});
static NETWORKS: TypedFact<Vec<SharedNetwork>> =
    TypedFact::computed("compose_networks", ON_PROJECT, networks);
static MEMBERSHIPS: Details<Membership> = LazyList::fact("compose_memberships", ON_PROJECT, memberships);
static PORTS: TypedFact<PortsByFile> =
    TypedFact::computed_and_shown("compose_ports", ON_PROJECT, ports, |ports| {
        Value::from_pairs(ports.iter().map(|(path, list)| (path.as_str(), list.to_value())))
    });

/// The project, unless one of its files does not parse.
pub fn parsed(view: &dyn RepoView) -> Result<Arc<Project>> {
    let project = view.get(&PROJECT)?;
    if let Some(error) = &project.unreadable {
        return Err(error.clone());
    }
    if let Some(Problem { place, message, .. }) = project.problems_of(ProblemKind::Syntax).next() {
        return Err(Error::invalid_input(format!("{}:{}: {message}", project.path(*place), place.line)));
    }
    Ok(project)
}

/// A file of the project, once for each of its problems if it has any.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct Source {
    path: Arc<str>,
    line: u32,
    problem: Option<ProblemKind>,
    text: Option<String>,
}

fn sources(view: &dyn RepoView) -> Result<Vec<Source>> {
    let project = view.get(&PROJECT)?;
    let sound =
        project.files.iter().map(|path| Source { path: path.clone(), line: 1, problem: None, text: None });
    let troubled = project.problems.iter().map(|Problem { place, kind, message }| Source {
        path: project.path(*place).clone(),
        line: place.line,
        problem: Some(*kind),
        text: Some(message.clone()),
    });
    let mut sources: Vec<Source> = sound.chain(troubled).collect();
    sources.sort();
    sources.dedup();
    Ok(sources)
}

fn texts(view: &dyn RepoView, of_service: fn(&str, &Node) -> Texts) -> Result<LazyList<Detail<Text>>> {
    Ok(listing::texts(&*parsed(view)?, of_service).into_iter().collect())
}

fn faults(view: &dyn RepoView) -> Result<LazyList<Detail<Text>>> {
    let (project, keys) = (parsed(view)?, view.get(&SERVICE_KEYS)?);
    let validator = Validator::new(&project, keys.values().flatten().flat_map(|row| row.split_whitespace()));
    Ok(listing::texts(&project, |name, service| validator.faults(name, service)).into_iter().collect())
}

#[derive(Serialize)]
struct Build {
    dockerfile: String,
    fault: Option<String>,
}

/// A Dockerfile that many services share is listed for the first.
fn builds(view: &dyn RepoView) -> Result<LazyList<Detail<Build>>> {
    let (project, mut images) = (parsed(view)?, Images::new(view));
    let (mut builds, mut seen) = (Vec::new(), FxHashSet::default());
    for (name, service) in project.services() {
        let Some(dockerfile) = dockerfile_of(service) else { continue };
        let fault = images.of(service)?.err().as_ref().map(Unbuildable::to_string);
        if seen.insert((dockerfile.clone(), fault.clone())) {
            builds.push(Detail::new(&project, name, service.place, Build { dockerfile, fault }));
        }
    }
    Ok(builds.into_iter().collect())
}

#[derive(Serialize)]
struct Container {
    /// It is meant to end, so it needs no health check.
    is_job: bool,
    has_health_check: bool,
    /// Why it would do no work, where it is there to do some.
    idle: Option<String>,
}

fn containers(view: &dyn RepoView) -> Result<LazyList<Detail<Container>>> {
    let (project, idle_table, mut images) = (parsed(view)?, view.get(&IDLE)?, Images::new(view));
    let dependencies = project.services().values().flat_map(|service| service.entries_at("depends_on"));
    let awaited: FxHashSet<&str> = dependencies
        .filter(|(_, how)| how.says("condition", "service_completed_successfully"))
        .map(|(name, _)| &**name)
        .collect();
    let (mut containers, mut helpers, mut has_work) = (Vec::new(), Vec::new(), false);
    for (name, service) in project.services() {
        let image = images.of(service)?.unwrap_or_default();
        let is_job = service.says("restart", "no") || awaited.contains(&**name);
        let idle = idle_table.idleness(&image, service);
        // The application is what the repository builds. A pulled image may be a shell or a step to wait for.
        let is_aside = service.get("build").is_none() && (is_job || service.says("tty", "true"));
        helpers.push(!is_started(service) || is_aside || awaited.contains(&**name));
        has_work |= idle.is_none();
        let container = Container { is_job, has_health_check: image.has_health_check(service), idle };
        containers.push(Detail::new(&project, name, service.place, container));
    }
    for (container, is_helper) in containers.iter_mut().zip(helpers) {
        if is_helper && has_work {
            container.about.idle = None;
        }
    }
    Ok(containers.into_iter().collect())
}

#[derive(Serialize)]
struct SharedNetwork {
    key: Arc<str>,
    name: String,
}

fn networks(view: &dyn RepoView) -> Result<Vec<SharedNetwork>> {
    let project = parsed(view)?;
    let shared = |(key, network): (&Arc<str>, &Node)| {
        Some(SharedNetwork { key: key.clone(), name: conventions::shared_name(key, network)?.to_owned() })
    };
    Ok(project.model[Section::Networks].iter().filter_map(shared).collect())
}

#[derive(Serialize)]
struct Membership {
    routed: bool,
    networks: Vec<String>,
    route_network: Option<String>,
}

/// The services that Traefik routes. If there are none, the first stands for the whole project.
fn memberships(view: &dyn RepoView) -> Result<LazyList<Detail<Membership>>> {
    let project = parsed(view)?;
    let joined = |service| conventions::shared_networks(&project, service).into_iter().map(str::to_owned);
    let mut members = Vec::new();
    for (name, service) in project.services().iter().filter(|(_, service)| conventions::is_routed(service)) {
        let route_network = conventions::route_network(service).map(str::to_owned);
        let membership = Membership { routed: true, networks: joined(service).collect(), route_network };
        members.push(Detail::new(&project, name, service.place, membership));
    }
    if members.is_empty()
        && let Some((name, first)) = project.services().first()
    {
        let networks: BTreeSet<String> = project.services().values().flat_map(joined).collect();
        let membership =
            Membership { routed: false, networks: networks.into_iter().collect(), route_network: None };
        members.push(Detail::new(&project, name, first.place, membership));
    }
    Ok(members.into_iter().collect())
}

type PortsByFile = BTreeMap<String, LazyList<Detail<PublishedPort>>>;

/// Every Compose file of the repository is a project, unless it overrides the one beside it.
fn ports(view: &dyn RepoView) -> Result<PortsByFile> {
    let (root, paths) = (view.get(&PROJECT)?, view.glob(["**/*compose*.{yml,yaml}"])?);
    let (overrides, mains): (Vec<String>, Vec<String>) =
        paths.into_iter().partition(|path| OVERRIDE_NAMES.contains(&text::base_name(path)));
    let (mut by_file, mut taken) = (PortsByFile::new(), FxHashSet::<Arc<str>>::default());
    for path in mains.into_iter().chain(overrides) {
        if OVERRIDE_NAMES.contains(&text::base_name(&path)) && taken.contains(path.as_str()) {
            continue;
        }
        let is_root = root.files.first().is_some_and(|main| **main == *path);
        let project = if is_root { root.clone() } else { Arc::new(load(view, &path)?) };
        by_file.insert(path, listing::ports(&project));
        taken.extend(project.files.iter().cloned());
    }
    Ok(by_file)
}
