//! The links, images, anchors and headings that a Markdown file writes as HTML.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::headings::Heading;
use super::links;
use crate::document::outline::Outline;

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<!--.*?(?:-->|\z)|<(/?[A-Za-z][A-Za-z0-9-]*)([^<>]*)>").expect("a valid pattern")
});

static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([A-Za-z:-]+)[ \t\r\n]*=[ \t\r\n]*("[^"]*"|'[^']*'|[^ \t\r\n"']+)"#)
        .expect("a valid pattern")
});

pub enum Element {
    Heading(Heading),
    Link(Outline),
    Image(Outline),
    Anchor(Outline),
}

pub fn scan(text: &str, within: Range<usize>, mut visit: impl FnMut(Element)) {
    let mut open_heading = None;
    for tag in TAG.captures_iter(&text[within.clone()]) {
        let (Some(name), Some(attributes)) = (tag.get(1), tag.get(2)) else { continue };
        let range = within.start + tag.get_match().start()..within.start + tag.get_match().end();
        let attribute = |wanted| attribute(attributes.as_str(), wanted);
        let link = |url: String, label: &str| {
            links::outline(range.clone(), &url, label, &attribute("title").unwrap_or_default(), "html")
        };
        // GitHub makes an anchor of a `name` on any element.
        for id in ["id", "name"].into_iter().filter_map(attribute) {
            visit(Element::Anchor(Outline::leaf(range.clone(), id)));
        }
        let element = match name.as_str().to_ascii_lowercase().as_bytes() {
            b"a" => attribute("href").map(|url| Element::Link(link(url, ""))),
            b"img" => {
                attribute("src").map(|url| Element::Image(link(url, &attribute("alt").unwrap_or_default())))
            }
            [b'h', level @ b'1'..=b'6'] => {
                open_heading = Some((level - b'0', range.start));
                None
            }
            [b'/', b'h', b'1'..=b'6'] => open_heading.take().map(|(level, start)| {
                let words = TAG.replace_all(&text[start..range.end], "");
                let text = crate::text::single_spaced(&words).replace("&amp;", "&");
                Element::Heading(Heading { level, text, style: "html", range: start..range.end })
            }),
            _ => None,
        };
        if let Some(element) = element {
            visit(element);
        }
    }
}

fn attribute(attributes: &str, wanted: &str) -> Option<String> {
    let found = ATTRIBUTE.captures_iter(attributes).find(|pair| pair[1].eq_ignore_ascii_case(wanted))?;
    Some(found[2].trim_matches(['"', '\'']).trim().replace("&amp;", "&"))
}
