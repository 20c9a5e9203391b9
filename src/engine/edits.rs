//! The edit that would fix one finding. `scaffold` applies them.

use std::ops::Range;

use crate::document::{Format, Tree};
use crate::repo::RepoPath;
use crate::rules::spec::TextRules;
use crate::rules::{Action, Fix, Rule};
use crate::template::{self, Snippet, Value};

#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    pub path: RepoPath,
    pub action: EditAction,
}

#[derive(Debug, Clone, PartialEq)]
pub enum EditAction {
    Generate(Recipe),
    Tidy(TextRules),
    /// Offsets are in the decoded text.
    Replace(Range<usize>, String),
    Prepend(String),
    Append(String),
    /// With no value, removes the node.
    Set {
        format: Option<Format>,
        document: usize,
        pointer: String,
        value: Option<Tree>,
    },
    Rename(String),
    Executable(bool),
}

/// How a file, or a block of it, is generated.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Recipe {
    /// Otherwise `generators` chooses.
    pub template: Option<String>,
    pub block: Option<String>,
    pub params: Value,
}

/// The part of a subject that a finding is about.
pub(super) enum Target<'a> {
    Whole,
    Text(Range<usize>),
    Node {
        document: usize,
        pointer: &'a str,
    },
    /// Something that the rule's fix does not address.
    Unfixable,
}

/// `None` if there is nothing to edit, or the fix's text came out empty.
pub(super) fn plan(
    fix: &Fix,
    rule: &Rule,
    own_path: Option<&str>,
    target: &Target,
    scope: &Value,
) -> Result<Option<Edit>, String> {
    let say = |text: &Snippet| text.render(scope.clone());
    let Some(path) = fix.path.as_ref().map(say).transpose()?.or_else(|| own_path.map(str::to_owned)) else {
        return Ok(None);
    };
    let path = RepoPath::new(&path).map_err(|error| error.to_string())?;
    let action = match (&fix.action, target) {
        (Action::Generate { template, block }, _) => EditAction::Generate(Recipe {
            template: template.clone(),
            block: block.clone(),
            params: rule.params.clone(),
        }),
        (Action::Tidy(rules), _) => EditAction::Tidy(*rules),
        (Action::Replace(text), Target::Text(range)) => EditAction::Replace(range.clone(), say(text)?),
        (Action::Replace(_), _) => return Ok(None),
        (Action::Prepend(text), _) => EditAction::Prepend(say(text)?),
        (Action::Append(text), _) => EditAction::Append(say(text)?),
        (Action::Rename(name), _) => EditAction::Rename(say(name)?),
        (Action::Executable(executable), _) => EditAction::Executable(*executable),
        (Action::Set { value, at }, _) => {
            let (document, node) = match target {
                Target::Node { document, pointer } if fix.path.is_none() => (*document, *pointer),
                _ => (0, ""),
            };
            let at = at.as_ref().map(say).transpose()?.map(|at| format!("/{}", at.trim_start_matches('/')));
            let value =
                value.as_ref().map(|value| template::to_tree(&value.eval(scope.clone())?)).transpose()?;
            let format = rule.query.read_as.filter(|_| fix.path.is_none());
            EditAction::Set { format, document, pointer: format!("{node}{}", at.unwrap_or_default()), value }
        }
    };
    let is_empty = matches!(&action, EditAction::Prepend(text) | EditAction::Append(text) | EditAction::Rename(text) if text.trim().is_empty());
    Ok((!is_empty).then_some(Edit { path, action }))
}
