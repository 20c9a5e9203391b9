//! `.overseer/phases.lock`: pinned gates, the receipts of locked phases, and every amendment.

use std::collections::BTreeMap;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::model::{List, PhaseId};
use super::source::Source;
use crate::document::{self, Format};
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeSet, Repo, RepoPath, git};
use crate::rules::{Binding, RuleGraph};

const VERSION: u64 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    version: u64,
    #[serde(default)]
    pub project: About,
    #[serde(default)]
    pub phases: BTreeMap<PhaseId, Pin>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub amendments: Vec<Amendment>,
}

/// What the project was called, and said to be, when it was planned.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct About {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
}

/// A phase's gate as it must be met, whatever the plan says later.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receipt: Option<Receipt>,
    pub allow_attested: bool,
    pub dependencies: Vec<PhaseId>,
    pub items: Vec<Pinned>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Receipt {
    #[schemars(with = "String")]
    pub locked_at: Timestamp,
    /// The commit that was checked out.
    pub commit: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pinned {
    pub text: String,
    pub list: List,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<PinnedRule>,
    /// The reason for which the item need not be met.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waived: Option<String>,
    /// How the item was met when the phase was locked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub met: Option<Met>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// What its rules counted, such as tests run.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub measures: Map<String, Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PinnedRule {
    pub rule: String,
    #[serde(default, rename = "with", skip_serializing_if = "Map::is_empty")]
    pub params: Map<String, Value>,
    /// A digest of what the repository's own layer says of the rule, if it says anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Met {
    Verified,
    Attested,
    Waived,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Amendment {
    #[schemars(with = "String")]
    pub at: Timestamp,
    pub phase: PhaseId,
    pub change: String,
    pub reason: String,
}

impl PinnedRule {
    pub fn binding(&self) -> Binding {
        Binding { rule: self.rule.clone(), params: self.params.clone() }
    }

    /// The rule as the repository now defines it.
    pub fn as_in(&self, graph: &RuleGraph) -> Self {
        Self { digest: graph.repository_digest(&self.binding()), ..self.clone() }
    }
}

impl Pinned {
    /// The rules that the repository has changed since the item was pinned.
    pub fn redefined<'a>(&'a self, graph: &'a RuleGraph) -> impl Iterator<Item = &'a PinnedRule> {
        self.rules.iter().filter(|rule| self.waived.is_none() && rule.as_in(graph) != **rule)
    }
}

impl Ledger {
    pub fn path() -> RepoPath {
        RepoPath::own("phases.lock")
    }

    /// What to tell the user if git would leave the file out of every commit.
    pub fn warning_if_ignored(repo: &Repo) -> Option<String> {
        let path = Self::path();
        git::top_level(repo.root())?;
        if !repo.is_ignored(&path).ok()? {
            return None;
        }
        Some(format!(
            "git ignores {path}, so other clones get no pins or receipts; run `git add --force {path}` and commit it"
        ))
    }

    /// A repository without the file has an empty one.
    pub fn read(repo: &Repo) -> Result<Self> {
        Source::read(repo, &Self::path())?.map_or_else(|| Ok(Self::default()), |source| Self::parse(&source))
    }

    /// The same as `read(repo)?.project`, without building every pin.
    pub fn about(repo: &Repo) -> Option<About> {
        #[derive(Deserialize)]
        struct Head {
            project: About,
        }
        let bytes = repo.read(&Self::path()).ok()??;
        serde_json::from_str::<Head>(&crate::text::decode(&bytes)).ok().map(|head| head.project)
    }

    fn parse(source: &Source) -> Result<Self> {
        const HELP: &str = "restore the file from version control; only overseer should write it";
        let lock = serde_json::from_str::<Self>(&source.text);
        let version = match &lock {
            Ok(lock) => Some(lock.version),
            Err(_) => {
                let trees = document::parse(Format::Json, &source.text)
                    .map_err(|error| source.error(error.offset..error.offset, error.message, HELP))?;
                trees.first().and_then(|tree| tree["version"].as_u64())
            }
        };
        if let Some(version) = version.filter(|version| *version > VERSION) {
            let message = format!("{} has version {version}, and this overseer reads {VERSION}", source.path);
            return Err(Error::new(Code::REFUSED, message).with_help("upgrade overseer"));
        }
        lock.map_err(|error| {
            Error::new(super::INVALID_PLAN, format!("{}: {error}", source.path)).with_help(HELP)
        })
    }

    pub fn save(&self, repo: &Repo, changes: &mut ChangeSet) -> Result<()> {
        if *self == Self::read(repo)? {
            return Ok(());
        }
        let json = serde_json::to_string_pretty(&Self { version: VERSION, ..self.clone() })
            .map_err(|error| Error::new(Code::INTERNAL, error.to_string()))?;
        changes.write(repo, &Self::path(), json + "\n")
    }

    pub fn amend(&mut self, phase: PhaseId, change: String, reason: &str) {
        self.amendments.push(Amendment { at: now(), phase, change, reason: reason.to_owned() });
    }
}

/// The time to the second, which is all that a record needs.
pub fn now() -> Timestamp {
    let now = Timestamp::now();
    Timestamp::from_second(now.as_second()).unwrap_or(now)
}
