//! Finds every place where a layer defines or changes a rule or fact.

use indexmap::IndexMap;

use super::definition::{Definition, Origin};
use super::private::SharedNames;
use crate::config::{self, Config, Mistake};
use crate::document::Tree;
use crate::error::Problem;
use crate::text;

#[derive(Default)]
pub(super) struct Gathered {
    pub rules: IndexMap<String, Definition>,
    pub facts: IndexMap<String, Definition>,
    pub shared_names: SharedNames,
}

impl Gathered {
    pub fn from(config: &Config, problems: &mut Vec<Problem>) -> Self {
        let mut all = Self::default();
        for source in config.rule_files() {
            let file = Origin { source: source.clone(), pointer: String::new() };
            if let Some([ids, names]) = source.built_in_names() {
                let at = |pointer: String| Origin { source: source.clone(), pointer };
                ids.enumerate().for_each(|(index, id)| {
                    add(&mut all.rules, id.to_owned(), at(format!("/rules/{index}")), problems)
                });
                names.for_each(|name| all.add_fact(name, at(format!("/facts/{name}")), problems));
                continue;
            }
            if !source.holds_settings {
                problems.extend(
                    source
                        .entries()
                        .filter_map(|(key, _)| unknown_file_key(key))
                        .map(|mistake| file.report(mistake)),
                );
            }
            for rule in file.child("rules").items(problems) {
                match rule.tree().get("id").and_then(Tree::as_str).filter(|id| is_valid_id(id)) {
                    Some(id) => add(&mut all.rules, id.to_owned(), rule, problems),
                    None => {
                        problems.push(rule.report(Mistake::new("/id", "a rule needs an `id`").with_help(
                            "give it one such as `docs/readme`, with no spaces, commas or wildcards",
                        )))
                    }
                }
            }
            let facts = file.child("facts");
            match facts.tree() {
                Tree::Object(named) => {
                    named.keys().for_each(|name| all.add_fact(name, facts.child(name), problems))
                }
                Tree::Null => {}
                _ => {
                    problems.push(facts.report(Mistake::new("", "`facts` must be a map from names to facts")))
                }
            }
        }
        all
    }

    fn add_fact(&mut self, name: &str, origin: Origin, problems: &mut Vec<Problem>) {
        let key = self.shared_names.key_for(&mut self.facts, name, &origin);
        add(&mut self.facts, key, origin, problems);
    }
}

fn unknown_file_key(key: &str) -> Option<Mistake> {
    const KEYS: [&str; 4] = ["description", "when", "facts", "rules"];
    let help = || {
        text::closest(key, KEYS)
            .map_or("list rules under `rules:`; settings belong in sentinel.yml".to_owned(), |_| {
                text::suggest(key, KEYS)
            })
    };
    (!KEYS.contains(&key)).then(|| {
        Mistake::new(config::pointer("", key), format!("unknown key `{key}` in a rule file"))
            .with_help(help())
            .on_key()
    })
}

fn is_valid_id(id: &str) -> bool {
    !id.is_empty() && !id.contains(|c: char| c.is_whitespace() || c.is_control() || "*?[]{},\\".contains(c))
}

fn add(
    definitions: &mut IndexMap<String, Definition>,
    name: String,
    origin: Origin,
    problems: &mut Vec<Problem>,
) {
    let origins = &mut definitions.entry(name.clone()).or_insert(Definition { origins: Vec::new() }).origins;
    // A sentinel.yml may adjust a rule from the files beside it.
    let rival = origins.last().filter(|last| {
        last.source.rank == origin.source.rank && last.source.holds_settings == origin.source.holds_settings
    });
    match rival {
        Some(rival) => problems.push(
            origin.report(
                Mistake::new(
                    "",
                    format!("`{name}` is also defined at {}:{}", rival.source.name, rival.line()),
                )
                .with_help("rename one of them"),
            ),
        ),
        None => origins.push(origin),
    }
}
