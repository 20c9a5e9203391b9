//! What an organisation's conventions speak of: names, Traefik's labels, networks and time zones.

use std::sync::LazyLock;

use regex::Regex;

use super::interpolation::is_unknown;
use super::node::{Node, Place};
use super::project::{Project, Section};

/// Each text with where it is written. One that waits for a variable is left out.
pub type Texts = Vec<(Place, String)>;

/// Those of `deploy` too, which Traefik reads under Swarm.
pub fn labels(service: &Node) -> impl Iterator<Item = (&str, &Node)> {
    service
        .entries_at("labels")
        .chain(service.entries_at("deploy.labels"))
        .map(|(key, value)| (&**key, value))
}

/// The parts of each Traefik label's key after `traefik`. Traefik ignores the letter case of all but names.
fn traefik_labels(service: &Node) -> impl Iterator<Item = (Vec<&str>, &Node)> {
    labels(service).filter_map(|(key, value)| {
        let (first, rest) = key.split_once('.')?;
        first.eq_ignore_ascii_case("traefik").then(|| (rest.split('.').collect(), value))
    })
}

fn has_part(parts: &[&str], index: usize, word: &str) -> bool {
    parts.get(index).is_some_and(|part| part.eq_ignore_ascii_case(word))
}

/// A service's name and its container's.
pub fn names(name: &str, service: &Node) -> Texts {
    let container = service.get("container_name").and_then(|node| Some((node.place, node.as_str()?)));
    let all = [(service.place, name)].into_iter().chain(container);
    all.filter(|(_, name)| !name.is_empty() && !name.starts_with('$'))
        .map(|(at, name)| (at, name.to_owned()))
        .collect()
}

/// The names of its Traefik routers and services, each at its first label.
pub fn routers(service: &Node) -> Texts {
    let mut names = indexmap::IndexMap::new();
    for (parts, value) in traefik_labels(service) {
        let is_named = has_part(&parts, 1, "routers") || has_part(&parts, 1, "services");
        if let Some(name) = parts.get(2).filter(|name| is_named && !name.starts_with('$')) {
            names.entry(*name).or_insert(value.place);
        }
    }
    names.into_iter().map(|(name, place)| (place, name.to_owned())).collect()
}

/// The host names in its routers' rules, in lower case.
pub fn hosts(service: &Node) -> Texts {
    static MATCHER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(!? *)Host(?:SNI)?\(([^)]*)\)").expect("valid"));
    let mut hosts = Vec::new();
    for (parts, value) in traefik_labels(service) {
        let rule = value.as_str().filter(|_| has_part(&parts, parts.len() - 1, "rule"));
        for matcher in
            MATCHER.captures_iter(rule.unwrap_or_default()).filter(|found| !found[1].starts_with('!'))
        {
            // A name that ends in a variable, or is a wildcard, cannot be judged.
            let named =
                matcher[2].split(['`', '"']).skip(1).step_by(2).filter(|host| !host.ends_with(['}', '*']));
            hosts.extend(named.map(|host| (value.place, host.to_lowercase())));
        }
    }
    hosts
}

pub fn time_zones(service: &Node) -> Texts {
    let zone = service.at("environment.TZ").and_then(|node| Some((node.place, node.as_str()?)));
    zone.filter(|(_, zone)| !zone.is_empty() && !is_unknown(zone))
        .map(|(at, zone)| (at, zone.to_owned()))
        .into_iter()
        .collect()
}

/// Traefik exposes a container by default, so a router needs no `traefik.enable`.
pub fn is_routed(service: &Node) -> bool {
    let switch = traefik_labels(service).find(|(parts, _)| has_part(parts, 0, "enable"));
    match switch.and_then(|(_, value)| value.scalar()).map(|word| word.to_lowercase()).as_deref() {
        Some("false") => false,
        _ if service.get("network_mode").is_some() => false,
        Some("true") => true,
        _ => traefik_labels(service).any(|(parts, _)| has_part(&parts, 1, "routers")),
    }
}

/// The network over which its labels tell Traefik to reach it.
pub fn route_network(service: &Node) -> Option<&str> {
    let chosen = traefik_labels(service).find(|(parts, _)| parts.len() == 2 && has_part(parts, 1, "network"));
    chosen?.1.as_str().filter(|name| !is_unknown(name))
}

/// What Docker calls a network that other projects can join. Any other has the project's name in front.
pub fn shared_name<'a>(key: &'a str, network: &'a Node) -> Option<&'a str> {
    let named = network.str_at("name").or_else(|| network.str_at("external.name"));
    named.or_else(|| network.says("external", "true").then_some(key))
}

/// The shared networks that a service joins.
pub fn shared_networks<'a>(project: &'a Project, service: &Node) -> Vec<&'a str> {
    let mut keys: Vec<&str> = service.entries_at("networks").map(|(key, _)| &**key).collect();
    if keys.is_empty() && service.get("network_mode").is_none() {
        keys.push("default");
    }
    let declared = keys.into_iter().filter_map(|key| project.model[Section::Networks].get_key_value(key));
    declared.filter_map(|(key, network)| shared_name(key, network)).collect()
}
