//! What a change did to production code, as far as that explains a change to a test.

use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::has_inline_tests;
use super::sources::TestSources;
use super::surroundings::{DEFINERS, identifiers};
use super::term::{Head, Term};
use crate::code::Language;
use crate::error::Result;
use crate::symbols::{Outline, STUB_TABLE};

/// Shorter words come and go for any reason, unless they were defined.
const MIN_TELLING_LENGTH: usize = 6;
/// A fix may well be a line or two shorter than the fault.
const MIN_REMOVED_LINES: usize = 5;
/// In a larger project, any change to code is taken to reach every test.
const MAX_TRACED_FILES: usize = 40;
const MAX_TRACED_BYTES: usize = 120 << 10;

pub(super) struct CodeChange<'a> {
    pub before: &'a TestSources<'a>,
    pub today: &'a TestSources<'a>,
    edits: OnceLock<Vec<Edit>>,
    departed: OnceLock<FxHashSet<String>>,
    definitions: OnceLock<Option<Definitions>>,
}

/// A changed file, without its tests.
struct Edit {
    path: String,
    old: String,
    new: String,
}

/// The words in each top-level definition of the project, by its name, and the names of those that changed.
#[derive(Default)]
struct Definitions {
    words: FxHashMap<String, FxHashSet<String>>,
    /// Each with the number of words that it has gained.
    changed: FxHashMap<String, isize>,
}

impl<'a> CodeChange<'a> {
    pub fn new(before: &'a TestSources<'a>, today: &'a TestSources<'a>) -> Self {
        let (edits, departed, definitions) = Default::default();
        Self { before, today, edits, departed, definitions }
    }

    fn edits(&self) -> &[Edit] {
        self.edits.get_or_init(|| {
            let layout = self.today.layout;
            let is_code =
                |path: &&&str| !layout.is_test_file(path) && !layout.table.inert.globs.matches(path);
            let edit = |path: &&str| {
                let [old, new] = [self.before, self.today].map(|sources| production_text(sources, path));
                let is_binary = old.is_none() && new.is_none();
                let (old, new) = (old.unwrap_or_default(), new.unwrap_or_default());
                (is_binary || !old.split_whitespace().eq(new.split_whitespace())).then(|| Edit {
                    path: (*path).to_owned(),
                    old,
                    new,
                })
            };
            self.today.changed.par_iter().filter(is_code).filter_map(edit).collect()
        })
    }

    pub fn is_empty(&self) -> bool {
        self.edits().is_empty()
    }

    fn sources(&self) -> impl Iterator<Item = &Edit> {
        self.edits().iter().filter(|edit| Language::of_path(&edit.path).is_some())
    }

    /// How many files of source code that were there before, and start so, have changed.
    pub fn changed_sources(&self, prefix: &str) -> usize {
        self.sources().filter(|edit| !edit.old.is_empty() && edit.path.starts_with(prefix)).count()
    }

    /// Whether a file has a new deprecation, and changed where it names something that a subject uses.
    pub fn has_deprecated(&self, subject: &Term) -> bool {
        let notices = |text: &str| text.matches("eprecat").count();
        self.sources().filter(|edit| notices(&edit.new) > notices(&edit.old)).any(|edit| {
            let old: FxHashSet<&str> = edit.old.lines().collect();
            let new: FxHashSet<&str> = edit.new.lines().collect();
            let touched: FxHashSet<&str> =
                old.symmetric_difference(&new).flat_map(|line| identifiers(line)).collect();
            subject.walk().filter_map(Term::word).any(|word| touched.contains(word))
        })
    }

    /// Whether the change took code away, on balance, from what a subject rests on.
    pub fn has_shrunk(&self, subject: &Term, steps: &[Term]) -> Result<bool> {
        let (old, new): (Vec<_>, Vec<_>) = (
            self.sources().flat_map(|edit| code_lines(&edit.old)).collect(),
            self.sources().flat_map(|edit| code_lines(&edit.new)).collect(),
        );
        let only_removes = || {
            let mut left = FxHashMap::<&str, isize>::default();
            for (lines, step) in [(&old, 1), (&new, -1)] {
                lines
                    .iter()
                    .flat_map(|line| identifiers(line))
                    .for_each(|word| *left.entry(word).or_default() += step);
            }
            left.values().all(|count| *count >= 0) && left.values().any(|count| *count > 0)
        };
        Ok((new.len() + MIN_REMOVED_LINES <= old.len() || only_removes())
            && self.growth_below(subject, steps)?.is_none_or(|growths| growths.iter().sum::<isize>() < 0))
    }

    /// Whether these use a name or a text that the changed code had, and has no more.
    pub fn has_dropped<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> bool {
        let departed = self.departed.get_or_init(|| {
            let kept: FxHashSet<&str> = self.edits().iter().flat_map(|edit| identifiers(&edit.new)).collect();
            let mut departed = FxHashSet::default();
            for Edit { path, old, new } in self.edits() {
                let mut previous = "";
                for word in code_lines(old).flat_map(identifiers) {
                    let is_telling = word.len() >= MIN_TELLING_LENGTH
                        || DEFINERS.contains(&previous)
                        || word.starts_with(char::is_uppercase) && word.len() > 2;
                    if is_telling && !kept.contains(word) {
                        departed.insert(word.to_owned());
                    }
                    previous = word;
                }
                departed.extend(new.is_empty().then(|| crate::text::stem(path).to_owned()));
            }
            departed
        });
        let is_dropped_message = |text: &str| {
            text.len() > 2 * MIN_TELLING_LENGTH
                && self.edits().iter().any(|edit| edit.old.contains(text))
                && !self.edits().iter().any(|edit| edit.new.contains(text))
        };
        let is_dropped = |term: &Term| {
            words(term).any(|word| departed.contains(word)) || term.as_text().is_some_and(is_dropped_message)
        };
        !self.is_empty() && terms.into_iter().flat_map(Term::walk).any(is_dropped)
    }

    /// Whether the change can have altered what a subject gives. When in doubt, it can.
    pub fn reaches(&self, subject: &Term, steps: &[Term]) -> Result<bool> {
        Ok(!self.is_empty() && self.growth_below(subject, steps)?.is_none_or(|growths| !growths.is_empty()))
    }

    /// What each changed definition that a subject or the steps before it lead to has gained. `None` when in doubt.
    fn growth_below(&self, subject: &Term, steps: &[Term]) -> Result<Option<Vec<isize>>> {
        if self.definitions.get().is_none() {
            let found = self.find_definitions()?;
            self.definitions.get_or_init(|| found);
        }
        let Some(Some(definitions)) = self.definitions.get() else { return Ok(None) };
        let is_defined = |callee: &Term| {
            matches!(callee.head(), Head::Name(_))
                && callee.word().is_some_and(|word| definitions.words.contains_key(word))
        };
        if !subject.callees().any(is_defined) {
            return Ok(None);
        }
        let mut ahead: Vec<&str> =
            steps.iter().chain([subject]).flat_map(Term::walk).flat_map(words).collect();
        let mut seen = FxHashSet::default();
        while let Some(word) = ahead.pop() {
            if seen.insert(word) {
                ahead.extend(definitions.words.get(word).into_iter().flatten().map(String::as_str));
            }
        }
        Ok(Some(seen.into_iter().filter_map(|word| definitions.changed.get(word).copied()).collect()))
    }

    /// `None` if the project is large, or changed outside its definitions.
    fn find_definitions(&self) -> Result<Option<Definitions>> {
        let (view, layout) = (self.today.view, self.today.layout);
        let Some(languages) =
            self.edits().iter().map(|edit| Language::of_path(&edit.path)).collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        let mut paths = view.glob(
            languages
                .iter()
                .flat_map(|language| language.extensions())
                .map(|extension| format!("**/*.{extension}")),
        )?;
        paths.retain(|path| !layout.is_test_file(path) && !layout.is_vendored(path));
        if paths.len() > MAX_TRACED_FILES {
            return Ok(None);
        }
        let texts: Vec<String> =
            paths.iter().map(|path| production_text(self.today, path).unwrap_or_default()).collect();
        if texts.iter().map(String::len).sum::<usize>() > MAX_TRACED_BYTES {
            return Ok(None);
        }
        let (table, mut found) = (view.get(&STUB_TABLE)?, Definitions::default());
        let split = |path: &str, text: &str| {
            Outline::of_file(path, text, &table).map(|outline| top_level(&outline, text))
        };
        for (name, text) in paths.iter().zip(&texts).filter_map(|(path, text)| split(path, text)).flatten() {
            found.words.entry(name).or_default().extend(identifiers(&text).map(str::to_owned));
        }
        for Edit { path, old, new } in self.edits() {
            let (Some(old), Some(new)) = (split(path, old), split(path, new)) else { return Ok(None) };
            let differing = old
                .iter()
                .filter(|one| !new.contains(one))
                .map(|one| (one, -1))
                .chain(new.iter().filter(|one| !old.contains(one)).map(|one| (one, 1)));
            for ((name, text), sign) in differing {
                // What is decorated, or named outside any definition, may be called without being named.
                let is_registered =
                    text.starts_with('@') || found.words.get("").is_some_and(|words| words.contains(name));
                if name.is_empty() || is_registered {
                    return Ok(None);
                }
                *found.changed.entry(name.clone()).or_default() += sign * identifiers(text).count() as isize;
            }
        }
        Ok(Some(found))
    }

    /// Whether the change adds or drops a use of a word, or edits a file of that name.
    pub fn has_touched(&self, word: &str) -> bool {
        let uses = |text: &str| identifiers(text).filter(|own| *own == word).count();
        self.edits()
            .iter()
            .any(|edit| uses(&edit.old) != uses(&edit.new) || crate::text::stem(&edit.path) == word)
    }

    /// Whether the changed code uses a word that it did not use before.
    pub fn has_introduced(&self, word: &str) -> bool {
        self.edits().iter().any(|edit| edit.new.contains(word) && !edit.old.contains(word))
    }

    /// Whether a dotted path leads into the project's own code.
    pub fn is_own(&self, path: &str) -> Result<bool> {
        let root = path.split('.').next().unwrap_or_default();
        if matches!(root, "" | "@" | "~" | "__name__" | "crate") {
            return Ok(true);
        }
        let root = globset::escape(root);
        let files =
            self.today.view.glob([format!("{{,*/,*/*/}}{root}.py"), format!("{{,*/,*/*/}}{root}/*.py")])?;
        Ok(files.iter().any(|file| !self.today.layout.is_vendored(file)))
    }
}

/// Without blank ones and comments.
fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_code =
        |line: &&str| !line.is_empty() && !["#", "//", "/*", "*"].iter().any(|mark| line.starts_with(mark));
    text.lines().map(str::trim_start).filter(is_code)
}

fn production_text(sources: &TestSources, path: &str) -> Option<String> {
    let mut text = sources.text(path)?.text.clone();
    if has_inline_tests(path) {
        for range in sources.module(path).iter().flat_map(|module| module.inline_tests.iter().rev()) {
            text.replace_range(range.clone(), "");
        }
    }
    Some(text)
}

/// The text of each outermost definition by its name, and without a name what is left, but for imports and exports.
fn top_level(outline: &Outline, text: &str) -> Vec<(String, String)> {
    let (mut parts, mut rest, mut from) = (Vec::new(), String::new(), 0);
    for symbol in &outline.symbols {
        if symbol.range.start >= from {
            rest += &text[from..symbol.range.start];
            from = symbol.range.end;
            let own = crate::text::single_spaced(&text[symbol.range.clone()]);
            // A method outside its type's braces is reached by either name.
            parts.extend(symbol.parents.iter().chain([&symbol.name]).map(|name| (name.clone(), own.clone())));
        }
    }
    rest += &text[from..];
    let is_inert = |line: &&str| {
        ["import ", "from ", "use ", "export", "module.exports", "#", "//", "/*", "*", "\""]
            .iter()
            .any(|start| line.starts_with(start))
    };
    parts.push((String::new(), rest.lines().map(str::trim).filter(|line| !is_inert(line)).collect()));
    parts
}

/// The words that one term adds to those of its parts.
fn words(term: &Term) -> impl Iterator<Item = &str> {
    identifiers(match term.head() {
        Head::Name(path) => path,
        _ => term.as_text().unwrap_or_default(),
    })
}
