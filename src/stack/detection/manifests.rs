//! Finds the manifests, by their names alone.

use std::collections::BTreeMap;

use serde::Serialize;

use super::table::{STACK_TABLE, StackTable};
use crate::error::Result;
use crate::stack::side_paths::SidePaths;
use crate::stack::table_pattern::{TableGlobs, below};
use crate::stack::{RepoView, TypedFact};
use crate::text;

pub static PART_FOLDERS: TypedFact<TableGlobs> = TypedFact::table("part_folders");
pub static MANIFESTS: TypedFact<Vec<Manifest>> = TypedFact::computed(
    "stack_manifests",
    &["facts.stack_table", "facts.part_folders", "facts.side_paths", "path_sets"],
    find,
);

/// The most telling manifest of one stack in one folder.
#[derive(Serialize)]
pub struct Manifest {
    pub stack: String,
    /// Its folder with a final `/`; empty for the root.
    pub prefix: String,
    pub path: String,
    pub standing: Standing,
    /// `part_folders` names its folder exactly.
    pub is_named: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// A part, unless a workspace claims it.
    Part,
    /// It counts only if a workspace claims it.
    Member,
    /// A fixture, an example or someone else's code.
    Aside,
}

/// The shallowest first, then by folder, then in the table's order.
fn find(view: &dyn RepoView) -> Result<Vec<Manifest>> {
    let table = view.get(&STACK_TABLE)?;
    let names = table.values().flat_map(|stack| &stack.manifests);
    let glob = |name: &String| match name.strip_prefix('*') {
        Some(ending) => format!("**/*{}", globset::escape(ending)),
        None => format!("**/{}", globset::escape(name)),
    };
    let paths = view.glob(names.map(glob))?;
    let mut best = BTreeMap::new();
    for path in &paths {
        let name = text::base_name(path);
        let prefix = &path[..path.len() - name.len()];
        for (order, (stack, row)) in table.iter().enumerate() {
            let fits = |known: &String| {
                known == name || known.strip_prefix('*').is_some_and(|ending| name.ends_with(ending))
            };
            let Some(rank) = row.manifests.iter().position(fits) else { continue };
            let found = (rank, stack, path);
            let kept = best.entry((prefix.matches('/').count(), prefix, order)).or_insert(found);
            *kept = found.min(*kept);
        }
    }
    let manifest = |((_, prefix, _), (_, stack, path)): ((_, &str, _), (_, &String, &String))| Manifest {
        stack: stack.clone(),
        prefix: prefix.to_owned(),
        path: path.clone(),
        standing: Standing::Part,
        is_named: false,
    };
    let mut manifests: Vec<Manifest> = best.into_iter().map(manifest).collect();
    set_folders_aside(view, &mut manifests)?;
    set_idle_aside(view, &table, &mut manifests)?;
    set_supporting_aside(&table, &mut manifests);
    Ok(manifests)
}

/// A chart or a CMake file beside other parts is theirs, unless it alone lies at the root.
fn set_supporting_aside(table: &StackTable, manifests: &mut [Manifest]) {
    let is_supporting = |manifest: &Manifest| table[&manifest.stack].supports_others;
    let parts = || manifests.iter().filter(|manifest| manifest.standing == Standing::Part);
    let Some(first) = parts().find(|manifest| !is_supporting(manifest)) else { return };
    let is_leading = |manifest: &&Manifest| manifest.prefix.is_empty() && !first.prefix.is_empty();
    let leading: Vec<String> = parts().filter(is_leading).map(|manifest| manifest.stack.clone()).collect();
    for manifest in
        manifests.iter_mut().filter(|manifest| is_supporting(manifest) && !leading.contains(&manifest.stack))
    {
        if manifest.standing == Standing::Part && !manifest.is_named {
            manifest.standing = Standing::Aside;
        }
    }
}

fn set_folders_aside(view: &dyn RepoView, manifests: &mut [Manifest]) -> Result<()> {
    let nested = manifests.partition_point(|manifest| manifest.prefix.is_empty());
    if nested == manifests.len() {
        return Ok(());
    }
    let (folders, side_paths) = (view.get(&PART_FOLDERS)?, SidePaths::read(view)?);
    for manifest in &mut manifests[nested..] {
        let dir = manifest.prefix.trim_end_matches('/');
        manifest.is_named = folders.written.iter().any(|named| named == dir);
        manifest.standing = if manifest.is_named {
            Standing::Part
        } else if side_paths.hold_folder_of(&manifest.path) {
            Standing::Aside
        } else if folders.globs.matches(dir) {
            Standing::Part
        } else {
            Standing::Member
        };
    }
    Ok(())
}

/// A requirements.txt for the documents, or a Gemfile for a release tool, is no part of the project.
fn set_idle_aside(view: &dyn RepoView, table: &StackTable, manifests: &mut [Manifest]) -> Result<()> {
    let parts: Vec<&mut Manifest> =
        manifests.iter_mut().filter(|manifest| manifest.standing == Standing::Part).collect();
    let (count, mut idle) = (parts.len(), Vec::new());
    for manifest in parts {
        let sources = &table[&manifest.stack].sources;
        if count > 1 && !sources.is_empty() && view.glob(below(&manifest.prefix, sources))?.is_empty() {
            idle.push(manifest);
        }
    }
    if idle.len() < count {
        idle.into_iter().for_each(|manifest| manifest.standing = Standing::Member);
    }
    Ok(())
}
