//! Parses a large page a window at a time, since the parser takes many times what it is given.
//!
//! A window's last block may be cut short, so the next window starts again at that block.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag};
use rustc_hash::FxHashMap;

const EXTENSIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_FOOTNOTES).union(Options::ENABLE_STRIKETHROUGH);

const WINDOW_BYTES: usize = 512 << 10;
/// Stands for the lines of a paragraph that earlier windows held.
const PARAGRAPH_SO_FAR: &str = ".\n";

/// A part of the page that parses as it does in the whole, once `lead` is put before it.
struct Window<'a> {
    lead: &'a str,
    range: Range<usize>,
}

impl Window<'_> {
    fn text(&self, page: &str) -> String {
        [self.lead, &page[self.range.clone()]].concat()
    }
}

/// Calls `visit` with each event of the page from an offset on, and its place.
pub fn each_event<E>(
    page: &str,
    from: usize,
    mut visit: impl FnMut(Event<'_>, Range<usize>) -> Result<(), E>,
) -> Result<(), E> {
    if page.len() - from <= WINDOW_BYTES {
        let mut events = Parser::new_ext(&page[from..], EXTENSIONS).into_offset_iter();
        return events.try_for_each(|(event, range)| visit(event, from + range.start..from + range.end));
    }
    let mut definitions = FxHashMap::default();
    let windows = cut(page, from, &mut definitions);
    for window in windows {
        let (text, lead) = (window.text(page), window.lead.len());
        let moved = |offset: usize| window.range.start + offset.saturating_sub(lead);
        let defined_elsewhere = |link: BrokenLink| {
            let (url, title) = definitions.get(&label(&link.reference))?;
            Some((CowStr::from(url.as_str()), CowStr::from(title.as_str())))
        };
        let parser = Parser::new_with_broken_link_callback(&text, EXTENSIONS, Some(defined_elsewhere));
        for (event, range) in parser.into_offset_iter().filter(|(_, range)| range.end > lead) {
            visit(event, moved(range.start)..moved(range.end))?;
        }
    }
    Ok(())
}

fn label(written: &str) -> String {
    crate::text::single_spaced(written).to_lowercase()
}

/// Also gathers the address and title of each link reference.
fn cut<'a>(
    page: &'a str,
    from: usize,
    definitions: &mut FxHashMap<String, (String, String)>,
) -> Vec<Window<'a>> {
    let (mut windows, mut lead, mut start, mut length) = (Vec::new(), "", from, WINDOW_BYTES);
    while start < page.len() {
        let least = (start + length).min(page.len());
        let end = memchr::memchr(b'\n', &page.as_bytes()[least..]).map_or(page.len(), |at| least + at + 1);
        let trial = Window { lead, range: start..end };
        let text = trial.text(page);
        let parser = Parser::new_ext(&text, EXTENSIONS);
        for (name, found) in parser.reference_definitions().iter() {
            let target = || (found.dest.to_string(), found.title.as_deref().unwrap_or_default().to_owned());
            definitions.entry(label(name)).or_insert_with(target);
        }
        let next = if end == page.len() { Some(("", end)) } else { last_restart(page, &trial, parser) };
        let Some((next_lead, next_start)) = next else {
            length *= 2;
            continue;
        };
        windows.push(Window { lead, range: start..next_start });
        (lead, start, length) = (next_lead, next_start, WINDOW_BYTES);
    }
    windows
}

/// The last line at which parsing can start afresh, with the lead that it needs: that of a block, an item or a
/// row that lies in no other. A paragraph is cut only if there is none, since its markup can span lines.
fn last_restart<'a>(page: &'a str, window: &Window<'a>, parser: Parser) -> Option<(&'a str, usize)> {
    let in_page = |offset: usize| window.range.start + offset.saturating_sub(window.lead.len());
    let line_start =
        |offset: usize| memchr::memrchr(b'\n', &page.as_bytes()[..offset]).map_or(0, |at| at + 1);
    let (mut block, mut line) = (None, None);
    let (mut depth, mut outer_start, mut head, mut is_list, mut is_paragraph) = (0, 0, None, false, false);
    for (event, range) in parser.into_offset_iter() {
        match (&event, depth) {
            (Event::Start(tag), 0) => {
                (is_list, is_paragraph) = (matches!(tag, Tag::List(_)), matches!(tag, Tag::Paragraph));
                outer_start = line_start(in_page(range.start));
                head = (range.start < window.lead.len()).then_some(window.lead);
                block = Some(("", outer_start));
            }
            (Event::Start(Tag::Item), 1) if is_list => block = Some(("", line_start(in_page(range.start)))),
            (Event::Start(Tag::TableRow), 1) => {
                let row = line_start(in_page(range.start));
                block = Some((*head.get_or_insert(&page[outer_start..row]), row));
            }
            (Event::SoftBreak, 1) if is_paragraph => line = Some((PARAGRAPH_SO_FAR, in_page(range.end))),
            _ => {}
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
    [block, line].into_iter().flatten().find(|&(_, start)| start > window.range.start)
}
