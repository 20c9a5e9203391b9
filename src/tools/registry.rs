//! Every tool, resource and prompt, in a stable order, and the one way to call a tool.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use super::arguments::{self, Blanks};
#[cfg(feature = "learning")]
use super::learning;
#[cfg(feature = "workspace")]
use super::workspace;
use super::{
    CommandLine, Context, Host, Prompt, Reply, Resource, ServedTool, Toolset, approval, clients, fleet,
    guidance, phases, quality, rules, setup, stack,
};
use crate::error::{Code, Error, Result};
use crate::text;

/// The tools that a server can offer.
pub fn built_in() -> &'static [ServedTool] {
    static TOOLS: LazyLock<Vec<ServedTool>> = LazyLock::new(|| {
        [
            phases::tools(),
            quality::tools(),
            stack::tools(),
            #[cfg(feature = "workspace")]
            workspace::tools(),
            #[cfg(feature = "learning")]
            learning::tools(),
        ]
        .concat()
    });
    &TOOLS
}

/// The tools that only the command line offers.
pub fn for_owner() -> Vec<CommandLine> {
    [
        quality::owner_tools(),
        approval::owner_tools(),
        setup::owner_tools(),
        rules::owner_tools(),
        fleet::owner_tools(),
        stack::owner_tools(),
        clients::owner_tools(),
        #[cfg(feature = "workspace")]
        workspace::owner_tools(),
        #[cfg(feature = "learning")]
        learning::owner_tools(),
    ]
    .concat()
}

/// The tools of the toolsets that the host offers, plugins' included.
pub fn tools(host: &Host) -> Vec<ServedTool> {
    let tools = built_in().iter().filter(|tool| host.offers(tool.toolset)).cloned();
    #[cfg(feature = "workspace")]
    let tools = tools.chain(workspace::plugins::offered(host));
    tools.collect()
}

pub fn resources(host: &Host) -> impl Iterator<Item = &'static Resource> {
    let local = if host.options.confined { &[] } else { guidance::LOCAL_RESOURCES };
    let all = [
        local,
        guidance::RESOURCES,
        #[cfg(feature = "learning")]
        learning::RESOURCES,
    ];
    all.into_iter().flatten().filter(|resource| host.offers(resource.toolset))
}

pub fn prompts(host: &Host) -> impl Iterator<Item = &'static Prompt> {
    let all = [
        guidance::PROMPTS,
        #[cfg(feature = "learning")]
        learning::PROMPTS,
    ];
    all.into_iter().flatten().filter(|prompt| host.offers(prompt.toolset))
}

/// Accepts `overseer.NAME` too.
pub fn find(host: &Host, name: &str) -> Result<ServedTool> {
    let name = name.strip_prefix("overseer.").unwrap_or(name);
    if let Some(tool) = built_in().iter().find(|tool| tool.name == name && host.offers(tool.toolset)) {
        return Ok(tool.clone());
    }
    let offered = tools(host);
    offered.iter().find(|tool| tool.name == name).cloned().ok_or_else(|| {
        Error::new(Code::NOT_FOUND, format!("no tool named `{}` is offered here", text::shorten(name, 100)))
            .with_help(text::suggest(name, offered.iter().map(|tool| &*tool.name)))
    })
}

/// Blocks until the tool has finished. Guards see the arguments as the tool will.
pub fn call(context: &Context, name: &str, mut arguments: Map<String, Value>) -> Result<Reply> {
    let tool = find(&context.host, name)?;
    // Only its author knows what an empty argument means to a plugin.
    let blanks = if tool.toolset == Toolset::Plugins { Blanks::AreValues } else { Blanks::AreLeftOut };
    arguments::conform(&mut arguments, &(tool.input_schema)(), blanks);
    let arguments = Value::Object(arguments);
    context.guard(&tool.name, &arguments)?;
    (tool.call)(context, arguments)
}
