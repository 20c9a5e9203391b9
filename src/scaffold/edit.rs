//! Applies one rule's edits to one file, keeping its encoding, line endings and mode.

use crate::document::{self, NodeEdit};
use crate::engine::{EditAction, Run, tidy};
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeSet, Contents, RepoPath};
use crate::text::{self, Encoded};

fn refusal(message: impl Into<String>) -> Error {
    Error::new(Code::CONFLICT, message)
}

/// The actions are all of one kind, in the order of their findings.
pub(super) fn apply(
    run: &Run,
    path: &RepoPath,
    actions: &[&EditAction],
    changes: &mut ChangeSet,
) -> Result<()> {
    let repo = run.repo();
    if repo.root().join(path.as_str()).is_symlink() {
        return Err(refusal("it is a symbolic link"));
    }
    let present = repo.contents(path)?;
    match (actions[0], present) {
        (EditAction::Executable(executable), Some(present)) => {
            changes.set(repo, path, Some(Contents { executable: *executable, ..present }))
        }
        (EditAction::Rename(name), Some(present)) => {
            let target = path.sibling(name.trim())?;
            if changes.current(repo, &target)?.is_some() {
                return Err(refusal(format!("{target} exists already")));
            }
            changes.set(repo, path, None)?;
            changes.set(repo, &target, Some(present))
        }
        (EditAction::Executable(_) | EditAction::Rename(_), None) => Ok(()),
        (first, present) => {
            let bytes = present.map(|present| present.bytes).unwrap_or_default();
            let decoded = Encoded::for_editing(&bytes);
            let (text, mut encoded) = decoded.ok_or_else(|| refusal("it is not UTF-8 or UTF-16 text"))?;
            if let EditAction::Tidy(rules) = first
                && !encoded.is_utf16()
            {
                encoded = rules.bom.map_or(encoded, Encoded::utf8);
            }
            changes.write(repo, path, encoded.encode(&edit_text(run, path, text.into_owned(), actions)?))
        }
    }
}

fn edit_text(run: &Run, path: &RepoPath, mut text: String, actions: &[&EditAction]) -> Result<String> {
    let ending = text::line_ending(&text);
    let as_lines =
        |added: &str| format!("{}\n", added.strip_suffix('\n').unwrap_or(added)).replace('\n', ending);
    match actions[0] {
        EditAction::Tidy(rules) => return Ok(tidy(rules, &text)),
        EditAction::Replace(..) => return Ok(replace_all(&text, actions, ending)),
        _ => {}
    }
    let mut distinct = actions.to_vec();
    distinct.dedup();
    if let EditAction::Set { format, .. } = actions[0] {
        let format = format.or_else(|| run.graph().reach.format_of(path.as_str()));
        let edits: Vec<NodeEdit> = distinct.into_iter().filter_map(node_edit).collect();
        return document::edit_all(
            format.ok_or_else(|| refusal("no reader is known for it"))?,
            &text,
            &edits,
        );
    }
    if matches!(actions[0], EditAction::Prepend(_)) {
        distinct.reverse();
    }
    for action in distinct {
        match action {
            EditAction::Prepend(added) => {
                let must_stay_first =
                    ["#!", "<?"].iter().any(|start| text.starts_with(start)) && !text.starts_with("#![");
                if must_stay_first && !text.contains('\n') {
                    text.push_str(ending);
                }
                let at = text.find('\n').filter(|_| must_stay_first).map_or(0, |end| end + 1);
                text.insert_str(at, &as_lines(added));
            }
            EditAction::Append(added) => text.extend([
                if text.is_empty() || text.ends_with('\n') { "" } else { ending },
                &as_lines(added),
            ]),
            _ => {}
        }
    }
    Ok(text)
}

fn node_edit(action: &EditAction) -> Option<NodeEdit<'_>> {
    let EditAction::Set { document, pointer, value, .. } = action else { return None };
    Some(NodeEdit { document: *document, pointer, value: value.as_ref() })
}

fn replace_all(text: &str, actions: &[&EditAction], ending: &str) -> String {
    let (mut replaced, mut done) = (String::with_capacity(text.len()), 0);
    for action in actions {
        if let EditAction::Replace(range, replacement) = action
            && let (Some(kept), true) = (text.get(done..range.start), text.is_char_boundary(range.end))
        {
            replaced.extend([kept, &replacement.replace("\r\n", "\n").replace('\n', ending)]);
            done = range.end;
        }
    }
    replaced + &text[done..]
}
