//! Completion, hover and inlay hints.

use std::path::PathBuf;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemTextEdit, CompletionParams, Contents, Documentation,
    Hover, HoverParams, InlayHint, InlayHintParams, Label, MarkupContent, MarkupKind,
    TextDocumentPositionParams, TextEdit, Tooltip,
};

use super::positions::Positions;
use super::session::Session;
use crate::tools::editor::{Suggestion, SuggestionKind};

impl Session {
    fn place(&self, at: &TextDocumentPositionParams) -> Option<(PathBuf, Positions<'_>, usize)> {
        let path = self.path_of(&at.text_document.uri)?;
        let positions = Positions::new(self.text(&path));
        let offset = positions.offset(at.position);
        Some((path, positions, offset))
    }

    pub fn completion(&self, asked: CompletionParams) -> Option<Vec<CompletionItem>> {
        let (path, positions, offset) = self.place(&asked.text_document_position_params)?;
        let found = self.editor.suggestions(&path, offset)?;
        // An editor's own idea of a word stops at the `/` in an id.
        let range = positions.range(&(found.start..offset));
        let item = |Suggestion { label, kind, meaning }| CompletionItem {
            kind: Some(match kind {
                SuggestionKind::Key => CompletionItemKind::Property,
                SuggestionKind::Value => CompletionItemKind::Value,
                SuggestionKind::Rule => CompletionItemKind::Reference,
                SuggestionKind::Variable => CompletionItemKind::Variable,
                SuggestionKind::Function => CompletionItemKind::Function,
            }),
            documentation: (!meaning.is_empty()).then_some(Documentation::String(meaning)),
            text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: label.clone() })),
            label,
            ..CompletionItem::default()
        };
        Some(found.items.into_iter().map(item).collect())
    }

    /// Plain text, since a repository writes much of it, and Markdown would show its images and links.
    pub fn hover(&self, asked: HoverParams) -> Option<Hover> {
        let (path, positions, offset) = self.place(&asked.text_document_position_params)?;
        let of_word = self.editor.meaning(&path, offset).map(|(span, word)| (span, word.meaning));
        let (span, value) = of_word.filter(|(_, meaning)| !meaning.is_empty()).or_else(|| {
            let item = self
                .editor
                .items(&path)
                .into_iter()
                .find(|item| (item.span.start..=item.span.end).contains(&offset))?;
            Some((item.span, format!("{}: {}", item.label, item.details)))
        })?;
        let contents = Contents::MarkupContent(MarkupContent { kind: MarkupKind::PlainText, value });
        Some(Hover { contents, range: Some(positions.range(&span)) })
    }

    pub fn inlay_hints(&self, asked: InlayHintParams) -> Option<Vec<InlayHint>> {
        let path = self.path_of(&asked.text_document.uri)?;
        let positions = Positions::new(self.text(&path));
        let shown = positions.offset(asked.range.start)..=positions.offset(asked.range.end);
        let items = self.editor.items(&path).into_iter().filter(|item| shown.contains(&item.span.end));
        let hints = items.map(|item| InlayHint {
            position: positions.position(item.span.end),
            label: Label::String(item.label),
            tooltip: Some(Tooltip::String(item.details)),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            data: None,
        });
        Some(hints.collect())
    }
}
