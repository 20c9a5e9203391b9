//! Finds the variables that a repository's code reads.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::examine::{Examined, Examiner, embedded_code, placeholders};
use super::flow::Need;
use super::names::{self, Naming};
use super::reading::{ActiveReader, Read, Setting};
use super::table::{Embedding, EnvReader, Rows, TextReader, VariableTable, WhenUnset};
use crate::code::Language;
use crate::error::{Code, Result};
use crate::stack::RepoView;
use crate::stack::table_pattern::{TableGlobs, TablePattern};

/// A helper that reads a variable is followed through this many callers that hand on its name.
const HELPER_ROUNDS: usize = 3;

/// A file with something to tell. Each of its reads has its names written out.
pub struct ScannedFile {
    pub path: String,
    pub examined: Examined,
}

/// How a file is read.
#[derive(Clone, Copy)]
enum Treatment<'a> {
    Code(Language, Option<&'a Embedding>),
    Text(&'a TextReader),
    Unreadable,
}

/// A function of the project's own that takes a variable's name.
struct Helper {
    language: Language,
    position: usize,
    reader: EnvReader,
}

struct Scan<'a> {
    view: &'a dyn RepoView,
    examiner: Examiner<'a>,
    files: Vec<(String, Treatment<'a>)>,
    /// What all files say, for each reader that looks across them.
    settings: Vec<(&'a EnvReader, Setting)>,
    helpers: BTreeMap<(Language, String), Helper>,
}

pub fn scan(view: &dyn RepoView, examiner: Examiner) -> Result<Vec<ScannedFile>> {
    let files = candidates(view, examiner.table)?;
    let mut scan = Scan { view, examiner, files, settings: Vec::new(), helpers: BTreeMap::new() };
    scan.settings = scan.shared_settings();
    let mut found: Vec<Examined> = scan
        .files
        .par_iter()
        .map(|file| scan.examine(file, &[]))
        .map(|it| Ok(it?.unwrap_or_default()))
        .collect::<Result<_>>()?;
    for _ in 0..HELPER_ROUNDS {
        let names = scan.learn_helpers(&found);
        if names.is_empty() {
            break;
        }
        let again: Vec<Option<Examined>> =
            scan.files.par_iter().map(|file| scan.examine(file, &names)).collect::<Result<_>>()?;
        for (known, new) in found.iter_mut().zip(again) {
            *known = new.unwrap_or_else(|| std::mem::take(known));
        }
    }
    scan.resolve_constants(&mut found);
    let scanned = scan
        .files
        .into_iter()
        .zip(found)
        .map(|((path, _), examined)| ScannedFile { path, examined: settled(examined) });
    Ok(scanned.filter(|file| !file.examined.reads.is_empty() || file.examined.doubt.is_some()).collect())
}

fn candidates<'a>(view: &dyn RepoView, table: &'a VariableTable) -> Result<Vec<(String, Treatment<'a>)>> {
    let holds =
        |rows: &Rows<TableGlobs>, path: &str| rows.values().flatten().any(|row| row.globs.matches(path));
    let treatment = |path: &str| {
        let embedding = table.embedded.values().flatten().find(|row| row.files.globs.matches(path));
        let text_reader = || table.texts.values().flatten().find(|row| row.files.globs.matches(path));
        (embedding.map(|row| Treatment::Code(row.language, Some(row))))
            .or_else(|| Language::of_path(path).map(|language| Treatment::Code(language, None)))
            .or_else(|| text_reader().map(Treatment::Text))
            .or_else(|| holds(&table.unreadable, path).then_some(Treatment::Unreadable))
    };
    let paths = view.glob(["**"])?.into_iter().filter_map(|path| Some((treatment(&path)?, path)));
    Ok(paths
        .filter(|(_, path)| !holds(&table.skipped, path))
        .map(|(treatment, path)| (path, treatment))
        .collect())
}

impl<'a> Scan<'a> {
    /// What `look` finds in each file of code in one of these languages, in the order of the files.
    fn search<T: Send>(
        &self,
        is_wanted: impl Fn(Language) -> bool + Sync,
        look: impl Fn(Language, &str) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let found = self.files.par_iter().map(|(path, treatment)| match *treatment {
            // A file that cannot be read is reported when it is examined.
            Treatment::Code(language, _) if is_wanted(language) => {
                self.view.read(path).ok().flatten().map(|text| look(language, &text)).unwrap_or_default()
            }
            Treatment::Code(..) | Treatment::Text(_) | Treatment::Unreadable => Vec::new(),
        });
        found.flatten().collect()
    }

    fn shared_settings(&self) -> Vec<(&'a EnvReader, Setting)> {
        let table = self.examiner.table;
        let shared = |language| table.readers_for(language).filter(|reader| reader.across_files);
        let found = self.search(
            |language| shared(language).next().is_some(),
            |language, text| {
                let settings = shared(language).map(|reader| (reader, Setting::of(reader, text)));
                settings.filter(|(_, setting)| *setting != Setting::default()).collect()
            },
        );
        let mut merged: Vec<(&EnvReader, Setting)> = Vec::new();
        for (reader, setting) in found {
            match merged.iter_mut().find(|(known, _)| std::ptr::eq(*known, reader)) {
                Some((_, known)) => known.absorb(setting),
                None => merged.push((reader, setting)),
            }
        }
        merged
    }

    /// With `only_with`, a file that has none of those words is left as it was.
    fn examine(
        &self,
        (path, treatment): &(String, Treatment),
        only_with: &[String],
    ) -> Result<Option<Examined>> {
        let text = match self.view.read(path) {
            Ok(text) => text.unwrap_or_default(),
            Err(error) if error.code() == Code::CANCELLED => return Err(error),
            Err(error) => {
                return Ok(Some(Examined {
                    reads: Vec::new(),
                    doubt: Some((1, error.message().to_owned())),
                }));
            }
        };
        if !only_with.is_empty() && !only_with.iter().any(|word| text.contains(word)) {
            return Ok(None);
        }
        Ok(Some(match *treatment {
            Treatment::Code(language, embedding) => {
                let code = embedded_code(&text, embedding);
                let mut examined = self.examiner.code(language, &code, &self.readers(language, &code));
                if examined.reads.iter().any(|read| matches!(read.naming, Naming::Constant(_))) {
                    let constants = names::constants_in(&code);
                    write_out(&mut examined.reads, |name| constants.get(name).copied());
                }
                examined
            }
            Treatment::Text(reader) => Examined { reads: placeholders(&text, &reader.pattern), doubt: None },
            Treatment::Unreadable => self.examiner.unread(&text, "overseer cannot read its language"),
        }))
    }

    /// A helper's own code says more than a guess from its name, but less than a library's row.
    fn readers(&self, language: Language, text: &str) -> Vec<ActiveReader<'_>> {
        let elsewhere = |reader| {
            self.settings.iter().find(|(own, _)| std::ptr::eq(*own, reader)).map(|(_, setting)| setting)
        };
        let active = |reader: &'a EnvReader| ActiveReader::on(reader, language, text, elsewhere(reader));
        let (guesses, certain): (Vec<_>, Vec<_>) =
            self.examiner.table.readers_for(language).partition(|reader| reader.upper_only);
        let helpers = self.helpers.values().filter(|helper| helper.language == language.family());
        let helpers = helpers.filter_map(|helper| {
            Some(ActiveReader::on(&helper.reader, language, text, None)?.naming_at(helper.position))
        });
        certain
            .into_iter()
            .filter_map(active)
            .chain(helpers)
            .chain(guesses.into_iter().filter_map(active))
            .collect()
    }

    /// Returns the names of those that are new.
    fn learn_helpers(&mut self, found: &[Examined]) -> Vec<String> {
        let mut new = BTreeMap::<(Language, String), (usize, bool, Need)>::new();
        for ((_, treatment), examined) in self.files.iter().zip(found) {
            let Treatment::Code(language, _) = *treatment else { continue };
            for read in examined.reads.iter().filter(|read| read.outcome.need != Need::Written) {
                let Naming::Parameter { function, position, takes_fallback } = &read.naming else { continue };
                let (.., need) = new.entry((language.family(), function.clone())).or_insert((
                    *position,
                    *takes_fallback,
                    read.outcome.need,
                ));
                if *need == Need::Used || read.outcome.need == Need::Demanded {
                    *need = read.outcome.need;
                }
            }
        }
        // Any map has a `get`.
        new.retain(|key, _| {
            !self.helpers.contains_key(key)
                && !["get", "fetch", "has", "new"].contains(&key.1.to_lowercase().as_str())
        });
        let names = new.keys().map(|(_, name)| name.clone()).collect();
        for ((language, name), (position, takes_fallback, need)) in new {
            let unset = match need {
                Need::Demanded => WhenUnset::Fails,
                Need::Used => WhenUnset::Empty,
                Need::Written | Need::Optional | Need::Tested => WhenUnset::Expected,
            };
            let call = TablePattern::try_from(format!(r"(?:.*[.:>\\])?{}", regex::escape(&name))).ok();
            let reader = EnvReader {
                call,
                unset,
                no_fallback: !takes_fallback,
                upper_only: true,
                ..EnvReader::default()
            };
            self.helpers.insert((language, name), Helper { language, position, reader });
        }
        names
    }

    /// Looks in the other files for the constants that a file does not define itself.
    fn resolve_constants(&self, found: &mut [Examined]) {
        let reads = found.iter().flat_map(|examined| &examined.reads);
        let wanted: FxHashSet<&str> = reads
            .filter_map(
                |read| if let Naming::Constant(name) = &read.naming { Some(name.as_str()) } else { None },
            )
            .filter(|name| name.contains(char::is_uppercase))
            .collect();
        if wanted.is_empty() {
            return;
        }
        let defined = self.search(
            |_| true,
            |_, text| {
                let constants =
                    names::constants_in(text).into_iter().filter(|(name, _)| wanted.contains(name));
                constants.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
            },
        );
        let mut values = FxHashMap::<String, BTreeSet<String>>::default();
        for (name, value) in defined {
            values.entry(name).or_default().insert(value);
        }
        for examined in found {
            write_out(&mut examined.reads, |name| {
                values.get(name).filter(|all| all.len() == 1)?.first().map(String::as_str)
            });
        }
    }
}

fn write_out<'a>(reads: &mut [Read], value_of: impl Fn(&str) -> Option<&'a str>) {
    for read in reads {
        if let Naming::Constant(constant) = &read.naming
            && let Some(name) = value_of(constant)
        {
            read.naming = Naming::Written(vec![name.to_owned()]);
        }
    }
}

/// A required variable whose name cannot be told is a doubt.
fn settled(Examined { mut reads, doubt }: Examined) -> Examined {
    let is_nameless = |read: &&Read| matches!(read.naming, Naming::Constant(_) | Naming::Computed);
    let nameless =
        reads.iter().filter(is_nameless).find(|read| read.outcome.need >= Need::Used && !read.is_uncertain);
    let doubt = doubt.or(nameless
        .map(|read| (read.line, "the name of a variable is worked out as the program runs".to_owned())));
    reads.retain(|read| matches!(read.naming, Naming::Written(_) | Naming::RequiredList(_)));
    Examined { reads, doubt }
}
