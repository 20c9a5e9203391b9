//! The resources and the prompt that show a plan and its rules.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};

use super::{Context, Prompt, PromptArgument, Resource, Toolset, registry};
use crate::error::{Error, Result};

const PLAN: Resource = Resource {
    uri: "overseer://plan",
    name: "plan",
    description: "The phases of the repository in which `overseer mcp` started, and their states",
    mime_type: "application/json",
    toolset: Toolset::Phases,
    read: read_plan,
};

/// A network server stands in no repository, so it does not list these.
pub const LOCAL_RESOURCES: &[Resource] = &[PLAN];

pub const RESOURCES: &[Resource] = &[
    Resource {
        uri: "overseer://plan{?repo_root}",
        name: "repository_plan",
        description: "The phases of a repository, and their states",
        ..PLAN
    },
    Resource {
        uri: "overseer://rules/{+id}{?repo_root}",
        name: "rule",
        description: "A rule's definition, merged over the layers",
        mime_type: "application/json",
        toolset: Toolset::Quality,
        read: read_rule,
    },
];

pub const PROMPTS: &[Prompt] = &[Prompt {
    name: "drive_phase",
    description: "Work on the current phase until its gate holds, then lock it",
    toolset: Toolset::Phases,
    arguments: &[PromptArgument { name: "repo_root", description: "The repository", required: false }],
    render: drive_phase,
}];

fn read_plan(context: &Context, uri: &str) -> Result<Option<String>> {
    let Some(address) = uri.strip_prefix("overseer://plan") else { return Ok(None) };
    let ("", repo_root) = split_query(address)? else { return Ok(None) };
    Ok(Some(ask(context, "status", repo_root.as_deref())?.to_string()))
}

/// Unlike `explain_rule` this does not run the rule, since clients read resources without asking.
fn read_rule(context: &Context, uri: &str) -> Result<Option<String>> {
    let Some(address) = uri.strip_prefix("overseer://rules/") else { return Ok(None) };
    let (id, repo_root) = split_query(address)?;
    let (id, graph) = (decoded(id), context.host.graph(&context.host.repo(repo_root.as_deref())?)?);
    graph.definition(&id)?;
    let mut rule = json!(graph.fields(&id));
    rule["severity"] = json!(graph.severity(&id));
    rule["id"] = json!(id);
    Ok(Some(rule.to_string()))
}

fn ask(context: &Context, tool: &str, repo_root: Option<&str>) -> Result<Value> {
    Ok(registry::call(context, tool, Map::from_iter([("repo_root".to_owned(), json!(repo_root))]))?.output)
}

fn split_query(address: &str) -> Result<(&str, Option<String>)> {
    let Some((path, query)) = address.split_once('?') else { return Ok((address, None)) };
    match query.strip_prefix("repo_root=") {
        Some(repo_root) => Ok((path, Some(decoded(repo_root)))),
        None => Err(Error::invalid_input("the only parameter of this resource is `repo_root`")),
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn drive_phase(context: &Context, given: &BTreeMap<String, String>) -> Result<String> {
    let repo = context.host.repo(given.get("repo_root").map(String::as_str))?;
    let root = repo.root().to_string_lossy();
    let data = json!({"repo_root": root, "status": ask(context, "status", Some(&root))?});
    context.host.config()?.templates.render_data("mcp/drive_phase.md", &data)
}
