//! The ports on which a process, and whatever it started, listen. Linux alone says; elsewhere nothing is known.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

const LISTENING: &str = "0A";

pub(super) struct Family {
    pub members: Vec<u32>,
    /// The processor time that they have used, in the kernel's ticks.
    pub ticks: u64,
}

impl Family {
    /// The members of the leader's group, and their descendants. `None` where the system does not tell.
    pub fn of(leader: u32) -> Option<Self> {
        fs::metadata("/proc/self/net/tcp").ok()?;
        let ids = fs::read_dir("/proc")
            .ok()?
            .flatten()
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let all: HashMap<u32, Process> = ids.filter_map(|id| Some((id, Process::read(id)?))).collect();
        let is_member = |process: &Process| {
            let lineage = std::iter::successors(Some(process), |process| all.get(&process.parent));
            lineage.take(all.len()).any(|process| process.group == leader)
        };
        let members: Vec<u32> =
            all.iter().filter(|(_, process)| is_member(process)).map(|(id, _)| *id).collect();
        Some(Self { ticks: members.iter().map(|id| all[id].ticks).sum(), members })
    }

    /// Where they can be reached on loopback. A port that any other process listens on too is left out.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        let descriptors = self.members.iter().filter_map(|id| fs::read_dir(format!("/proc/{id}/fd")).ok());
        let inode = |entry: fs::DirEntry| {
            Some(
                fs::read_link(entry.path())
                    .ok()?
                    .to_str()?
                    .strip_prefix("socket:[")?
                    .trim_end_matches(']')
                    .to_owned(),
            )
        };
        let own: HashSet<String> = descriptors.flatten().flatten().filter_map(inode).collect();
        let tables = ["tcp", "tcp6"]
            .map(|name| fs::read_to_string(format!("/proc/self/net/{name}")).unwrap_or_default());
        let sockets = tables.iter().flat_map(|table| table.lines().filter_map(listening_socket));
        let (ours, others): (Vec<_>, Vec<_>) = sockets.partition(|(_, inode)| own.contains(*inode));
        let is_shared = |port| others.iter().any(|(other, _)| other.port() == port);
        let mut addresses: Vec<SocketAddr> = ours
            .into_iter()
            .filter(|(own, _)| !is_shared(own.port()))
            .filter_map(|(own, _)| on_loopback(own))
            .collect();
        addresses.sort_by_key(|address| (address.port(), address.is_ipv6()));
        addresses
    }

    /// For those that left the group, which ending it would miss.
    pub fn kill(&self) {
        #[cfg(unix)]
        for member in
            self.members.iter().filter_map(|id| rustix::process::Pid::from_raw(i32::try_from(*id).ok()?))
        {
            rustix::process::kill_process(member, rustix::process::Signal::KILL).ok();
        }
    }

    /// Those of the members that are outside the leader's group.
    pub fn strays(mut self, leader: u32) -> Self {
        self.members.retain(|id| Process::read(*id).is_some_and(|process| process.group != leader));
        self
    }
}

struct Process {
    parent: u32,
    group: u32,
    ticks: u64,
}

impl Process {
    fn read(id: u32) -> Option<Self> {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        // The name before these may hold anything.
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = fields.get(11..15)?.iter().filter_map(|time| time.parse::<u64>().ok()).sum();
        Some(Self { parent: fields[1].parse().ok()?, group: fields[2].parse().ok()?, ticks })
    }
}

/// The address and the inode. The kernel prints an address as words in the machine's own byte order.
fn listening_socket(row: &str) -> Option<(SocketAddr, &str)> {
    let fields: Vec<&str> = row.split_whitespace().collect();
    let (host, port) = fields.get(1).filter(|_| fields.get(3) == Some(&LISTENING))?.split_once(':')?;
    let word = |at: usize| Some(u32::from_str_radix(host.get(at..at + 8)?, 16).ok()?.to_ne_bytes());
    let bytes = (0..host.len()).step_by(8).map(word).collect::<Option<Vec<_>>>()?.concat();
    let host =
        <[u8; 4]>::try_from(&*bytes).map(IpAddr::from).or(<[u8; 16]>::try_from(&*bytes).map(IpAddr::from));
    Some((SocketAddr::new(host.ok()?.to_canonical(), u16::from_str_radix(port, 16).ok()?), fields.get(9)?))
}

fn on_loopback(address: SocketAddr) -> Option<SocketAddr> {
    let host: IpAddr = match address.ip() {
        host if host.is_loopback() => host,
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED)
            if std::net::TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() =>
        {
            Ipv6Addr::LOCALHOST.into()
        }
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) | IpAddr::V6(_) => return None,
    };
    Some(SocketAddr::new(host, address.port()))
}
