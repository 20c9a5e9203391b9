//! `overseer fleet`, `fleet merge` and `fleet list`.

use std::num::NonZero;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::Outputs;
use crate::cli::quality::CheckOptions;
use crate::cli::{self, Command, Shell};
use crate::config::ManagedRepo;
use crate::config::UserFile;
use crate::error::{Code, Error, Result};
use crate::repo::{MAX_FILE_BYTES, Repo};
use crate::report::fleet::{self, Fleet, Row, Scope, Shard, Table};
use crate::tools::quality::chosen_rules;
use crate::{report, text};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Html,
}

#[derive(clap::Args)]
struct Members {
    /// The repositories; otherwise those of the settings `repos` and `repo_dirs`
    paths: Vec<PathBuf>,
    /// Take only every Nth repository, starting from the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Members {
    /// By name, so that every machine deals the same shards.
    fn all(&self, shell: &Shell) -> Result<Vec<ManagedRepo>> {
        let named = |path: &PathBuf| {
            let name = path.to_string_lossy().trim_end_matches('/').to_owned();
            ManagedRepo { name, path: path.clone(), cloned: true, readonly: false, url: None }
        };
        let mut all: Vec<ManagedRepo> = self.paths.iter().map(named).collect();
        if all.is_empty() {
            let managed = crate::config::managed_repos(&shell.host().config()?.settings)?;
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

#[derive(clap::Args)]
pub struct CheckFleet {
    #[command(flatten)]
    members: Members,
    #[command(flatten)]
    options: CheckOptions,
    /// How many repositories to check at once; otherwise one for each processor
    #[arg(long, short)]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    outputs: Outputs<Format>,
}

impl Command for CheckFleet {
    const WORDS: &[&str] = &["fleet"];
    const ABOUT: &str = "Check many repositories, and show a table of repositories by rules";

    fn run(self, shell: &Shell) -> Result<u8> {
        // The host keeps this graph for every repository that has no layer of its own.
        let graph = shell.host().compile(shell.host().layers(None)?)?;
        chosen_rules(&graph, &self.options.scope.only)?;
        let all = self.members.all(shell)?;
        let options = format!("{} {:?}", env!("CARGO_PKG_VERSION"), self.options);
        let scope = Scope {
            size: all.len(),
            repositories: digest(all.iter().map(|repo| repo.name.as_str())),
            policy: digest(graph.config.rule_files().map(|file| &*file.text).chain([options.as_str()])),
        };
        let rows = self.check_all(shell, &self.members.share(&all))?;
        show(shell, &self.outputs, &Fleet::new(scope, self.members.shard, rows))
    }
}

fn digest<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    text::sha256(parts.collect::<Vec<_>>().join("\0").as_bytes())[..16].to_owned()
}

impl CheckFleet {
    /// The bar shows only if standard error is a terminal.
    fn check_all(&self, shell: &Shell, members: &[&ManagedRepo]) -> Result<Vec<Row>> {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}");
        let bar = ProgressBar::new(members.len() as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        crate::process::on_own_threads(members, self.jobs, |member| {
            bar.set_message(text::printable(&member.name).into_owned());
            let row =
                self.check(shell, member).unwrap_or_else(|error| Row::unchecked(member.name.clone(), &error));
            bar.inc(1);
            row
        })
    }

    fn check(&self, shell: &Shell, member: &ManagedRepo) -> Result<Row> {
        if !member.cloned {
            let message = format!("{} is not a git checkout", member.path.display());
            return Err(Error::new(Code::NOT_FOUND, message).with_help("clone it, or take it out of `repos`"));
        }
        let report = self.options.report(&shell.context, &Repo::open(&member.path)?, member.path.to_str())?;
        Ok(Row::of(member.name.clone(), &report))
    }
}

fn show(shell: &Shell, outputs: &Outputs<Format>, fleet: &Fleet) -> Result<u8> {
    let render = |template| shell.host().config()?.templates.render_data(template, &Table::of(fleet));
    outputs.write(shell, &[], |format, colour| {
        Ok(match format {
            Format::Human if colour => report::text(render("cli/fleet.txt")?),
            Format::Human => {
                report::text(anstream::adapter::strip_str(&render("cli/fleet.txt")?).to_string())
            }
            Format::Json => report::json(fleet),
            Format::Html => report::text(render("report/fleet.html")?),
        })
    })?;
    Ok(fleet.exit_code())
}

#[derive(clap::Args)]
pub struct Merge {
    /// The JSON result of each shard, in any order
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs<Format>,
}

impl Command for Merge {
    const WORDS: &[&str] = &["fleet", "merge"];
    const ABOUT: &str = "Join the results of shards into that of one run";

    fn run(self, shell: &Shell) -> Result<u8> {
        let parts = self.files.iter().map(|file| {
            Ok((
                file.display().to_string(),
                UserFile::read(file, MAX_FILE_BYTES)?.parse("version", fleet::VERSION)?,
            ))
        });
        show(shell, &self.outputs, &fleet::merge(parts.collect::<Result<_>>()?)?)
    }
}

#[derive(clap::Args)]
pub struct List {
    #[command(flatten)]
    members: Members,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: cli::Format,
}

impl Command for List {
    const WORDS: &[&str] = &["fleet", "list"];
    const ABOUT: &str =
        "Print the path and URL of each repository in a shard, so that a job clones only those";

    fn run(self, shell: &Shell) -> Result<u8> {
        let all = self.members.all(shell)?;
        let share = self.members.share(&all).into_iter();
        let listed = share
            .map(|repo| json!({"name": repo.name, "path": repo.path.to_string_lossy(), "url": repo.url}));
        shell
            .show("fleet_list", &json!({"repositories": listed.collect::<Vec<_>>()}), self.format)
            .map(|()| 0)
    }
}
