//! The built-in facts about environment variables. `rules/env.yml` describes each.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::examine::Examiner;
use super::map::{self, Declaration, ExampleEntry, Variable};
use super::scan::{ScannedFile, scan};
use super::secrecy::Secrecy;
use super::table::{Rows, VariableTable};
use super::uses::{self, ExtraVariable, VariableUse};
use crate::document::Format;
use crate::error::Result;
use crate::stack::TablePattern;
use crate::stack::lazy_list::LazyList;
use crate::stack::{AnyFact, RepoView, TypedFact, compose};
use crate::text;

pub static FACTS: &[&dyn AnyFact] = &[
    &TABLE,
    &AMBIENT,
    &SECRET_NAMES,
    &SECRET_VALUES,
    &EXTRA,
    &EXAMPLES,
    &LOCAL_EXAMPLES,
    &CODE,
    &DOUBTS,
    &USES,
    &VARIABLE_MAP,
    &ENTRIES,
];

static TABLE: TypedFact<VariableTable> = TypedFact::reviewed_table("variable_table", VariableTable::review);
static AMBIENT: TypedFact<Rows<TablePattern>> = TypedFact::table("ambient_variables");
static SECRET_NAMES: TypedFact<TablePattern> = TypedFact::table("secret_names");
static SECRET_VALUES: TypedFact<Rows<TablePattern>> = TypedFact::table("secret_values");
static EXTRA: TypedFact<Vec<ExtraVariable>> = TypedFact::table("extra_variables");
static EXAMPLES: TypedFact<Vec<String>> = TypedFact::table("env_examples");
static LOCAL_EXAMPLES: TypedFact<Vec<String>> = TypedFact::table("local_env_examples");

static CODE: TypedFact<CodeVariables> = TypedFact::computed_and_shown(
    "code_variables",
    &["facts.variable_table", "facts.ambient_variables", "facts.secret_names", "facts.secret_values"],
    code_variables,
    |code| code.uses.to_value(),
);
pub static DOUBTS: TypedFact<Vec<Doubt>> =
    TypedFact::computed("variable_doubts", &["facts.code_variables", "facts.extra_variables"], doubts);
static USES: TypedFact<LazyList<VariableUse>> = LazyList::fact(
    "variable_uses",
    &[
        "facts.compose_files",
        "facts.code_variables",
        "facts.extra_variables",
        "facts.ambient_variables",
        "facts.secret_names",
        "facts.secret_values",
    ],
    all_uses,
);
pub static VARIABLE_MAP: TypedFact<LazyList<Variable>> = LazyList::fact(
    "variable_map",
    &[
        "facts.variable_uses",
        "facts.env_examples",
        "facts.local_env_examples",
        "facts.compose_files",
        "facts.secret_names",
        "facts.secret_values",
    ],
    variable_map,
);
static ENTRIES: TypedFact<LazyList<ExampleEntry>> =
    LazyList::fact("example_entries", &["facts.variable_map"], |view| {
        Ok(view.get(&VARIABLE_MAP)?.iter().filter_map(|variable| variable.entry.clone()).collect())
    });

struct CodeVariables {
    uses: LazyList<VariableUse>,
    doubts: Vec<Doubt>,
}

/// A place where variables may be read in a way that could not be examined.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Doubt {
    path: String,
    line: u32,
    text: String,
}

fn with_secrecy<T>(view: &dyn RepoView, work: impl FnOnce(&Secrecy) -> T) -> Result<T> {
    let (names, values) = (view.get(&SECRET_NAMES)?, view.get(&SECRET_VALUES)?);
    Ok(work(&Secrecy { names: &names, values: values.values().flatten().collect() }))
}

fn ambience(view: &dyn RepoView) -> Result<impl Fn(&str) -> bool + Sync + use<>> {
    let rows = view.get(&AMBIENT)?;
    Ok(move |name: &str| rows.values().flatten().any(|pattern| pattern.is_all_of(name)))
}

fn code_variables(view: &dyn RepoView) -> Result<CodeVariables> {
    let (table, is_ambient) = (view.get(&TABLE)?, ambience(view)?);
    let files = scan(view, Examiner { table: &table, is_ambient: &is_ambient })?;
    let uses = with_secrecy(view, |secrecy| uses::of_code(&files, secrecy))?.into_iter().collect();
    let doubt =
        |ScannedFile { path, examined }| examined.doubt.map(|(line, text)| Doubt { path, line, text });
    Ok(CodeVariables { uses, doubts: files.into_iter().filter_map(doubt).collect() })
}

fn doubts(view: &dyn RepoView) -> Result<Vec<Doubt>> {
    let (code, extra) = (view.get(&CODE)?, view.get(&EXTRA)?);
    let is_vouched_for = |doubt: &Doubt| extra.iter().any(|extra| extra.path.as_ref() == Some(&doubt.path));
    Ok(code.doubts.iter().filter(|doubt| !is_vouched_for(doubt)).cloned().collect())
}

fn all_uses(view: &dyn RepoView) -> Result<LazyList<VariableUse>> {
    let (project, code, extra, is_ambient) =
        (compose::parsed(view)?, view.get(&CODE)?, view.get(&EXTRA)?, ambience(view)?);
    let set = map::set_by_compose(&project);
    with_secrecy(view, |secrecy| {
        let by_code =
            code.uses.iter().cloned().chain(extra.iter().filter_map(|extra| uses::of_extra(extra, secrecy)));
        let by_code = by_code.filter(|found| !is_ambient(&found.name)).map(|found| VariableUse {
            required: found.required && !set.contains_key(&*found.name),
            ..found
        });
        uses::of_compose(&project, secrecy).into_iter().chain(by_code).collect()
    })
}

fn variable_map(view: &dyn RepoView) -> Result<LazyList<Variable>> {
    let (project, uses) = (compose::parsed(view)?, view.get(&USES)?);
    let (shared, local) = (view.get(&EXAMPLES)?, view.get(&LOCAL_EXAMPLES)?);
    let folders: FxHashSet<&str> = uses.iter().flat_map(|found| text::ancestors(&found.path)).collect();
    let local = local.iter().filter(|path| folders.contains(text::dir_name(path)) && !shared.contains(path));
    let mut declarations = Vec::new();
    for (path, is_shared) in shared.iter().map(|path| (path, true)).chain(local.map(|path| (path, false))) {
        let (entries, path) = (
            view.load(path, Some(Format::DotenvEntries))?.unwrap_or_default(),
            Arc::<str>::from(path.as_str()),
        );
        declarations.extend(entries.as_array().into_iter().flatten().filter_map(|entry| {
            Some(Declaration {
                name: entry["key"].as_str()?.into(),
                path: path.clone(),
                is_shared,
                is_commented: entry["commented"] == true,
            })
        }));
    }
    with_secrecy(view, |secrecy| {
        map::variables(&uses, &declarations, &project, secrecy).into_iter().collect()
    })
}
