//! A service's ports in any spelling, and those that two claim at once.

use std::net::IpAddr;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::interpolation::is_unknown;
use super::node::{Node, Place};

/// From the first port to the last.
type PortRange = (u16, u16);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Port {
    /// `None` for every address of the host.
    pub address: Option<IpAddr>,
    /// `None` if Docker picks one.
    pub published: Option<PortRange>,
    pub target: PortRange,
    pub protocol: Protocol,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Tcp,
    Udp,
    Sctp,
}

impl Port {
    /// `None` if the entry is not a port, or waits for a variable.
    pub fn of(entry: &Node) -> Option<Self> {
        let Some(short) = entry.scalar() else {
            let field = |name: &str| entry.get(name).and_then(Node::scalar).unwrap_or_default();
            return Self::from_fields(
                &field("host_ip"),
                &field("published"),
                &field("target"),
                &field("protocol"),
            );
        };
        let (numbers, protocol) = short.split_once('/').unwrap_or((&short, ""));
        let mut fields = numbers.rsplitn(3, ':');
        let mut next = || fields.next().unwrap_or_default();
        let (target, published, address) = (next(), next(), next());
        Self::from_fields(address, published, target, protocol)
    }

    fn from_fields(address: &str, published: &str, target: &str, protocol: &str) -> Option<Self> {
        let address = address.trim_start_matches('[').trim_end_matches(']');
        let port = Self {
            address: if address.is_empty() { None } else { Some(address.parse().ok()?) },
            published: if matches!(published, "" | "0") { None } else { Some(range(published)?) },
            target: range(target)?,
            protocol: match protocol.to_ascii_lowercase().as_str() {
                "" | "tcp" => Protocol::Tcp,
                "udp" => Protocol::Udp,
                "sctp" => Protocol::Sctp,
                _ => return None,
            },
        };
        (width(port.target) == 0 || port.published.is_none() || port.claimed().is_some()).then_some(port)
    }

    /// The host's ports that it must have. From a range for a single target, Docker picks a free one.
    fn claimed(&self) -> Option<PortRange> {
        self.published.filter(|&published| width(published) == width(self.target))
    }

    pub fn is_on_every_address(&self) -> bool {
        self.address.is_none_or(|address| address.is_unspecified())
    }

    pub fn published_text(&self) -> Option<String> {
        self.published.map(range_text)
    }

    pub fn target_text(&self) -> String {
        range_text(self.target)
    }
}

fn range(text: &str) -> Option<PortRange> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last) = (first.parse().ok()?, last.parse().ok()?);
    (first <= last).then_some((first, last))
}

fn width((first, last): PortRange) -> u16 {
    last - first
}

fn range_text((first, last): PortRange) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

/// Whether Compose refuses an entry of `ports`, whatever the variables are. It checks only the short form.
pub fn is_malformed(entry: &Node) -> bool {
    entry.scalar().is_some_and(|short| !is_unknown(&short)) && Port::of(entry).is_none()
}

/// Compose keeps one of several that mean the same.
pub fn ports_of(service: &Node) -> impl Iterator<Item = (Port, Place)> + use<> {
    let mut ports = IndexMap::new();
    for entry in service.items_at("ports") {
        let Some(port) = Port::of(entry) else { continue };
        let address = port.address.or(Some(IpAddr::from([0, 0, 0, 0])));
        ports.insert(Port { address, ..port.clone() }, (port, entry.place));
    }
    ports.into_values()
}

/// For each port, the index of an earlier one that needs the same port of the host.
pub fn clashes(ports: &[&Port]) -> Vec<Option<usize>> {
    let mut claims: Vec<(Protocol, PortRange, usize)> = ports
        .iter()
        .enumerate()
        .filter_map(|(index, port)| Some((port.protocol, port.claimed()?, index)))
        .collect();
    claims.sort_unstable_by_key(|&(protocol, (first, _), index)| (protocol, first, index));
    let mut earlier = vec![None; ports.len()];
    // Going up the ports, only the claim that reaches furthest in each scope can overlap the next.
    let mut furthest = FxHashMap::<(Protocol, bool, Scope), (u16, usize)>::default();
    for (protocol, (first, last), index) in claims {
        let port = ports[index];
        let (own, rivals) = match port.address {
            Some(address) if !address.is_unspecified() => {
                (Scope::One(address), [Scope::One(address), Scope::Every])
            }
            _ => (Scope::Every, [Scope::Any; 2]),
        };
        for is_v4 in [true, false].into_iter().filter(|&v4| port.address.is_none_or(|ip| ip.is_ipv4() == v4))
        {
            let held = rivals.iter().filter_map(|&scope| furthest.get(&(protocol, is_v4, scope)));
            for &(_, other) in held.filter(|(reach, _)| *reach >= first) {
                earlier[index.max(other)].get_or_insert(index.min(other));
            }
            for scope in [own, Scope::Any] {
                let reach = furthest.entry((protocol, is_v4, scope)).or_insert((last, index));
                if last > reach.0 {
                    *reach = (last, index);
                }
            }
        }
    }
    earlier
}

/// Claims on one address, those on every address, or both kinds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    One(IpAddr),
    Every,
    Any,
}
