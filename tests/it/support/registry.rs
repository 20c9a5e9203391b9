//! Gathers the tests: functions, the rows of tables, and every other file under `tests/cases`.

use libtest_mimic::Trial;

use super::Row;
use super::cases::Case;

pub struct Function {
    pub path: &'static str,
    pub run: fn(),
    pub needs_programs: bool,
}

/// A file under `tests/cases` whose rows are not steps, and the function that judges one.
pub struct Table {
    pub file: &'static str,
    pub run: fn(&Row),
}

inventory::collect!(Function);
inventory::collect!(Table);

macro_rules! register {
    ($needs_programs:literal, $(#[$attribute:meta])* fn $name:ident() $body:block) => {
        $(#[$attribute])*
        fn $name() $body
        inventory::submit!($crate::support::registry::Function {
            path: concat!(module_path!(), "::", stringify!($name)),
            run: $name,
            needs_programs: $needs_programs,
        });
    };
}

/// `#[apply(test!)]` marks a test. Put a `#[cfg]` before it.
macro_rules! test {
    ($($function:tt)*) => { register!(false, $($function)*); };
}

/// `#[apply(test_needing!)]` marks one that runs only with `--ignored`, once a step of CI has installed its programs.
macro_rules! test_needing {
    ($($function:tt)*) => { register!(true, $($function)*); };
}

/// `table!("AREA/FILE", judge)` calls `judge` with each row, read as the type that it takes.
macro_rules! table {
    ($file:literal, $judge:path) => {
        inventory::submit!($crate::support::registry::Table { file: $file, run: |row| $judge(row.read()) });
    };
}

fn table_of(row: &Row) -> Option<&'static Table> {
    inventory::iter::<Table>().find(|table| table.file == row.file())
}

/// The rows that are lists of steps.
pub fn case_rows() -> impl Iterator<Item = Row> {
    Row::discover().into_iter().filter(|row| table_of(row).is_none())
}

pub fn trials() -> Vec<Trial> {
    let rows = Row::discover();
    for table in inventory::iter::<Table> {
        assert!(rows.iter().any(|row| row.file() == table.file), "tests/cases/{}.yml is gone", table.file);
    }
    let functions = inventory::iter::<Function>().map(|function| {
        let run = || {
            (function.run)();
            Ok(())
        };
        Trial::test(function.path.trim_start_matches("it::"), run).with_ignored_flag(function.needs_programs)
    });
    functions.chain(rows.into_iter().map(row_trial)).collect()
}

fn row_trial(row: Row) -> Trial {
    let (name, needs) = (row.test_name(), row.needs());
    let run = move || match table_of(&row) {
        Some(table) => std::panic::catch_unwind(|| (table.run)(&row))
            .map_err(|_| format!("{}: the panic is shown above", row.place("")).into()),
        None => Ok(Case::run(&row, super::Sandbox::new())?),
    };
    Trial::test(name, run).with_ignored_flag(!needs.is_empty()).with_kind(needs.join(" "))
}
