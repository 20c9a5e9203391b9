//! Calls that wait for the owner. They are kept in the user's data folder, where no repository can plant one.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::error::{Code, Error, Result};
use crate::gate::Concession;
use crate::repo::{self, OutputFile, Repo, approvals};
use crate::text;

const VERSION: u32 = 1;
const MAX_WAITING: usize = 50;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ApprovalRequest {
    version: u32,
    /// A digest of the call and of what it needs, so an id never comes to mean something else.
    pub id: String,
    pub at: Timestamp,
    pub repo_root: PathBuf,
    pub tool: String,
    /// Without `repo_root`.
    pub arguments: Map<String, Value>,
    pub concessions: Vec<Concession>,
    /// Given to a client's program with the question, and never to its model.
    pub secret: String,
}

/// A request as people and models see it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct RequestBrief {
    pub id: String,
    #[schemars(with = "String")]
    pub at: Timestamp,
    pub tool: String,
    /// What accepting it would do.
    pub effects: Vec<String>,
    /// In the client's words.
    pub reason: Option<String>,
}

impl ApprovalRequest {
    /// The same call has one request at most, which says what it needs today.
    pub fn file(
        repo: &Repo,
        tool: &str,
        mut arguments: Map<String, Value>,
        concessions: Vec<Concession>,
    ) -> Result<Self> {
        arguments.retain(|key, value| key != "repo_root" && !value.is_null());
        let id = text::sha256(json!([tool, arguments, concessions]).to_string().as_bytes())[..10].to_owned();
        let (same_call, others): (Vec<_>, Vec<_>) =
            Self::waiting(repo)?.into_iter().partition(|one| one.tool == tool && one.arguments == arguments);
        for earlier in same_call {
            if earlier.id == id {
                return Ok(earlier);
            }
            earlier.withdraw(repo)?;
        }
        if others.len() >= MAX_WAITING {
            let message = format!("the limit of {MAX_WAITING} requests that wait for the owner is reached");
            return Err(Error::new(Code::LIMIT_EXCEEDED, message)
                .with_help("ask the owner to decide them with `overseer approve`"));
        }
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| Error::new(Code::IO, error.to_string()))?;
        let request = Self {
            version: VERSION,
            id,
            at: Timestamp::now(),
            repo_root: repo.root().to_owned(),
            tool: tool.to_owned(),
            arguments,
            concessions,
            secret: text::hex(&secret),
        };
        request.keep(repo).map(|()| request)
    }

    /// Earliest first. One that this version cannot read could not be applied either, and is passed over.
    pub fn waiting(repo: &Repo) -> Result<Vec<Self>> {
        let folder = folder(repo)?;
        let read = |name: &String| serde_json::from_slice::<Self>(&fs::read(folder.join(name)).ok()?).ok();
        let names = repo::files_under(&folder)?;
        let mut requests: Vec<Self> =
            names.iter().filter(|name| text::extension(name) == "json").filter_map(read).collect();
        requests.retain(|request| request.version == VERSION);
        requests.sort_by_key(|request| request.at);
        Ok(requests)
    }

    pub fn keep(&self, repo: &Repo) -> Result<()> {
        OutputFile::own(self.path(repo)?).write(|out| Ok(serde_json::to_writer(out, self)?))
    }

    /// True for just one of those who try at once.
    pub fn withdraw(&self, repo: &Repo) -> Result<bool> {
        let path = self.path(repo)?;
        match fs::remove_file(&path) {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            Err(error) => Err(Error::io("remove", &path, &error)),
        }
    }

    /// No text of the client's can start a line of its own, or move a terminal's cursor.
    pub fn brief(&self) -> RequestBrief {
        let plain = |text: &str| text::printable(&text::one_line(text)).into_owned();
        let reason = self.arguments.get("reason").and_then(Value::as_str);
        RequestBrief {
            id: self.id.clone(),
            at: self.at,
            tool: self.tool.clone(),
            effects: self.concessions.iter().map(|concession| plain(&concession.to_string())).collect(),
            reason: reason.map(|reason| plain(&text::shorten(reason, 1_000))),
        }
    }

    fn path(&self, repo: &Repo) -> Result<PathBuf> {
        Ok(folder(repo)?.join(format!("{}.json", self.id)))
    }
}

fn folder(repo: &Repo) -> Result<PathBuf> {
    Ok(approvals::folder(repo)?.join("requests"))
}
