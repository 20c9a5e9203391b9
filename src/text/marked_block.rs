//! A part of someone's text that overseer keeps up to date, between two markers.

use super::line_ending;

pub struct MarkedBlock<T = &'static str> {
    pub begin: T,
    pub end: T,
}

/// A text, without the markers.
struct Pieces<'a> {
    before: &'a str,
    inside: &'a str,
    after: &'a str,
}

impl<T: AsRef<str>> MarkedBlock<T> {
    pub fn inside<'a>(&self, text: &'a str) -> Option<&'a str> {
        Some(text.split_once(self.begin.as_ref())?.1.split_once(self.end.as_ref())?.0)
    }

    /// The block's body and the number of lines above that, if the text has the block. `None` if the markers
    /// do not pair up.
    pub fn find(&self, text: &str) -> Option<Option<(String, usize)>> {
        Some(self.split(text)?.map(|Pieces { before, inside, .. }| {
            let blank = &inside[..inside.len() - inside.trim_start().len()];
            (self.body(inside), before.matches('\n').count() + blank.matches('\n').count())
        }))
    }

    /// Text as the block would hold it: whole lines, with none blank at either end.
    pub fn body(&self, text: &str) -> String {
        let text = text.replace(self.begin.as_ref(), "").replace(self.end.as_ref(), "");
        let lines = text.trim_end().lines().skip_while(|line| line.trim().is_empty());
        lines.flat_map(|line| [line, "\n"]).collect()
    }

    /// Puts `body` between the markers, adding them at the end if need be. `None` if they do not pair up.
    pub fn put(&self, text: &str, body: &str) -> Option<String> {
        let (newline, pieces) = (line_ending(text), self.split(text)?);
        let lead = pieces.as_ref().and_then(|pieces| pieces.before.rsplit('\n').next());
        let indent = lead.filter(|lead| lead.trim().is_empty()).unwrap_or_default();
        let block = format!("{}\n{}{indent}{}", self.begin.as_ref(), self.body(body), self.end.as_ref());
        let block = block.replace('\n', newline);
        Some(match pieces {
            Some(Pieces { before, after, .. }) => [before, &block, after].concat(),
            None if text.is_empty() => block + newline,
            None if text.ends_with('\n') => [text, newline, &block, newline].concat(),
            None => [text, newline, newline, &block, newline].concat(),
        })
    }

    /// Takes the block out with the blank line that `put` adds. `None` if the markers do not pair up.
    pub fn take_out(&self, text: &str) -> Option<String> {
        let Some(Pieces { before, after, .. }) = self.split(text)? else { return Some(text.to_owned()) };
        let newline = line_ending(text);
        let before = if before.ends_with(&newline.repeat(2)) {
            &before[..before.len() - newline.len()]
        } else {
            before
        };
        Some([before, after.strip_prefix(newline).unwrap_or(after)].concat())
    }

    /// For markers that do not pair up.
    pub fn remedy(&self) -> String {
        format!("leave one `{}` followed by one `{}`, or neither", self.begin.as_ref(), self.end.as_ref())
    }

    fn split<'a>(&self, text: &'a str) -> Option<Option<Pieces<'a>>> {
        let (begin, end) = (self.begin.as_ref(), self.end.as_ref());
        // A marker that ends in its block's name must not be found in that of a longer name.
        let places = |marker: &str| -> Vec<usize> {
            let goes_on = |at: &usize| {
                marker.ends_with(is_in_block_name) && text[at + marker.len()..].starts_with(is_in_block_name)
            };
            text.match_indices(marker).map(|(at, _)| at).filter(|at| !goes_on(at)).collect()
        };
        match (&places(begin)[..], &places(end)[..]) {
            (&[first], &[last]) if first + begin.len() <= last => Some(Some(Pieces {
                before: &text[..first],
                inside: &text[first + begin.len()..last],
                after: &text[last + end.len()..],
            })),
            ([], []) => Some(None),
            _ => None,
        }
    }
}

pub fn is_in_block_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_./".contains(character)
}
