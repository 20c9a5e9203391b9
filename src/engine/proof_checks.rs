//! The checks `http` and `coverage`, which start the project's service or its tests.

use std::sync::{Mutex, OnceLock};

use serde::Deserialize;

use super::findings::Place;
use super::report::{Cause, Finding, Verdict};
use super::shared::Shared;
use super::{facts, outcomes, permission, scope};
use crate::config::settings::Many;
use crate::error::{Error, Result};
use crate::process::lock;
use crate::proofs::{self, Coverage, HttpProbe, Launcher, SERVICES, Service, ServiceCommand};
use crate::rules::spec::Outcome;
use crate::rules::{ProofCheck, Rule};
use crate::stack::RepoView;
use crate::template::{self, Expression};
use crate::testing::{Scratch, Workplace};

const HOW_TO_START: &str = "have it start with its start command and listen on $PORT; \
    `overseer rules eval facts.service_commands` shows that command, and a Procfile's `web:` line sets it";

/// The services that probes which only read share, by position. Only one is up at a time, as it may have a fixed port.
#[derive(Default)]
struct Services(Mutex<Option<(usize, Result<Service, String>)>>);

#[derive(Default)]
struct Measured(OnceLock<Result<Coverage>>);

pub(super) fn run(shared: &Shared, rule: &Rule, check: &ProofCheck) -> Verdict {
    let verdict = match (permission::refusal(shared, rule), check) {
        (Some(refusal), _) => Ok(refusal),
        (None, ProofCheck::Http(probes)) => {
            evaluated(shared, rule, probes).and_then(|probes| http(shared, rule, &probes))
        }
        (None, ProofCheck::Coverage(least)) => {
            evaluated(shared, rule, least).and_then(|least| coverage(shared, rule, least))
        }
    };
    let unchecked = |error: Error| {
        Verdict::of(rule.id.clone(), vec![Finding::unchecked(rule.id.clone(), error.to_string())])
    };
    Verdict { examined: 1, ..verdict.unwrap_or_else(unchecked) }
}

/// Once the rules that were free to run have run.
pub(super) fn stop_services(shared: &Shared) {
    lock(&shared.memo::<Services>().0).take();
}

fn evaluated<T: serde::de::DeserializeOwned>(
    shared: &Shared,
    rule: &Rule,
    expression: &Expression,
) -> Result<T> {
    let tree =
        expression.eval(scope::of_rule(shared, rule, Vec::new())).and_then(|value| template::to_tree(&value));
    tree.and_then(|tree| serde_json::from_value(tree).map_err(|error| error.to_string()))
        .map_err(Error::invalid_input)
}

fn launcher(shared: &Shared, workplace: Workplace) -> Launcher {
    let (cancel, programs) = (shared.options.cancel.clone(), shared.options.programs.clone());
    Launcher { workplace, shield: shared.graph.config.settings.shield(), cancel, programs }
}

fn failure(shared: &Shared, rule: &Rule, detail: String, help: &str) -> Verdict {
    let finding =
        outcomes::fail(shared, rule, Place::default(), detail, || scope::of_rule(shared, rule, Vec::new()));
    let help = if rule.help.is_some() { finding.help.clone() } else { Some(help.into()) };
    Verdict::of(rule.id.clone(), vec![Finding { help, ..finding }])
}

/// One of the probes must hold, of one of the services.
fn http(shared: &Shared, rule: &Rule, probes: &Many<HttpProbe>) -> Result<Verdict> {
    let view: &dyn RepoView = &facts::view(shared, None);
    let (commands, services) = (view.get(&SERVICES)?, shared.memo::<Services>());
    let (mask, mut up) = (shared.graph.config.settings.shield().mask, lock(&services.0));
    let (mut wrong_answer, mut no_start) = (None, None);
    for (at, command) in commands.iter().enumerate() {
        let only_reads = probes.iter().all(HttpProbe::only_reads);
        if !only_reads || up.as_ref().is_none_or(|(running, _)| *running != at) {
            up.take();
            *up = Some((at, start(shared, view, command, only_reads)?));
        }
        match up.as_ref().map(|(_, service)| service) {
            Some(Ok(service)) => {
                let faults: Option<Vec<String>> =
                    probes.iter().map(|probe| proofs::ask(service, probe, &mask)).collect();
                let Some(faults) = faults else {
                    up.take_if(|_| !only_reads);
                    return Ok(Verdict {
                        commands: vec![command.start.clone()],
                        ..Verdict::new(rule.id.clone(), Outcome::Pass)
                    });
                };
                wrong_answer = wrong_answer.or(faults.into_iter().next());
            }
            Some(Err(cause)) => no_start = no_start.or(Some(cause.clone())),
            None => {}
        }
        up.take_if(|_| !only_reads);
    }
    let help = "make the service answer so; if the request needs a body or headers, tick the item with `http` as a map of `request`, `body` and `headers`";
    Ok(match (wrong_answer, no_start) {
        (Some(fault), _) => failure(shared, rule, fault, help),
        (None, cause) => {
            let cause = cause.unwrap_or_else(|| "no command that starts a service was found".to_owned());
            Verdict { cause: Some(Cause::NoService), ..failure(shared, rule, cause, HOW_TO_START) }
        }
    })
}

/// A service that is built, or that a probe will change, gets a copy of its own. The user's data stays as it is.
fn start(
    shared: &Shared,
    view: &dyn RepoView,
    command: &ServiceCommand,
    only_reads: bool,
) -> Result<Result<Service, String>> {
    shared.options.progress.report(0, None, &format!("starting `{}`", command.start));
    let workplace = match only_reads && command.build.is_none() {
        true => shared.workplace()?,
        false => Scratch::of(&shared.files.repo).order(view)?.workplace(&shared.options.cancel)?,
    };
    let service = Service::start(view, command, &launcher(shared, workplace.clone()))?;
    workplace.confirm().map(|()| service)
}

fn coverage(shared: &Shared, rule: &Rule, least: f64) -> Result<Verdict> {
    #[derive(Deserialize)]
    struct TestCommand {
        dir: String,
        test: String,
    }
    let commands = facts::value(shared, shared.graph.built_in_fact("test_commands"))
        .and_then(|value| template::to_tree(&value));
    let commands: Vec<TestCommand> =
        serde_json::from_value(commands.map_err(Error::invalid_input)?).unwrap_or_default();
    let commands: Vec<(String, String)> =
        commands.into_iter().map(|command| (command.dir, command.test)).collect();
    let measure = || {
        proofs::measure_coverage(
            &facts::view(shared, None),
            &launcher(shared, shared.workplace()?),
            &commands,
        )
    };
    Ok(match shared.memo::<Measured>().0.get_or_init(measure).clone()? {
        Coverage::Unknown { cause, help } => Verdict {
            help: Some(help),
            ..Verdict::new(rule.id.clone(), Outcome::NotRun).because(Some(Cause::TestsUnknown), cause)
        },
        Coverage::Measured { percent, least_covered } => {
            let shown = (percent * 10.0).floor() / 10.0;
            let verdict = match percent >= least {
                true => Verdict::new(rule.id.clone(), Outcome::Pass),
                false => {
                    let detail =
                        format!("the tests cover {shown}% of the code, where at least {least}% is needed");
                    failure(
                        shared,
                        rule,
                        detail,
                        &format!("test more of it; most is left in {least_covered}"),
                    )
                }
            };
            let measures = serde_json::Number::from_f64(shown).map(|number| ("coverage".to_owned(), number));
            Verdict { measures: measures.into_iter().collect(), ..verdict }
        }
    })
}
