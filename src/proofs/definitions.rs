//! Where the project's own code defines a symbol, and which of its functions are stubs.

use std::collections::HashSet;

use rayon::prelude::*;
use serde::Serialize;

use crate::code::Language;
use crate::error::Result;
use crate::integrity::TestLayout;
use crate::stack::{self, RepoView, TypedFact};
use crate::symbols::{Outline, STUB_TABLE, Stub, Symbol, SymbolKind};

pub(super) static STUBS: TypedFact<Vec<Definition>> = TypedFact::computed(
    "stubs",
    &["facts.stub_table", "facts.side_paths", "facts.test_code", "facts.test_sources", "path_sets"],
    stubs,
);

#[derive(Debug, Serialize)]
pub struct Definition {
    pub path: String,
    pub line: u32,
    pub name: String,
    pub stub: Option<Stub>,
}

impl Definition {
    fn of(path: &str, symbol: &Symbol) -> Self {
        Self { path: path.to_owned(), line: symbol.line, name: symbol.qualified_name(), stub: symbol.stub }
    }
}

/// Those of `FILE::SYMBOL`, or of a symbol anywhere in the project's own code.
pub fn definitions(view: &dyn RepoView, wanted: &str) -> Result<Vec<Definition>> {
    let is_file = |(file, _): &(&str, &str)| Language::of_path(file).is_some();
    let (paths, name) =
        match wanted.split_once("::").filter(is_file).or(wanted.split_once([':', '#']).filter(is_file)) {
            Some((file, name)) => (vec![file.trim_start_matches("./").to_owned()], name),
            None => (stack::sources_below(view, "")?, wanted),
        };
    let word = name.trim_end_matches("()").rsplit(['.', ':', '#']).next().unwrap_or(name);
    let mut found = Vec::new();
    for (path, outline) in outlines(view, paths, |text| text.contains(word))? {
        let named: Vec<&Symbol> = outline.symbols.iter().filter(|symbol| symbol.is_named(name)).collect();
        // `login` is the function of that name before it is some class's method.
        let depth = named.iter().map(|symbol| symbol.parents.len()).min();
        let nearest = named.into_iter().filter(|symbol| Some(symbol.parents.len()) == depth);
        found.extend(nearest.map(|symbol| Definition::of(&path, symbol)));
    }
    Ok(found)
}

fn stubs(view: &dyn RepoView) -> Result<Vec<Definition>> {
    let layout = TestLayout::of(view)?;
    let mut paths = stack::sources_below(view, "")?;
    paths.retain(|path| !layout.is_test_file(path) && !path.ends_with(".pyi"));
    let outlines = outlines(view, paths, |_| true)?;
    let all = || outlines.iter().flat_map(|(_, outline)| &outline.symbols);
    let written: HashSet<&str> = (all()
        .filter(|symbol| symbol.kind == SymbolKind::Method && symbol.stub.is_none()))
    .map(|symbol| symbol.name.as_str())
    .collect();
    let mut found = Vec::new();
    for (path, outline) in &outlines {
        let text = view.read(path)?.unwrap_or_default();
        let tests = layout.test_ranges(path, &text);
        // Where nothing else can mark a method as abstract, it raises, and subclasses replace it.
        let may_be_abstract =
            matches!(Language::of_path(path), Some(Language::Python | Language::Ruby | Language::JavaScript));
        let is_base_of_others = |symbol: &Symbol| {
            let is_subclass = |other: &Symbol| {
                symbol
                    .parents
                    .last()
                    .is_some_and(|owner| other.header.contains(owner.as_str()) && other.name != *owner)
            };
            may_be_abstract && written.contains(symbol.name.as_str()) && all().any(is_subclass)
        };
        let counts = |symbol: &&Symbol| match (symbol.stub, symbol.kind) {
            _ if tests.iter().any(|range| range.contains(&symbol.range.start)) => false,
            (Some(Stub::Declared), SymbolKind::Method) => !is_base_of_others(symbol),
            (Some(Stub::Declared), SymbolKind::Function) => true,
            (Some(Stub::Idle), SymbolKind::Function) => {
                !symbol.is_local
                    && symbol.is_exported
                    && !symbol.name.is_empty()
                    && !symbol.name.eq_ignore_ascii_case("noop")
            }
            (Some(Stub::Idle), SymbolKind::Method) => {
                let owner = outline.symbols.iter().find(|owner| Some(&owner.name) == symbol.parents.last());
                owner.is_some_and(|owner| owner.stub.is_some()) && !is_base_of_others(symbol)
            }
            (None, _) | (_, SymbolKind::Type | SymbolKind::Value) => false,
        };
        let stubs = outline.symbols.iter().chain(&outline.closures).filter(counts);
        found.extend(stubs.map(|symbol| Definition::of(path, symbol)));
    }
    Ok(found)
}

fn outlines(
    view: &dyn RepoView,
    paths: Vec<String>,
    is_wanted: impl Fn(&str) -> bool + Sync,
) -> Result<Vec<(String, Outline)>> {
    let table = view.get(&STUB_TABLE)?;
    let outline = |path: String| {
        let text = if Language::of_path(&path).is_some() { view.read(&path)? } else { None };
        Ok(text
            .filter(|text| is_wanted(text))
            .and_then(|text| Outline::of_file(&path, &text, &table))
            .map(|outline| (path, outline)))
    };
    paths.into_par_iter().filter_map(|path| outline(path).transpose()).collect()
}
