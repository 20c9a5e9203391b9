//! A part of someone's text that overseer keeps up to date, between two markers.

use super::line_ending;

pub struct MarkedBlock {
    pub begin: &'static str,
    pub end: &'static str,
}

impl MarkedBlock {
    pub fn inside<'a>(&self, text: &'a str) -> Option<&'a str> {
        Some(text.split_once(self.begin)?.1.split_once(self.end)?.0)
    }

    /// Puts `body` between the markers, adding them at the end if need be. `None` if they do not pair up.
    pub fn put(&self, text: &str, body: &str) -> Option<String> {
        let (Self { begin, end }, newline) = (self, line_ending(text));
        let block = format!("{begin}\n{}\n{end}", body.replace(begin, "").replace(end, "").trim());
        let block = block.lines().collect::<Vec<_>>().join(newline);
        Some(match self.around(text)? {
            Some((before, after)) => [before, &block, after].concat(),
            None if text.is_empty() => block + newline,
            None if text.ends_with('\n') => [text, newline, &block, newline].concat(),
            None => [text, newline, newline, &block, newline].concat(),
        })
    }

    /// Takes the block out with the blank line that `put` adds. `None` if the markers do not pair up.
    pub fn take_out(&self, text: &str) -> Option<String> {
        let Some((before, after)) = self.around(text)? else { return Some(text.to_owned()) };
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
        format!("leave one `{}` followed by one `{}`, or neither", self.begin, self.end)
    }

    /// What comes before and after the block, if there is one.
    fn around<'a>(&self, text: &'a str) -> Option<Option<(&'a str, &'a str)>> {
        let places = |marker| text.match_indices(marker).map(|(at, _)| at).collect::<Vec<_>>();
        match (&places(self.begin)[..], &places(self.end)[..]) {
            (&[begin], &[end]) if begin < end => Some(Some((&text[..begin], &text[end + self.end.len()..]))),
            ([], []) => Some(None),
            _ => None,
        }
    }
}
