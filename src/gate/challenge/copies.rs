//! The tests that a scratch copy keeps, so that only the proofs' own run there, and they can load.

use std::collections::{BTreeSet, HashSet};

use crate::code::{Language, SourceFile};
use crate::engine::Run;
use crate::error::Result;
use crate::proofs::ChallengeTable;
use crate::repo::{ChangeSet, Contents, Repo, RepoPath};
use crate::symbols;
use crate::testing::TestCase;
use crate::text;

/// A preview without the tests that none of the cases is among.
pub fn narrowed(run: &Run, preview: &Repo, cases: &[&TestCase]) -> Result<Repo> {
    let wanted: BTreeSet<&str> = cases.iter().filter_map(|case| case.file.as_deref()).collect();
    if cases.iter().any(|case| case.file.is_none()) {
        return Ok(preview.clone());
    }
    let there = run.on(preview);
    let (view, mut changes) = (there.view(), ChangeSet::default());
    let files: Vec<String> = there.fact_as("test_files")?;
    // A file that a command or a wanted test names may be needed.
    let namers = view.glob(["**/{package.json,Makefile,pyproject.toml,conftest.py}"])?;
    let texts = namers.iter().map(String::as_str).chain(wanted.iter().copied()).map(|path| view.read(path));
    let named: String = texts.filter_map(Result::transpose).collect::<Result<_>>()?;
    for file in &files {
        let (path, language) = (RepoPath::new(file)?, Language::of_path(file));
        match language {
            Some(Language::Go) => {
                let in_file = cases.iter().filter(|case| case.file.as_ref() == Some(file));
                let names: HashSet<&str> =
                    in_file.filter_map(|case| case.name.first().map(String::as_str)).collect();
                if let Ok(source) = SourceFile::parse(Language::Go, &view.read(file)?.unwrap_or_default()) {
                    changes.write(
                        preview,
                        &path,
                        symbols::only_go_tests(&source, |name| names.contains(name)),
                    )?;
                }
            }
            // In these, tests are built together, and may use one another.
            Some(Language::Rust | Language::Java | Language::CSharp) | None => {}
            Some(_) if wanted.contains(file.as_str()) || named.contains(text::stem(file)) => {}
            Some(_) => changes.set(preview, &path, None)?,
        }
    }
    Ok(preview.after(&changes))
}

/// The old code with today's tests, but with the old ones around each of these files: today's may not load there,
/// and a test that was there before must get its chance to pass.
pub fn with_old_tests(mixed: &Repo, base: &Repo, changed: &[String], files: &BTreeSet<&str>) -> Result<Repo> {
    let is_beside = |path: &str, file: &str| {
        path == file
            || file.ends_with("_test.go")
                && path.ends_with("_test.go")
                && text::dir_name(path) == text::dir_name(file)
    };
    let mut changes = ChangeSet::default();
    for path in changed.iter().filter(|path| files.iter().any(|file| is_beside(path, file))) {
        let path = RepoPath::new(path)?;
        changes.set(mixed, &path, base.contents(&path)?)?;
    }
    Ok(mixed.after(&changes))
}

/// A preview without the ignored folders that the changed sources were built into, which would bring the work back.
pub fn without_builds(
    preview: &Repo,
    today: &Repo,
    changed: &[String],
    table: &ChallengeTable,
) -> Result<Repo> {
    let compiled = changed.iter().filter(|path| table.compiled.globs.matches(path));
    let folders: BTreeSet<&str> = compiled.flat_map(|path| text::ancestors(path).chain([""])).collect();
    let mut changes = ChangeSet::default();
    // What git ignores today was no part of the old tree, whether or not that said so.
    for path in changed.iter().filter(|path| text::base_name(path) == ".gitignore") {
        let path = RepoPath::new(path)?;
        changes.record(path.clone(), preview.contents(&path)?, today.contents(&path)?);
    }
    for folder in folders {
        for name in &table.build_folders {
            let path = RepoPath::new(format!("{folder}/{name}").trim_start_matches('/'))?;
            if today.has(&path) && today.is_ignored(&path)? {
                changes.record(path, Some(Contents { bytes: Vec::new(), executable: false }), None);
            }
        }
    }
    Ok(preview.after(&changes))
}
