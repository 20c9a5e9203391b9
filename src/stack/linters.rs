//! Each part's formatters and linters, from the coding standards or else as detected.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::detection::PARTS;
use super::table_pattern::below;
use super::{AnyFact, Part, RepoView, TypedFact, blanks};
use crate::config::settings::LanguageStandard;
use crate::error::Result;

pub static FACTS: &[&dyn AnyFact] =
    &[&LINTER_TABLE, &STANDARDS, &UNKNOWN_LINTERS, &LINT_COMMANDS, &TOOL_COMMANDS];

static LINTER_TABLE: TypedFact<IndexMap<String, LinterRow>> = TypedFact::table("linter_table");
static STANDARDS: TypedFact<IndexMap<String, Standard>> =
    TypedFact::computed("standards", &["facts.parts", "coding_standards.language_defaults"], standards);
static UNKNOWN_LINTERS: TypedFact<Vec<String>> =
    TypedFact::computed("unknown_linters", &["facts.standards", "facts.linter_table"], unknown);
pub static LINT_COMMANDS: TypedFact<Vec<LintCommand>> = TypedFact::computed(
    "lint_commands",
    &["facts.parts", "facts.standards", "facts.linter_table", "part.lint", "part.format"],
    commands,
);

static TOOL_COMMANDS: TypedFact<IndexMap<String, Vec<LintCommand>>> =
    TypedFact::computed("tool_commands", &["facts.parts", "facts.linter_table"], tool_commands);

/// `{name}` in a command stands for a field of the part.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LinterRow {
    /// A command that rewrites nothing.
    check: String,
    install: Option<String>,
    /// Where the project depends on this, its own copy under `bin` runs; otherwise the one on PATH.
    package: Option<String>,
    bin: Option<String>,
    /// The stack whose code it checks, where a plan names the tool.
    stack: Option<String>,
    /// It is its stack's type checker, in a part that has one of these clues, or files after `./`. The first such row counts.
    #[serde(default)]
    checks_types_if: Vec<String>,
}

#[derive(Default, Serialize)]
struct Standard {
    formatter: Option<String>,
    style: Option<String>,
}

impl Standard {
    fn tools(&self) -> impl Iterator<Item = String> {
        let names = self.formatter.iter().flat_map(|names| names.split(['+', ',']));
        names.map(|name| crate::text::single_spaced(name).to_lowercase()).filter(|name| !name.is_empty())
    }
}

#[derive(Serialize)]
pub struct LintCommand {
    /// Of its part.
    pub id: String,
    pub dir: String,
    /// Its part's manifest, without which there is nothing to check.
    pub path: Option<String>,
    pub command: String,
    pub install: Option<String>,
    package: Option<String>,
    /// The standard wants a package that the project lacks.
    is_undeclared: bool,
    /// Installing the project's dependencies does not bring it.
    #[serde(skip)]
    pub needs_installing: bool,
}

fn standards(view: &dyn RepoView) -> Result<IndexMap<String, Standard>> {
    let of_part = |part: &Part| {
        let names = [part.language.as_deref(), Some(&part.stack)];
        let is_named =
            |language: &str| names.iter().flatten().any(|name| name.eq_ignore_ascii_case(language));
        let found = view
            .settings()
            .coding_standards
            .language_defaults
            .iter()
            .find(|(language, _)| is_named(language));
        let copy = |(_, LanguageStandard { formatter, style }): (_, &LanguageStandard)| Standard {
            formatter: formatter.clone(),
            style: style.clone(),
        };
        (part.id.clone(), found.map(copy).unwrap_or_default())
    };
    Ok(view.get(&PARTS)?.iter().map(of_part).collect())
}

fn unknown(view: &dyn RepoView) -> Result<Vec<String>> {
    let (table, standards) = (view.get(&LINTER_TABLE)?, view.get(&STANDARDS)?);
    let names: indexmap::IndexSet<String> = standards.values().flat_map(Standard::tools).collect();
    Ok(names.into_iter().filter(|name| !table.contains_key(name)).collect())
}

/// A part's standard replaces the formatter that was detected, and leaves its linter.
fn commands(view: &dyn RepoView) -> Result<Vec<LintCommand>> {
    let (table, standards, parts) = (view.get(&LINTER_TABLE)?, view.get(&STANDARDS)?, view.get(&PARTS)?);
    let mut distinct = IndexMap::new();
    for part in parts.iter() {
        let standard = &standards[&part.id];
        let named = standard.tools().filter_map(|name| Some(named(part, table.get(&name)?)));
        let formatter = if standard.tools().next().is_some() { &None } else { &part.format };
        let detected = formatter.iter().chain(&part.lint).map(|command| detected(part, command.clone()));
        for command in named.chain(detected) {
            distinct.entry((&part.dir, command.command.clone())).or_insert(command);
        }
    }
    Ok(distinct.into_values().collect())
}

fn tool_commands(view: &dyn RepoView) -> Result<IndexMap<String, Vec<LintCommand>>> {
    let (table, parts, mut commands) =
        (view.get(&LINTER_TABLE)?, view.get(&PARTS)?, IndexMap::<_, Vec<_>>::new());
    for part in parts.iter().filter(|part| part.manifest.is_some()) {
        let mut type_checker = None;
        for (name, row) in table.iter().filter(|(_, row)| row.stack.as_ref() == Some(&part.stack)) {
            commands.entry(name.clone()).or_default().push(named(part, row));
            let files = row.checks_types_if.iter().filter_map(|sign| sign.strip_prefix("./"));
            if row.checks_types_if.iter().any(|sign| part.clues.contains(sign))
                || !view.glob(below(&part.prefix, files))?.is_empty()
            {
                type_checker.get_or_insert(row);
            }
        }
        commands.entry("types".to_owned()).or_default().extend(type_checker.map(|row| named(part, row)));
    }
    Ok(commands)
}

fn detected(part: &Part, command: String) -> LintCommand {
    LintCommand {
        id: part.id.clone(),
        dir: part.dir.clone(),
        path: part.manifest.clone(),
        command,
        install: part.install_dev.clone().or_else(|| part.install_help.clone()),
        package: None,
        is_undeclared: false,
        needs_installing: false,
    }
}

fn named(part: &Part, row: &LinterRow) -> LintCommand {
    let fill = |text: &str| blanks::fill(text, &|name| part.fields.get(name).and_then(blanks::text_of));
    let is_own =
        part.clues.iter().any(|clue| row.package.as_deref() == Some(clue.trim_start_matches("dev:")));
    let bin = if is_own { row.bin.as_deref().unwrap_or_default() } else { "" };
    LintCommand {
        install: row.install.as_deref().map(fill),
        package: row.package.clone(),
        is_undeclared: row.package.is_some() && !is_own,
        needs_installing: row.package.is_none(),
        ..detected(part, format!("{bin}{}", fill(&row.check)))
    }
}
