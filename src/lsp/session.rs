//! One client: what it can do, and the documents that it has open.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gen_lsp_types::{
    Code, CodeDescription, Diagnostic, DiagnosticSeverity, DidChangeTextDocumentParams, Message,
    PublishDiagnosticsParams, TextDocumentContentChangeEvent, TextDocumentItem, Uri,
};
use serde_json::Value;

use super::positions::{Positions, uri_of};
use crate::config::settings::Severity;
use crate::paths::file_uri;
use crate::tools::Context;
use crate::tools::editor::{Editor, OpenFiles, Remark};

/// Those of the client's capabilities that change what it is sent.
pub struct Abilities {
    pub watches_files: bool,
    pub refreshes_hints: bool,
    pub resolves_edits: bool,
    pub takes_document_changes: bool,
    pub creates_files: bool,
    pub renames_files: bool,
}

impl Abilities {
    fn of(capabilities: &Value) -> Self {
        let has = |pointer: &str| capabilities.pointer(pointer) == Some(&Value::Bool(true));
        let lists = |pointer: &str, word: &str| {
            capabilities
                .pointer(pointer)
                .and_then(Value::as_array)
                .is_some_and(|words| words.iter().any(|one| one == word))
        };
        Self {
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            resolves_edits: has("/textDocument/codeAction/dataSupport")
                && lists("/textDocument/codeAction/resolveSupport/properties", "edit"),
            takes_document_changes: has("/workspace/workspaceEdit/documentChanges"),
            creates_files: lists("/workspace/workspaceEdit/resourceOperations", "create"),
            renames_files: lists("/workspace/workspaceEdit/resourceOperations", "rename"),
        }
    }
}

pub struct Document {
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
    /// What it was last told, and of which version.
    published: Option<(i32, Vec<Remark>)>,
}

impl Document {
    pub fn remarks(&self) -> &[Remark] {
        self.published.as_ref().map_or(&[], |(_, remarks)| remarks)
    }
}

pub struct Session {
    pub editor: Editor,
    pub abilities: Abilities,
    pub documents: HashMap<PathBuf, Document>,
}

impl Session {
    /// `initialize` holds the parameters of that request.
    pub fn new(context: Context, initialize: &Value) -> Self {
        let folders =
            initialize["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let folders = folders.chain([&initialize["rootUri"]]).filter_map(|uri| file_uri(uri.as_str()?));
        Self {
            editor: Editor::new(context, folders.collect()),
            abilities: Abilities::of(&initialize["capabilities"]),
            documents: HashMap::new(),
        }
    }

    /// `None` for a document that is no file.
    pub fn open(&mut self, document: TextDocumentItem) -> Option<PathBuf> {
        let path = OpenFiles::real_path(&file_uri(&document.uri.0)?);
        self.editor.files.set(&path, document.text.into());
        self.documents
            .insert(path.clone(), Document { uri: document.uri, version: document.version, published: None });
        Some(path)
    }

    pub fn change(&mut self, change: DidChangeTextDocumentParams) -> Option<PathBuf> {
        let path = self.path_of(&change.text_document.text_document_identifier.uri)?;
        let mut text = self.text(&path).to_owned();
        for step in change.content_changes {
            match step {
                TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(whole) => {
                    text = whole.text
                }
                TextDocumentContentChangeEvent::TextDocumentContentChangePartial(part) => {
                    let positions = Positions::new(&text);
                    let (start, end) = (positions.offset(part.range.start), positions.offset(part.range.end));
                    text.replace_range(start..end.max(start), &part.text);
                }
            }
        }
        self.editor.files.set(&path, text.into());
        self.documents.get_mut(&path)?.version = change.text_document.version;
        Some(path)
    }

    pub fn close(&mut self, uri: Uri) -> Option<PublishDiagnosticsParams> {
        let path = self.path_of(&uri)?;
        self.editor.close(&path);
        self.documents.remove(&path);
        Some(PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() })
    }

    pub fn path_of(&self, uri: &Uri) -> Option<PathBuf> {
        self.documents.iter().find(|(_, document)| document.uri == *uri).map(|(path, _)| path.clone())
    }

    pub fn uri_of(&self, path: &Path) -> Uri {
        self.documents.get(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }

    pub fn text(&self, path: &Path) -> &str {
        self.editor.files.get(path).map_or("", |file| &file.text)
    }

    /// `None` if the client knows already.
    pub fn news_of(&mut self, path: &Path) -> Option<PublishDiagnosticsParams> {
        let (remarks, document) = (self.editor.remarks(path)?, self.documents.get(path)?);
        let (uri, version) = (document.uri.clone(), document.version);
        if document.published.as_ref().is_some_and(|(known, told)| *known == version && *told == remarks) {
            return None;
        }
        let positions = Positions::new(self.text(path));
        let diagnostics = remarks.iter().map(|remark| diagnostic(remark, &positions)).collect();
        self.documents.get_mut(path)?.published = Some((version, remarks));
        Some(PublishDiagnosticsParams { uri, version: Some(version), diagnostics })
    }
}

pub fn diagnostic(remark: &Remark, positions: &Positions) -> Diagnostic {
    Diagnostic {
        range: positions.range(&remark.span),
        severity: Some(match remark.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note | Severity::Off => DiagnosticSeverity::Information,
        }),
        code: Some(Code::String(remark.rule.to_string())),
        code_description: remark.url.as_deref().map(|url| CodeDescription { href: url.into() }),
        source: Some("overseer".to_owned()),
        message: Message::String(remark.message.clone()),
        ..Diagnostic::default()
    }
}
