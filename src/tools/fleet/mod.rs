//! `fleet`, `fleet_merge` and `fleet_list`.

mod member;

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use member::Inspection;
use serde::Serialize;

use super::quality::{CheckOptions, chosen_rules};
use super::tool::to_json;
use super::{CommandLine, Context, OwnerTool, Progress};
use crate::config::{ManagedRepo, UserFile};
use crate::error::{Code, Error, Result};
use crate::repo::MAX_FILE_BYTES;
use crate::report::fleet::{self, Fleet, FleetScope, Shard};
use crate::{process, text};

pub(super) fn owner_tools() -> Vec<CommandLine> {
    vec![CommandLine::of::<CheckFleet>(), CommandLine::of::<MergeFleet>(), CommandLine::of::<ListFleet>()]
}

#[derive(Serialize, clap::Args)]
pub struct Members {
    /// The repositories; otherwise those of the settings `repos` and `repo_dirs`
    paths: Vec<PathBuf>,
    /// Take only every Nth repository, starting from the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Members {
    /// By name, so that every machine deals the same shards.
    fn all(&self, context: &Context) -> Result<Vec<ManagedRepo>> {
        let named = |path: &PathBuf| {
            let name = path.to_string_lossy().trim_end_matches('/').to_owned();
            ManagedRepo { name, path: path.clone(), cloned: true, readonly: false, url: None }
        };
        let mut all: Vec<ManagedRepo> = self.paths.iter().map(named).collect();
        if all.is_empty() {
            let managed = crate::config::managed_repos(&context.host.config()?.settings)?;
            if let Some(warning) = managed.warnings.into_iter().next() {
                return Err(Error::new(Code::IO, warning).with_help("correct `repo_dirs`"));
            }
            all = managed.repos;
        }
        if all.is_empty() {
            return Err(Error::not_configured("there is no repository to check", "repo_dirs: [~/dev]"));
        }
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(all)
    }

    fn share<'a>(&self, all: &'a [ManagedRepo]) -> Vec<&'a ManagedRepo> {
        self.shard.unwrap_or(Shard::WHOLE).share(all).collect()
    }
}

pub struct CheckFleet;

#[derive(Serialize, clap::Args)]
pub struct CheckInput {
    #[command(flatten)]
    #[serde(flatten)]
    members: Members,
    #[command(flatten)]
    #[serde(flatten)]
    options: CheckOptions,
    /// Show what this sentinel.yml would change if it were passed with --config
    #[arg(long, value_name = "FILE")]
    candidate: Option<PathBuf>,
    /// How many repositories to check at once; otherwise one for each processor
    #[arg(long, short)]
    jobs: Option<NonZero<usize>>,
}

impl OwnerTool for CheckFleet {
    const NAME: &str = "fleet";
    const COMMAND: &[&str] = &[];
    const DESCRIPTION: &str = "Check many repositories, and show a table of repositories by rules";

    type Input = CheckInput;
    type Output = Fleet;

    fn run(context: &Context, CheckInput { members, options, candidate, jobs }: CheckInput) -> Result<Fleet> {
        let quiet = Context { progress: Progress::default(), ..context.clone() };
        let candidate = candidate.map(|file| member::under_layer(&quiet, &file));
        // Each host keeps this graph for every repository that has no layer of its own.
        let graphs =
            [context].into_iter().chain(&candidate).map(|own| own.host.compile(own.host.layers(None)?));
        let graphs = graphs.collect::<Result<Vec<_>>>()?;
        graphs.iter().try_for_each(|graph| chosen_rules(graph, &options.scope.only).map(drop))?;
        let (all, asked) = (members.all(context)?, to_json(&options)?.to_string());
        let rule_files = graphs.iter().flat_map(|graph| graph.config.rule_files()).map(|file| &*file.text);
        let scope = FleetScope {
            size: all.len(),
            repositories: digest(all.iter().map(|repo| repo.name.as_str())),
            policy: digest(rule_files.chain([env!("CARGO_PKG_VERSION"), &asked])),
            is_comparison: candidate.is_some(),
        };
        let (share, done) = (members.share(&all), AtomicU64::new(0));
        let inspection = Inspection { context: quiet, options: &options, candidate };
        let rows = process::on_own_threads(&share, jobs, |member| {
            let row = inspection.row(member);
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            context.progress.report(done, Some(share.len() as u64), &member.name);
            row
        })?;
        Ok(Fleet::new(scope, members.shard, rows))
    }
}

fn digest<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    text::sha256(parts.collect::<Vec<_>>().join("\0").as_bytes())[..16].to_owned()
}

pub struct MergeFleet;

#[derive(Serialize, clap::Args)]
pub struct MergeInput {
    /// The JSON result of each shard, in any order
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl OwnerTool for MergeFleet {
    const NAME: &str = "fleet_merge";
    const COMMAND: &[&str] = &[];
    const DESCRIPTION: &str = "Join the results of shards into that of one run";

    type Input = MergeInput;
    type Output = Fleet;

    fn run(_: &Context, input: MergeInput) -> Result<Fleet> {
        let read = |file: &PathBuf| {
            let shard = UserFile::read(file, MAX_FILE_BYTES)?.parse("version", fleet::VERSION)?;
            Ok((file.display().to_string(), shard))
        };
        fleet::merge(input.files.iter().map(read).collect::<Result<_>>()?)
    }
}

pub struct ListFleet;

#[derive(Serialize)]
pub struct MemberList {
    repositories: Vec<Member>,
}

#[derive(Serialize)]
struct Member {
    name: String,
    path: String,
    url: Option<String>,
}

impl OwnerTool for ListFleet {
    const NAME: &str = "fleet_list";
    const COMMAND: &[&str] = &["fleet", "list"];
    const DESCRIPTION: &str =
        "Print the path and URL of each repository in a shard, so that a job clones only those";

    type Input = Members;
    type Output = MemberList;

    fn run(context: &Context, members: Members) -> Result<MemberList> {
        let member = |repo: &ManagedRepo| Member {
            name: repo.name.clone(),
            path: repo.path.to_string_lossy().into_owned(),
            url: repo.url.clone(),
        };
        Ok(MemberList {
            repositories: members.share(&members.all(context)?).into_iter().map(member).collect(),
        })
    }
}
