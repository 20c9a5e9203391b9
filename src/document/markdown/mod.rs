//! Markdown as GitHub renders it, reduced to the lists that rules ask about.

pub mod blocks;
pub mod boxes;
mod front_matter;
mod headings;
mod html;
mod links;
mod tasks;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};
use serde_json::json;

use super::node::Node;
use super::{MAX_DEPTH, SyntaxError};
use front_matter::FrontMatter;
use headings::Heading;

const EXTENSIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_FOOTNOTES).union(Options::ENABLE_STRIKETHROUGH);

pub fn outline(text: &str) -> Result<Node, SyntaxError> {
    let front = FrontMatter::of(text);
    let mut reader = Reader { text, ..Reader::default() };
    for (event, range) in Parser::new_ext(&text[front.end..], EXTENSIONS).into_offset_iter() {
        reader.read(event, range.start + front.end..range.end + front.end)?;
    }
    let mut tasks = Vec::new();
    tasks::each(text, front.end, |span, task| {
        tasks.push(Node::leaf(span, task));
        Ok(())
    })?;
    let list = |nodes| Node::list(0..0, nodes);
    let fields = [
        ("front_matter", front.data),
        ("front_matter_error", front.error),
        ("headings", list(headings::outline(text, &reader.headings, &reader.code_blocks))),
        ("links", list(reader.links)),
        ("images", list(reader.images)),
        ("anchors", list(reader.anchors)),
        ("tasks", list(tasks)),
        ("code_blocks", list(reader.code_blocks)),
        ("code_spans", list(reader.code_spans)),
    ];
    Ok(Node::record(0..text.len(), fields))
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    /// All text so far without its markup. An element's text is what was added while it was open.
    plain: String,
    open: Vec<(Tag<'a>, usize)>,
    headings: Vec<Heading>,
    links: Vec<Node>,
    images: Vec<Node>,
    anchors: Vec<Node>,
    code_blocks: Vec<Node>,
    code_spans: Vec<Node>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, event: Event<'a>, range: Range<usize>) -> Result<(), SyntaxError> {
        match event {
            Event::Start(_) if self.open.len() >= MAX_DEPTH => {
                return Err(SyntaxError::too_deep(range.start));
            }
            Event::Start(tag) => self.start(tag, range),
            Event::End(_) => self.end(range),
            Event::Text(text) => self.plain.push_str(&text),
            Event::SoftBreak | Event::HardBreak => self.plain.push(' '),
            Event::InlineHtml(_) => self.html(range),
            Event::Code(code) => {
                self.plain.push_str(&code);
                self.code_spans.push(Node::leaf(range, code.as_ref()));
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: Tag<'a>, range: Range<usize>) {
        if tag == Tag::HtmlBlock {
            self.html(range);
        }
        self.open.push((tag, self.plain.len()));
    }

    fn end(&mut self, range: Range<usize>) {
        let Some((tag, plain_start)) = self.open.pop() else { return };
        let text = &self.plain[plain_start..];
        match tag {
            Tag::Heading { level, .. } => {
                let is_underlined = self.text[range.clone()].trim_end().contains('\n');
                let style = if is_underlined { "setext" } else { "atx" };
                self.headings.push(Heading { level: level as u8, text: text.to_owned(), style, range });
            }
            Tag::Link { link_type, dest_url, title, .. } => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                let url = format!("{scheme}{dest_url}");
                self.links.push(links::outline(range, &url, text, &title, links::kind(link_type)));
            }
            Tag::Image { link_type, dest_url, title, .. } => {
                self.images.push(links::outline(range, &dest_url, text, &title, links::kind(link_type)));
                // GitHub leaves alternative text out of a heading's text and slug.
                if !self.open.iter().any(|(tag, _)| matches!(tag, Tag::Link { .. }))
                    || self.open.iter().any(|(tag, _)| matches!(tag, Tag::Heading { .. }))
                {
                    self.plain.truncate(plain_start);
                }
            }
            Tag::CodeBlock(kind) => self.code_blocks.push(code_block(range, &kind, text)),
            _ => {}
        }
    }

    fn html(&mut self, range: Range<usize>) {
        let found = html::scan(self.text, range);
        self.headings.extend(found.headings);
        self.links.extend(found.links);
        self.images.extend(found.images);
        self.anchors.extend(found.anchors);
    }
}

fn code_block(range: Range<usize>, kind: &CodeBlockKind<'_>, text: &str) -> Node {
    let info = match kind {
        CodeBlockKind::Fenced(info) => info.as_ref(),
        CodeBlockKind::Indented => "",
    };
    let language = info.split([' ', '\t', ',', '{']).next().unwrap_or_default().to_lowercase();
    let text = text.replace("\r\n", "\n");
    Node::leaf(range, json!({"language": language, "info": info, "fenced": kind.is_fenced(), "text": text}))
}
