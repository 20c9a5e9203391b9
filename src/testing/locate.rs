//! Matches what a runner reports to a file and a line of the source, and gives each case its id.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path};

use aho_corasick::AhoCorasick;

use super::case::{CaseStatus, ReportedCase, TestCase};
use super::site::TestSite;
use super::sources::{TestDefinition, TestFile, TestFiles, is_within};
use crate::process::Mask;
use crate::text;

const MAX_MESSAGE_LINES: usize = 12;
const MAX_MESSAGE_CHARS: usize = 1_200;
/// Between the parts of a qualified class name.
const QUALIFIERS: [char; 4] = ['.', '\\', '$', '/'];

pub(super) struct CaseLocator<'a> {
    root: &'a Path,
    sources: &'a TestFiles,
    mask: &'a Mask,
    by_test_name: HashMap<&'a str, Vec<&'a str>>,
    by_stem: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> CaseLocator<'a> {
    pub fn new(TestSite { root, sources, shield, .. }: &'a TestSite) -> Self {
        let mut locator =
            Self { root, sources, mask: &shield.mask, by_test_name: HashMap::new(), by_stem: HashMap::new() };
        for (path, file) in &sources.files {
            locator.by_stem.entry(stem(path)).or_default().push(path);
            for name in file.definitions.keys() {
                locator.by_test_name.entry(name).or_default().push(path);
            }
        }
        locator
    }

    /// The cases of one report, from a runner that started in `cwd`.
    pub fn cases(&self, runner: &str, cwd: &Path, reported: Vec<ReportedCase>) -> Vec<TestCase> {
        let dir = self.relative(cwd).unwrap_or_default();
        let mut known_files = HashMap::new();
        let locate = |case: ReportedCase| {
            let dir =
                case.package.as_deref().and_then(|package| self.go_folder(package)).unwrap_or(dir.clone());
            let file = (case.file.clone()).and_then(|file| {
                known_files.entry(file).or_insert_with_key(|file| self.file(cwd, &dir, file)).clone()
            });
            self.case(runner, &dir, file, case)
        };
        let mut cases: Vec<TestCase> = reported.into_iter().filter_map(locate).collect();
        // Tests that share a name are numbered in the order of the source, not of the run.
        cases.sort_by(|a, b| (&a.id, a.line).cmp(&(&b.id, b.line)));
        for same in cases.chunk_by_mut(|a, b| a.id == b.id) {
            for (index, case) in same.iter_mut().enumerate().skip(1) {
                case.id = format!("{} #{}", case.id, index + 1);
            }
        }
        cases
    }

    /// Of cases that were read from a command's output, drops those that name no test of the source.
    pub fn defined(&self, mut cases: Vec<ReportedCase>) -> Vec<ReportedCase> {
        cases.retain(|case| own_names(&case.name).any(|name| self.by_test_name.contains_key(name)));
        cases
    }

    /// The same for TAP, which any language may write: a name, or its heading, must be in some test's file.
    pub fn mentioned(&self, mut cases: Vec<ReportedCase>) -> Vec<ReportedCase> {
        let words = |case: &ReportedCase| -> Vec<String> {
            case.name.last().into_iter().chain(&case.class).filter(|name| !name.is_empty()).cloned().collect()
        };
        let names: Vec<String> = cases.iter().flat_map(words).collect::<HashSet<_>>().into_iter().collect();
        let Ok(searcher) = AhoCorasick::new(&names) else { return Vec::new() };
        let matches = self.sources.files.values().flat_map(|file| searcher.find_overlapping_iter(&file.text));
        let present: HashSet<&String> = matches.map(|found| &names[found.pattern()]).collect();
        for case in &mut cases {
            let is_named = case.name.last().is_some_and(|name| present.contains(name));
            case.class.take_if(|heading| is_named || !present.contains(heading));
        }
        cases.retain(|case| {
            case.status == CaseStatus::Failed || words(case).iter().any(|name| present.contains(name))
        });
        cases
    }

    fn case(&self, runner: &str, dir: &str, file: Option<String>, case: ReportedCase) -> Option<TestCase> {
        let is_file_reported = file.is_some();
        let file = file.or_else(|| self.guess_file(dir, &case).map(str::to_owned));
        let source = file.as_ref().and_then(|file| self.sources.files.get(file));
        let is_script = source.is_some_and(|source| source.is_asserting_script);
        if case.name.is_empty() && case.status == CaseStatus::Passed && !is_script {
            return None;
        }
        let root = format!("{}/", self.root.display());
        let mut name = groups(case.class.as_deref(), file.as_deref());
        name.extend(case.name.iter().cloned());
        // A test's parameters may put a secret, or the place of the checkout, in its name.
        name.iter_mut().for_each(|part| *part = self.mask.text(part).replace(&root, ""));
        if let Some(file) = &file
            && !is_file_reported
            && case.package.is_none()
            && case.class.is_none()
        {
            // AVA puts the path before a title, but only when it runs several files.
            let is_path = |part: &&String| file.split(['/', '.']).any(|piece| piece == *part);
            let leading = name.iter().take(name.len().saturating_sub(1)).take_while(is_path).count();
            name.drain(..leading);
        }
        let definition = source.and_then(|source| definition(source, &name));
        let status = match case.status {
            CaseStatus::Passed if definition.is_some_and(|found| found.is_expected_to_fail) => {
                CaseStatus::Skipped
            }
            status => status,
        };
        let place = file.as_deref().unwrap_or(dir);
        let nameless = (name.is_empty() && file.is_none()).then_some(runner);
        let id = [place].into_iter().chain(name.iter().map(String::as_str)).chain(nameless);
        let message = if status == CaseStatus::Failed { case.message } else { None };
        let line = if is_file_reported { case.line.filter(|line| *line > 0) } else { None };
        Some(TestCase {
            id: id.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("::"),
            line: line.or(definition.map(|found| found.line)),
            message: message.and_then(|text| brief(&self.mask.text(&text).replace(&root, ""))),
            flaky: case.flaky,
            file,
            name,
            status,
        })
    }

    /// From the root, if it is there and inside.
    fn relative(&self, path: &Path) -> Option<String> {
        let real = dunce::canonicalize(path).ok()?;
        let parts = real.strip_prefix(self.root).ok()?.components().map(Component::as_os_str);
        Some(parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
    }

    fn file(&self, cwd: &Path, dir: &str, written: &Path) -> Option<String> {
        let path = cwd.join(written);
        if path.is_file() {
            return self.relative(&path);
        }
        // A runner may count from a folder that it does not name, or run in a container.
        let candidates = self.by_stem.get(stem(written.file_name()?.to_str()?))?.iter().copied();
        nearest(candidates.filter(|path| Path::new(path).ends_with(written) || written.ends_with(path)), dir)
            .map(str::to_owned)
    }

    fn go_folder(&self, package: &str) -> Option<String> {
        text::ancestors(package).find_map(|module| {
            let folder = format!("{}{}", self.sources.go_modules.get(module)?, &package[module.len()..]);
            Some(folder.trim_start_matches('/').to_owned())
        })
    }

    fn guess_file(&self, dir: &str, case: &ReportedCase) -> Option<&'a str> {
        let qualifiers: Vec<&str> = case.class.iter().flat_map(|class| class.split(QUALIFIERS)).collect();
        let fit = |path: &&str| {
            let shared = path.split('/').filter(|piece| qualifiers.contains(piece)).count();
            (is_within(path, dir), shared, std::cmp::Reverse(path.matches('/').count()))
        };
        let of_class = qualifiers.iter().filter_map(|word| self.by_stem.get(word)).flatten().copied();
        of_class.rev().max_by_key(fit).or_else(|| {
            let files = own_names(&case.name)
                .chain(case.class.as_deref())
                .find_map(|name| self.by_test_name.get(name))?
                .iter()
                .copied();
            match case.package {
                Some(_) => nearest(files.filter(|path| path.ends_with(".go")), dir),
                None => {
                    let is_named = |path: &&str| case.name.iter().any(|part| part == stem(path));
                    nearest(files.clone().filter(is_named), dir).or_else(|| nearest(files, dir))
                }
            }
        })
    }
}

fn nearest<'a>(paths: impl Iterator<Item = &'a str>, dir: &str) -> Option<&'a str> {
    paths.min_by_key(|path| (!is_within(path, dir), path.matches('/').count()))
}

/// A file's name up to its first dot.
fn stem(path: &str) -> &str {
    text::base_name(path).split('.').next().unwrap_or_default()
}

/// What a class name says beyond the file that it is in.
fn groups(class: Option<&str>, file: Option<&str>) -> Vec<String> {
    let Some(class) =
        class.filter(|class| !class.is_empty() && !file.is_some_and(|file| file.ends_with(class)))
    else {
        return Vec::new();
    };
    let parts: Vec<&str> = class.split(QUALIFIERS).collect();
    match parts.iter().rposition(|part| Some(*part) == file.map(stem)) {
        Some(index) => parts[index + 1..].iter().map(|part| (*part).to_owned()).collect(),
        None => vec![class.to_owned()],
    }
}

/// The names that the source may give a case, likeliest first: without its parameters, or that of its parent.
fn own_names(name: &[String]) -> impl Iterator<Item = &str> {
    name.iter().rev().flat_map(|part| {
        let bare = part.split(['[', '(']).next().unwrap_or(part);
        [part.as_str(), bare.split(" with data set").next().unwrap_or(bare).trim_end()]
    })
}

fn definition(source: &TestFile, name: &[String]) -> Option<TestDefinition> {
    let candidates = own_names(name).find_map(|own| source.definitions.get(own))?;
    if let [only] = candidates.as_slice() {
        return Some(*only);
    }
    let after_group =
        |from: usize, group: &String| source.text[from..].find(group).map_or(from, |at| from + at);
    let start = name[..name.len() - 1].iter().fold(0, after_group);
    candidates.iter().find(|found| found.offset >= start).or(candidates.first()).copied()
}

fn brief(message: &str) -> Option<String> {
    let plain = anstream::adapter::strip_str(message).to_string();
    let lines: Vec<&str> = telling_lines(&plain).take(MAX_MESSAGE_LINES).collect();
    (!lines.is_empty()).then(|| text::shorten(lines.join("\n").trim(), MAX_MESSAGE_CHARS).into_owned())
}

/// Without blank lines and the frames of a stack, which would crowd out the cause.
pub(super) fn telling_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("at "))
}
