//! Where the main part listens, how sure that is, and how a container can ask whether it does.

use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::detection::{MAIN, sources_of};
use super::kind::{arguments, exposed_port, stages};
use super::table_pattern::TablePattern;
use super::{AnyFact, Part, RepoView, TypedFact, code_text};
use crate::document::Tree;
use crate::error::Result;

const USUAL_PORT: u16 = 8080;

pub static FACTS: &[&dyn AnyFact] = &[&PORT, &PATTERNS, &PROBES, &LISTENER, &PROBE];

/// A layer may replace it; otherwise it is the listener's.
static PORT: TypedFact<u16> = TypedFact::table("port");
static PATTERNS: TypedFact<ListenPatterns> = TypedFact::table("listen_patterns");
static PROBES: TypedFact<IndexMap<String, Probe>> = TypedFact::table("port_probes");
static LISTENER: TypedFact<Listener> = TypedFact::computed(
    "main_listener",
    &["facts.main", "facts.listen_patterns", "facts.parts", "facts.side_paths", "path_sets"],
    listener,
);
static PROBE: TypedFact<HealthCheck> =
    TypedFact::computed("main_health_check", &["facts.main", "facts.port_probes"], health_check);

/// Looked for in the code, outside comments.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ListenPatterns {
    /// Its group is a port that the code listens on, if only by default.
    port: TablePattern,
    /// The code reads `PORT`.
    variable: TablePattern,
    /// The code listens on loopback.
    loopback: TablePattern,
    /// The code names every address.
    everywhere: TablePattern,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Probe {
    /// The images that have its program. The first probe that fits is taken.
    images: TablePattern,
    /// A Compose health check, with a `{port}` blank. Without one, those images have no such program.
    test: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Listener {
    port: u16,
    /// Nothing in the repository says so, and nothing would make the server use it.
    is_guess: bool,
    /// Nothing outside its container could reach it.
    is_loopback: bool,
}

#[derive(Default, Serialize)]
struct HealthCheck {
    is_in_dockerfile: bool,
    test: Option<Vec<String>>,
}

#[derive(Default)]
struct InCode {
    ports: IndexSet<u16>,
    reads_variable: bool,
    names_loopback: bool,
    names_everywhere: bool,
}

fn listener(view: &dyn RepoView) -> Result<Listener> {
    let Some(main) = &*view.get(&MAIN)? else {
        return Ok(Listener { port: USUAL_PORT, is_guess: true, is_loopback: false });
    };
    let code = in_code(view, main)?;
    let stated = if main.is_port_given { main.port } else { exposed_port(view, main)? };
    let is_told = main.is_told_port || main.port_variable.is_some();
    let is_sure =
        stated.is_some() || is_told || code.ports.len() == 1 || code.reads_variable && code.ports.is_empty();
    Ok(Listener {
        port: stated.or(code.ports.first().copied()).or(main.port).unwrap_or(USUAL_PORT),
        is_guess: !is_sure,
        is_loopback: !is_told && (main.loopback || code.names_loopback) && !code.names_everywhere,
    })
}

fn in_code(view: &dyn RepoView, part: &Part) -> Result<InCode> {
    let (patterns, mut found) = (view.get(&PATTERNS)?, InCode::default());
    let ListenPatterns { port, variable, loopback, everywhere } = &*patterns;
    let mut paths = sources_of(view, part)?;
    paths.sort_by_key(|path| path.matches('/').count());
    for path in paths {
        let text = view.read(&path)?.unwrap_or_default();
        if ![port, variable, loopback, everywhere].iter().any(|pattern| pattern.is_in(&text)) {
            continue;
        }
        let text = code_text::live(&path, &text);
        found.ports.extend(port.captured(&text).filter_map(|digits| digits.parse::<u16>().ok()));
        found.reads_variable |= variable.is_in(&text);
        found.names_loopback |= loopback.is_in(&text);
        found.names_everywhere |= everywhere.is_in(&text);
    }
    Ok(found)
}

fn health_check(view: &dyn RepoView) -> Result<HealthCheck> {
    let Some(main) = &*view.get(&MAIN)? else { return Ok(HealthCheck::default()) };
    let stages = stages(view, main, |_| true)?;
    let lineage = last_stage_and_bases(&stages);
    let image = match lineage.last() {
        Some(base) => base["image"].as_str(),
        None => main.runtime_image.as_deref().or(main.image.as_deref()),
    };
    let probes = view.get(&PROBES)?;
    let probe = image.and_then(|image| probes.values().find(|probe| probe.images.is_in(image)));
    let own = lineage.iter().find_map(|stage| arguments(stage, "HEALTHCHECK").last());
    Ok(HealthCheck {
        is_in_dockerfile: own.is_some_and(|kind| !kind.eq_ignore_ascii_case("none")),
        test: probe.and_then(|probe| probe.test.clone()),
    })
}

fn last_stage_and_bases(stages: &[Tree]) -> Vec<&Tree> {
    let mut lineage: Vec<&Tree> = Vec::new();
    for stage in stages.iter().rev() {
        let is_base = |later: &&Tree| later["from_stage"] == true && later["image"] == stage["name"];
        if lineage.last().is_none_or(is_base) {
            lineage.push(stage);
        }
    }
    lineage
}
