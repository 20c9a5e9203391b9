//! Has what a repository inherits through `extends` give way to the layer that `--config` names.

use indexmap::IndexSet;

use super::catalog::Catalog;
use super::definition::{Definition, Origin};
use super::set_aside::{Cause, SetAside};
use crate::config::{self, GRAPH_KEYS, LayerKind, Passage, Precedence, Source};
use crate::document::Tree;
use crate::template::Templates;

const LISTED_NAMES: usize = 8;

#[derive(Default)]
pub(super) struct Yielded {
    pub passages: Vec<Passage>,
    /// The rules, facts, settings and templates of which the user's layer says something else.
    differences: IndexSet<String>,
}

fn gives_way(source: &Source) -> bool {
    source.precedence != Precedence::InOrder
}

fn is_users(origin: &&Origin) -> bool {
    origin.source.kind == LayerKind::User
}

impl Yielded {
    pub fn of(catalog: &Catalog) -> Self {
        let mut yielded = Self::default();
        if !catalog.config.layers().has_outranked() {
            return yielded;
        }
        for (id, rule) in catalog.definitions() {
            yielded.rule(id, rule);
        }
        for (_, fact) in catalog.fact_definitions().filter(|(_, fact)| !fact.is_private()) {
            yielded.fact(fact);
        }
        let files = catalog.config.settings_files();
        let roots = files.iter().map(|file| Origin { source: file.clone(), pointer: String::new() });
        let (inherited, others): (Vec<_>, Vec<_>) = roots.partition(|root| gives_way(&root.source));
        let users: Vec<&Tree> = others.iter().filter(is_users).map(Origin::tree).collect();
        for root in &inherited {
            yielded.settings(root, &users);
            yielded.exemptions(catalog, root, &users);
        }
        yielded.templates(catalog);
        yielded
    }

    /// A note, unless the two sides agree.
    pub fn notice(&self) -> Option<SetAside> {
        let listed: Vec<String> =
            self.differences.iter().take(LISTED_NAMES).map(|name| format!("`{name}`")).collect();
        let more = self.differences.len() - listed.len();
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        (!listed.is_empty()).then(|| SetAside {
            cause: Cause::Outranked,
            place: None,
            message: format!("`--config` wins over what `extends` says of {}{more}", listed.join(", ")),
            help: "extend the same version, so that a check without `--config` agrees",
        })
    }

    fn strike(&mut self, origin: &Origin, name: &str, is_restated: bool) {
        self.passages.push(origin.passage());
        if !is_restated {
            self.differences.insert(name.to_owned());
        }
    }

    /// Merging would keep whatever a newer version has dropped, such as an `exclude`.
    fn rule(&mut self, id: &str, rule: &Definition) {
        let users: Vec<&Tree> = rule.origins.iter().filter(is_users).map(Origin::tree).collect();
        for origin in rule.origins.iter().filter(|origin| gives_way(&origin.source)) {
            let is_superseded = origin.source.precedence == Precedence::Superseded;
            if is_superseded && rule.is_retired() {
                self.strike(&origin.child("locked"), id, false);
            } else if is_superseded || rule.is_defined_by_user() {
                self.strike(origin, id, users.contains(&origin.tree()));
            } else {
                for key in keys(origin.tree()).filter(|key| *key != "id") {
                    if let Some(own) = users.iter().rev().find_map(|fields| fields.get(key)) {
                        self.strike(&origin.child(key), id, *own == origin.tree()[key]);
                    }
                }
            }
        }
    }

    fn fact(&mut self, fact: &Definition) {
        let users: Vec<&Tree> = fact.origins.iter().filter(is_users).map(Origin::tree).collect();
        for origin in fact.origins.iter().filter(|origin| gives_way(&origin.source)) {
            let name = format!("facts.{}", fact.fact_name());
            let is_superseded = origin.source.precedence == Precedence::Superseded;
            let is_table = |tree: &&Tree| tree.get("data").is_some_and(Tree::is_object);
            let merges =
                fact.home().kind == LayerKind::BuiltIn && users.iter().chain([&origin.tree()]).all(is_table);
            if merges && !is_superseded {
                let tables: Vec<&Tree> = users.iter().map(|fact| &fact["data"]).collect();
                self.values(&origin.child("data"), &name, &tables);
            } else if !users.is_empty() || is_superseded && !fact.is_retired() {
                self.strike(origin, &name, users.contains(&origin.tree()));
            }
        }
    }

    /// Rules that outlive a superseded layer may still read its `conventions`.
    fn settings(&mut self, root: &Origin, users: &[&Tree]) {
        for (key, value) in root.source.entries().filter(|(key, _)| !GRAPH_KEYS.contains(&key.as_str())) {
            let own: Vec<&Tree> =
                users.iter().filter_map(|file| file.get(key)).filter(|own| !own.is_null()).collect();
            if root.source.precedence == Precedence::Superseded && key != "conventions" {
                self.strike(&root.child(key), key, own.contains(&value));
            } else {
                self.values(&root.child(key), key, &own);
            }
        }
    }

    /// Strikes each value for which the user's layers have one, going into maps as merging does.
    fn values(&mut self, origin: &Origin, name: &str, users: &[&Tree]) {
        match users.last() {
            None => {}
            Some(own) if own.is_object() && origin.tree().is_object() => {
                for key in keys(origin.tree()) {
                    let inner: Vec<&Tree> = users.iter().filter_map(|own| own.get(key)).collect();
                    self.values(&origin.child(key), &format!("{name}.{key}"), &inner);
                }
            }
            Some(own) => self.strike(origin, name, *own == origin.tree()),
        }
    }

    /// An override by a glob of ids stays, and passes over the user's rules.
    fn exemptions(&mut self, catalog: &Catalog, root: &Origin, users: &[&Tree]) {
        let is_users_rule = |id: &str| catalog.definition(id).is_ok_and(Definition::is_defined_by_user);
        for list in ["waivers", "overrides"] {
            for item in root.child(list).items(&mut Vec::new()) {
                let mut own = users.iter().filter_map(|file| file.get(list)?.as_array()).flatten();
                let is_restated = own.any(|own| own == item.tree());
                let waived = item.tree().get("rule").and_then(Tree::as_str);
                if root.source.precedence == Precedence::Superseded || waived.is_some_and(is_users_rule) {
                    self.strike(&item, list, is_restated);
                    continue;
                }
                let changes = item.child("rules");
                for id in keys(changes.tree()).filter(|id| is_users_rule(id)) {
                    self.strike(&changes.child(id), list, is_restated);
                }
            }
        }
    }

    fn templates(&mut self, catalog: &Catalog) {
        let all = catalog.config.layers().templates();
        for template in all.iter().filter(|template| template.precedence != Precedence::InOrder) {
            let config::LayerTemplate { name, own, precedence, .. } = template;
            let users = all.iter().rfind(|other| other.kind == LayerKind::User && other.name == *name);
            if users.is_some() || *precedence == Precedence::Superseded && Templates::built_in(name).is_some()
            {
                self.passages.push(Passage::Template { rank: own.rank, name: name.clone() });
                if users.is_none_or(|users| users.own.text != own.text) {
                    self.differences.insert(format!("templates/{name}"));
                }
            }
        }
    }
}

fn keys(tree: &Tree) -> impl Iterator<Item = &str> {
    tree.as_object().into_iter().flatten().map(|(key, _)| key.as_str())
}
