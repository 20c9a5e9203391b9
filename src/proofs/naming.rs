//! Which of a run's tests a name means. A name is only ever compared, and never reaches a command.

use std::collections::BTreeMap;

use crate::pattern::Globs;
use crate::testing::TestCase;
use crate::text;

/// What people and runners put between a group and a test.
const SEPARATORS: [&str; 7] = ["::", " > ", " › ", " ", ".", "/", "#"];

pub enum Named<'c> {
    Nothing,
    /// The ids of the different tests that have the name.
    Several(Vec<String>),
    Cases(Vec<&'c TestCase>),
}

/// The id of the test that a case is one row of.
pub fn definition_id(case: &TestCase) -> String {
    let is_go = case.file.as_deref().is_some_and(|file| file.ends_with(".go"));
    let names = &case.name[..if is_go { case.name.len().min(1) } else { case.name.len() }];
    id_of(case, names)
}

fn id_of(case: &TestCase, names: &[String]) -> String {
    let names = names.iter().map(|name| without_row(case, name));
    case.file.as_deref().into_iter().chain(names).collect::<Vec<_>>().join("::")
}

/// `test_a` of `test_a[1]` and of `testA(int)[2]`. A title in words keeps its brackets.
fn without_row<'n>(case: &TestCase, name: &'n str) -> &'n str {
    let is_titled = case.file.as_deref().is_some_and(|file| {
        let extension = text::extension(file);
        extension.contains("js") || extension.contains("ts")
    });
    match name.split_once(['[', '(']).or_else(|| name.split_once(" with data set")) {
        Some((own, _)) if !is_titled && !own.is_empty() && !own.contains(' ') => own,
        _ => name,
    }
}

pub fn select_tests<'c>(wanted: &str, cases: &'c [TestCase]) -> Named<'c> {
    let wanted = wanted.trim_start_matches("./");
    let whole: Vec<&TestCase> = cases.iter().filter(|case| is_in(case, wanted, false)).collect();
    if !whole.is_empty() {
        return Named::Cases(whole);
    }
    let in_file =
        wanted.split_once("::").filter(|(file, _)| cases.iter().any(|case| is_in(case, file, true)));
    let (file, name) = in_file.map_or((None, wanted), |(file, name)| (Some(file), name));
    let within = || cases.iter().filter(|case| file.is_none_or(|file| is_in(case, file, true)));
    // A name in full is preferred to the end of a longer one.
    for may_start_within in [file.is_none(), true] {
        let mut tests = BTreeMap::<String, Vec<&TestCase>>::new();
        for case in within() {
            if let Some(end) = end_of_match(case, name, may_start_within) {
                tests.entry(id_of(case, &case.name[..end])).or_default().push(case);
            }
        }
        match tests.len() {
            0 => {}
            1 => return Named::Cases(tests.into_values().flatten().collect()),
            _ => return Named::Several(tests.into_keys().collect()),
        }
    }
    let by_name = |case: &&TestCase| {
        let mut names = case.name.iter().cloned().chain([case.name.join("::")]);
        names.any(|own| fits_wildcards(name, &own))
    };
    let found: Vec<&TestCase> = match name.contains('*') {
        true => within().filter(by_name).collect(),
        false => Vec::new(),
    };
    if found.is_empty() { by_place(wanted, cases) } else { Named::Cases(found) }
}

/// By the end of a file's path, or by a glob.
fn by_place<'c>(wanted: &str, cases: &'c [TestCase]) -> Named<'c> {
    let is_glob = wanted.contains(['*', '{']) && !wanted.contains("::");
    let globs = is_glob.then(|| Globs::new([wanted.to_owned(), format!("**/{wanted}")]).ok()).flatten();
    let fits = |case: &&TestCase| match (&globs, &case.file) {
        (Some(globs), Some(file)) => globs.matches(file),
        _ => is_in(case, wanted, true),
    };
    let found: Vec<&TestCase> = cases.iter().filter(fits).collect();
    let mut files: Vec<String> = found.iter().filter_map(|case| case.file.clone()).collect();
    files.dedup();
    match files.len() {
        0 => Named::Nothing,
        2.. if !is_glob => Named::Several(files),
        _ => Named::Cases(found),
    }
}

/// Whether the case is in this file or folder, or with `may_be_end` in a file whose path ends so.
fn is_in(case: &TestCase, place: &str, may_be_end: bool) -> bool {
    let Some(file) = case.file.as_deref() else { return false };
    let folder = place.trim_end_matches("...").trim_end_matches('/');
    file == place
        || file.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
        || may_be_end && file.strip_suffix(place).is_some_and(|rest| rest.ends_with('/'))
}

/// How many of the case's names lead up to the test or group that is called so.
fn end_of_match(case: &TestCase, wanted: &str, may_start_within: bool) -> Option<usize> {
    let starts = 0..if may_start_within { case.name.len() } else { 1 };
    starts.into_iter().find_map(|start| {
        let mut rest = wanted;
        for (at, name) in case.name.iter().enumerate().skip(start) {
            if rest == name || rest.trim_end_matches("()") == without_row(case, name) {
                return Some(at + 1);
            }
            let after = rest.strip_prefix(name.as_str())?;
            rest = SEPARATORS.iter().find_map(|separator| after.strip_prefix(separator))?;
        }
        None
    })
}

/// Only `*` is special, since the names of tests hold every other character.
fn fits_wildcards(pattern: &str, name: &str) -> bool {
    let pieces: Vec<&str> = pattern.split('*').collect();
    let [first, middle @ .., last] = pieces.as_slice() else { return pattern == name };
    let inner = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    inner
        .and_then(|inner| middle.iter().try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}
