//! A plan's record, `.overseer/phases.lock`: pinned gates, the receipts of locked phases, and every amendment.

mod pin;
mod version1;

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
pub use pin::{
    Challenge, ChallengeResult, Met, Pin, PinnedItem, PinnedProof, PinnedRule, Receipt, TestReading,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::change::GateChange;
use super::fingerprint::{Fingerprint, FingerprintId};
use crate::clock::now;
use crate::document::{self, Format};
use crate::error::{Code, Error, Problem, Result};
use crate::plan::{About, INVALID_PLAN, ItemCounts, PhaseId, PlanKey};
use crate::repo::{ChangeSet, OVERSEER_DIR, Repo, RepoPath, git};
use crate::rules::RuleGraph;
use crate::text;

const VERSION: u64 = 2;
const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    /// 0 where there is no file.
    version: u64,
    #[serde(default)]
    pub project: About,
    /// The phases that were done before the plan was adopted, and so have no receipt.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub adopted: BTreeSet<PhaseId>,
    #[serde(default)]
    pub phases: BTreeMap<PhaseId, Pin>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub amendments: Vec<Amendment>,
    /// Each state of the repository's layer that a pinned rule names, unless it was blank.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    layers: BTreeMap<FingerprintId, Fingerprint>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Amendment {
    pub at: Timestamp,
    pub phase: PhaseId,
    #[serde(deserialize_with = "version1::change")]
    pub change: GateChange,
    pub reason: String,
    /// Version 1 did not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<Channel>,
    /// Work on the phase had not begun, so no gate was weakened.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unpinned: bool,
}

/// The way by which a record came. It says what overseer saw, and proves nothing about who was there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    CommandLine,
    /// A client's call that needed no approval.
    Mcp,
    /// A client's request, accepted in that client.
    Elicitation,
    /// A client's request, accepted with `overseer approve`.
    Approve,
}

impl Ledger {
    pub fn path(key: &PlanKey) -> Result<RepoPath> {
        RepoPath::new(&format!("{OVERSEER_DIR}/{}.lock", key.0))
    }

    /// The native plan's key, whether or not it has a ledger, then that of every other that is there or in git.
    pub fn keys(repo: &Repo) -> Result<Vec<PlanKey>> {
        let folder = RepoPath::own(PlanKey::FOLDER);
        let names: BTreeSet<String> =
            repo.files_under(&folder)?.into_iter().chain(repo.tracked_under(&folder)?).collect();
        let others = names.iter().filter_map(|name| name.strip_suffix(".lock"));
        let others = others.map(|name| PlanKey(format!("{}/{name}", PlanKey::FOLDER).into()));
        Ok(std::iter::once(PlanKey::NATIVE).chain(others).collect())
    }

    /// Whether some plan's ledger would be at this path.
    pub fn is_path(path: &str) -> bool {
        let key =
            path.strip_prefix(OVERSEER_DIR).and_then(|rest| rest.strip_prefix('/')?.strip_suffix(".lock"));
        key.is_some_and(|key| {
            key == PlanKey::NATIVE.0
                || key.split_once('/').is_some_and(|(folder, _)| folder == PlanKey::FOLDER)
        })
    }

    /// The file as it is. A repository without one has an empty ledger.
    pub fn read(repo: &Repo, key: &PlanKey) -> Result<Self> {
        Self::read_at(repo, &Self::path(key)?)
    }

    fn read_at(repo: &Repo, path: &RepoPath) -> Result<Self> {
        repo.read_text(path)?.map_or_else(|| Ok(Self::default()), |(text, _)| Self::parse(path, &text))
    }

    /// The same, with the rules of version 1 pins brought up to date. The file is not touched.
    pub fn open(repo: &Repo, key: &PlanKey, graph: &RuleGraph) -> Result<Self> {
        Self::open_at(repo, &Self::path(key)?, graph)
    }

    pub fn open_at(repo: &Repo, path: &RepoPath, graph: &RuleGraph) -> Result<Self> {
        let mut ledger = Self::read_at(repo, path)?;
        if ledger.rules().any(|rule| rule.layer.is_none()) {
            let now = ledger.remember(Fingerprint::of(graph, repo));
            let items = ledger.phases.values_mut().flat_map(|pin| &mut pin.items);
            version1::upgrade(items.flat_map(|item| &mut item.rules), graph, &now);
        }
        Ok(ledger)
    }

    /// What the native plan's ledger says of the project, without building every pin.
    pub fn about(repo: &Repo) -> Option<About> {
        #[derive(Deserialize)]
        struct Head {
            project: About,
        }
        let bytes = repo.read(&Self::path(&PlanKey::NATIVE).ok()?).ok()??;
        serde_json::from_str::<Head>(&text::decode(&bytes)).ok().map(|head| head.project)
    }

    /// What to tell the user if git would leave the file out of every commit.
    pub fn warning_if_ignored(repo: &Repo, path: &RepoPath) -> Option<String> {
        git::top_level(repo.root())?;
        repo.is_ignored(path).ok()?.then(|| format!(
            "git ignores {path}, so other clones get no pins or receipts; run `git add --force {path}` and commit it"
        ))
    }

    fn parse(path: &RepoPath, text: &str) -> Result<Self> {
        const HELP: &str =
            "restore the file from version control, or upgrade overseer if a newer one wrote it";
        if text.len() > MAX_BYTES {
            let message = format!("{path} is larger than the limit of {} MiB", MAX_BYTES >> 20);
            return Err(
                Error::new(Code::LIMIT_EXCEEDED, message).with_help("remove phases that are long done")
            );
        }
        let ledger = serde_json::from_str::<Self>(text);
        let version = match &ledger {
            Ok(ledger) => Some(ledger.version),
            Err(_) => {
                let trees = document::parse(Format::Json, text).map_err(|error| {
                    let problem =
                        Problem::new(path.as_str(), text, error.offset..error.offset, error.message);
                    Error::from_problems(INVALID_PLAN, vec![problem.with_help(HELP)])
                })?;
                trees.first().and_then(|tree| tree["version"].as_u64())
            }
        };
        if let Some(version) = version.filter(|version| *version > VERSION) {
            let message = format!("{path} has version {version}, and this overseer reads {VERSION}");
            return Err(Error::new(Code::REFUSED, message).with_help("upgrade overseer"));
        }
        ledger.map_err(|error| Error::new(INVALID_PLAN, format!("{path}: {error}")).with_help(HELP))
    }

    pub fn exists(&self) -> bool {
        self.version > 0
    }

    /// Version 1 did not, so there any phase that is locked without a pin may have been adopted so.
    pub fn lists_adopted(&self) -> bool {
        self.version >= VERSION
    }

    /// From now on every locked phase must have a receipt or be one of these.
    pub fn list_adopted(&mut self, phases: BTreeSet<PhaseId>) {
        (self.version, self.adopted) = (VERSION, phases);
    }

    pub fn layer(&self, id: &FingerprintId) -> &Fingerprint {
        self.layers.get(id).unwrap_or(Fingerprint::BLANK)
    }

    pub fn remember(&mut self, layer: Fingerprint) -> FingerprintId {
        let id = layer.id();
        if layer != *Fingerprint::BLANK {
            self.layers.insert(id.clone(), layer);
        }
        id
    }

    /// What it takes to judge gates that were already built from it.
    pub fn without_pins(&self) -> Self {
        Self { version: self.version, layers: self.layers.clone(), ..Self::default() }
    }

    /// Drops the layers that no rule names.
    pub fn tidy(&mut self) {
        let named: BTreeSet<FingerprintId> = self.rules().filter_map(|rule| rule.layer.clone()).collect();
        self.layers.retain(|id, _| named.contains(id));
    }

    fn rules(&self) -> impl Iterator<Item = &PinnedRule> {
        self.phases.values().flat_map(|pin| &pin.items).flat_map(|item| &item.rules)
    }

    pub fn amend(&mut self, phase: PhaseId, change: GateChange, reason: &str) -> &mut Amendment {
        let reason = reason.to_owned();
        self.amendments.push_mut(Amendment { at: now(), phase, change, reason, via: None, unpinned: false })
    }

    pub fn amendments_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a Amendment> {
        let shared =
            self.amendments.iter().zip(&earlier.amendments).take_while(|(now, then)| now == then).count();
        // A merge may have put others between them.
        self.amendments[shared..].iter().filter(move |one| !earlier.amendments[shared..].contains(one))
    }

    /// For each phase that has a receipt. An item that was waived since counts as waived.
    pub fn counts(&self) -> BTreeMap<PhaseId, ItemCounts> {
        let count = |pin: &Pin| {
            let mut counts = ItemCounts::default();
            for item in &pin.items {
                match if item.waived.is_some() { Some(Met::Waived) } else { item.met } {
                    Some(Met::Verified) => counts.verified += 1,
                    Some(Met::Attested) => counts.attested += 1,
                    Some(Met::Waived) => counts.waived += 1,
                    None => {}
                }
            }
            counts
        };
        self.phases
            .iter()
            .filter(|(_, pin)| pin.receipt.is_some())
            .map(|(id, pin)| (*id, count(pin)))
            .collect()
    }

    pub fn has_locked(&self, id: PhaseId) -> bool {
        self.adopted.contains(&id) || self.phases.get(&id).is_some_and(|pin| pin.receipt.is_some())
    }

    /// What has become of an earlier pin. Overwriting a plan gives its receipts new ids.
    pub fn successor(&self, id: PhaseId, pin: &Pin) -> Option<&Pin> {
        let is_it = |other: &&Pin| {
            pin.receipt.is_some() && (&other.receipt, &other.name) == (&pin.receipt, &pin.name)
        };
        let kept = self.phases.get(&id);
        kept.filter(is_it).or_else(|| self.phases.values().find(is_it)).or(kept)
    }

    pub fn save(&self, repo: &Repo, path: &RepoPath, changes: &mut ChangeSet) -> Result<()> {
        let json = serde_json::to_string_pretty(self)
            .map_err(|error| Error::new(Code::INTERNAL, error.to_string()))?;
        changes.write(repo, path, json + "\n")
    }
}
