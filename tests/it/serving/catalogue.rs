//! The list of tools, as strict clients and the manual need it.

use std::fmt::Write;

use overseer::internals::{Host, HostOptions, ServedTool, registry};
use serde_json::{Value, json};

use crate::support::{Mcp, Sandbox};

/// For the tools that `overseer setup` always registers, and for all of them.
const BUDGETS: [(&str, usize); 2] =
    [("phases,quality", 12_000), ("phases,quality,workspace,learning", 20_000)];

fn listed() -> Vec<Value> {
    let tools = Mcp::start(&Sandbox::new()).tools().to_vec();
    assert_eq!(tools.len(), registry::built_in().len());
    tools
}

/// A schema and every schema inside it.
fn subschemas(schema: &Value) -> Vec<&Value> {
    let properties = schema["properties"].as_object().into_iter().flat_map(|properties| properties.values());
    let lists = ["anyOf", "oneOf", "allOf", "prefixItems"]
        .into_iter()
        .filter_map(|key| schema[key].as_array())
        .flatten();
    let single = ["items", "additionalProperties"]
        .into_iter()
        .map(|key| &schema[key])
        .filter(|inner| inner.is_object());
    properties.chain(lists).chain(single).flat_map(subschemas).chain([schema]).collect()
}

#[apply(test!)]
fn strict_clients_accept_every_tool() {
    let name_form = regex::Regex::new("^[a-zA-Z0-9_-]{1,64}$").unwrap();
    for tool in listed() {
        let name = tool["name"].as_str().unwrap();
        assert!(
            name_form.is_match(name) && (10..2048).contains(&tool["description"].as_str().unwrap().len()),
            "{name}"
        );
        for hint in ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"] {
            assert!(tool["annotations"][hint].is_boolean(), "{name}");
        }
        for root in [&tool["inputSchema"], &tool["outputSchema"]] {
            assert!(root["type"] == "object" && jsonschema::meta::is_valid(root), "{name}: {root}");
            assert!(["anyOf", "oneOf", "allOf"].iter().all(|union| root[union].is_null()), "{name}");
            assert!(!root.to_string().contains("\"$ref\""), "{name}");
            for schema in subschemas(root) {
                assert!(
                    schema.is_object() && !schema["type"].is_array() && schema["format"].is_null(),
                    "{name}: {schema}"
                );
            }
        }
        for schema in subschemas(&tool["inputSchema"]) {
            assert!(
                schema["type"] != "null" && (schema["type"] != "array" || schema["items"].is_object()),
                "{name}: {schema}"
            );
        }
    }
}

#[apply(test!)]
fn descriptions_and_inputs_fit_the_budgets() {
    let cost = |tool: &Value| {
        json!({"name": tool["name"], "description": tool["description"], "inputSchema": tool["inputSchema"]})
            .to_string()
            .len()
    };
    let sandbox = Sandbox::new();
    for (toolsets, budget) in BUDGETS {
        let mcp = Mcp::spawn(sandbox.overseer(&["mcp", "--toolsets", toolsets]));
        let costs: Vec<_> = mcp.tools().iter().map(|tool| (tool["name"].to_string(), cost(tool))).collect();
        let total: usize = costs.iter().map(|(_, cost)| cost).sum();
        println!("{toolsets}: {} tools cost {total} bytes", costs.len());
        assert!(total < budget, "{total} bytes: {costs:?}");
    }
}

fn cell(text: &Value) -> String {
    text.as_str().unwrap_or_default().replace('|', "\\|")
}

fn type_name(schema: &Value) -> String {
    let either = |names: Vec<String>| names.join(" or ");
    match (schema["enum"].as_array(), schema["anyOf"].as_array(), schema["type"].as_str()) {
        (Some(names), ..) => {
            names.iter().map(|name| format!("`{}`", cell(name))).collect::<Vec<_>>().join(", ")
        }
        (_, Some(branches), _) => either(branches.iter().map(type_name).collect()),
        (.., Some("array")) => format!("list of {}", type_name(&schema["items"])),
        (.., name) => name.unwrap_or("any").to_owned(),
    }
}

/// The words of a tool's command.
fn command_of(tool: &ServedTool) -> String {
    let own = || Some(OWN_COMMANDS.iter().find(|(name, _)| *name == tool.name)?.1.to_owned());
    tool.command.map(|command| command.words.join(" ")).or_else(own).expect("every tool has a command")
}

/// One row for each property. Schemas are terse, to fit the budget, so the command's help fills their gaps.
fn rows(page: &mut String, prefix: &str, object: &Value, command: &clap::Command) -> std::fmt::Result {
    for (name, schema) in object["properties"].as_object().into_iter().flatten() {
        let is_required = object["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        let mark = if is_required { " (required)" } else { "" };
        let help =
            || Some(command.get_arguments().find(|flag| flag.get_id() == name)?.get_help()?.to_string());
        let meaning = match schema["description"].as_str() {
            _ if COMMON_ARGUMENTS.contains(&name.as_str()) => {
                Some("[See above](#calls-and-results)".to_owned())
            }
            // The command takes such a list as a file.
            None if schema["items"]["properties"].is_object() => None,
            description => description.map(str::to_owned).or_else(help),
        };
        writeln!(page, "| `{prefix}{name}`{mark} | {} | {} |", type_name(schema), cell(&json!(meaning)))?;
        rows(page, &format!("{prefix}{name}[]."), &schema["items"], command)?;
    }
    Ok(())
}

fn describe(page: &mut String, tool: &Value, command: &clap::Command) -> std::fmt::Result {
    writeln!(page, "\n### `{}`\n\n{}", cell(&tool["name"]), cell(&tool["description"]))?;
    if tool["inputSchema"]["properties"] != json!({}) {
        writeln!(page, "\n| Argument | Type | Meaning |\n|---|---|---|")?;
        rows(page, "", &tool["inputSchema"], command)?;
    }
    let fields = tool["outputSchema"]["properties"].as_object().into_iter().flatten();
    let fields: Vec<_> = fields.map(|(name, _)| format!("`{name}`")).collect();
    if fields.is_empty() { Ok(()) } else { writeln!(page, "\nReturns {}.", fields.join(", ")) }
}

fn reference() -> Result<String, std::fmt::Error> {
    let mut page = String::from("\n## Index\n\n| Tool | Toolset | Effect | Command |\n|---|---|---|---|\n");
    for tool in registry::built_in() {
        let (name, words) = (&tool.name, command_of(tool));
        let (toolset, effect) = (cell(&json!(tool.toolset)), cell(&json!(tool.effect)));
        writeln!(page, "| [`{name}`](#{name}) | {toolset} | {effect} | `overseer {words}` |")?;
    }
    page += "\n## The owner's tools\n\nNo client is offered these. [Call guards](security.md#call-guards) know them by these names, and a plugin \
        that is run as a command as `run_plugin`.\n\n| Tool | Purpose |\n|---|---|\n";
    let mut listed_once = std::collections::BTreeSet::new();
    for tool in registry::for_owner().iter().filter(|tool| listed_once.insert(tool.name)) {
        writeln!(page, "| `{}` | {} |", tool.name, tool.description)?;
    }
    let host = Host::new(HostOptions::default());
    page += "\n## Resources\n\n| URI | Holds |\n|---|---|\n";
    for resource in registry::resources(&host) {
        writeln!(page, "| `{}` | {} |", resource.uri, resource.description)?;
    }
    page += "\n## Prompts\n\n| Prompt | Arguments | Purpose |\n|---|---|---|\n";
    for prompt in registry::prompts(&host) {
        let arguments: Vec<_> =
            prompt.arguments.iter().map(|argument| format!("`{}`", argument.name)).collect();
        writeln!(page, "| `{}` | {} | {} |", prompt.name, arguments.join(", "), prompt.description)?;
    }
    page += "\n## Arguments and results\n";
    let root = overseer::internals::command_tree();
    for (tool, entry) in listed().iter().zip(registry::built_in()) {
        let words = command_of(entry);
        let mut words = words.split(' ').take_while(|word| !word.starts_with('-'));
        describe(
            &mut page,
            tool,
            words.try_fold(&root, |command, word| command.find_subcommand(word)).unwrap(),
        )?;
    }
    Ok(page)
}

const COMMON_ARGUMENTS: [&str; 4] = ["repo_root", "dry_run", "limit", "offset"];

/// The tools whose command offers more than the tool does, and so is declared apart from it.
const OWN_COMMANDS: &[(&str, &str)] = &[
    ("verify_work", "verify"),
    ("check_compliance", "check"),
    ("learning_review", "learning review"),
    ("phase_status", "status --phase N"),
    ("run_command", "exec"),
    ("status", "status"),
    ("update_phases", "update"),
];

#[apply(test!)]
fn the_manual_lists_what_the_server_offers() {
    crate::support::expect_current_ending("docs/tools.md", &reference().unwrap(), "catalogue");
}
