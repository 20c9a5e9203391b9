//! Links and images, with the address split into the parts that a rule resolves.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use pulldown_cmark::LinkType;
use serde_json::json;

use crate::document::outline::Outline;

pub fn kind(link_type: LinkType) -> &'static str {
    match link_type {
        LinkType::Inline => "inline",
        LinkType::Autolink | LinkType::Email => "autolink",
        _ => "reference",
    }
}

pub fn outline(range: Range<usize>, url: &str, text: &str, title: &str, kind: &str) -> Outline {
    let (address, fragment) = url.split_once('#').unwrap_or((url, ""));
    let is_external = has_scheme(url) || url.starts_with("//");
    let path = if is_external { "" } else { address.split('?').next().unwrap_or_default() };
    let record = json!({
        "url": url,
        "text": text.trim(),
        "title": title,
        "kind": kind,
        "external": is_external,
        "path": percent_decode_str(path).decode_utf8_lossy(),
        "fragment": percent_decode_str(fragment).decode_utf8_lossy(),
    });
    Outline::leaf(range, record)
}

fn has_scheme(url: &str) -> bool {
    url.split_once(':').is_some_and(|(scheme, _)| {
        scheme.starts_with(|first: char| first.is_ascii_alphabetic())
            && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    })
}
