//! `rules_list`.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::config::LayerKind;
use crate::config::settings::Severity;
use crate::error::Result;
use crate::rules::RuleGraph;
use crate::tools::{Context, OwnerTool};

pub struct ListRules;

#[derive(Serialize, clap::Args)]
pub struct Input {
    /// The repository; otherwise the one around the current folder
    #[arg(value_name = "PATH")]
    repo_root: Option<String>,
    /// List the facts instead
    #[arg(long, conflicts_with = "templates")]
    facts: bool,
    /// List the templates instead
    #[arg(long)]
    templates: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Output {
    Rules(Vec<ListedRule>),
    Facts(Vec<ListedFact>),
    Templates(Vec<ListedTemplate>),
}

#[derive(Serialize)]
pub struct ListedRule {
    id: String,
    description: Option<String>,
    severity: Severity,
    pack: Option<String>,
    /// The last layer to change it.
    layer: Option<LayerKind>,
    in_check: bool,
    gate_only: bool,
    locked: bool,
    proves: Vec<String>,
}

#[derive(Serialize)]
pub struct ListedFact {
    name: String,
    description: Option<String>,
}

#[derive(Serialize)]
pub struct ListedTemplate {
    name: String,
    /// The file that replaces the built-in text.
    file: Option<String>,
}

impl OwnerTool for ListRules {
    const NAME: &str = "rules_list";
    const COMMAND: &[&str] = &["rules", "list"];
    const DESCRIPTION: &str = "List every rule, and whether `check` runs it";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let graph = context.host.graph(&context.host.repo_and_folder(input.repo_root.as_deref())?.0)?;
        Ok(match (input.facts, input.templates) {
            (true, _) => Output::Facts(facts(&graph)),
            (_, true) => Output::Templates(templates(&graph)),
            _ => Output::Rules(rules(&graph)),
        })
    }
}

fn rules(graph: &RuleGraph) -> Vec<ListedRule> {
    let checked: BTreeSet<&str> = graph.checked().into_iter().collect();
    let listed = graph.definitions().map(|(id, rule)| ListedRule {
        id: id.to_owned(),
        description: graph.description(id).map(str::to_owned),
        severity: graph.severity(id),
        pack: rule.pack().map(str::to_owned),
        layer: rule.origins.last().map(|origin| origin.source.kind),
        in_check: checked.contains(id),
        gate_only: graph.is_gate_only(id),
        locked: rule.lock().is_some(),
        proves: rule.texts("proves").into_iter().map(str::to_owned).collect(),
    });
    listed.collect()
}

fn facts(graph: &RuleGraph) -> Vec<ListedFact> {
    let listed =
        graph.fact_definitions().filter(|(_, fact)| !fact.is_private()).map(|(name, fact)| ListedFact {
            name: name.to_owned(),
            description: fact.field("description").and_then(|text| text.as_str()).map(str::to_owned),
        });
    listed.collect()
}

fn templates(graph: &RuleGraph) -> Vec<ListedTemplate> {
    let templates = &graph.config.templates;
    let listed = templates.names().into_iter().map(|name| ListedTemplate {
        name: name.to_owned(),
        file: templates.source_of(name).map(|own| own.file.to_string()),
    });
    listed.collect()
}
