//! `overseer rules`: list them, run their examples, and try an expression.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::json;

use crate::cli::{Command, Format, Shell};
use crate::config::LayerKind;
use crate::config::settings::Severity;
use crate::error::{Error, Result};
use crate::template::{self, Expression, Value};
use crate::tools::quality::examples;

#[derive(clap::Args)]
pub struct List {
    /// The repository; otherwise the one around the current folder
    path: Option<String>,
    /// List the facts instead
    #[arg(long, conflicts_with = "templates")]
    facts: bool,
    /// List the templates instead
    #[arg(long)]
    templates: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct ListedRule<'a> {
    id: &'a str,
    description: Option<&'a str>,
    severity: Severity,
    pack: Option<&'a str>,
    /// The last layer to change it.
    layer: Option<LayerKind>,
    in_check: bool,
    gate_only: bool,
    locked: bool,
    proves: Vec<&'a str>,
}

impl Command for List {
    const WORDS: &[&str] = &["rules", "list"];
    const ABOUT: &str = "List every rule, and whether `check` runs it";

    fn run(self, shell: &Shell) -> Result<u8> {
        let graph = shell.host().graph(&shell.host().repo(self.path.as_deref())?)?;
        let templates = &graph.config.templates;
        let checked: BTreeSet<&str> = graph.checked().into_iter().collect();
        let listing = if self.facts {
            let facts = graph
                .fact_definitions()
                .filter(|(_, fact)| !fact.is_private())
                .map(|(name, fact)| json!({"name": name, "description": fact.field("description")}));
            json!({"facts": facts.collect::<Vec<_>>()})
        } else if self.templates {
            let listed = templates
                .names()
                .into_iter()
                .map(|name| json!({"name": name, "file": templates.source_of(name).map(|own| &own.file)}));
            json!({"templates": listed.collect::<Vec<_>>()})
        } else {
            let listed = graph.definitions().map(|(id, rule)| ListedRule {
                id,
                description: graph.description(id),
                severity: graph.severity(id),
                pack: rule.pack(),
                layer: rule.origins.last().map(|origin| origin.source.kind),
                in_check: checked.contains(id),
                gate_only: graph.is_gate_only(id),
                locked: rule.lock().is_some(),
                proves: rule.texts("proves"),
            });
            json!({"rules": listed.collect::<Vec<_>>()})
        };
        shell.show("rules_list", &listing, self.format).map(|()| 0)
    }
}

#[derive(clap::Args)]
pub struct Test {
    /// The repository; otherwise the one around the current folder
    path: Option<String>,
    /// Test only these rules: ids, globs of ids, or packs
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out the built-in rules that no layer changes
    #[arg(long)]
    own: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Command for Test {
    const WORDS: &[&str] = &["rules", "test"];
    const ABOUT: &str = "Run the rules' examples; exits 1 if one does not hold";

    fn run(self, shell: &Shell) -> Result<u8> {
        let repo = shell.host().repo(self.path.as_deref())?;
        let graph = shell.host().graph(&repo)?;
        if !self.own {
            graph.verify_all()?;
        }
        let named = self.only.iter().map(|name| graph.named(name)).collect::<Result<Vec<_>>>()?.concat();
        let is_chosen = |id: &str, pack: Option<&str>| {
            self.only.is_empty()
                || named.contains(&id)
                || self.only.iter().any(|name| Some(name.as_str()) == pack)
        };
        let chosen = graph
            .definitions()
            .filter(|(id, rule)| is_chosen(id, rule.pack()) && !(self.own && rule.is_built_in()));
        let ids: Vec<&str> = chosen.map(|(id, _)| id).collect();
        let examples = examples::run(&shell.context, &repo, &graph, &ids)?;
        let failed = examples.iter().filter(|example| example.failure.is_some()).count();
        let untested: Vec<_> =
            ids.iter().filter(|id| examples.iter().all(|example| example.rule != **id)).collect();
        let output = json!({"ok": failed == 0, "passed": examples.len() - failed, "failed": failed, "untested": untested, "examples": examples});
        shell.show("rules_test", &output, self.format).map(|()| u8::from(failed > 0))
    }
}

#[derive(clap::Args)]
pub struct Eval {
    /// Such as `facts.NAME` or `glob("**/*.md")`
    expression: String,
    /// The repository; otherwise the one around the current folder
    path: Option<String>,
}

impl Command for Eval {
    const WORDS: &[&str] = &["rules", "eval"];
    const ABOUT: &str = "Print the value of an expression as JSON";

    fn run(self, shell: &Shell) -> Result<u8> {
        let run = shell.context.run(&shell.host().repo(self.path.as_deref())?, false)?;
        let value = run.eval(&Expression::new(self.expression), Value::UNDEFINED)?;
        shell
            .show("eval", &template::to_tree(&value).map_err(Error::invalid_input)?, Format::Json)
            .map(|()| 0)
    }
}
