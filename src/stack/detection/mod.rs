//! Finds a repository's parts by `stack_table`.

mod fields;
mod manifests;
mod parts;
mod reading;
mod table;
mod workspaces;

use indexmap::IndexSet;
use manifests::{MANIFESTS, Standing};
pub use table::STACK_TABLE;

use super::naming::summary_words;
use super::side_paths::SidePaths;
use super::table_pattern::{below, invalid};
use super::{AnyFact, Part, ProjectKind, RepoView, TypedFact};
use crate::error::Result;
use crate::pattern::Globs;
use crate::template;

pub static FACTS: &[&dyn AnyFact] = &[
    &STACK_TABLE,
    &table::OVERRIDES,
    &manifests::PART_FOLDERS,
    &MANIFESTS,
    &STACKS,
    &PARTS_AND_MEMBERS,
    &PARTS,
    &MEMBERS,
    &MAIN,
];

/// An app is the main part if it has this many times the files of a server beside it.
const CLIENT_LEAD: usize = 3;

/// Every `check` asks for this, so it opens no file.
static STACKS: TypedFact<IndexSet<String>> =
    TypedFact::computed("stacks", &["facts.stack_manifests", "facts.stack_table"], stacks);

static PARTS_AND_MEMBERS: TypedFact<Vec<Part>> = TypedFact::computed(
    "parts_and_members",
    &[
        "facts.stack_manifests",
        "facts.stack_table",
        "facts.stack_overrides",
        "facts.side_paths",
        "facts.slug",
        "facts.ci_providers",
        "facts.ci_test_calls",
        "facts.ci_commands",
        "path_sets",
    ],
    parts::detect,
);

/// The shallowest first.
pub static PARTS: TypedFact<Vec<Part>> =
    TypedFact::computed("parts", &["facts.parts_and_members"], |view| those(view, false));

/// The members of the parts' workspaces, each with the commands that it has of its own.
pub static MEMBERS: TypedFact<Vec<Part>> =
    TypedFact::computed("workspace_members", &["facts.parts_and_members"], |view| those(view, true));

pub static MAIN: TypedFact<Option<Part>> = TypedFact::computed_and_shown(
    "main",
    &["facts.parts", "facts.stack_table", "facts.side_paths", "path_sets"],
    main,
    |main| main.as_ref().map_or_else(|| template::context! {}, template::from_serde),
);

fn stacks(view: &dyn RepoView) -> Result<IndexSet<String>> {
    let manifests = view.get(&MANIFESTS)?;
    let parts = manifests.iter().filter(|manifest| manifest.standing == Standing::Part);
    let found: IndexSet<String> = parts.map(|manifest| manifest.stack.clone()).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let table = view.get(&STACK_TABLE)?;
    Ok(parts::hinted(&table, &summary_words(view)).into_iter().map(|(stack, _)| stack.clone()).collect())
}

fn those(view: &dyn RepoView, members: bool) -> Result<Vec<Part>> {
    Ok(view
        .get(&PARTS_AND_MEMBERS)?
        .iter()
        .filter(|part| part.workspace.is_some() == members)
        .cloned()
        .collect())
}

/// The first part that serves requests. A library at the root stays the main part beside a site in a folder.
fn main(view: &dyn RepoView) -> Result<Option<Part>> {
    let parts = view.get(&PARTS)?;
    let server = parts.iter().find(|part| part.port.is_some() && part.kind != ProjectKind::Library);
    if let (Some(first), Some(server)) = (parts.first(), server)
        && first.kind == ProjectKind::Library
        && first.prefix.is_empty()
        && !server.prefix.is_empty()
        && !sources_of(view, first)?.is_empty()
    {
        return Ok(Some(first.clone()));
    }
    if let Some(server) = server
        && let Some(client) = parts.iter().find(|part| part.is_client)
        && outweighs(view, client, server)?
    {
        return Ok(Some(client.clone()));
    }
    Ok(server.or(parts.first()).cloned())
}

/// The two may share a folder, so the client's files are told by its stack's `sources`.
fn outweighs(view: &dyn RepoView, client: &Part, server: &Part) -> Result<bool> {
    let own = Globs::new(&view.get(&STACK_TABLE)?[&client.stack].sources).map_err(invalid)?;
    let count = |part: &Part, is_own: bool| {
        sources_of(view, part).map(|paths| paths.iter().filter(|path| own.matches(path) == is_own).count())
    };
    Ok(count(client, true)? > CLIENT_LEAD * count(server, false)?)
}

/// The source files of a part, without its tests or the parts below it.
/// A fact that calls this rests on `facts.parts`, `facts.side_paths` and `path_sets`.
pub fn sources_of(view: &dyn RepoView, part: &Part) -> Result<Vec<String>> {
    let parts = view.get(&PARTS)?;
    let others =
        parts.iter().map(|other| other.prefix.as_str()).filter(|other| other.len() > part.prefix.len());
    let others: IndexSet<&str> = others.collect();
    let mut paths = sources_below(view, &part.prefix)?;
    paths.retain(|path| !path.match_indices('/').any(|(slash, _)| others.contains(&path[..=slash])));
    Ok(paths)
}

/// The same for a folder, whatever parts lie in it.
pub fn sources_below(view: &dyn RepoView, prefix: &str) -> Result<Vec<String>> {
    let side_paths = SidePaths::read(view)?;
    let mut paths =
        view.glob(below(prefix, view.settings().path_sets.get("source").into_iter().flatten()))?;
    paths.retain(|path| !side_paths.hold(&path[prefix.len()..]));
    Ok(paths)
}
