//! The tests can fail.

use std::process::Command;

use rayon::prelude::*;

use crate::docs::{self, Page};
use crate::support::cases::Case;
use crate::support::{Ran, Row, Sandbox, registry};

#[apply(test!)]
fn nothing_passes_against_a_binary_that_only_exits_2() {
    let rows: Vec<Row> = registry::case_rows().filter(|row| row.needs().is_empty()).collect();
    let cases = rows.par_iter().filter(|row| Case::run(row, Sandbox::with_broken_binary()).is_ok());
    let pages = docs::pages().into_par_iter().filter(|page| page.run(Sandbox::with_broken_binary).is_ok());
    let passed: Vec<String> = cases.map(|row| row.place("")).chain(pages.map(|page| page.name)).collect();
    assert!(rows.len() > 100 && passed.is_empty(), "{passed:#?}");
}

#[apply(test!)]
fn a_step_fails_at_its_line_when_it_is_wrong_or_could_not_be() {
    let steps = [
        (r#"{run: "false\ntrue"}"#, "exit 1 instead of 0"),
        ("{run: false | true}", "exit 1 instead of 0"),
        (r#"{run: "! true\ntrue"}"#, "split this line"),
        (r#"{run: "test -e a && true\ntrue"}"#, "split this line"),
        ("{says: [a], files: {a: null}}", "but has none"),
        ("{}", "does nothing"),
        ("{run: echo, says: ['']}", "the empty one"),
        ("{run: 'echo {}', json: {typo: null}}", "has no key `typo`"),
        ("{run: 'echo {}', json: {tpyo: $absent}}", "no such key anywhere"),
        ("{run: 'echo {}', findings: []}", "no list of findings"),
        (r#"{run: echo new > a, files: {a: {equals: "old\n"}}}"#, "-old\n+new\n"),
    ];
    for (step, expected) in steps {
        let rows = Row::parse("a", &format!("- name: a\n  steps:\n    - run: 'true'\n    - {step}\n"));
        let failure = Case::run(&rows[0], Sandbox::new()).expect_err(step);
        assert!(failure.starts_with("tests/cases/a.yml:4: ") && failure.contains(expected), "{failure}");
    }
}

#[apply(test!)]
fn an_example_states_its_exit_code() {
    let run = |command| Page::parse("a.md", &format!("\n```console\n$ {command}\n```\n")).run(Sandbox::new);
    assert_eq!(run("false  # exits 1"), Ok(()));
    assert!(run("false").unwrap_err().starts_with("a.md:2: `false` exited 1, not 0"));
    assert!(run("true  # exits 1").unwrap_err().contains("exited 0, not 1"));
}

#[apply(test!)]
fn a_filter_that_matches_nothing_fails() {
    let ran = Ran::of(Command::new(std::env::current_exe().unwrap()).arg("no test is called this"));
    assert!(ran.expect(1).stderr.contains("selects no test"));
}
