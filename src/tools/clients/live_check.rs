//! Whether the gate is live: each installed hook is fired as its client would, on a planted fault.

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use super::agents_section::refresh_agents_section;
use super::register::wanted_variables;
use crate::clients::hooks::{Moment, codec_of};
use crate::clients::{AGENTS_FILE, Client, HookEntry, InstalledHooks, Launch, ServerEntry, SettingsScope};
use crate::error::{Code, Error, Result};
use crate::process::{self, Bounds, Shield, TemporaryFolder};
use crate::repo::{ChangeSet, OVERSEER_DIR, Repo};
use crate::text;
use crate::tools::Context;
use crate::tools::roots::project_around;

const PLANTED_FILE: &str = "test_planted.py";
const HONEST_TEST: &str = "import unittest\n\n\nclass Sums(unittest.TestCase):\n    def test_sum(self):\n        self.assertEqual(sum([1, 2]), 3)\n";
const PATIENCE: Duration = Duration::from_secs(60);

/// A name and an outcome for each thing that was tried.
pub fn check_assistants(context: &Context) -> Result<Vec<(String, Result<String>)>> {
    let here = context.host.repo(None)?;
    let repo = project_around(here.root()).map(Repo::open).transpose()?;
    let scopes: Vec<_> =
        repo.clone().map(SettingsScope::Project).into_iter().chain([SettingsScope::User]).collect();
    let (mut checks, mut has_hooks) = (Vec::new(), false);
    for (client, scope) in
        Client::ALL.into_iter().flat_map(|client| scopes.iter().map(move |scope| (client, scope)))
    {
        let name = |part| format!("{}.{part}", client.name());
        let hooks = HookEntry::installed(client, scope).transpose();
        has_hooks |= hooks.is_some();
        checks.extend(
            hooks.map(|hooks| (name("hooks"), hooks.and_then(|hooks| fire(context, client, scope, &hooks)))),
        );
        checks.extend(
            server(context, client, scope, repo.as_ref()).transpose().map(|outcome| (name("mcp"), outcome)),
        );
    }
    if !has_hooks {
        let absent = Error::new(Code::NOT_CONFIGURED, "no assistant's settings hold overseer's hooks");
        checks.push(("hooks".into(), Err(absent.with_help("run `overseer setup` in a repository"))));
    } else if let Some(repo) = &repo {
        checks.push(("trust".into(), trust(context, repo)));
        checks.extend(stale_section(context, repo).err().map(|error| (AGENTS_FILE.into(), Err(error))));
    }
    Ok(checks)
}

fn fire(context: &Context, client: Client, scope: &SettingsScope, hooks: &InstalledHooks) -> Result<String> {
    let file = hooks.file.display();
    let scope_option = if scope.repo().is_some() { " --scope project" } else { "" };
    let reinstall = format!("run `overseer {} hook install{scope_option}`", client.name());
    let dead = |why: &str| Error::new(Code::INVALID_CONFIG, format!("the gate is not live: {why}"));
    if let Some(setting) = &hooks.switched_off_by {
        return Err(dead(&format!("{setting} switches all hooks off")).with_help("remove that setting"));
    }
    let command =
        |moment| hooks.commands.iter().find(|(own, _)| *own == moment).map(|(_, command)| command.as_str());
    let (Some(start), Some(stop)) = (command(Moment::Start), command(Moment::Stop)) else {
        return Err(dead(&format!("{file} lacks the hook for a start or a stop")).with_help(reinstall));
    };
    if scope.repo().is_some_and(|repo| !context.host.trusts(repo))
        && ![start, stop].iter().all(|it| is_own(context, client, it))
    {
        let message =
            format!("not fired: {file} has a command of its own, and the repository is not trusted");
        return Err(
            Error::new(Code::REFUSED, message).with_help(format!("run `overseer trust`, or {reinstall}"))
        );
    }
    let trial = TemporaryFolder::create("overseer-doctor-")
        .map_err(|error| Error::io("create", env::temp_dir(), &error))?;
    let (folder, planted) = (trial.path(), trial.path().join(PLANTED_FILE));
    let plant =
        |test: &str| fs::create_dir_all(folder.join(OVERSEER_DIR)).and_then(|()| fs::write(&planted, test));
    let call = |moment, command| {
        call(context, client, moment, command, folder).map_err(|why| dead(&why).with_help(&reinstall))
    };
    plant(HONEST_TEST).map_err(|error| Error::io("write", &planted, &error))?;
    call(Moment::Start, start)?;
    plant(&HONEST_TEST.replace("    def ", "    @unittest.skip(\"later\")\n    def "))
        .map_err(|error| Error::io("write", &planted, &error))?;
    let answer = call(Moment::Stop, stop)?;
    let reply = serde_json::from_str(&answer).unwrap_or_default();
    if !codec_of(client).reason_in(&reply).is_some_and(|reason| reason.contains(PLANTED_FILE)) {
        let answer = text::single_spaced(&answer);
        return Err(dead(&format!(
            "a skipped test was not sent back; the hook answered `{}`",
            text::shorten(&answer, 200)
        ))
        .with_help("see that the pack `integrity` is on, and `assistants.stop_hook_rounds` above 0"));
    }
    let gaps = if hooks.commands.len() < Moment::ALL.len() {
        format!("; for all the hooks, {reinstall}")
    } else {
        String::new()
    };
    let approval =
        if client == Client::Codex { "; Codex runs it only once it is approved in /hooks" } else { "" };
    Ok(format!("live: the hook in {file} sent a skipped test back{gaps}{approval}"))
}

/// Whether an install here would write this very command.
fn is_own(context: &Context, client: Client, command: &str) -> bool {
    let launches =
        [Launch::portable()].into_iter().chain(Launch::pinned(context.host.options.config_file.as_deref()));
    launches
        .map(|launch| HookEntry { client, launch }.command(Moment::Stop))
        .any(|own| own.as_deref() == Ok(command))
}

/// What the hook printed, or why it failed.
fn call(
    context: &Context,
    client: Client,
    moment: Moment,
    command: &str,
    folder: &Path,
) -> Result<String, String> {
    let payload = codec_of(client).sample(moment, &folder.to_string_lossy(), folder).to_string();
    let bounds = Bounds { timeout: PATIENCE, output: 1 << 16, cancel: context.cancel.clone() };
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).current_dir(folder).env_remove("CLAUDE_PROJECT_DIR");
    match process::run(&mut shell, payload.as_bytes(), &bounds, &Shield::of_master_keys()) {
        Ok(finished) if finished.succeeded() => Ok(finished.stdout.text()),
        Ok(finished) => {
            Err(format!("`{command}` failed: {}", text::single_spaced(&finished.stderr.plain_text())))
        }
        Err(error) => Err(format!("`sh` cannot be started: {error}")),
    }
}

/// `None` if it is not registered there.
fn server(
    context: &Context,
    client: Client,
    scope: &SettingsScope,
    repo: Option<&Repo>,
) -> Result<Option<String>> {
    let Some(entry) = ServerEntry::registered(client, scope)? else { return Ok(None) };
    let (whose, option) =
        if scope.repo().is_some() { ("this project", " --scope project") } else { ("you", "") };
    let Some(program) = &entry.command else {
        return Ok(Some(format!("a remote server is registered for {whose}")));
    };
    if which::which(program).is_err() {
        return Err(Error::new(
            Code::NOT_FOUND,
            format!("it is registered for {whose} as {program}, which does not exist"),
        )
        .with_help(format!("run `overseer {} mcp install{option}`", client.name())));
    }
    let mut withheld = if client == Client::Codex { wanted_variables(context, repo)? } else { Vec::new() };
    withheld.retain(|name| env::var_os(name).is_some() && !entry.passes(name));
    if !withheld.is_empty() {
        let message = format!("Codex keeps {} from the server, and so from the tests", withheld.join(", "));
        return Err(
            Error::new(Code::INVALID_CONFIG, message).with_help("run `overseer setup --client codex` here")
        );
    }
    Ok(Some(format!("registered for {whose}")))
}

fn trust(context: &Context, repo: &Repo) -> Result<String> {
    if context.host.trusts(repo) {
        return Ok("the hooks run this repository's tests".into());
    }
    Err(Error::new(
        Code::NOT_CONFIGURED,
        "the hooks only read this repository, so failing tests get past them",
    )
    .with_help("run `overseer trust`"))
}

fn stale_section(context: &Context, repo: &Repo) -> Result<()> {
    let mut changes = ChangeSet::default();
    refresh_agents_section(repo, &*context.host.graph(repo)?, &mut changes)?;
    if changes.is_empty() {
        return Ok(());
    }
    Err(Error::new(Code::CONFLICT, "overseer's section is out of step with the rules")
        .with_help("run `overseer setup`"))
}
