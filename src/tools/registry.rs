//! Every tool, resource and prompt, in a stable order, and the one way to call a tool.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use super::{
    Context, Entry, Host, Prompt, Reply, Resource, Toolset, guidance, learning, local, phases, quality,
    stack, workspace,
};
use crate::error::{Code, Error, Result};
use crate::text;

pub fn built_in() -> &'static [Entry] {
    static TOOLS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        [
            phases::tools(),
            quality::tools(),
            stack::tools(),
            workspace::tools(),
            local::tools(),
            learning::tools(),
        ]
        .concat()
    });
    &TOOLS
}

/// The tools of the toolsets that the host offers, plugins' included.
pub fn tools(host: &Host) -> Vec<Entry> {
    let mut tools: Vec<Entry> = built_in().iter().filter(|tool| host.offers(tool.toolset)).cloned().collect();
    if host.offers(Toolset::Plugins) {
        let is_free = |plugin: &Entry| built_in().iter().all(|tool| tool.name != plugin.name);
        tools.extend(local::plugin_tools(host).into_iter().filter(is_free));
    }
    tools
}

pub fn resources(host: &Host) -> impl Iterator<Item = &'static Resource> {
    let local = if host.options.confined { &[] } else { guidance::LOCAL_RESOURCES };
    let all = [local, guidance::RESOURCES, learning::RESOURCES].into_iter().flatten();
    all.filter(|resource| host.offers(resource.toolset))
}

pub fn prompts(host: &Host) -> impl Iterator<Item = &'static Prompt> {
    let all = [guidance::PROMPTS, learning::PROMPTS].into_iter().flatten();
    all.filter(|prompt| host.offers(prompt.toolset))
}

/// Accepts `overseer.NAME` too.
pub fn find(host: &Host, name: &str) -> Result<Entry> {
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

/// Blocks until the tool has finished. A null argument counts as one left out.
pub fn call(context: &Context, name: &str, mut arguments: Map<String, Value>) -> Result<Reply> {
    let tool = find(&context.host, name)?;
    arguments.retain(|_, value| !value.is_null());
    let arguments = Value::Object(arguments);
    context.guard(&tool.name, &arguments)?;
    (tool.call)(context, arguments)
}
