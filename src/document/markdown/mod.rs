//! Markdown as GitHub renders it, reduced to the lists that rules ask about.

pub mod blocks;
pub mod boxes;
mod front_matter;
mod headings;
mod html;
mod links;
mod tasks;
mod windows;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag};
use serde_json::json;

use super::builder::StoreBuilder;
use super::outline::Outline;
use super::store::NodeId;
use super::{MAX_DEPTH, SyntaxError};
use front_matter::FrontMatter;
use headings::Heading;
use html::Element;

pub fn read(text: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    let front = FrontMatter::of(text, builder);
    let (plain, open, lists) = (String::new(), Vec::new(), Lists::default());
    let mut page = PageReader { text, builder, plain, open, lists };
    windows::each_event(text, front.end, |event, range| page.read(event, range))?;
    let lists = page.lists;
    let headings = headings::store(text, &lists.headings, &lists.code_blocks, builder)?;
    let mut tasks = Vec::new();
    tasks::each(text, front.end, |span, task| {
        builder.refuse_density(text, span.start)?;
        tasks.push(builder.value(span, task));
        Ok(())
    })?;
    let mut list = |nodes: &[NodeId]| builder.list(0..0, nodes);
    let fields = [
        ("front_matter", front.data),
        ("front_matter_error", front.error),
        ("headings", list(&headings)),
        ("links", list(&lists.links)),
        ("images", list(&lists.images)),
        ("anchors", list(&lists.anchors)),
        ("tasks", list(&tasks)),
        ("code_blocks", list(&lists.code_blocks)),
        ("code_spans", list(&lists.code_spans)),
    ];
    Ok(builder.record(0..text.len(), fields))
}

struct PageReader<'a> {
    text: &'a str,
    builder: &'a mut StoreBuilder,
    /// The open block's text so far, without its markup. An element's text is what was added while it was open.
    plain: String,
    /// Each with its tag, if that is wanted at its end, and the length of `plain` at its start.
    open: Vec<(Option<Tag<'static>>, usize)>,
    lists: Lists,
}

#[derive(Default)]
struct Lists {
    headings: Vec<Heading>,
    links: Vec<NodeId>,
    images: Vec<NodeId>,
    anchors: Vec<NodeId>,
    code_blocks: Vec<NodeId>,
    code_spans: Vec<NodeId>,
}

impl PageReader<'_> {
    fn read(&mut self, event: Event<'_>, range: Range<usize>) -> Result<(), SyntaxError> {
        self.builder.refuse_density(self.text, range.start)?;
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
                self.lists.code_spans.push(self.builder.text(range, &code));
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: Tag<'_>, range: Range<usize>) {
        if tag == Tag::HtmlBlock {
            self.html(range);
        }
        if self.open.is_empty() {
            self.plain.clear();
        }
        let is_wanted =
            matches!(tag, Tag::Heading { .. } | Tag::Link { .. } | Tag::Image { .. } | Tag::CodeBlock(_));
        self.open.push((is_wanted.then(|| tag.into_static()), self.plain.len()));
    }

    fn end(&mut self, range: Range<usize>) {
        let Some((Some(tag), plain_start)) = self.open.pop() else { return };
        let text = &self.plain[plain_start..];
        match tag {
            Tag::Heading { level, .. } => {
                let is_underlined = self.text[range.clone()].trim_end().contains('\n');
                let style = if is_underlined { "setext" } else { "atx" };
                self.lists.headings.push(Heading { level: level as u8, text: text.to_owned(), style, range });
            }
            Tag::Link { link_type, dest_url, title, .. } => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                let url = format!("{scheme}{dest_url}");
                let link = links::outline(range, &url, text, &title, links::kind(link_type));
                self.lists.links.push(self.builder.add(link));
            }
            Tag::Image { link_type, dest_url, title, .. } => {
                let image = links::outline(range, &dest_url, text, &title, links::kind(link_type));
                self.lists.images.push(self.builder.add(image));
                // GitHub leaves alternative text out of a heading's text and slug.
                if !self.open.iter().any(|(tag, _)| matches!(tag, Some(Tag::Link { .. })))
                    || self.open.iter().any(|(tag, _)| matches!(tag, Some(Tag::Heading { .. })))
                {
                    self.plain.truncate(plain_start);
                }
            }
            Tag::CodeBlock(kind) => {
                self.lists.code_blocks.push(self.builder.add(code_block(range, &kind, text)))
            }
            _ => {}
        }
    }

    fn html(&mut self, range: Range<usize>) {
        html::scan(self.text, range, |element| match element {
            Element::Heading(heading) => self.lists.headings.push(heading),
            Element::Link(node) => self.lists.links.push(self.builder.add(node)),
            Element::Image(node) => self.lists.images.push(self.builder.add(node)),
            Element::Anchor(node) => self.lists.anchors.push(self.builder.add(node)),
        });
    }
}

fn code_block(range: Range<usize>, kind: &CodeBlockKind<'_>, text: &str) -> Outline {
    let info = match kind {
        CodeBlockKind::Fenced(info) => info.as_ref(),
        CodeBlockKind::Indented => "",
    };
    let language = info.split([' ', '\t', ',', '{']).next().unwrap_or_default().to_lowercase();
    let text = text.replace("\r\n", "\n");
    Outline::leaf(
        range,
        json!({"language": language, "info": info, "fenced": kind.is_fenced(), "text": text}),
    )
}
