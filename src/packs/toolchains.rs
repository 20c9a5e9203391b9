//! What the files of each folder say of a toolchain's version, paired with what each must agree with.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Code, Error, Result};
use crate::pattern::Globs;
use crate::stack::{RepoView, SidePaths, TablePattern, TypedFact};
use crate::text::{self, Lines};

pub static SOURCES: TypedFact<IndexMap<String, Sources>> = TypedFact::table("toolchain_sources");
pub static TOOLCHAINS: TypedFact<Pairs> =
    TypedFact::computed("toolchains", &["facts.toolchain_sources", "facts.side_paths", "path_sets"], pair);

/// Each map goes from a glob of file names to a pattern, whose group is the version.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Sources {
    /// Files that choose the toolchain for a developer.
    uses: IndexMap<String, TablePattern>,
    /// Files that give the range that the code works with.
    requires: IndexMap<String, TablePattern>,
    /// The same, where they give only the oldest version.
    requires_at_least: IndexMap<String, TablePattern>,
    /// Images, which need match a developer's toolchain only up to its last number.
    elsewhere: IndexMap<String, TablePattern>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Uses,
    Requires,
    RequiresAtLeast,
    Elsewhere,
}

#[derive(Clone, Serialize)]
struct Statement {
    path: String,
    line: u32,
    version: String,
    #[serde(skip)]
    role: Role,
}

#[derive(Serialize)]
struct Pair {
    tool: String,
    #[serde(flatten)]
    own: Statement,
    other: Statement,
}

#[derive(Default, Serialize)]
pub struct Pairs {
    /// A choice, with a requirement of its folder.
    required: Vec<Pair>,
    /// A choice, with the first of its folder.
    repeated: Vec<Pair>,
}

impl Sources {
    fn rows(&self) -> impl Iterator<Item = (Role, &String, &TablePattern)> {
        let roles = [
            (Role::Uses, &self.uses),
            (Role::Requires, &self.requires),
            (Role::RequiresAtLeast, &self.requires_at_least),
            (Role::Elsewhere, &self.elsewhere),
        ];
        roles
            .into_iter()
            .flat_map(|(role, rows)| rows.iter().map(move |(name, pattern)| (role, name, pattern)))
    }
}

fn pair(view: &dyn RepoView) -> Result<Pairs> {
    let (table, mut pairs) = (view.get(&SOURCES)?, Pairs::default());
    // Most repositories choose no toolchain, and then nothing more is read or compiled.
    let choosing = table.values().flat_map(|sources| sources.uses.keys().chain(sources.elsewhere.keys()));
    let mut paths = view.glob(choosing.map(|name| format!("**/{name}")))?;
    if paths.len() > 1 || paths.iter().any(|path| path.contains('/')) {
        let side_paths = SidePaths::read(view)?;
        paths.retain(|path| !side_paths.hold_folder_of(path));
    }
    let mut folders = BTreeMap::<&str, Vec<&str>>::new();
    paths.iter().for_each(|path| folders.entry(text::dir_name(path)).or_default().push(path));
    for (tool, sources) in table.iter().filter(|_| !folders.is_empty()) {
        for (folder, files) in &folders {
            pairs.add(tool, &statements(view, sources, folder, files)?);
        }
    }
    Ok(pairs)
}

/// `files` are those of the folder that may choose a toolchain. Its requirements are read only if one does.
fn statements(
    view: &dyn RepoView,
    sources: &Sources,
    folder: &str,
    files: &[&str],
) -> Result<Vec<Statement>> {
    let is_choice = |role: Role| matches!(role, Role::Uses | Role::Elsewhere);
    let mut found = Vec::new();
    for (role, name, pattern) in sources.rows().filter(|(role, ..)| is_choice(*role)) {
        let names = Globs::new([name]).map_err(|cause| Error::new(Code::INVALID_CONFIG, cause))?;
        for path in files.iter().filter(|path| names.matches(text::base_name(path))) {
            found.extend(read(view, path, role, pattern)?);
        }
    }
    if found.is_empty() {
        return Ok(found);
    }
    for (role, name, pattern) in sources.rows().filter(|(role, ..)| !is_choice(*role)) {
        for path in view.glob([text::resolve_path(name, &globset::escape(folder))])? {
            found.extend(read(view, &path, role, pattern)?.into_iter().take(1));
        }
    }
    Ok(found)
}

fn read(view: &dyn RepoView, path: &str, role: Role, pattern: &TablePattern) -> Result<Vec<Statement>> {
    let text = view.read(path)?.unwrap_or_default().replace("\r\n", "\n");
    let mut lines = Lines::new(text.as_bytes());
    let bound = if role == Role::RequiresAtLeast { ">=" } else { "" };
    let statement = |(_, span): (_, std::ops::Range<usize>)| Statement {
        path: path.to_owned(),
        line: lines.position(span.start).line,
        version: format!("{bound}{}", &text[span]),
        role,
    };
    Ok(pattern.spans(&text).map(statement).collect())
}

impl Pairs {
    fn add(&mut self, tool: &str, statements: &[Statement]) {
        let pair = |own: &Statement, other: &Statement| Pair {
            tool: tool.to_owned(),
            own: own.clone(),
            other: other.clone(),
        };
        let (choices, requirements): (Vec<_>, Vec<_>) =
            statements.iter().partition(|one| matches!(one.role, Role::Uses | Role::Elsewhere));
        for choice in &choices {
            self.required.extend(requirements.iter().map(|requirement| pair(choice, requirement)));
        }
        let Some((first, others)) = choices.split_first().filter(|(first, _)| first.role == Role::Uses)
        else {
            return;
        };
        for other in others {
            let mut pair = pair(other, first);
            if other.role == Role::Elsewhere {
                pair.own.version = series(&other.version);
            }
            self.repeated.push(pair);
        }
    }
}

/// `3.12.1` is of the series `3.12`. A toolchain whose first number has passed 9 counts its series by that alone.
fn series(version: &str) -> String {
    let numbers: Vec<&str> = version.split('.').collect();
    let kept = if numbers[0].len() > 1 { 1 } else { 2 };
    numbers[..kept.min(numbers.len())].join(".")
}
