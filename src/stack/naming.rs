//! The project's names: its slug, and its path and host in each environment.

use indexmap::IndexSet;
use serde::Serialize;

use super::table_pattern::invalid;
use super::{AnyFact, RepoView, TypedFact, blanks};
use crate::config::settings::Environment;
use crate::document::Tree;
use crate::error::Result;
use crate::{template, text};

const MAX_SLUG_BYTES: usize = 41;

pub static FACTS: &[&dyn AnyFact] =
    &[&SLUG, &ENVIRONMENT, &SERVICE_PREFIX, &SERVICE_NAME, &DOMAINS, &DEPLOYMENTS, &HOST];

pub static SLUG: TypedFact<String> = TypedFact::computed("slug", &[], slug);
static ENVIRONMENT: TypedFact<Option<Environment>> = TypedFact::computed_and_shown(
    "environment",
    &["environments", "project_defaults.environment"],
    environment,
    |chosen| chosen.as_ref().map_or_else(|| template::context! {}, template::from_serde),
);
static SERVICE_PREFIX: TypedFact<String> =
    TypedFact::computed("service_prefix", &["conventions.service_prefix"], service_prefix);
pub static SERVICE_NAME: TypedFact<String> =
    TypedFact::computed("service_name", &["facts.slug", "facts.service_prefix"], service_name);
static DOMAINS: TypedFact<IndexSet<String>> =
    TypedFact::computed("domains", &["conventions.domains", "environments"], domains);
static DEPLOYMENTS: TypedFact<Vec<Deployment>> =
    TypedFact::computed("deployments", &["facts.slug", "facts.domains", "environments"], deployments);
static HOST: TypedFact<Option<String>> = TypedFact::computed(
    "host",
    &["facts.slug", "facts.domains", "facts.deployments", "facts.environment"],
    host,
);

#[derive(Serialize)]
struct Deployment {
    id: String,
    description: Option<String>,
    path: Option<String>,
    host: Option<String>,
}

/// The words of the project's summary, in lower case. "Go" is a language only as a name.
pub fn summary_words(view: &dyn RepoView) -> Vec<String> {
    let summary = view.project().summary;
    let words = summary.split(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c));
    let words = words.map(|word| word.trim_matches(['.', '-'])).filter(|word| !word.is_empty());
    words
        .map(
            |word| {
                if word.split('-').any(|piece| piece == "Go") { "golang".into() } else { word.to_lowercase() }
            },
        )
        .collect()
}

fn slug(view: &dyn RepoView) -> Result<String> {
    let name = view.project().name.to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug = if words.is_empty() { "app".to_owned() } else { words.join("-") };
    Ok(slug[..slug.len().min(MAX_SLUG_BYTES)].trim_end_matches('-').to_owned())
}

fn environment(view: &dyn RepoView) -> Result<Option<Environment>> {
    let (all, usual) = (&view.settings().environments, &view.settings().project_defaults.environment);
    let asked = view.project().environment.or_else(|| usual.clone());
    match (all.iter().find(|known| Some(&known.id) == asked.as_ref()), usual) {
        (None, Some(usual)) => Err(invalid(
            "`project_defaults.environment` is not the id of one of the `environments`".to_owned(),
        )
        .with_help(text::suggest(usual, all.iter().map(|known| known.id.as_str())))),
        (chosen, _) => Ok(chosen.or(all.first()).cloned()),
    }
}

fn service_prefix(view: &dyn RepoView) -> Result<String> {
    let written =
        view.settings().conventions.get("service_prefix").and_then(blanks::text_of).unwrap_or_default();
    Ok(if written.is_empty() { written } else { format!("{}-", written.trim_matches('-')) })
}

fn service_name(view: &dyn RepoView) -> Result<String> {
    let (slug, prefix) = (view.get(&SLUG)?, view.get(&SERVICE_PREFIX)?);
    Ok(format!("{prefix}{}", slug.strip_prefix(prefix.as_str()).unwrap_or(&slug)))
}

fn domains(view: &dyn RepoView) -> Result<IndexSet<String>> {
    let listed: Vec<&Tree> = match view.settings().conventions.get("domains") {
        Some(Tree::Object(named)) => named.values().collect(),
        Some(Tree::Array(items)) => items.iter().collect(),
        other => other.into_iter().collect(),
    };
    let suffixes =
        view.settings().environments.iter().filter_map(|place| place.default_domain_suffix.as_deref());
    let all = listed.into_iter().filter_map(Tree::as_str).chain(suffixes);
    Ok(all
        .map(|domain| domain.trim_matches('.').to_lowercase())
        .filter(|domain| !domain.is_empty())
        .collect())
}

/// A domain whose first label is the project's name is the project's own.
fn own_domain(view: &dyn RepoView) -> Result<Option<String>> {
    let label = format!("{}.", view.get(&SLUG)?);
    Ok(view.get(&DOMAINS)?.iter().find(|domain| domain.starts_with(&label)).cloned())
}

fn deployments(view: &dyn RepoView) -> Result<Vec<Deployment>> {
    let (slug, mut own_domain) = (view.get(&SLUG)?, own_domain(view)?);
    let given = |text: &Option<String>| text.clone().filter(|text| !text.is_empty());
    let deployment = |place: &Environment| {
        // Only the first environment has it.
        let own = own_domain.take();
        Deployment {
            id: place.id.clone(),
            description: given(&place.description),
            path: given(&place.base_path).map(|base| format!("{}/{slug}", base.trim_end_matches('/'))),
            host: given(&place.default_domain_suffix)
                .map(|suffix| own.unwrap_or_else(|| format!("{slug}.{}", suffix.trim_matches('.')))),
        }
    };
    Ok(view.settings().environments.iter().map(deployment).collect())
}

fn host(view: &dyn RepoView) -> Result<Option<String>> {
    if let Some(chosen) = &*view.get(&ENVIRONMENT)? {
        return Ok(view
            .get(&DEPLOYMENTS)?
            .iter()
            .find(|place| place.id == chosen.id)
            .and_then(|place| place.host.clone()));
    }
    let (slug, domains) = (view.get(&SLUG)?, view.get(&DOMAINS)?);
    Ok(own_domain(view)?.or_else(|| Some(format!("{slug}.{}", domains.first()?))))
}
