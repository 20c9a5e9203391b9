//! `explain_rule`: why a rule passes, fails or is skipped here, and which layer made it so.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::LayerKind;
use crate::config::settings::Severity;
use crate::document::Tree;
use crate::engine::{Exempt, Exempted, Finding, Run, Verdict};
use crate::error::Result;
use crate::rules::spec::{Fields, Outcome};
use crate::rules::{Node, Origin, Relation, RuleGraph};
use crate::tools::page::Window;
use crate::tools::{Context, Effect, Tool, Toolset};
use crate::{template, text};

const SHOWN_FINDINGS: usize = 10;
const SHOWN_VALUE_CHARS: usize = 200;

pub struct ExplainRule;

#[derive(Debug, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// Rule id
    #[serde(alias = "id", alias = "rule_id")]
    rule: String,
    #[arg(value_name = "PATH")]
    repo_root: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Output {
    id: String,
    description: Option<String>,
    severity: Severity,
    outcome: Outcome,
    /// Why it has that outcome here.
    reason: String,
    /// Whether `overseer check` runs it, and why.
    in_check: bool,
    in_check_because: String,
    /// The layer that last changed it.
    layer: LayerKind,
    /// Each place that defines or changes it, earliest first.
    origins: Vec<Place>,
    /// Its fields, merged over the layers.
    definition: Fields,
    /// The outcomes of the rules that it depends on.
    rules: IndexMap<String, Outcome>,
    /// The facts that it uses, as shortened JSON.
    facts: IndexMap<String, String>,
    findings: Vec<Finding>,
    total_findings: usize,
    exempted: Exempted,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Place {
    layer: LayerKind,
    file: String,
    line: u32,
    sets: Vec<String>,
}

impl Tool for ExplainRule {
    const NAME: &str = "explain_rule";
    const COMMAND: &[&str] = &["explain"];
    const TOOLSET: Toolset = Toolset::Quality;
    const EFFECT: Effect = Effect::Converges;
    const RUNS_COMMANDS: bool = true;
    const DESCRIPTION: &str = "Show why a rule passes, fails or is skipped here, and which layer set it.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, Input { rule: id, repo_root }: Input) -> Result<Output> {
        let (context, repo) = context.within(repo_root.as_deref())?;
        let run = context.run(&repo, true)?;
        let graph = run.graph();
        let definition = graph.definition(&id)?;
        let edges = graph.edges(Node::Rule(&id));
        let ids =
            edges.iter().filter_map(|edge| if let Node::Rule(other) = edge { Some(*other) } else { None });
        let ids = ids.filter(|other| graph.header(&id).relation_to(other) != Some(Relation::Use));
        let report = run.check(&ids.chain([id.as_str()]).collect::<Vec<_>>(), Exempt::WaivedAndBaselined)?;
        let (own, others): (Vec<Verdict>, Vec<Verdict>) =
            report.rules.into_iter().partition(|verdict| *verdict.id == id);
        let verdict = own.into_iter().next().unwrap_or_else(|| Verdict::new(id.as_str(), Outcome::Error));
        let mut findings: Vec<Finding> =
            report.findings.into_iter().filter(|finding| *finding.rule == id).collect();
        let total_findings = findings.len();
        Window::new(None, None, SHOWN_FINDINGS).leaving(5_000).fit(&mut findings, total_findings);
        let mut fields = graph.fields(&id);
        fields.retain(|key, _| !matches!(key.as_str(), "id" | "description" | "examples"));
        let (in_check, in_check_because) = standing(graph, &id);
        Ok(Output {
            description: graph.description(&id).map(str::to_owned),
            severity: graph.severity(&id),
            outcome: verdict.outcome,
            reason: reason(&verdict, total_findings),
            layer: definition.origins.last().map_or(LayerKind::BuiltIn, |origin| origin.source.kind),
            origins: definition.origins.iter().chain(graph.overrides_of(&id)).map(place).collect(),
            definition: fields,
            rules: others.into_iter().map(|other| (other.id.to_string(), other.outcome)).collect(),
            facts: edges.iter().filter_map(|edge| fact(&run, *edge)).collect(),
            exempted: report.exempted,
            in_check,
            in_check_because,
            findings,
            total_findings,
            id,
        })
    }
}

fn reason(verdict: &Verdict, findings: usize) -> String {
    let measures =
        verdict.measures.iter().map(|(name, value)| format!(", {name} {value}")).collect::<String>();
    let left_out = verdict.left_out.iter().map(|files| format!("; {files}")).collect::<String>();
    verdict
        .reason
        .clone()
        .unwrap_or_else(|| format!("examined {}, findings {findings}{measures}{left_out}", verdict.examined))
}

fn standing(graph: &RuleGraph, id: &str) -> (bool, String) {
    let is_checked = graph.checked().contains(&id);
    let pack = graph.definition(id).ok().and_then(|rule| rule.pack());
    let is_listed = |pack: &str| graph.config.settings.packs.iter().any(|listed| listed == pack);
    let because = match (is_checked, pack) {
        (true, Some(pack)) if is_listed(pack) => format!("`packs` lists `{pack}`"),
        (true, Some(_)) => "a layer sets its severity or locks it".to_owned(),
        (true, None) => "a layer defines it".to_owned(),
        _ if graph.header(id).guards_calls() => "it guards tool calls".to_owned(),
        _ if graph.is_gate_only(id) => {
            "it is `gate_only`, so it runs once a locked phase names it".to_owned()
        }
        _ if graph.severity(id) == Severity::Off => "its severity is off".to_owned(),
        (_, Some(pack)) if !is_listed(pack) => format!("`packs` does not list `{pack}`"),
        _ => "it is only a part of an `any` or `not` rule".to_owned(),
    };
    (is_checked, because)
}

fn place(origin: &Origin) -> Place {
    let sets = match origin.tree() {
        Tree::Object(fields) => fields.keys().filter(|key| *key != "id").cloned().collect(),
        _ => vec!["severity".to_owned()],
    };
    Place { layer: origin.source.kind, file: origin.source.name.clone(), line: origin.line(), sets }
}

fn fact(run: &Run, node: Node) -> Option<(String, String)> {
    let Node::Fact(name) = node else { return None };
    let value = run.fact(name).map_err(|error| error.to_string()).and_then(|value| template::to_tree(&value));
    Some((
        name.to_owned(),
        text::shorten(&value.map_or_else(|cause| cause, |tree| tree.to_string()), SHOWN_VALUE_CHARS)
            .into_owned(),
    ))
}
