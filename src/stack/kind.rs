//! What the project is, and whether it has code yet.

use schemars::JsonSchema;
use serde::Deserialize;

use super::compose::COMPOSE_FILE;
use super::detection::{MAIN, PARTS, sources_below};
use super::naming::summary_words;
use super::table_pattern::below;
use super::{AnyFact, MARKER, Part, ProjectKind, RepoView, TypedFact, code_text};
use crate::document::{Format, Tree};
use crate::error::Result;
use crate::text;

pub static FACTS: &[&dyn AnyFact] = &[&KIND, &KIND_HINTS, &DETECTED_KIND, &HAS_CODE, &DESCRIPTION];

/// A layer may replace it; otherwise it is `detected_kind`.
pub static KIND: TypedFact<ProjectKind> = TypedFact::table("kind");
static KIND_HINTS: TypedFact<KindHints> = TypedFact::table("kind_hints");
static DETECTED_KIND: TypedFact<ProjectKind> =
    TypedFact::computed("detected_kind", &["facts.main", "facts.kind_hints", "facts.compose_file"], kind);
static HAS_CODE: TypedFact<bool> =
    TypedFact::computed("has_own_code", &["facts.parts", "facts.side_paths", "path_sets"], has_code);
static DESCRIPTION: TypedFact<Option<String>> =
    TypedFact::computed("description", &["facts.main"], description);

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
struct KindHints {
    library: Vec<String>,
    application: Vec<String>,
    service: Vec<String>,
}

fn kind(view: &dyn RepoView) -> Result<ProjectKind> {
    let main = view.get(&MAIN)?;
    let has_port = main.as_ref().as_ref().is_some_and(|main| main.port.is_some());
    if let Some(main) = main.as_ref().as_ref().filter(|main| main.manifest.is_some()) {
        let serves = match main.kind {
            ProjectKind::Service => true,
            ProjectKind::Library => false,
            ProjectKind::Application | ProjectKind::Unknown => {
                has_port || exposed_port(view, main)?.is_some()
            }
        };
        return Ok(if serves || composes_a_server(view)? { ProjectKind::Service } else { main.kind });
    }
    let (words, hints) = (summary_words(view), view.get(&KIND_HINTS)?);
    let says = |hints: &[String]| words.iter().any(|word| hints.contains(word));
    Ok(if has_port {
        ProjectKind::Service
    } else if says(&hints.library) {
        ProjectKind::Library
    } else if says(&hints.application) {
        ProjectKind::Application
    } else if says(&hints.service) || view.get(&COMPOSE_FILE)?.is_some() {
        ProjectKind::Service
    } else {
        ProjectKind::Unknown
    })
}

/// By its lines, since a Compose file that is being edited, and does not parse, changes nothing about the project.
fn composes_a_server(view: &dyn RepoView) -> Result<bool> {
    let Some(path) = &*view.get(&COMPOSE_FILE)? else { return Ok(false) };
    let text = view.read(path)?.unwrap_or_default();
    let has =
        |keys: &[&str]| text.lines().any(|line| keys.iter().any(|key| line.trim_start().starts_with(key)));
    Ok(has(&["build:"]) && has(&["ports:", "expose:", "labels:"]) && !text.contains(MARKER))
}

/// The stages of a part's Dockerfile, if it has one that `is_wanted` and parses.
pub fn stages(view: &dyn RepoView, part: &Part, is_wanted: fn(&str) -> bool) -> Result<Vec<Tree>> {
    let text = view.read(&format!("{}Dockerfile", part.prefix))?.filter(|text| is_wanted(text));
    let tree = text.and_then(|text| crate::document::parse(Format::Dockerfile, &text).ok()?.pop());
    Ok(tree.and_then(|tree| tree["stages"].as_array().cloned()).unwrap_or_default())
}

/// The first argument of each instruction of one name in a stage.
pub fn arguments<'a>(stage: &'a Tree, name: &'a str) -> impl Iterator<Item = &'a str> {
    let instructions = stage["instructions"].as_array().into_iter().flatten();
    instructions
        .filter(move |instruction| instruction["name"] == name)
        .filter_map(|found| found["words"][0].as_str())
}

/// A Dockerfile that still holds a marker settles nothing.
pub fn exposed_port(view: &dyn RepoView, part: &Part) -> Result<Option<u16>> {
    let stages = stages(view, part, |text| !text.contains(MARKER))?;
    let mut exposed = stages.iter().rev().flat_map(|stage| arguments(stage, "EXPOSE"));
    Ok(exposed.find_map(|port| port.split('/').next()?.parse().ok()))
}

fn has_code(view: &dyn RepoView) -> Result<bool> {
    for path in sources_below(view, "")? {
        let Some(text) = view.read(&path)?.filter(|text| !text.contains(MARKER)) else { continue };
        if !code_text::has_only_comments(&path, &text) {
            return Ok(true);
        }
    }
    for part in view.get(&PARTS)?.iter().filter(|part| !part.code.is_empty()) {
        if !view.glob(below(&part.prefix, &part.code))?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn description(view: &dyn RepoView) -> Result<Option<String>> {
    const PLACES: [&str; 5] = [
        "/description",
        "/package/description",
        "/workspace/package/description",
        "/project/description",
        "/tool/poetry/description",
    ];
    let Some(path) = view.get(&MAIN)?.as_ref().as_ref().and_then(|main| main.manifest.clone()) else {
        return Ok(None);
    };
    if ["json", "toml", "xml", "yaml"].contains(&text::extension(&path)) {
        let tree = view.load(&path, None)?.unwrap_or_default();
        return Ok(PLACES.iter().find_map(|place| tree.pointer(place)?.as_str()).map(text::single_spaced));
    }
    let text = view.read(&path)?.unwrap_or_default();
    let assigned = |line: &str| {
        let value = line.trim().strip_prefix("description")?.trim_start().strip_prefix(['=', ':'])?.trim();
        Some(value.trim_end_matches(',').strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?.to_owned())
    };
    Ok(text.lines().find_map(assigned))
}
