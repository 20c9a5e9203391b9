//! The day's Claude Code sessions. Their format is not stable, so every field is optional.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use rayon::prelude::*;
use regex::bytes::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::settings::Settings;
use crate::error::{Code, Error, Result};
use crate::process::Mask;
use crate::workspace::day::Day;
use crate::workspace::http::Connector;
use crate::{paths, text};

/// A longer line is an attachment. It is read in pieces, none of which parses.
const MAX_LINE_BYTES: u64 = 64 << 20;
const LISTED_PROMPTS: usize = 5;
const LISTED_PATHS: usize = 10;
const MAX_PROMPT: usize = 200;
/// The fields that can name a session, best first.
const TITLES: [&str; 3] = ["customTitle", "aiTitle", "summary"];
const EDITING_TOOLS: [&str; 4] = ["Edit", "MultiEdit", "NotebookEdit", "Write"];
/// How the client's own insertions among the user's messages begin.
const NOT_TYPED: [&str; 7] = [
    "<command-",
    "<local-command-",
    "<bash-",
    "<ide_",
    "<system-reminder",
    "<task-notification",
    "[Request interrupted",
];

#[derive(Serialize, JsonSchema)]
pub struct Session {
    pub date: String,
    pub session: String,
    pub title: String,
    pub transcript: String,
    pub started_at: String,
    pub ended_at: String,
    pub workdirs: Vec<Workdir>,
    /// The first few of the day.
    pub prompts: Vec<String>,
    pub prompt_count: usize,
    /// The first few that were edited that day.
    pub files: Vec<String>,
    pub file_count: usize,
    #[serde(skip)]
    started: Timestamp,
}

#[derive(PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Workdir {
    pub root: String,
    pub branch: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Line {
    #[serde(rename = "type")]
    kind: String,
    timestamp: Option<Timestamp>,
    cwd: Option<String>,
    git_branch: Option<String>,
    is_sidechain: bool,
    is_meta: bool,
    is_compact_summary: bool,
    message: Value,
    custom_title: Option<String>,
    ai_title: Option<String>,
    summary: Option<String>,
}

/// What one transcript holds of the day.
#[derive(Default)]
struct Excerpt {
    span: Option<(Timestamp, Timestamp)>,
    titles: [Option<String>; TITLES.len()],
    workdirs: IndexSet<Workdir>,
    prompts: Vec<String>,
    files: IndexSet<String>,
}

/// `None` where Claude Code has not been used.
pub fn folder(settings: &Settings) -> Result<Option<PathBuf>> {
    if let Some(chosen) = &settings.journal.transcripts {
        return crate::paths::from_settings(chosen).map(Some);
    }
    let own = std::env::var_os("CLAUDE_CONFIG_DIR").filter(|dir| !dir.is_empty());
    let own = own.map_or_else(|| paths::expand_home("~/.claude"), paths::expand_home)?;
    Ok(Some(own.join("projects")).filter(|projects| projects.exists()))
}

/// A transcript that cannot be read is an error, which comes after all the others have been added.
pub fn sessions(connector: &Connector, day: &Day, sessions: &mut Vec<Session>) -> Result<()> {
    let Some(folder) = folder(connector.settings)? else { return Ok(()) };
    let (mut transcripts, mut outcome) = (Vec::new(), Ok(()));
    for project in children(&folder)?.into_iter().filter(|project| project.is_dir()) {
        outcome = outcome.and(children(&project).map(|files| transcripts.extend(files)));
    }
    transcripts.retain(|path| {
        path.extension().is_some_and(|extension| extension == "jsonl") && may_cover(path, day)
    });

    let (wanted, mask) = (wanted_lines(day)?, connector.secrets.mask());
    let read = |path: PathBuf| {
        connector.cancel.check()?;
        let excerpt = Excerpt::read(&path, day, &wanted).map_err(|error| Error::io("read", &path, &error))?;
        Ok(excerpt.into_session(&path, day, &mask))
    };
    for session in transcripts.into_par_iter().map(read).collect::<Vec<Result<_>>>() {
        outcome = outcome.and(session.map(|session| sessions.extend(session)));
    }
    sessions.sort_by(|a, b| (a.started, &a.session).cmp(&(b.started, &b.session)));
    outcome
}

fn children(dir: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(dir).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    paths.map_err(|error| Error::io("list", dir, &error))
}

/// A file that was last written before the day holds nothing of it.
fn may_cover(path: &Path, day: &Day) -> bool {
    let Ok(metadata) = path.metadata() else { return false };
    let written = metadata.modified().ok().and_then(|time| Timestamp::try_from(time).ok());
    metadata.is_file() && written.is_none_or(|written| written >= day.start)
}

/// Finds the lines worth parsing: titles, and those stamped with a UTC date that the day touches.
fn wanted_lines(day: &Day) -> Result<Regex> {
    let in_utc = |instant| TimeZone::UTC.to_datetime(instant).date();
    let dates = [in_utc(day.start), day.date, in_utc(day.end)].map(|date| format!("\"{date}T"));
    let marks = [dates, TITLES.map(|field| format!("\"{field}\""))].concat();
    Regex::new(&marks.join("|")).map_err(|error| Error::new(Code::INTERNAL, error.to_string()))
}

impl Excerpt {
    fn read(path: &Path, day: &Day, wanted: &Regex) -> io::Result<Self> {
        let (mut excerpt, mut bytes) = (Self::default(), Vec::new());
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        while file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? > 0 {
            // The last line of a running session may be only half written.
            if wanted.is_match(&bytes)
                && let Ok(line) = serde_json::from_str(&text::decode(&bytes))
            {
                excerpt.add(line, day);
            }
            bytes.clear();
        }
        Ok(excerpt)
    }

    fn add(&mut self, line: Line, day: &Day) {
        for (title, given) in self.titles.iter_mut().zip([line.custom_title, line.ai_title, line.summary]) {
            *title = given.or(title.take());
        }
        let is_conversation = matches!(line.kind.as_str(), "user" | "assistant") && !line.is_sidechain;
        let Some(at) = line.timestamp.filter(|&at| is_conversation && day.contains(at)) else { return };
        self.span = Some(self.span.map_or((at, at), |(first, last)| (first.min(at), last.max(at))));
        let branch = line.git_branch.filter(|branch| !branch.is_empty());
        self.workdirs.extend(line.cwd.map(|root| Workdir { root, branch }));

        let content = &line.message["content"];
        let blocks = |kind: &'static str| {
            content.as_array().into_iter().flatten().filter(move |block| block["type"] == kind)
        };
        let edits = blocks("tool_use").filter(|call| EDITING_TOOLS.iter().any(|tool| call["name"] == *tool));
        let edited = edits.filter_map(|call| {
            call["input"]["file_path"].as_str().or(call["input"]["notebook_path"].as_str())
        });
        self.files.extend(edited.map(str::to_owned));
        if line.kind == "user"
            && !line.is_meta
            && !line.is_compact_summary
            && blocks("tool_result").next().is_none()
        {
            let texts =
                content.as_str().into_iter().chain(blocks("text").filter_map(|block| block["text"].as_str()));
            let is_typed =
                |text: &&str| !text.is_empty() && !NOT_TYPED.iter().any(|start| text.starts_with(start));
            self.prompts.extend(texts.map(str::trim).find(is_typed).map(str::to_owned));
        }
    }

    fn into_session(self, transcript: &Path, day: &Day, mask: &Mask) -> Option<Session> {
        let (started, ended) = self.span?;
        // People paste tokens into prompts. Masking comes first, or the cut could leave half of one.
        let brief = |prompt: &String| text::shorten(&mask.text(prompt), MAX_PROMPT).into_owned();
        Some(Session {
            date: day.date.to_string(),
            session: transcript.file_stem()?.to_string_lossy().into_owned(),
            title: self.titles.iter().flatten().chain(&self.prompts).next().map(brief).unwrap_or_default(),
            transcript: transcript.to_string_lossy().into_owned(),
            started_at: day.local(started),
            ended_at: day.local(ended),
            workdirs: self.workdirs.into_iter().take(LISTED_PATHS).collect(),
            prompts: self.prompts.iter().take(LISTED_PROMPTS).map(brief).collect(),
            prompt_count: self.prompts.len(),
            file_count: self.files.len(),
            files: self.files.into_iter().take(LISTED_PATHS).collect(),
            started,
        })
    }
}
