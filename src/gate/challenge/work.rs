//! What a phase has done since its pin, and the repository with the functions of that work made to return nothing.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use rayon::prelude::*;

use crate::code::{Language, SourceFile};
use crate::engine::Run;
use crate::error::Result;
use crate::integrity::TestLayout;
use crate::proofs::ChallengeTable;
use crate::repo::{ChangeSet, OVERSEER_DIR, Repo, RepoPath};
use crate::scaffold::Scaffold;
use crate::stack::{self, RepoView};
use crate::symbols::{
    self, FileFunctions, FunctionSite, HOLLOWING, Outline, Replacement, STUB_TABLE, SymbolKind,
};
use crate::text;

/// The files that changed, apart from tests, the plan, and what was only generated.
#[derive(Default)]
pub struct Work {
    pub paths: Vec<String>,
    /// Those of them that are source code.
    pub sources: Vec<String>,
    pub is_all_prose: bool,
}

impl Work {
    pub fn of(run: &Run, plan_files: &HashSet<String>, table: &ChallengeTable) -> Result<Self> {
        let (view, scaffold) = (&*run.view(), Scaffold::new(run)?);
        let (layout, base, mut work) = (TestLayout::of(view)?, view.base()?, Self::default());
        for path in view.changed_files().iter().map(|file| &file.path) {
            if path.starts_with(OVERSEER_DIR) || plan_files.contains(path) || layout.is_test_file(path) {
                continue;
            }
            let now = view.read(path)?;
            let then = base.as_ref().map(|base| base.read(path)).transpose()?.flatten();
            let code = |text: &Option<String>| {
                let text = text.as_deref()?;
                let tests = layout.test_ranges(path, text).into_iter().map(|range| (range, String::new()));
                Some(text::single_spaced(&symbols::replaced(text, tests.collect())))
            };
            let is_generated =
                then.is_none() && now.as_ref().is_some_and(|text| scaffold.is_untouched(path, text));
            if is_generated || now.is_some() && code(&now) == code(&then) {
                continue;
            }
            work.paths.push(path.clone());
            if Language::of_path(path).is_some() {
                work.sources.push(path.clone());
            }
        }
        work.is_all_prose = work.paths.iter().all(|path| table.prose.globs.matches(path));
        Ok(work)
    }
}

/// The edits that empty functions, and the names by which a test would speak of what they did and did not reach.
#[derive(Default)]
pub struct Hollowed {
    pub changes: ChangeSet,
    pub emptied: BTreeSet<String>,
    /// The types and files that those functions are in.
    pub holders: BTreeSet<String>,
    /// New work that no emptying takes away: data, constants, and functions that must give a value.
    pub spared: BTreeSet<String>,
}

struct ReadFile {
    path: String,
    text: String,
    functions: FileFunctions,
    tests: Vec<Range<usize>>,
    data: Vec<(String, Range<usize>)>,
}

impl Hollowed {
    /// Empties what is new or changed in these files. A function that only moved is no work.
    pub fn of_work(view: &dyn RepoView, repo: &Repo, sources: &[String]) -> Result<Self> {
        let old = view.base()?.map(|base| read_files(&*base, sources)).transpose()?.unwrap_or_default();
        let mut known = HashSet::new();
        for file in &old {
            let functions = all_sites(&file.functions.sites).into_iter().map(|site| &site.range);
            let ranges = functions.chain(file.data.iter().map(|(_, range)| range));
            known.extend(ranges.map(|range| text::single_spaced(&file.text[range.clone()])));
        }
        Self::of_files(repo, &read_files(view, sources)?, |code| !known.contains(&text::single_spaced(code)))
    }

    /// Empties all of the project's own code, for a phase whose work is its tests.
    pub fn of_everything(view: &dyn RepoView, repo: &Repo) -> Result<Self> {
        let (layout, mut sources) = (TestLayout::of(view)?, stack::sources_below(view, "")?);
        sources.retain(|path| !layout.is_test_file(path));
        Self::of_files(repo, &read_files(view, &sources)?, |_| true)
    }

    fn of_files(repo: &Repo, files: &[ReadFile], is_work: impl Fn(&str) -> bool) -> Result<Self> {
        let (mut hollowed, needed) = (Self::default(), needed_to_start(files));
        for file in files {
            let is_own = |range: &Range<usize>| {
                !file.tests.iter().any(|test| test.contains(&range.start))
                    && is_work(&file.text[range.clone()])
            };
            let mut replacements = Vec::new();
            hollowed.empty(&file.functions.sites, &needed, &is_own, &mut replacements);
            hollowed
                .spared
                .extend(file.data.iter().filter(|(_, range)| is_own(range)).map(|(name, _)| name.clone()));
            if !replacements.is_empty() {
                hollowed.holders.insert(text::stem(&file.path).to_owned());
                hollowed.changes.write(
                    repo,
                    &RepoPath::new(&file.path)?,
                    symbols::replaced(&file.text, replacements),
                )?;
            }
        }
        hollowed.emptied.remove("");
        Ok(hollowed)
    }

    fn empty(
        &mut self,
        sites: &[FunctionSite],
        needed: &HashSet<&str>,
        is_own: &dyn Fn(&Range<usize>) -> bool,
        replacements: &mut Vec<Replacement>,
    ) {
        for site in sites.iter().filter(|site| is_own(&site.range)) {
            let stays = site.emptying.is_empty() || needed.contains(site.name.as_str());
            if site.is_wiring || stays || !site.stands_alone {
                if stays && !site.is_wiring && !site.name.is_empty() {
                    self.spared.insert(site.name.clone());
                }
                self.empty(&site.inner, needed, is_own, replacements);
            } else {
                replacements.extend(site.emptying.iter().cloned());
                self.emptied.insert(site.name.clone());
                self.holders.extend(site.owner.clone());
            }
        }
    }
}

/// The functions whose results are used as files load or a service is put together. Emptying one would only break the start.
fn needed_to_start(files: &[ReadFile]) -> HashSet<&str> {
    let sites: Vec<&FunctionSite> = files.iter().flat_map(|file| all_sites(&file.functions.sites)).collect();
    let in_wiring = sites.iter().filter(|site| site.is_wiring).flat_map(|site| &site.uses);
    let mut ahead: Vec<&str> =
        files.iter().flat_map(|file| &file.functions.uses).chain(in_wiring).map(String::as_str).collect();
    // A method is seldom the `get` or `run` that a library's object was asked for.
    let mut callable = HashMap::<&str, Vec<&str>>::new();
    for site in sites.iter().filter(|site| site.owner.is_none() || site.name == "new") {
        callable.entry(&site.name).or_default().extend(site.uses.iter().map(String::as_str));
    }
    let mut needed = HashSet::new();
    while let Some(name) = ahead.pop() {
        if let Some(uses) = callable.remove(name) {
            needed.insert(name);
            ahead.extend(uses);
        }
    }
    needed
}

fn all_sites(sites: &[FunctionSite]) -> Vec<&FunctionSite> {
    sites.iter().flat_map(|site| std::iter::once(site).chain(all_sites(&site.inner))).collect()
}

fn read_files(view: &dyn RepoView, paths: &[String]) -> Result<Vec<ReadFile>> {
    let (table, stubs, layout) = (view.get(&HOLLOWING)?, view.get(&STUB_TABLE)?, TestLayout::of(view)?);
    let read = |path: &String, text: String| {
        let source = SourceFile::parse(Language::of_path(path)?, &text).ok()?;
        let symbols = Outline::of(&source, &stubs).symbols;
        let has_methods =
            |name: &String| symbols.iter().any(|other| other.is_function() && other.parents.contains(name));
        let data = symbols.iter().filter(|symbol| match symbol.kind {
            SymbolKind::Type => !has_methods(&symbol.name),
            SymbolKind::Value => !symbol.name.contains(char::is_lowercase),
            SymbolKind::Function | SymbolKind::Method => false,
        });
        let data = data.map(|symbol| (symbol.name.clone(), symbol.range.clone())).collect();
        let (functions, tests) = (FileFunctions::of(&source, &table), layout.test_ranges(path, &text));
        Some(ReadFile { path: path.clone(), text, functions, tests, data })
    };
    paths.par_iter().filter_map(|path| view.read(path).map(|text| read(path, text?)).transpose()).collect()
}
