//! Translates the configurations of repolinter, ls-lint and alint into rules, and says what was lost on the way.

mod alint;
mod draft;
mod files;
mod ls_lint;
mod options;
mod regexes;
mod repolinter;
mod writer;

use draft::Draft;
pub use files::ConfigFile;
use serde::Serialize;
use serde_json::json;

use crate::config::{Layers, Linter};
use crate::document::Tree;
use crate::error::{Error, Result};
use crate::repo::Repo;
use crate::rules::RuleGraph;
use crate::rules::spec::Fields;
use crate::text;

#[derive(Debug, Serialize)]
pub struct Import {
    pub tool: Linter,
    pub carried: Vec<Carried>,
    pub differences: Vec<Difference>,
    /// The file of rules.
    #[serde(skip)]
    pub text: String,
}

/// One of the tool's rules, and the ids of those that stand for it.
#[derive(Debug, Serialize)]
pub struct Carried {
    pub name: String,
    pub rules: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Difference {
    pub kind: Loss,
    /// A rule or setting, as the tool names it.
    pub name: String,
    pub why: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    /// Nothing checks it now.
    Dropped,
    /// It is checked, and may find fault with other files than before.
    Differs,
    /// It is checked alike, and no longer mended.
    FixDropped,
}

/// What a tool's translator adds to.
struct Translation {
    tool: Linter,
    rules: Vec<Fields>,
    facts: Fields,
    carried: Vec<Carried>,
    differences: Vec<Difference>,
}

/// `bundled` is a folder with the rule sets that alint has built in.
pub fn import(file: &ConfigFile, bundled: Option<&Repo>) -> Result<Import> {
    let tree = file.tree()?;
    let tool = Linter::of_shape(&tree).or_else(|| Linter::of_name(file.name())).ok_or_else(|| {
        Error::invalid_input(format!("{} is no configuration of repolinter, ls-lint or alint", file.name()))
            .with_help("name a file such as repolint.json, .ls-lint.yml or .alint.yml")
    })?;
    let mut all = Translation {
        tool,
        rules: Vec::new(),
        facts: Fields::new(),
        carried: Vec::new(),
        differences: Vec::new(),
    };
    match tool {
        Linter::Repolinter => repolinter::translate(file, tree, &mut all),
        Linter::LsLint => ls_lint::translate(file, tree, &mut all),
        Linter::Alint => alint::translate(file, tree, bundled, &mut all),
    }?;
    all.differences.sort_by_key(|difference| difference.kind);
    let text = writer::rule_file(file.name(), &all);
    Ok(Import { tool, carried: all.carried, differences: all.differences, text })
}

impl Translation {
    fn lose(&mut self, kind: Loss, name: &str, why: impl AsRef<str>) {
        let (name, why) = (text::one_line(name), text::one_line(why.as_ref()));
        if !self.differences.iter().any(|known| known.name == name && known.why == why) {
            self.differences.push(Difference { kind, name, why });
        }
    }

    /// Takes in what became of one of the tool's rules: all of it, or else the reason why none.
    fn add(&mut self, name: &str, draft: Result<Draft, String>) {
        match draft.and_then(|draft| self.admit(name, draft)) {
            Ok(notes) => notes.into_iter().for_each(|(kind, why)| self.lose(kind, name, why)),
            Err(why) => self.lose(Loss::Dropped, name, why),
        }
    }

    fn admit(&mut self, name: &str, draft: Draft) -> Result<Vec<(Loss, String)>, String> {
        let (id, count) = (self.free_id(name), draft.rules.len());
        let with_id = |(index, fields): (usize, Fields)| {
            let id = if index == 0 { id.clone() } else { format!("{id}/{}", index + 1) };
            std::iter::once(("id".to_owned(), Tree::from(id))).chain(fields).collect::<Fields>()
        };
        let rules: Vec<Fields> = draft.rules.into_iter().enumerate().map(with_id).collect();
        compiles(&rules, &draft.facts)?;
        let ids = rules.iter().filter_map(|rule| rule["id"].as_str()).map(str::to_owned).collect();
        self.carried.extend((count > 0).then(|| Carried { name: name.to_owned(), rules: ids }));
        self.rules.extend(rules);
        self.facts.extend(draft.facts);
        Ok(draft.notes)
    }

    fn free_id(&self, name: &str) -> String {
        let words = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let slug = Some(words.collect::<Vec<_>>().join("-")).filter(|slug| !slug.is_empty());
        let id = format!("{}/{}", self.tool, slug.as_deref().unwrap_or("any"));
        let is_free = |id: &String| self.carried.iter().all(|known| known.rules[0] != *id);
        std::iter::once(id.clone())
            .chain((2..).map(|number| format!("{id}-{number}")))
            .find(is_free)
            .unwrap_or(id)
    }
}

/// One rule that does not load would stop every check.
fn compiles(rules: &[Fields], facts: &Fields) -> Result<(), String> {
    let layers = Layers::default().with_settings("import", &json!({"rules": rules, "facts": facts}));
    RuleGraph::compile(layers).map(drop).map_err(|error| {
        error.problems().first().map_or_else(|| error.message().to_owned(), |problem| problem.message.clone())
    })
}
