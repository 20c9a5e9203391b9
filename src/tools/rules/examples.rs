//! Runs the examples of rules, each in a small repository of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use crate::config::{LayerKind, Layers, typed};
use crate::document::Tree;
use crate::engine::{self, Commands, Options, Run, Verdict};
use crate::error::{Error, Result};
use crate::repo::{Repo, RepoPath, git};
use crate::rules::spec::{Example, ExampleCommit, ExampleFile};
use crate::rules::{Binding, Origin, RuleGraph};
use crate::tools::Context;
use crate::{replay, scaffold};

#[derive(Debug, Serialize)]
pub struct Tested {
    pub rule: String,
    pub name: Option<String>,
    /// `file:line`.
    pub at: String,
    /// `None` if the example holds.
    pub failure: Option<String>,
}

/// The examples that a rule's last layer to give any gave.
fn written(graph: &RuleGraph, id: &str) -> Vec<Origin> {
    let origins = graph.definition(id).map_or(&[][..], |rule| &rule.origins);
    let list = |origin: &Origin| {
        Some((
            origin.child("examples"),
            origin.source.whole_tree().pointer(&origin.pointer)?.get("examples")?.as_array()?.len(),
        ))
    };
    origins
        .iter()
        .rev()
        .find_map(list)
        .map_or_else(Vec::new, |(list, count)| (0..count).map(|index| list.child(index)).collect())
}

/// A built-in example is run on the built-in layer alone, since users' settings would change its answer.
pub fn run(context: &Context, repo: &Repo, graph: &RuleGraph, ids: &[&str]) -> Result<Vec<Tested>> {
    let layers = context.host.layers(Some(repo))?;
    let is_trusted =
        context.host.trusts(repo) || graph.config.rule_files().all(|file| file.kind != LayerKind::Repository);
    let examples: Vec<(&str, Origin)> =
        ids.iter().flat_map(|id| written(graph, id).into_iter().map(move |origin| (*id, origin))).collect();
    let test = |(id, origin): &(&str, Origin)| {
        let tree = origin.source.whole_tree().pointer(&origin.pointer).unwrap_or(&Tree::Null);
        let is_built_in = origin.source.kind == LayerKind::BuiltIn;
        let commands = if is_built_in || is_trusted { Commands::Run } else { Commands::Untrusted };
        let trial = |example| {
            ExampleRun { context, id, example, commands, layer_repo: repo }.run(if is_built_in {
                Layers::default()
            } else {
                layers.clone()
            })
        };
        let outcome = typed::<Example>(tree)
            .map_err(|mistakes| Error::invalid_input(mistakes[0].to_string()))
            .and_then(trial);
        let name = tree.get("name").and_then(Tree::as_str).map(str::to_owned);
        let at = format!("{}:{}", origin.source.name, origin.line());
        Tested { rule: (*id).to_owned(), name, at, failure: outcome.err().map(|error| error.to_string()) }
    };
    Ok(examples.par_iter().map(test).collect())
}

struct ExampleRun<'a> {
    context: &'a Context,
    id: &'a str,
    example: Example,
    commands: Commands,
    layer_repo: &'a Repo,
}

impl ExampleRun<'_> {
    fn run(&self, layers: Layers) -> Result<()> {
        let example = &self.example;
        let layers = example.config.iter().fold(layers, |layers, settings| {
            layers.with_settings("the example's config", &Tree::Object(settings.clone()))
        });
        let graph = self.context.host.compile(layers)?;
        if let Some(call) = &example.call {
            return self.compare(
                &engine::judge_call(&graph, &[self.id], &call.tool, &Tree::Object(call.arguments.clone()))?
                    [0],
            );
        }
        let dir = tempfile::tempdir().map_err(|error| Error::io("create", "a temporary folder", &error))?;
        let (root, programs) = (dir.path().join("example"), dir.path().join("programs"));
        write_files(&root, &example.files)?;
        for (name, script) in &example.programs {
            write_file(
                &programs.join(name.as_str()),
                format!("#!/bin/sh\n{script}\n").as_bytes(),
                true,
                None,
            )?;
        }
        let repo = Repo::open(&root)?;
        let changes = example.commits.as_ref().map(|commits| commit_all(&repo, commits)).transpose()?;
        let options = Options {
            commands: self.commands,
            changes,
            programs: Some(programs),
            layer_repo: Some(self.layer_repo.clone()),
            ..Options::default()
        };
        let (run, binding) = (
            Run::new(&graph, &repo, options),
            [Binding { rule: self.id.to_owned(), params: example.params.clone() }],
        );
        // With a history and programs, the base's tests are run as `verify` runs them.
        let is_replayed =
            self.id.starts_with("integrity/") && example.commits.is_some() && !example.programs.is_empty();
        let replayed = if is_replayed { replay::examine(&run, &graph)?.verdicts } else { Vec::new() };
        match replayed.iter().find(|verdict| *verdict.id == *self.id) {
            Some(verdict) => self.compare(verdict)?,
            None => self.compare(&run.judge_as_configured(&binding)?[0])?,
        }
        if example.fixed.is_empty() {
            return Ok(());
        }
        let fixed = repo.after(&scaffold::fixes(&run, &binding, None)?.changes);
        example.fixed.iter().try_for_each(|(path, expected)| {
            let actual = fixed.read_text(path)?.map(|(text, _)| text);
            expect(actual == *expected, || {
                format!("the fix leaves {path} as {:?}", actual.as_deref().unwrap_or("missing"))
            })
        })
    }

    fn compare(&self, verdict: &Verdict) -> Result<()> {
        let example = &self.example;
        let messages = || {
            verdict
                .findings
                .iter()
                .take(3)
                .map(|finding| &*finding.message)
                .chain(verdict.reason.as_deref())
                .collect::<indexmap::IndexSet<_>>()
        };
        let said = || messages().into_iter().map(|message| format!("; {message}")).collect::<String>();
        expect(verdict.outcome == example.expect, || {
            format!("expected {}, got {}{}", example.expect.name(), verdict.outcome.name(), said())
        })?;
        let place = |finding: &engine::Finding| {
            format!(
                "{}{}",
                finding.path.as_deref().unwrap_or_default(),
                finding.line.map(|line| format!(":{line}")).unwrap_or_default()
            )
        };
        let mut places: Vec<String> = verdict.findings.iter().map(place).collect();
        let mut expected = example.findings.clone().unwrap_or_else(|| places.clone());
        places.sort();
        expected.sort();
        expect(places == expected, || format!("the findings are at {places:?}"))?;
        let says = |text: &String| verdict.findings.iter().any(|finding| finding.message.contains(text));
        expect(example.says.as_ref().is_none_or(says), || format!("no finding says that{}", said()))?;
        let is_measured = |(name, value): (&String, &f64)| {
            verdict.measures.get(name).and_then(serde_json::Number::as_f64) == Some(*value)
        };
        expect(example.measures.iter().flatten().all(is_measured), || {
            format!("the measures are {}", serde_json::json!(verdict.measures))
        })
    }
}

fn expect(holds: bool, otherwise: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid_input(otherwise())) }
}

fn write_files(root: &Path, files: &BTreeMap<RepoPath, ExampleFile>) -> Result<()> {
    fs::create_dir_all(root).map_err(|error| Error::io("create", root, &error))?;
    files.iter().try_for_each(|(path, file)| {
        // An example is not trusted, and may have put a link in the way.
        if std::iter::successors(Some(path.clone()), RepoPath::parent)
            .any(|part| root.join(part.as_str()).is_symlink())
        {
            return Err(Error::invalid_input(format!("{path} would be written through a symbolic link")));
        }
        let target = root.join(path.as_str());
        match file {
            ExampleFile::Text(text) => write_file(&target, text.as_bytes(), false, None),
            ExampleFile::Detailed(file) => {
                let (once, times) =
                    ([file.text.as_bytes(), &file.bytes].concat(), usize::from(file.repeat.unwrap_or(1)));
                expect((once.len() * times) as u64 <= crate::repo::MAX_FILE_BYTES, || {
                    format!("{path} is too large for an example")
                })?;
                write_file(&target, &once.repeat(times), file.executable, file.link.as_deref())
            }
        }
    })
}

fn write_file(path: &Path, bytes: &[u8], executable: bool, link: Option<&str>) -> Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        match (link, executable) {
            (None, false) => fs::write(path, bytes),
            #[cfg(unix)]
            (Some(target), _) => std::os::unix::fs::symlink(target, path),
            #[cfg(unix)]
            (None, true) => fs::write(path, bytes).and_then(|()| {
                fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            }),
            #[cfg(not(unix))]
            _ => Err(std::io::Error::other("links and executable files need a Unix system")),
        }
    };
    write().map_err(|error| Error::io("write", path, &error))
}

/// Commits the files as the base, then each commit, and gives what changed since the base.
fn commit_all(repo: &Repo, commits: &[ExampleCommit]) -> Result<Arc<crate::repo::Changes>> {
    // Neither the user's configuration nor an example's attributes may run anything.
    let run = |arguments: &[&str]| {
        let mut command = git::Git::at(repo.root()).command(arguments)?;
        for role in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{role}_NAME"), "Example")
                .env(format!("GIT_{role}_EMAIL"), "example@example.com");
        }
        let output = command
            .env("GIT_CONFIG_GLOBAL", "")
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .output()
            .map_err(|error| Error::io("run", "git", &error))?;
        expect(output.status.success(), || {
            format!("git failed: {}", crate::text::decode(&output.stderr).trim())
        })
    };
    let commit = |message: &str, author: Option<&str>| {
        let author = format!("--author={}", author.unwrap_or("Example <example@example.com>"));
        run(&["add", "--all", "--force"])?;
        run(&[
            "commit",
            "--quiet",
            "--allow-empty",
            "--allow-empty-message",
            "--cleanup=verbatim",
            &author,
            "--message",
            message,
        ])
    };
    run(&["init", "--quiet", "--template="])?;
    commit("Base", None)?;
    let base = git::head(repo.root());
    for later in commits {
        write_files(repo.root(), &later.files)?;
        commit(&later.message, later.author.as_deref())?;
    }
    repo.changes(base.as_deref()).map(Arc::new)
}
