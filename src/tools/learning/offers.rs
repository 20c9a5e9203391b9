//! The resources and the prompt. Each goes through a tool, so call guards cover them too.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::questions::{Due, Get, Overview};
use crate::error::{Code, Error, Result};
use crate::learning::ENTRY_NOT_FOUND;
use crate::tools::{Context, Prompt, PromptArgument, Resource, Tool, Toolset, registry};

const STATUS_URI: &str = "overseer://learning/status";
const DUE_URI: &str = "overseer://learning/due";
const ENTRIES_URI: &str = "overseer://learning/entries/";

pub const RESOURCES: &[Resource] = &[
    Resource {
        uri: STATUS_URI,
        name: "learning_status",
        description: "Counts of learning entries and reviews, and what falls due next",
        mime_type: "application/json",
        toolset: Toolset::Learning,
        read: |context, uri| (uri == STATUS_URI).then(|| read::<Overview>(context, None)).transpose(),
    },
    Resource {
        uri: DUE_URI,
        name: "learning_due",
        description: "The learning entries due for review by tonight",
        mime_type: "application/json",
        toolset: Toolset::Learning,
        read: |context, uri| (uri == DUE_URI).then(|| read::<Due>(context, None)).transpose(),
    },
    Resource {
        uri: "overseer://learning/entries/{entry_id}",
        name: "learning_entry",
        description: "One learning entry, with a summary of its reviews and their history",
        mime_type: "application/json",
        toolset: Toolset::Learning,
        read: |context, uri| uri.strip_prefix(ENTRIES_URI).map(|id| read_entry(context, id)).transpose(),
    },
];

pub const PROMPTS: &[Prompt] = &[Prompt {
    name: "learning_review_session",
    description: "Have the assistant quiz you on the learning entries that are due",
    toolset: Toolset::Learning,
    arguments: &[PromptArgument {
        name: "limit",
        description: "The most entries to review",
        required: false,
    }],
    render: review_session,
}];

fn review_session(context: &Context, arguments: &BTreeMap<String, String>) -> Result<String> {
    let number = |written: &str| {
        written.parse::<usize>().map_err(|_| Error::invalid_input("`limit` must be a whole number"))
    };
    let limit = arguments
        .get("limit")
        .map(|written| written.trim())
        .filter(|written| !written.is_empty())
        .map(number)
        .transpose()?;
    let mut due = call::<Due>(context, limit.map(|limit| ("limit", limit.into())))?;
    due["limited"] = limit.is_some().into();
    due["status"] = call::<Overview>(context, None)?;
    context.host.config()?.templates.render_data("learning/review-session.md", &due)
}

/// The protocol has an error of its own for a resource that does not exist.
fn read_entry(context: &Context, id: &str) -> Result<String> {
    read::<Get>(context, Some(("entry_id", id.into()))).map_err(|error| {
        if error.code() == ENTRY_NOT_FOUND { Error::new(Code::NOT_FOUND, error.to_string()) } else { error }
    })
}

fn read<T: Tool>(context: &Context, argument: Option<(&str, Value)>) -> Result<String> {
    call::<T>(context, argument).map(|output| output.to_string())
}

fn call<T: Tool>(context: &Context, argument: Option<(&str, Value)>) -> Result<Value> {
    let arguments: Map<String, Value> =
        argument.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    Ok(registry::call(context, T::NAME, arguments)?.output)
}
