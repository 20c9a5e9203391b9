//! Where nodes are written, in the cases where the parser's ranges say something else.

use std::ops::Range;

use granit_parser::ScalarStyle;

pub struct Places<'a> {
    pub text: &'a str,
    /// The end of the last node, where the search for a dash or colon starts.
    pub consumed: usize,
}

impl Places<'_> {
    /// A list that is not indented under its key is reported from after its first dash.
    pub fn block_list_start(&self, reported: usize) -> usize {
        let dash = if self.follows_key() { self.find_indicator(b"-") } else { None };
        dash.unwrap_or(reported).min(reported)
    }

    /// An empty scalar lies after its colon or dash, and a block scalar starts at its header.
    pub fn scalar(&self, reported: Range<usize>, style: ScalarStyle, is_absent: bool) -> Range<usize> {
        if is_absent {
            let indicator = self.find_indicator(if self.follows_key() { b":" } else { b"-" });
            let after = self.after_properties(indicator.map_or(self.consumed, |at| at + 1));
            return after..after;
        }
        if !matches!(style, ScalarStyle::Literal | ScalarStyle::Folded) {
            return reported;
        }
        let start = self.find_indicator(b"|>").unwrap_or(reported.start);
        let written = &self.text[start..reported.end.max(start)];
        start..start + written.trim_end_matches([' ', '\t', '\r', '\n']).len()
    }

    /// An edit keeps a node's anchor and tag.
    fn after_properties(&self, mut at: usize) -> usize {
        loop {
            let rest = self.text[at..].trim_start_matches([' ', '\t']);
            if !rest.starts_with(['!', '&']) {
                return at;
            }
            let length = rest.find([' ', '\t', '\r', '\n', ',', ']', '}']).unwrap_or(rest.len());
            at = self.text.len() - rest.len() + length;
        }
    }

    fn follows_key(&self) -> bool {
        self.text[self.consumed..].trim_start_matches([' ', '\t']).starts_with(':')
    }

    /// The first of these characters after the last node, comments aside.
    fn find_indicator(&self, wanted: &[u8]) -> Option<usize> {
        let mut at = self.consumed;
        loop {
            at += match *self.text.as_bytes().get(at)? {
                byte if wanted.contains(&byte) => return Some(at),
                b'#' => self.text[at..].find('\n')?,
                b'!' | b'&' => self.text[at..].find(char::is_whitespace)?,
                b' ' | b'\t' | b'\r' | b'\n' | b':' | b'-' => 1,
                _ => return None,
            };
        }
    }
}
