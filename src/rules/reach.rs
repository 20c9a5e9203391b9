//! Settings that say where rules apply: `exclude`, `formats`, `overrides` and `waivers`.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::catalog::Catalog;
use super::compile;
use super::definition::{self, Definition, Origin};
use super::keys::{self, Role};
use super::rule::{Variant, VariantPaths};
use super::spec::Fields;
use crate::config::settings::{Many, PathOverride, RuleChange, Settings, Severity, Waiver};
use crate::config::{self, Config, LayerKind, Mistake, Precedence, RepoName, typed};
use crate::document::{Format, Tree};
use crate::error::Problem;
use crate::pattern::{GlobIndex, Globs};
use crate::text;

#[derive(Debug, Default)]
pub struct PathSettings {
    /// Paths that nothing sees.
    pub hidden: Globs,
    /// Paths that a layer after a lock excludes. Only locked rules examine them.
    pub hidden_unless_locked: Globs,
    pub waivers: Vec<PlacedWaiver>,
    formats: Vec<(Globs, Format)>,
    pub(super) overrides: Vec<RuleOverride>,
    /// The paths of each entry of the `overrides` setting.
    override_paths: Arc<GlobIndex>,
}

#[derive(Debug)]
pub struct PlacedWaiver {
    pub waiver: Waiver,
    /// Empty for all paths.
    pub paths: Globs,
    pub origin: Origin,
}

#[derive(Debug)]
pub(super) struct RuleOverride {
    name: String,
    ids: Globs,
    /// Its position in `override_paths`.
    entry: usize,
    changes: Fields,
    /// The entry under `rules`, and the override that holds it.
    pub origin: Origin,
    pub whole: Origin,
}

impl RuleOverride {
    /// Whether it is written for this one rule.
    pub fn names(&self, id: &str) -> bool {
        self.name == id
    }

    pub fn applies_to(&self, id: &str) -> bool {
        self.ids.matches(id)
    }
}

/// In a glob of ids, `*` also crosses `/`.
pub(super) fn id_globs(name: &str) -> Result<Globs, String> {
    Globs::new([name.to_owned()].into_iter().chain(name.ends_with('*').then(|| format!("{name}/**"))))
}

impl PathSettings {
    /// `first_lock` is the earliest layer that locks a rule, after which no layer may hide files from it.
    pub(super) fn read(config: &Config, first_lock: Option<usize>, problems: &mut Vec<Problem>) -> Self {
        let mut reach = Self::default();
        let binding_files =
            || config.settings_files().iter().filter(|file| first_lock.is_none_or(|rank| file.rank <= rank));
        if let Some(source) = config.origin("/exclude") {
            let origin = Origin { source: source.clone(), pointer: "/exclude".to_owned() };
            let binding = binding_files()
                .rev()
                .find_map(|file| typed::<Many<String>>(file.tree.get("exclude")?).ok())
                .unwrap_or_default();
            let all = &config.settings.exclude;
            let settled: Vec<String> =
                binding.iter().filter(|glob| all.contains(glob) || glob.starts_with('!')).cloned().collect();
            reach.hidden = setting_globs(&origin, &settled, problems);
            if settled != **all {
                reach.hidden_unless_locked = setting_globs(&origin, all, problems);
            }
        }
        let mut binding = Tree::Null;
        binding_files()
            .filter(|_| first_lock.is_some())
            .filter_map(|file| file.tree.get("formats"))
            .for_each(|later| config::merge(&mut binding, later));
        let binding: indexmap::IndexMap<String, Format> = serde_json::from_value(binding).unwrap_or_default();
        for (glob, format) in config.settings.formats.iter().chain(&binding) {
            match Globs::new([format!("(?i){}{glob}", if glob.contains('/') { "" } else { "**/" })]) {
                Ok(globs) => reach.formats.push((globs, *format)),
                Err(cause) => problems.push(config.problem(&config::pointer("/formats", glob), cause)),
            }
        }
        for (origin, waiver) in listed::<Waiver>(config, "waivers", problems) {
            if waiver.reason.trim().is_empty() {
                problems.push(
                    origin.report(
                        Mistake::new("/reason", "a waiver needs a reason")
                            .with_help("say why the findings are accepted"),
                    ),
                );
            }
            if waiver.repos.as_ref().is_some_and(|repos| repos.is_empty()) {
                let mistake = Mistake::new("/repos", "the waiver names no repository");
                problems.push(
                    origin.report(mistake.with_help("remove the waiver, or `repos` to waive it for all")),
                );
            }
            reach.waivers.push(PlacedWaiver {
                paths: setting_globs(&origin.child("paths"), &waiver.paths, problems),
                waiver,
                origin,
            });
        }
        let mut paths = GlobIndex::default();
        for (entry, (origin, written)) in
            listed::<PathOverride>(config, "overrides", problems).into_iter().enumerate()
        {
            paths.push(setting_globs(&origin.child("paths"), &written.paths, problems));
            reach.add_override(entry, &origin, written, problems);
        }
        Self { override_paths: Arc::new(paths), ..reach }
    }

    fn add_override(
        &mut self,
        entry: usize,
        whole: &Origin,
        written: PathOverride,
        problems: &mut Vec<Problem>,
    ) {
        for (name, change) in written.rules {
            let origin = whole.child("rules").child(&name);
            let changes = match change {
                RuleChange::Severity(severity) => {
                    Fields::from_iter([("severity".to_owned(), severity.name().into())])
                }
                RuleChange::Fields(fields) => fields,
            };
            for key in changes.keys().filter(|key| !keys::is(key, keys::PER_PATH)) {
                let mistake =
                    Mistake::new(config::pointer("", key), format!("`{key}` cannot differ by path"));
                problems.push(
                    origin.report(mistake.with_help(text::suggest(key, keys::with(keys::PER_PATH))).on_key()),
                );
            }
            let ids = id_globs(&name).unwrap_or_default();
            self.overrides.push(RuleOverride { name, ids, entry, changes, origin, whole: whole.clone() });
        }
    }

    /// The positions of the waivers for every repository, and those that name the one at `root`.
    pub fn waivers_for(&self, root: &Path, settings: &Settings) -> Vec<usize> {
        let name = LazyCell::new(|| RepoName::of(root, settings));
        let applies = |placed: &PlacedWaiver| {
            placed.waiver.repos.as_ref().is_none_or(|repos| repos.iter().any(|written| name.is(written)))
        };
        (0..self.waivers.len()).filter(|&position| applies(&self.waivers[position])).collect()
    }

    pub fn format_of(&self, path: &str) -> Option<Format> {
        self.formats.iter().rev().find(|(globs, _)| globs.matches(path)).map(|(_, format)| *format)
    }

    /// Whether an override changes more of a rule than its severity.
    pub(super) fn changes(&self, id: &str) -> bool {
        self.overrides.iter().any(|change| {
            change.applies_to(id)
                && (change.names(id) || change.changes.len() > 1 || !change.changes.contains_key("severity"))
        })
    }

    pub(super) fn turns_on(&self, id: &str) -> bool {
        self.overrides.iter().any(|change| {
            change.names(id) && change.changes.get("severity").is_some_and(|severity| severity != "off")
        })
    }

    pub(super) fn unknown_rules(&self, catalog: &Catalog) -> Vec<Problem> {
        let waived = self.waivers.iter().filter_map(|placed| {
            Some(placed.origin.report(Mistake::of("/rule", &catalog.unknown_rule(&placed.waiver.rule)?)))
        });
        let unmatched = self
            .overrides
            .iter()
            .filter(|change| !catalog.definitions().any(|(id, _)| change.applies_to(id)));
        waived
            .chain(unmatched.map(|change| {
                change.origin.report(Mistake::of("", &catalog.no_such_rule(&change.name)).on_key())
            }))
            .collect()
    }

    /// The overrides of one rule. A glob of ids passes over a rule that an earlier layer locked, and an
    /// inherited one over a rule that `--config` defines.
    pub(super) fn overrides_of<'a>(
        &'a self,
        catalog: &'a Catalog,
        id: &'a str,
    ) -> impl Iterator<Item = &'a RuleOverride> {
        let rule = catalog.definition(id).ok();
        let lock = rule.and_then(|rule| rule.lock());
        let reaches = move |change: &RuleOverride| {
            let source = &change.origin.source;
            let gives_way =
                source.precedence != Precedence::InOrder && rule.is_some_and(Definition::is_defined_by_user);
            change.names(id) || !gives_way && lock.is_none_or(|lock| source.rank <= lock.source.rank)
        };
        self.overrides.iter().filter(move |change| change.applies_to(id) && reaches(change))
    }

    /// Overrides that make the same change share one variant.
    pub(super) fn variants(
        &self,
        catalog: &Catalog,
        id: &str,
        fields: &Fields,
    ) -> Result<(Vec<Variant>, VariantPaths), Vec<Problem>> {
        let (mut variants, mut known) = (Vec::new(), HashMap::new());
        let mut paths = VariantPaths { index: self.override_paths.clone(), variants: Vec::new() };
        for change in self.overrides_of(catalog, id) {
            let position =
                *known.entry((change.origin.source.rank, &change.changes)).or_insert(variants.len());
            if position == variants.len() {
                let report = |mistake| change.origin.report(mistake);
                let variant = change.variant(catalog, id, fields);
                variants
                    .push(variant.map_err(|mistakes| mistakes.into_iter().map(report).collect::<Vec<_>>())?);
            }
            // Of two changes to the rule in one entry, the later holds.
            paths.variants.pop_if(|(entry, _)| *entry as usize == change.entry);
            paths.variants.push((change.entry as u32, position as u32));
        }
        Ok((variants, paths))
    }
}

impl RuleOverride {
    fn variant(&self, catalog: &Catalog, id: &str, fields: &Fields) -> Result<Variant, Vec<Mistake>> {
        let severity = self.changes.get("severity").map(typed::<Severity>).transpose()?;
        let is_new_check = |key: &&String| keys::role(key) == Some(Role::Check) && !fields.contains_key(*key);
        if let Some(key) = self.changes.keys().find(is_new_check) {
            let mistake = Mistake::new("", format!("`{id}` has no `{key}` to change"));
            return Err(vec![mistake.with_help("write a separate rule for these paths")]);
        }
        let mut rule = None;
        if self.changes.keys().any(|key| key != "severity") {
            let mut fields = fields.clone();
            definition::change_rule(&mut fields, &self.changes);
            let origins = [vec![&self.origin], catalog.say_in(id)].concat();
            rule = Some(Box::new(compile::rule(catalog, fields, origins)?));
        }
        Ok(Variant {
            severity: severity.unwrap_or_else(|| catalog.severity(id)),
            is_from_repository: self.origin.source.kind == LayerKind::Repository,
            rule,
        })
    }
}

/// The items of a list that every layer adds to.
fn listed<T: DeserializeOwned + JsonSchema>(
    config: &Config,
    key: &str,
    problems: &mut Vec<Problem>,
) -> Vec<(Origin, T)> {
    let mut items = Vec::new();
    for source in config.settings_files() {
        for origin in (Origin { source: source.clone(), pointer: config::pointer("", key) }).items(problems) {
            match typed(origin.tree()) {
                Ok(item) => items.push((origin, item)),
                Err(mistakes) => problems.extend(mistakes.into_iter().map(|mistake| origin.report(mistake))),
            }
        }
    }
    items
}

/// Globs from a setting, with any mistake placed where it was written.
fn setting_globs(at: &Origin, written: &[String], problems: &mut Vec<Problem>) -> Globs {
    Globs::covering(written)
        .map_err(|cause| problems.push(at.report(Mistake::new("", cause))))
        .unwrap_or_default()
}
