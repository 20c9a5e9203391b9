//! What Compose would refuse in a project that it has loaded.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::interpolation::is_unknown;
use super::merge::{granted, mounts};
use super::node::{Node, Place};
use super::ports;
use super::project::{ProblemKind, Project, Section, is_enabled};
use super::spelling::{ASSIGNMENTS, NAMES};
use crate::text;

const MUST_BE_LISTS: [&str; 9] =
    ["cap_add", "cap_drop", "configs", "expose", "links", "ports", "profiles", "secrets", "volumes"];
const MUST_BE_MAPS: [&str; 4] = ["build", "deploy", "healthcheck", "logging"];

/// Where a fault is written, and what to say after the service's name.
pub type Fault = (Place, String);

pub struct Validator<'a> {
    project: &'a Project,
    known_keys: FxHashSet<&'a str>,
    /// With definitions missing, what seems to be undefined may be among them.
    is_whole: bool,
    /// The first service to take each `container_name`.
    containers: FxHashMap<&'a str, &'a str>,
    circle: Vec<&'a str>,
}

/// A name that a service uses.
struct Usage<'a> {
    section: Section,
    name: &'a str,
    place: Place,
    /// It may belong to a profile that is off.
    is_optional: bool,
}

impl<'a> Validator<'a> {
    pub fn new(project: &'a Project, known_keys: impl Iterator<Item = &'a str>) -> Self {
        let enabled = project.services().iter().rev().filter(|(_, service)| is_enabled(service));
        Self {
            project,
            known_keys: known_keys.collect(),
            is_whole: project.problems_of(ProblemKind::Unresolved).next().is_none(),
            containers: enabled
                .filter_map(|(name, service)| Some((service.str_at("container_name")?, &**name)))
                .collect(),
            circle: dependency_circle(project),
        }
    }

    pub fn faults(&self, name: &str, service: &Node) -> Vec<Fault> {
        let mut faults = self.faults_of_form(name, service);
        // Compose looks no further at a service whose profile is off.
        if is_enabled(service) && self.is_whole {
            faults.extend(self.contradictions(name, service));
            faults.extend(
                usages(service).iter().filter_map(|usage| Some((usage.place, self.undeclared(usage)?))),
            );
        }
        faults
    }

    fn faults_of_form(&self, name: &str, service: &Node) -> Vec<Fault> {
        let mut faults = Vec::new();
        if !name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)) {
            faults.push((
                service.place,
                "has a name with more than letters, digits, `.`, `_` and `-`".to_owned(),
            ));
        }
        for (key, value) in service.entries() {
            let key = &**key;
            let fault = if !self.known_keys.contains(key) && !key.starts_with("x-") {
                let guess = text::closest(key, self.known_keys.iter().copied());
                let hint = guess.map(|known| format!("; did you mean `{known}`?")).unwrap_or_default();
                format!("has the unknown key `{}`{hint}", text::shorten(key, 100))
            } else if key == "image" && value.is_null() {
                "has an empty `image`".to_owned()
            } else if MUST_BE_LISTS.contains(&key) && !value.is_list() {
                format!("needs a list under `{key}`")
            } else if [&MUST_BE_MAPS[..], &ASSIGNMENTS, &NAMES].iter().any(|keys| keys.contains(&key))
                && !value.is_map()
                && !(key == "deploy" && value.is_null())
            {
                format!("needs a map under `{key}`")
            } else {
                continue;
            };
            faults.push((value.place, fault));
        }
        let malformed = service.items_at("ports").iter().filter(|entry| ports::is_malformed(entry));
        faults
            .extend(malformed.map(|entry| {
                (entry.place, "has a port that is not `[[ADDRESS:]HOST:]CONTAINER`".to_owned())
            }));
        faults
    }

    fn contradictions(&self, name: &str, service: &Node) -> Vec<Fault> {
        let mut faults = Vec::new();
        let mut refuse = |key: &str, fault: &str| {
            faults.push((service.at(key).unwrap_or(service).place, fault.to_owned()))
        };
        let has = |key: &str| service.at(key).is_some_and(|value| value.as_str() != Some(""));
        if !["image", "build", "provider"].into_iter().any(has) {
            refuse("image", "has neither `image` nor `build`");
        }
        if has("build.dockerfile") && has("build.dockerfile_inline") {
            refuse("build.dockerfile_inline", "has both `dockerfile` and `dockerfile_inline`");
        }
        if has("network_mode") && service.entries_at("networks").next().is_some() {
            refuse("network_mode", "has both `network_mode` and `networks`");
        }
        let test = service.items_at("healthcheck.test").first().and_then(Node::as_str);
        if test.is_some_and(|word| !["CMD", "CMD-SHELL", "NONE"].contains(&word) && !is_unknown(word)) {
            refuse("healthcheck.test", "has a health check that starts with none of CMD, CMD-SHELL and NONE");
        }
        let holder = service.str_at("container_name").and_then(|container| self.containers.get(container));
        if let Some(holder) = holder.filter(|&&holder| holder != name && has("container_name")) {
            refuse("container_name", &format!("has the same `container_name` as {holder}"));
        }
        if self.circle.first() == Some(&name) {
            let circle = self.circle.join(" -> ");
            refuse("depends_on", &format!("depends on itself: {} -> {name}", text::shorten(&circle, 300)));
        }
        faults
    }

    fn undeclared(&self, usage: &Usage) -> Option<String> {
        let &Usage { section, name, is_optional, .. } = usage;
        if name.is_empty() || is_unknown(name) || (section, name) == (Section::Networks, "default") {
            return None;
        }
        match (section, self.project.model[section].get(name)) {
            (Section::Services, None) => Some(format!("depends on {name}, which is not defined")),
            (Section::Services, Some(other)) if !is_enabled(other) && !is_optional => {
                Some(format!("depends on {name}, which only a profile starts"))
            }
            (_, None) => {
                Some(format!("uses {name}, which the top-level `{}` does not declare", section.key()))
            }
            (_, Some(_)) => None,
        }
    }
}

fn usages(service: &Node) -> Vec<Usage<'_>> {
    let mut usages = dependencies(service);
    let mut add = |section, name, node: &Node| {
        usages.push(Usage { section, name, place: node.place, is_optional: false })
    };
    for section in [Section::Networks, Section::Models] {
        for (name, node) in service.entries_at(section.key()) {
            add(section, &**name, node);
        }
    }
    for (mount, node) in mounts(service) {
        add(Section::Volumes, mount.volume.unwrap_or_default(), node);
    }
    let grants = [
        (Section::Secrets, "secrets", "/run/secrets"),
        (Section::Secrets, "build.secrets", "/run/secrets"),
        (Section::Configs, "configs", ""),
    ];
    for (section, path, folder) in grants {
        for (name, node) in granted(service.items_at(path), folder) {
            add(section, name, node);
        }
    }
    usages
}

/// The services that must start first. Besides `depends_on`, several keys imply one.
fn dependencies(service: &Node) -> Vec<Usage<'_>> {
    let stated = service.entries_at("depends_on").map(|(name, node)| (&**name, node));
    let linked = (service.items_at("links").iter().chain(service.items_at("volumes_from")))
        .filter_map(|node| Some((node.as_str()?.split(':').next()?, node)))
        .filter(|(name, _)| *name != "container");
    let shared = (["network_mode", "ipc", "pid"].into_iter().filter_map(|key| service.get(key)))
        .filter_map(|node| Some((node.as_str()?.strip_prefix("service:")?, node)));
    let usage = |(name, node): (_, &Node)| Usage {
        section: Section::Services,
        name,
        place: node.place,
        is_optional: node.says("required", "false"),
    };
    stated.chain(linked).chain(shared).map(usage).collect()
}

/// Services that each wait for the next, and the last for the first. Empty if there are none.
fn dependency_circle(project: &Project) -> Vec<&str> {
    let services = project.services();
    let needs = |index: usize| -> Vec<usize> {
        let named =
            dependencies(&services[index]).into_iter().filter_map(|usage| services.get_index_of(usage.name));
        named.filter(|&other| is_enabled(&services[other])).collect()
    };
    let name = |index: usize| services.get_index(index).map_or("", |(name, _): (&Arc<str>, _)| name);
    let (mut is_seen, mut is_on_path) = (vec![false; services.len()], vec![false; services.len()]);
    // The root stands for `docker compose up`, which needs every service.
    let mut path = vec![(
        None,
        (0..services.len()).rev().filter(|&index| is_enabled(&services[index])).collect::<Vec<_>>(),
    )];
    while let Some((current, ahead)) = path.last_mut() {
        match ahead.pop() {
            Some(next) if is_on_path[next] => {
                return path
                    .iter()
                    .filter_map(|step| step.0)
                    .skip_while(|&index| index != next)
                    .map(name)
                    .collect();
            }
            Some(next) if is_seen[next] => {}
            Some(next) => {
                (is_seen[next], is_on_path[next]) = (true, true);
                path.push((Some(next), needs(next)));
            }
            None => {
                if let Some(index) = *current {
                    is_on_path[index] = false;
                }
                path.pop();
            }
        }
    }
    Vec::new()
}
