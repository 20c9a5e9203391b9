//! The project as lists for rules, in which each item says where to report it.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::conventions::{self, Texts};
use super::node::{Node, Place};
use super::ports::{self, Port, Protocol};
use super::project::{Project, is_started};
use crate::stack::lazy_list::LazyList;

/// Something that is written for a service, or the service alone if it has no such thing.
#[derive(Serialize)]
pub struct Detail<T> {
    pub name: Arc<str>,
    pub path: Arc<str>,
    pub line: u32,
    #[serde(flatten)]
    pub about: T,
}

#[derive(Serialize)]
pub struct Text {
    pub text: Option<String>,
}

impl<T> Detail<T> {
    pub fn new(project: &Project, name: &Arc<str>, place: Place, about: T) -> Self {
        Self { name: name.clone(), path: project.path(place).clone(), line: place.line, about }
    }
}

/// A text that many services share, through an anchor or `extends`, is listed for the first.
pub fn texts(project: &Project, mut of_service: impl FnMut(&str, &Node) -> Texts) -> Vec<Detail<Text>> {
    let (mut details, mut seen) = (Vec::new(), FxHashSet::default());
    for (name, service) in project.services() {
        let texts = of_service(name, service);
        if texts.is_empty() {
            details.push(Detail::new(project, name, service.place, Text { text: None }));
        }
        for (place, text) in texts.into_iter().filter(|written| seen.insert(written.clone())) {
            details.push(Detail::new(project, name, place, Text { text: Some(text) }));
        }
    }
    details
}

/// A whole service. It holds only shared pointers until an expression looks at it.
pub struct Service {
    project: Arc<Project>,
    index: usize,
}

pub fn services(project: &Arc<Project>) -> LazyList<Service> {
    (0..project.services().len()).map(|index| Service { project: project.clone(), index }).collect()
}

impl Serialize for Service {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (name, service) =
            self.project.services().get_index(self.index).expect("listed from this project");
        let assignment = |(key, value): (&str, &Node)| {
            value.scalar().map_or(key.to_owned(), |text| format!("{key}={text}"))
        };
        let environment = service.entries_at("environment").map(|(key, value)| assignment((key, value)));
        let mut map = out.serialize_map(None)?;
        for (key, value) in service.entries() {
            map.serialize_entry(key, value)?;
        }
        // These come later, and so replace the keys of the same names.
        map.serialize_entry("name", name)?;
        map.serialize_entry("path", self.project.path(service.place))?;
        map.serialize_entry("line", &service.place.line)?;
        map.serialize_entry("labels", &conventions::labels(service).map(assignment).collect::<Vec<_>>())?;
        map.serialize_entry("environment", &environment.collect::<Vec<_>>())?;
        map.serialize_entry(
            "networks",
            &service.entries_at("networks").map(|(key, _)| key).collect::<Vec<_>>(),
        )?;
        map.serialize_entry(
            "ports",
            &ports::ports_of(service).map(|(port, _)| ShownPort::of(&port)).collect::<Vec<_>>(),
        )?;
        map.end()
    }
}

#[derive(Serialize)]
pub struct ShownPort {
    host_ip: Option<std::net::IpAddr>,
    published: Option<String>,
    target: String,
    protocol: Protocol,
    /// Published on every address of the host.
    public: bool,
}

impl ShownPort {
    fn of(port: &Port) -> Self {
        Self {
            host_ip: port.address,
            published: port.published_text(),
            target: port.target_text(),
            protocol: port.protocol,
            public: port.published.is_some() && port.is_on_every_address(),
        }
    }
}

#[derive(Serialize)]
pub struct PublishedPort {
    #[serde(flatten)]
    port: ShownPort,
    /// Who else needs the same port of the host.
    clash: Option<String>,
}

/// Each port where it is written, once however many services share that entry.
pub fn ports(project: &Project) -> LazyList<Detail<PublishedPort>> {
    let mut all = Vec::new();
    for (name, service) in project.services() {
        all.extend(ports::ports_of(service).map(|(port, place)| (name, port, place, is_started(service))));
    }
    all.sort_by_key(|&(_, _, place, is_started)| (!is_started, place));
    let claims: Vec<&Port> = all.iter().take_while(|entry| entry.3).map(|entry| &entry.1).collect();
    let clashes = ports::clashes(&claims);
    let mut entries = IndexMap::<(Place, &Port), (usize, Option<usize>)>::new();
    for (index, (_, port, place, _)) in all.iter().enumerate() {
        let clash = clashes.get(index).copied().flatten();
        let entry = entries.entry((*place, port)).or_insert((index, clash));
        if entry.1.is_none() && clash.is_some() {
            *entry = (index, clash);
        }
    }
    let listed = entries.into_iter().map(|((place, port), (index, clash))| {
        let clash = clash
            .map(|other| &all[other])
            .map(|(name, _, at, _)| format!("{}:{}, by {name}", project.path(*at), at.line));
        Detail::new(project, all[index].0, place, PublishedPort { port: ShownPort::of(port), clash })
    });
    listed.collect()
}
