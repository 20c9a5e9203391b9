//! Evidence for the criteria of `rules/delivery.yml`: a health route, and bots that update dependencies.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::detection::{MAIN, sources_below};
use super::table_pattern::{TableGlobs, TablePattern};
use super::{AnyFact, MARKER, OtherTables, RepoView, TypedFact, code_text, services};
use crate::config::{Mistake, pointer};
use crate::document::{Format, Tree};
use crate::error::Result;

pub static FACTS: &[&dyn AnyFact] = &[&SIGNS, &HEALTH_ROUTES, &UPDATE_BOTS];

static SIGNS: TypedFact<HealthSigns> = TypedFact::reviewed_table("health_signs", review);
static HEALTH_ROUTES: TypedFact<Vec<String>> = TypedFact::computed(
    "declared_health_routes",
    &["facts.health_signs", "facts.dependencies", "facts.side_paths", "path_sets"],
    health_routes,
);
static UPDATE_BOTS: TypedFact<Vec<UpdateBot>> =
    TypedFact::computed("update_bots", &["facts.main"], update_bots);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct HealthSigns {
    /// A quoted path that reports health.
    route: TablePattern,
    /// Patterns for code that serves a route, each with `ROUTE` in its place.
    declarations: IndexMap<String, String>,
    /// A match of those that also matches this calls a route, or looks one up.
    callers: TablePattern,
    /// Files that are a route by where they lie, if they export anything.
    files: TableGlobs,
    /// Dependencies that bring such a route.
    packages: Vec<String>,
}

fn declarations(signs: &HealthSigns) -> impl Iterator<Item = Result<TablePattern, String>> {
    let route = format!("(?:{})", signs.route.source());
    signs.declarations.values().map(move |pattern| pattern.replace("ROUTE", &route).try_into())
}

fn review(signs: &HealthSigns, _: OtherTables) -> Vec<Mistake> {
    let named = signs.declarations.keys().zip(declarations(signs));
    named
        .filter_map(|(name, pattern)| Some(Mistake::new(pointer("/declarations", name), pattern.err()?)))
        .collect()
}

/// The first package or file that has one, which is enough.
fn health_routes(view: &dyn RepoView) -> Result<Vec<String>> {
    let (signs, dependencies) = (view.get(&SIGNS)?, view.get(&services::DEPENDENCIES)?);
    if let Some(package) = signs.packages.iter().find(|package| dependencies.contains(*package)) {
        return Ok(vec![package.clone()]);
    }
    let patterns: Vec<TablePattern> = declarations(&signs).flatten().collect();
    for path in sources_below(view, "")? {
        let (text, is_routed) = (view.read(&path)?.unwrap_or_default(), signs.files.globs.matches(&path));
        if text.contains(MARKER) || !is_routed && !signs.route.is_in(&text) {
            continue;
        }
        let text = code_text::live(&path, &text);
        let mut found = patterns.iter().flat_map(|pattern| pattern.matches(&text));
        if is_routed && text.contains("export ") && !text.contains("export {}")
            || found.any(|code| !signs.callers.is_in(code))
        {
            return Ok(vec![path]);
        }
    }
    Ok(Vec::new())
}

#[derive(Serialize)]
struct UpdateBot {
    name: &'static str,
    path: String,
    /// It looks after the main part's package manager, and not only after workflows or images.
    covers_code: bool,
}

/// Those whose configuration is finished and turns something on.
fn update_bots(view: &dyn RepoView) -> Result<Vec<UpdateBot>> {
    const DEPENDABOT: [&str; 1] = [".github/dependabot.{yml,yaml}"];
    const RENOVATE: [&str; 2] =
        ["{,.github/,.gitlab/}renovate.json{,c,5}", ".renovaterc{,.json,.jsonc,.json5}"];
    let main = view.get(&MAIN)?;
    let ecosystem = main
        .as_ref()
        .as_ref()
        .filter(|main| main.manifest.is_some())
        .and_then(|main| main.ecosystem.as_deref());
    let mut bots = Vec::new();
    for path in view.glob(DEPENDABOT)? {
        let Some(tree) = finished(view, &path, Format::Yaml)?.filter(|tree| tree["version"] == 2) else {
            continue;
        };
        let is_on = |update: &&Tree| {
            let is_scheduled = update["schedule"].is_object() || update["multi-ecosystem-group"].is_string();
            is_scheduled && update["open-pull-requests-limit"] != 0
        };
        let updates = tree["updates"].as_array().into_iter().flatten().filter(is_on);
        let covered: Vec<&str> = updates.filter_map(|update| update["package-ecosystem"].as_str()).collect();
        // These two managers had no ecosystem of their own at first.
        let fits = |wanted| {
            covered
                .iter()
                .any(|&name| name == wanted || matches!((wanted, name), ("uv", "pip") | ("bun", "npm")))
        };
        if !covered.is_empty() {
            bots.push(UpdateBot { name: "dependabot", covers_code: ecosystem.is_none_or(fits), path });
        }
    }
    for path in view.glob(RENOVATE)? {
        if turns_renovate_on(view, &path)? {
            bots.push(UpdateBot { name: "renovate", path, covers_code: true });
        }
    }
    Ok(bots)
}

fn turns_renovate_on(view: &dyn RepoView, path: &str) -> Result<bool> {
    if !path.ends_with(".json5") {
        let tree = finished(view, path, Format::Jsonc)?;
        return Ok(tree.is_some_and(|tree| tree.is_object() && tree["enabled"] != false));
    }
    // There is no reader for JSON5, so an entry of the outermost map is known by its depth in braces.
    let text = code_text::live("renovate.js", &view.read(path)?.unwrap_or_default());
    let text: String = text.chars().filter(|c| !c.is_whitespace() && !"\"'".contains(*c)).collect();
    let mut depth = 0;
    let mut before_each = text.split("enabled:false").map(|piece| {
        depth += piece.matches('{').count() as isize - piece.matches('}').count() as isize;
        depth
    });
    Ok(text.contains('{') && before_each.all(|depth| depth != 1))
}

/// A configuration that does not parse turns nothing on.
fn finished(view: &dyn RepoView, path: &str, format: Format) -> Result<Option<Tree>> {
    let text = view.read(path)?.filter(|text| !text.contains(MARKER));
    Ok(text.and_then(|text| crate::document::parse(format, &text).ok()?.pop()))
}
