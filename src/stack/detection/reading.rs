//! Applies one stack's `reads` and `variants` to the files of one part.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::fields::Fields;
use super::table::{Finder, Read, Stack, Take};
use crate::document::{Document, Tree};
use crate::error::Result;
use crate::pattern::Globs;
use crate::stack::RepoView;
use crate::stack::side_paths::SidePaths;
use crate::stack::table_pattern::{below, invalid};
use crate::text;

/// What a part's files say.
#[derive(Clone, Default)]
pub struct Description {
    pub fields: Fields,
    pub clues: Vec<String>,
}

pub struct ManifestReader<'a> {
    view: &'a dyn RepoView,
    side_paths: SidePaths,
    /// Several reads look into each manifest.
    documents: HashMap<String, Option<Document>>,
}

/// Where to read.
pub struct Folder<'a> {
    pub prefix: &'a str,
    /// Whether a path below it is the part's, and not another's.
    pub owns: &'a dyn Fn(&str) -> bool,
}

impl<'a> ManifestReader<'a> {
    pub fn new(view: &'a dyn RepoView) -> Result<Self> {
        Ok(Self { view, side_paths: SidePaths::read(view)?, documents: HashMap::new() })
    }

    pub fn describe(&mut self, stack: &Stack, folder: &Folder) -> Result<Description> {
        let (mut clues, mut settings) = (Vec::new(), IndexMap::<&str, (bool, IndexSet<String>)>::new());
        for read in stack.reads.values() {
            let found = self.apply(read, folder)?;
            match &read.set {
                None => {
                    clues.extend(found.iter().map(|word| format!("{}{word}", read.prefix).to_lowercase()))
                }
                Some(field) => {
                    let (_, values) = settings.entry(field).or_insert((read.many, IndexSet::new()));
                    // The first read that finds a value settles it; lists add up.
                    if read.many || values.is_empty() {
                        values.extend(found.into_iter().filter(|value| read.many || is_plain(value)));
                    }
                }
            }
        }
        self.documents.clear();
        let mut fields = variants(stack, &clues, &|globs| self.has_any(folder, globs))?;
        settle(&mut fields, settings);
        Ok(Description { fields, clues })
    }

    fn has_any(&self, folder: &Folder, globs: &[&str]) -> Result<bool> {
        let globs = Globs::covering(below(folder.prefix, globs)).map_err(invalid)?;
        Ok(self.view.files(&globs)?.iter().any(|path| (folder.owns)(path)))
    }

    /// The shortest path comes first, so `cmd/app` wins over `cmd/gen-docs`.
    fn apply(&mut self, read: &Read, folder: &Folder) -> Result<Vec<String>> {
        let mut paths = self.view.glob(below(folder.prefix, [&read.files]))?;
        let is_aside = |path: &str| {
            read.files.contains("*/") && self.side_paths.hold_folder_of(&path[folder.prefix.len()..])
        };
        paths.retain(|path| (folder.owns)(path) && !is_aside(path));
        paths.sort_by_key(String::len);
        let mut all = Vec::new();
        for path in &paths {
            let (found, inner) = (self.find(read, path)?, &path[folder.prefix.len()..]);
            match read.take {
                Some(_) if found.is_empty() => {}
                Some(take) => all.push(taken(take, inner)),
                None if read.many => all.extend(found),
                None => all.extend(found.iter().filter_map(|text| leading_name(text))),
            }
        }
        Ok(all)
    }

    fn find(&mut self, read: &Read, path: &str) -> Result<Vec<String>> {
        match read.finder().as_ref().map_err(|mistake| invalid(format!("facts.stack_table: {mistake}")))? {
            Finder::Pattern(pattern) => {
                let text = self.view.read(path)?.unwrap_or_default().replace("\r\n", "\n");
                Ok(pattern.captured(&text).map(str::to_owned).collect())
            }
            Finder::Query(query) => {
                if !self.documents.contains_key(path) {
                    self.documents.insert(path.to_owned(), self.view.document(path, None)?);
                }
                let mut words = Vec::new();
                if let Some(root) =
                    self.documents[path].iter().flat_map(Document::roots).find(|root| !root.is_null())
                {
                    query.try_for_each(root, |found| {
                        let keys = found.node.entries().map(|(key, _)| key);
                        words.extend(keys.chain(found.node.as_str()).map(str::to_owned));
                        Result::<()>::Ok(())
                    })?;
                }
                Ok(words)
            }
        }
    }
}

/// The stack's defaults under each variant that applies. `has_any` says whether one of some globs matches.
pub fn variants(
    stack: &Stack,
    clues: &[String],
    has_any: &dyn Fn(&[&str]) -> Result<bool>,
) -> Result<Fields> {
    let (mut fields, clues) = (Fields::default(), clues.iter().map(String::as_str).collect::<HashSet<_>>());
    fields.lay(&stack.defaults);
    for (words, variant) in &stack.variants {
        let globs: Vec<&str> = words.split_whitespace().filter_map(|word| word.strip_prefix("./")).collect();
        if let Some(variant) = variant
            && (words.split_whitespace().any(|word| clues.contains(word))
                || !globs.is_empty() && has_any(&globs)?)
        {
            fields.lay(variant);
        }
    }
    Ok(fields)
}

/// Of several values, one that ends in the part's name is the one. Any other choice is listed in `guessed`.
fn settle(fields: &mut Fields, settings: IndexMap<&str, (bool, IndexSet<String>)>) {
    let mut guessed = Vec::new();
    for (field, (is_list, values)) in settings {
        let namesake = values.iter().find(|value| fields.text("name") == Some(text::base_name(value)));
        let Some(value) = namesake.or(values.first()) else { continue };
        if !is_list && values.len() > 1 && namesake.is_none() {
            guessed.push(field);
        }
        let value = if is_list { values.iter().cloned().collect() } else { Tree::from(value.as_str()) };
        fields.lay(&Fields([(field.to_owned(), value)].into_iter().collect()));
    }
    fields.set("guessed", guessed);
}

/// A requirement such as `flask>=3` stands for its name.
fn leading_name(text: &str) -> Option<String> {
    let name = text.split(|c: char| !c.is_ascii_alphanumeric() && !"@_./:*-".contains(c)).next()?;
    (!name.is_empty()).then(|| name.to_owned())
}

/// A value goes into commands, so it may hold nothing that a shell would act on.
fn is_plain(value: &str) -> bool {
    !value.starts_with(['-', '/']) && value.chars().all(|c| c.is_ascii_alphanumeric() || "_./-".contains(c))
}

fn taken(take: Take, path: &str) -> String {
    match take {
        Take::Dir => text::dir_name(&format!("./{path}")).to_owned(),
        Take::Stem => text::stem(path).to_owned(),
        Take::Module => {
            let inner = ["src/", "backend/", "server/"].iter().find_map(|root| path.strip_prefix(root));
            inner.unwrap_or(path).trim_end_matches(".py").trim_end_matches("/__init__").replace('/', ".")
        }
    }
}
