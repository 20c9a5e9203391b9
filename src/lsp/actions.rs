//! Fixes, as code actions.

use std::collections::HashMap;

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CreateFile, DocumentChange, Edit,
    OptionalVersionedTextDocumentIdentifier, RenameFile, TextDocumentEdit, TextDocumentIdentifier, Uri,
    WorkspaceEdit,
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::positions::{Positions, text_edits};
use super::session::{Session, diagnostic};
use crate::error::{Code, Error, Result};
use crate::tools::editor::FileChange;

pub const QUICK_FIX: &str = "quickfix";
pub const FIX_ALL: &str = "source.fixAll.overseer";

/// What an action carries until it is chosen.
#[derive(Serialize, Deserialize)]
struct Wanted {
    uri: Uri,
    /// `None` for all.
    rule: Option<String>,
}

impl Session {
    /// An editor asks at every move of the cursor, so edits are worked out later if it allows.
    pub fn code_actions(&self, asked: CodeActionParams) -> Option<Vec<CodeAction>> {
        let (uri, only) = (asked.text_document.uri, asked.context.only.map(|kinds| json!(kinds)));
        let path = self.path_of(&uri)?;
        let is_asked_for = |kind: &str| {
            let mut wanted =
                only.iter().filter_map(|kinds| kinds.as_array()).flatten().filter_map(|kind| kind.as_str());
            only.is_none() || wanted.any(|wanted| kind == wanted || kind.starts_with(&format!("{wanted}.")))
        };
        let (positions, mut rules) = (Positions::new(self.text(&path)), IndexMap::<&str, Vec<_>>::new());
        let fixable = self.documents.get(&path)?.remarks().iter().filter(|remark| remark.is_fixable);
        for remark in fixable.clone().filter(|_| is_asked_for(QUICK_FIX)) {
            let shown = diagnostic(remark, &positions);
            if shown.range.start.line <= asked.range.end.line
                && asked.range.start.line <= shown.range.end.line
            {
                rules.entry(&remark.rule).or_default().push(shown);
            }
        }
        let action = |title: String, kind, rule: Option<&str>| CodeAction {
            title,
            kind: Some(kind),
            data: Some(json!(Wanted { uri: uri.clone(), rule: rule.map(str::to_owned) })),
            ..CodeAction::default()
        };
        let offers_all =
            is_asked_for(FIX_ALL) && (only.is_some() || !rules.is_empty() && fixable.count() > 1);
        let of_rules = rules.into_iter().map(|(rule, diagnostics)| CodeAction {
            diagnostics: Some(diagnostics),
            is_preferred: Some(true),
            ..action(format!("Fix {rule}"), CodeActionKind::QuickFix, Some(rule))
        });
        let title = "Apply all of overseer's fixes to this file".to_owned();
        let actions =
            of_rules.chain(offers_all.then(|| action(title, CodeActionKind::Custom(FIX_ALL.into()), None)));
        if self.abilities.resolves_edits {
            return Some(actions.collect());
        }
        Some(actions.filter_map(|action| self.resolve(action).ok()).collect())
    }

    pub fn resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let wanted = serde_json::from_value::<Wanted>(action.data.clone().unwrap_or_default()).ok();
        let (path, rule) = (wanted.and_then(|wanted| Some((self.path_of(&wanted.uri)?, wanted.rule))))
            .ok_or_else(|| Error::invalid_input("the action is not for an open file"))?;
        let changes = self.editor.fix(&path, rule.as_deref())?;
        if let Some(rule) = rule.filter(|_| changes.is_empty()) {
            return Err(Error::new(Code::CONFLICT, format!("`{rule}` has nothing to fix here")));
        }
        Ok(CodeAction { edit: Some(self.workspace_edit(changes)?), ..action })
    }

    fn workspace_edit(&self, changes: Vec<FileChange>) -> Result<WorkspaceEdit> {
        let (abilities, mut steps, mut plain) = (&self.abilities, Vec::new(), HashMap::new());
        for change in changes {
            let (path, old, new) = match change {
                FileChange::Edit { path, old, new } => (path, old, new),
                FileChange::Create { path, text } if abilities.creates_files => {
                    let uri = self.uri_of(&path);
                    steps.push(DocumentChange::CreateFile(CreateFile {
                        uri,
                        options: None,
                        annotation_id: None,
                    }));
                    (path, String::new(), text)
                }
                FileChange::Rename { from, to } if abilities.renames_files => {
                    let (old_uri, new_uri) = (self.uri_of(&from), self.uri_of(&to));
                    steps.push(DocumentChange::RenameFile(RenameFile {
                        old_uri,
                        new_uri,
                        options: None,
                        annotation_id: None,
                    }));
                    continue;
                }
                FileChange::Create { .. } | FileChange::Rename { .. } => {
                    return Err(Error::new(
                        Code::REFUSED,
                        "this editor cannot create or rename a file for a fix",
                    )
                    .with_help("run `overseer fix`"));
                }
            };
            let (uri, edits) = (self.uri_of(&path), text_edits(&old, &new));
            plain.insert(uri.clone(), edits.clone());
            let text_document = OptionalVersionedTextDocumentIdentifier {
                version: self.documents.get(&path).map(|document| document.version),
                text_document_identifier: TextDocumentIdentifier { uri },
            };
            let edits = edits.into_iter().map(Edit::TextEdit).collect();
            steps.push(DocumentChange::TextDocumentEdit(TextDocumentEdit { text_document, edits }));
        }
        Ok(match abilities.takes_document_changes || steps.len() > plain.len() {
            true => WorkspaceEdit { document_changes: Some(steps), ..WorkspaceEdit::default() },
            false => WorkspaceEdit { changes: Some(plain), ..WorkspaceEdit::default() },
        })
    }
}
