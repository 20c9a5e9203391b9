//! Changes nodes of a document and keeps every other byte. Any number of changes take one pass.

mod brackets;
mod dotenv;
mod json;
mod patch;
mod splices;
mod toml;
mod yaml;
mod yaml_style;

pub use yaml_style::inline_yaml;

use super::node_ref::steps;
use super::{Document, Format, Tree};
use crate::error::{Code, Error, Result};
use crate::text::Lines;
use patch::Patch;
use splices::Splices;

/// Sets the node at a JSON pointer, creating missing parents, or with no value removes it if it is there.
/// A last step of `-` appends to a list.
#[derive(Debug, Clone, Copy)]
pub struct NodeEdit<'a> {
    pub document: usize,
    pub pointer: &'a str,
    pub value: Option<&'a Tree>,
}

impl Format {
    pub fn is_editable(self) -> bool {
        matches!(self, Self::Yaml | Self::Json | Self::Jsonc | Self::Toml | Self::Dotenv)
    }
}

/// Makes one [`NodeEdit`].
pub fn edit(
    format: Format,
    text: &str,
    document: usize,
    pointer: &str,
    value: Option<&Tree>,
) -> Result<String> {
    edit_all(format, text, &[NodeEdit { document, pointer, value }])
}

/// Every pointer refers to the text as it is now, so one removal does not move the next.
pub fn edit_all(format: Format, text: &str, edits: &[NodeEdit]) -> Result<String> {
    let format = if format == Format::Json && text.trim().is_empty() { Format::Jsonc } else { format };
    let old = Document::read(format, text).map_err(|error| {
        let line = Lines::new(text.as_bytes()).position(error.offset).line;
        Error::invalid_input(format!("cannot edit a file with a mistake at line {line}: {}", error.message))
    })?;
    let mut patches: Vec<Patch> = old.roots().map(Patch::new).collect();
    let mut planned = Vec::new();
    for edit in edits {
        if plan(format, &mut patches, edit)? {
            planned.push(*edit);
        }
    }
    if planned.is_empty() {
        return Ok(text.to_owned());
    }
    if !format.is_editable() {
        return Err(refusal(&planned, "only YAML, JSON, TOML and env files can be edited"));
    }
    let edited = if format == Format::Toml {
        toml::rewrite(text, &patches[0]).map_err(|why| refusal(&planned, why))?
    } else {
        splice(format, text, &patches)
    };
    let edited =
        edited.ok_or_else(|| refusal(&planned, "the file's format or layout cannot take this change"))?;
    // Reading the result back is what makes an edit safe, whatever the layout was.
    let is_as_planned = Document::read(format, &edited).is_ok_and(|new| {
        new.roots().len() == patches.len()
            && patches.iter().zip(new.roots()).all(|(patch, root)| patch.gives(root))
    });
    if !is_as_planned {
        return Err(refusal(
            &planned,
            "other values would change too, as happens with anchors and merge keys",
        ));
    }
    Ok(edited)
}

/// False for an edit that changes nothing.
fn plan(format: Format, patches: &mut [Patch], edit: &NodeEdit) -> Result<bool> {
    let pointer = edit.pointer;
    if !pointer.is_empty() && !pointer.starts_with('/') {
        return Err(Error::invalid_input(format!("`{pointer}` is not a JSON pointer"))
            .with_help("write it as `/key/0/key`"));
    }
    let refuse = |why| refusal(&[*edit], why);
    let patch = patches.get_mut(edit.document).ok_or_else(|| refuse("there is no such document"))?;
    // An env file holds only text.
    let value = edit.value.map(|value| match value {
        Tree::Number(_) | Tree::Bool(_) if format == Format::Dotenv => value.to_string().into(),
        _ => value.clone(),
    });
    let is_needed = match (patch.old.pointer(pointer), &value) {
        (Ok(old), Some(new)) => !patch::holds(old, new),
        (Ok(_), None) if pointer.is_empty() => return Err(refuse("the whole document cannot be removed")),
        (Err(_), None) => false,
        (Ok(_), None) | (Err(_), Some(_)) => true,
    };
    if is_needed {
        patch.plan(&steps(pointer).collect::<Vec<_>>(), value).map_err(refuse)?;
    }
    Ok(is_needed)
}

fn splice(format: Format, text: &str, patches: &[Patch]) -> Option<String> {
    let mut splices = Splices::new(text);
    for patch in patches.iter().filter(|patch| !patch.is_empty()) {
        match format {
            Format::Yaml => yaml::write(&mut splices, patch)?,
            Format::Dotenv => dotenv::write(&mut splices, patch)?,
            _ => json::write(&mut splices, patch)?,
        }
    }
    splices.finish()
}

fn refusal(edits: &[NodeEdit], why: &str) -> Error {
    let others = if edits.len() > 1 { format!(" and {} more", edits.len() - 1) } else { String::new() };
    let first = edits.first().map_or("", |edit| edit.pointer);
    Error::new(Code::REFUSED, format!("cannot change `{first}`{others}: {why}"))
        .with_help("edit the file by hand")
}
