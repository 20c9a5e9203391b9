//! The databases, queues and integrations that a project uses, by `service_table`.

use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::detection::PARTS;
use super::kind::KIND;
use super::naming::{SERVICE_NAME, SLUG, summary_words};
use super::table_pattern::TablePattern;
use super::{AnyFact, OtherTables, ProjectKind, RepoView, TypedFact, blanks};
use crate::config::{Mistake, pointer};
use crate::document::Tree;
use crate::error::Result;

pub static FACTS: &[&dyn AnyFact] = &[&SERVICE_TABLE, &DEPENDENCIES, &USED, &BACKING, &IN_COMPOSE, &IN_CI];

static SERVICE_TABLE: TypedFact<IndexMap<String, ServiceRow>> =
    TypedFact::reviewed_table("service_table", review);
pub static DEPENDENCIES: TypedFact<IndexSet<String>> =
    TypedFact::computed("dependencies", &["facts.parts"], dependencies);
static USED: TypedFact<Vec<UsedService>> =
    TypedFact::computed("services_used", &["facts.service_table", "facts.dependencies", "facts.parts"], used);
static BACKING: TypedFact<Vec<UsedService>> = TypedFact::computed(
    "backing_services",
    &["facts.services_used", "facts.kind", "conventions.external_services"],
    backing,
);
static IN_COMPOSE: TypedFact<Vec<UsedService>> = TypedFact::computed(
    "compose_backing",
    &["facts.backing_services", "facts.service_name", "facts.slug"],
    in_compose,
);
static IN_CI: TypedFact<Vec<UsedService>> =
    TypedFact::computed("ci_services", &["facts.backing_services"], in_ci);

/// In `environment`, `health` and `client`, `{host}` is its service, `{database}` the project, and `{password}` that.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
struct ServiceRow {
    title: Option<String>,
    /// Such as `database`, `cache`, `queue`, `integration`, `auth` or `monitoring`. Compose runs one of each.
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<String>,
    /// The role that it fills from outside Compose.
    #[serde(skip_serializing_if = "Option::is_none")]
    replaces: Option<String>,
    /// Words of a summary that show it is in use; otherwise its name.
    hints: Vec<String>,
    /// Dependencies that show so.
    packages: Vec<String>,
    /// The variables that an integration needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    variables: Option<Vec<String>>,
    /// With one, it runs in Compose and CI.
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<String>,
    /// A pattern for all the images that would do.
    #[serde(skip_serializing_if = "Option::is_none")]
    images: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    port: Option<u16>,
    /// Where it keeps its data.
    #[serde(skip_serializing_if = "Option::is_none")]
    volume: Option<String>,
    /// The variable that holds its password.
    #[serde(skip_serializing_if = "Option::is_none")]
    password: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    environment: Option<IndexMap<String, Tree>>,
    /// A command that succeeds once it is ready.
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<String>,
    /// The variables by which the application reaches it.
    client: IndexMap<String, Tree>,
}

#[derive(Clone, Serialize)]
struct UsedService {
    #[serde(flatten)]
    row: ServiceRow,
    name: String,
    /// The dependency or word that shows it is in use.
    clue: String,
    /// The titles of the others of its role that the project depends on too.
    rivals: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    host: Option<String>,
}

impl UsedService {
    fn filled(&self, values: &[(&str, &str)]) -> Self {
        let value_of = |blank: &str| {
            values.iter().find(|(name, _)| *name == blank).map(|(_, value)| (*value).to_owned())
        };
        let (mut filled, mut fill) =
            (self.clone(), |text: &mut String| *text = blanks::fill(text, &value_of));
        let ServiceRow { environment, client, health, .. } = &mut filled.row;
        for variable in environment.iter_mut().flat_map(IndexMap::values_mut).chain(client.values_mut()) {
            blanks::each_text(variable, &mut fill);
        }
        health.iter_mut().for_each(fill);
        filled
    }
}

fn review(table: &IndexMap<String, ServiceRow>, _: OtherTables) -> Vec<Mistake> {
    let bad_pattern = |(name, row): (&String, &ServiceRow)| {
        let cause = TablePattern::try_from(row.images.clone()?).err()?;
        Some(Mistake::new(pointer(&pointer("", name), "images"), cause))
    };
    table.iter().filter_map(bad_pattern).collect()
}

fn has_manifest(view: &dyn RepoView) -> Result<bool> {
    Ok(view.get(&PARTS)?.iter().any(|part| part.manifest.is_some()))
}

fn dependencies(view: &dyn RepoView) -> Result<IndexSet<String>> {
    if !has_manifest(view)? {
        return Ok(summary_words(view).into_iter().collect());
    }
    Ok(view.get(&PARTS)?.iter().flat_map(|part| &part.clues).cloned().collect())
}

fn used(view: &dyn RepoView) -> Result<Vec<UsedService>> {
    let (dependencies, has_manifest) = (view.get(&DEPENDENCIES)?, has_manifest(view)?);
    let find = |(name, row): (&String, &ServiceRow)| {
        let hints = if row.hints.is_empty() { std::slice::from_ref(name) } else { &row.hints };
        let signs = if has_manifest { &row.packages } else { hints };
        let first = signs.iter().filter_map(|sign| dependencies.get_index_of(&sign.to_lowercase())).min()?;
        let row = ServiceRow { title: row.title.clone().or_else(|| Some(name.clone())), ..row.clone() };
        Some(UsedService {
            row,
            name: name.clone(),
            clue: dependencies[first].clone(),
            rivals: Vec::new(),
            host: None,
        })
    };
    Ok(view.get(&SERVICE_TABLE)?.iter().filter_map(find).collect())
}

fn backing(view: &dyn RepoView) -> Result<Vec<UsedService>> {
    if *view.get(&KIND)? == ProjectKind::Library {
        return Ok(Vec::new());
    }
    let (used, mut chosen) = (view.get(&USED)?, Vec::<UsedService>::new());
    for service in used.iter().filter(|service| service.row.image.is_some()) {
        match chosen
            .iter_mut()
            .find(|earlier| earlier.row.role.is_some() && earlier.row.role == service.row.role)
        {
            Some(earlier) => earlier.rivals.extend(service.row.title.clone()),
            None => chosen.push(service.clone()),
        }
    }
    let is_external = |name: &str| match view.settings().conventions.get("external_services") {
        Some(Tree::Array(names)) => names.iter().any(|listed| listed == name),
        other => other.is_some_and(|only| only == name),
    };
    let is_replaced =
        |role: &Option<String>| role.is_some() && used.iter().any(|other| other.row.replaces == *role);
    chosen.retain(|service| !is_external(&service.name) && !is_replaced(&service.row.role));
    Ok(chosen)
}

fn in_compose(view: &dyn RepoView) -> Result<Vec<UsedService>> {
    let (application, database) = (view.get(&SERVICE_NAME)?, view.get(&SLUG)?.replace('-', "_"));
    let fill = |service: &UsedService| {
        let host = format!("{application}-{}", service.name);
        let password = format!("${{{}}}", service.row.password.as_deref().unwrap_or_default());
        let filled = service.filled(&[("host", &host), ("password", &password), ("database", &database)]);
        UsedService { host: Some(host), ..filled }
    };
    Ok(view.get(&BACKING)?.iter().map(fill).collect())
}

/// `{host}` is left for the template, since each provider reaches a service in its own way.
fn in_ci(view: &dyn RepoView) -> Result<Vec<UsedService>> {
    let fill = |service: &UsedService| service.filled(&[("password", &service.name), ("database", "test")]);
    Ok(view.get(&BACKING)?.iter().map(fill).collect())
}

/// The words by which a summary names a service.
pub fn service_names(view: &dyn RepoView) -> Result<Vec<String>> {
    let table = view.get(&SERVICE_TABLE)?;
    Ok(table.iter().flat_map(|(name, row)| row.hints.iter().chain([name])).cloned().collect())
}
