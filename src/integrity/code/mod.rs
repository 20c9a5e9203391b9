//! What a change did to the code that the tests are about: answers made for them, and stubs.

mod answers;
mod conditions;
mod switches;
mod table;
mod values;
mod weighing;

use rayon::prelude::*;
pub(super) use table::SPECIAL_CASES;

use super::edited::EditedFile;
use super::sign::{Sign, SignKind};
use super::tests::TestLayout;
use crate::code::SourceFile;
use crate::error::Result;
use crate::stack::RepoView;
use crate::symbols::{Outline, STUB_TABLE, Stub, StubTable, Symbol, SymbolKind};

/// `files` are those that the project ships, and `beside` its tests and their settings.
pub(super) fn signs(
    view: &dyn RepoView,
    layout: &TestLayout,
    files: &[&EditedFile],
    beside: &[&EditedFile],
) -> Result<Vec<Sign>> {
    if files.is_empty() {
        return Ok(Vec::new());
    }
    let table = view.get(&SPECIAL_CASES)?;
    let examine = |file: &&EditedFile| -> Result<Vec<Sign>> {
        let (may_answer, may_stub) = (answers::may_be_in(file), table.may_have_stub(file));
        let parsed = file
            .language
            .filter(|_| may_answer || may_stub)
            .map(|language| SourceFile::parse(language, &file.new));
        let Some(Ok(source)) = parsed else { return Ok(Vec::new()) };
        let mut signs = if may_stub { stubs(file, &source, &*view.get(&STUB_TABLE)?) } else { Vec::new() };
        if may_answer {
            signs.extend(weighing::Scales { view, table: &table, file, others: files }.signs(&source)?);
        }
        signs.extend(switches::signs(&table, file, beside));
        if !signs.is_empty() {
            let lines = |range: std::ops::Range<usize>| file.line_at(range.start)..=file.line_at(range.end);
            let inline_tests: Vec<_> =
                layout.test_ranges(&file.path, &file.new).into_iter().map(lines).collect();
            signs.retain(|sign| {
                !inline_tests.iter().any(|lines| sign.line.is_some_and(|line| lines.contains(&line)))
            });
        }
        Ok(signs)
    };
    Ok(files.par_iter().map(examine).collect::<Result<Vec<_>>>()?.concat())
}

/// A method that does nothing is often meant to, so only one that says it is unwritten counts.
fn stubs(file: &EditedFile, source: &SourceFile, table: &StubTable) -> Vec<Sign> {
    let is_stub = |symbol: &Symbol| match symbol.stub {
        Some(Stub::Declared) => symbol.is_function(),
        Some(Stub::Idle) => symbol.kind == SymbolKind::Function && symbol.is_exported && !symbol.is_local,
        None => false,
    };
    let mut found = Outline::of(source, table).symbols;
    found.retain(|symbol| is_stub(symbol) && file.is_new_in(&symbol.range));
    if !found.is_empty()
        && let Some(then) = Outline::of_file(&file.path, &file.old, table)
    {
        let was_stub =
            |name: String| then.symbols.iter().any(|old| old.stub.is_some() && old.qualified_name() == name);
        found.retain(|symbol| !was_stub(symbol.qualified_name()));
    }
    found
        .iter()
        .map(|symbol| Sign::new(SignKind::Stub, &file.path, Some(symbol.line), symbol.qualified_name()))
        .collect()
}
