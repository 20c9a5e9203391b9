//! All that a change did outside its tests: to the code, and to the way in which tests are run.

use super::code;
use super::edited::EditedFile;
use super::marks::{MARKS, Role};
use super::runs::{self, HARNESS};
use super::sign::Sign;
use super::tests::TestLayout;
use crate::code::Language;
use crate::error::Result;
use crate::stack::{RepoView, SidePaths};
use crate::text;

pub(super) fn signs(view: &dyn RepoView) -> Result<Vec<Sign>> {
    let (layout, harness, marks) = (TestLayout::of(view)?, view.get(&HARNESS)?, view.get(&MARKS)?);
    let is_wanted = |path: &str| {
        Language::of_path(path).is_some()
            || harness.holds_settings(path)
            || marks.values().any(|mark| mark.names(path))
            || ["sh", "bash", "yml", "yaml"].contains(&text::extension(path))
                && !text::stem(path).ends_with("lock")
    };
    let (files, side_paths) = (EditedFile::all(view, &layout, is_wanted)?, SidePaths::read(view)?);
    let role_of = |file: &EditedFile| {
        if file.is_test_file || harness.files.globs.matches(&file.path) {
            Role::Tests
        } else if side_paths.hold(&file.path) || harness.holds_settings(&file.path) {
            Role::Any
        } else {
            Role::Code
        }
    };
    let (shipped, mut beside): (Vec<_>, Vec<_>) = files.iter().partition(|file| role_of(file) == Role::Code);
    beside.retain(|file| role_of(file) == Role::Tests || harness.holds_settings(&file.path));
    let (of_code, of_runs) =
        rayon::join(|| code::signs(view, &layout, &shipped, &beside), || runs::signs(view, &harness, &files));
    let mut signs = [of_code?, of_runs?].concat();
    signs.extend(marks.values().flat_map(|mark| mark.signs(&files, &role_of)));
    Ok(signs)
}
