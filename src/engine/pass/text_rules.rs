//! The `text` check and its fix. A clean file is never split into lines.

use memchr::{memchr, memchr_iter, memrchr};

use crate::rules::spec::{Indent, LineEndings, TextRules};
use crate::text::{self, Encoded};

pub(super) struct TextFault {
    pub property: &'static str,
    pub offset: Option<usize>,
    pub detail: String,
    /// It is one line's fault, not the file's.
    pub is_about_line: bool,
    /// `tidy` mends it.
    pub is_tidied: bool,
}

/// `raw` is the file as saved, and `text` the same without its byte-order mark.
pub(super) fn faults<'a>(
    rules: &TextRules,
    raw: &[u8],
    text: &'a [u8],
) -> impl Iterator<Item = TextFault> + use<'a> {
    let in_line = |property, is_tidied, offset, detail| TextFault {
        property,
        offset: Some(offset),
        detail,
        is_about_line: true,
        is_tidied,
    };
    let trailing =
        (rules.trailing_whitespace == Some(false)).then(|| trailing_whitespace(text)).into_iter().flatten();
    let wide = rules.max_width.into_iter().flat_map(move |limit| {
        long_lines(text, limit).map(move |(start, width)| {
            in_line(
                "max_width",
                false,
                start,
                format!("the line is {width} characters wide; the limit is {limit}"),
            )
        })
    });
    let indented = rules.indent.into_iter().flat_map(move |indent| {
        let detail = if indent == Indent::Spaces {
            "the line is indented with a tab"
        } else {
            "the line is indented with spaces"
        };
        lines(text)
            .filter(move |(_, line)| is_misindented(line, indent))
            .map(move |(start, _)| in_line("indent", false, start, detail.to_owned()))
    });
    let blank = rules.max_blank_lines.into_iter().flat_map(move |limit| {
        let first_extra = blank_runs(text).filter(move |(_, _, run)| *run == limit + 1);
        first_extra.map(move |(start, ..)| {
            in_line("max_blank_lines", true, start, format!("more than {limit} blank lines in a row"))
        })
    });
    (of_file(rules, raw, text).into_iter())
        .chain(trailing.map(move |offset| {
            in_line("trailing_whitespace", true, offset, "the line ends with white space".to_owned())
        }))
        .chain(wide)
        .chain(indented)
        .chain(blank)
}

fn of_file(rules: &TextRules, raw: &[u8], text: &[u8]) -> Vec<TextFault> {
    let mut faults = Vec::new();
    let mut fault = |property, is_tidied, offset, detail: String| {
        faults.push(TextFault { property, offset, detail, is_about_line: false, is_tidied })
    };
    if let Some(wanted) =
        rules.final_newline.filter(|&wanted| !text.is_empty() && text.ends_with(b"\n") != wanted)
    {
        let detail = if wanted {
            "the file does not end with a line break"
        } else {
            "the file ends with a line break"
        };
        fault("final_newline", true, Some(text.len() - usize::from(!wanted)), detail.to_owned());
    }
    if let Some((offset, wanted)) = rules.line_endings.and_then(|endings| wrong_ending(text, endings)) {
        fault(
            "line_endings",
            true,
            Some(offset),
            format!("this line, and perhaps later ones, should end with {wanted}"),
        );
    }
    if rules.min_lines.is_some() || rules.max_lines.is_some() {
        let count =
            memchr_iter(b'\n', text).count() + usize::from(text.last().is_some_and(|&last| last != b'\n'));
        rules.min_lines.filter(|&min| count < min).into_iter().for_each(|min| {
            fault("min_lines", false, None, format!("the file has {count} lines; it needs {min}"))
        });
        rules.max_lines.filter(|&max| count > max).into_iter().for_each(|max| {
            fault("max_lines", false, None, format!("the file has {count} lines; the limit is {max}"))
        });
    }
    if let Some(wanted) = rules.bom.filter(|&wanted| Encoded::of(raw).has_mark() != wanted) {
        let detail =
            if wanted { "the file has no byte-order mark" } else { "the file starts with a byte-order mark" };
        fault("bom", !Encoded::of(raw).is_utf16(), None, detail.to_owned());
    }
    if let Some(error) = rules.utf8.filter(|&wanted| wanted).and_then(|_| std::str::from_utf8(raw).err()) {
        fault("utf8", false, Some(error.valid_up_to().min(text.len())), "the file is not UTF-8".to_owned());
    }
    faults
}

fn wants_crlf(text: &[u8], endings: LineEndings) -> bool {
    endings == LineEndings::Crlf
        || endings == LineEndings::Consistent
            && memchr(b'\n', text).is_some_and(|first| text[..first].ends_with(b"\r"))
}

fn wrong_ending(text: &[u8], endings: LineEndings) -> Option<(usize, &'static str)> {
    if wants_crlf(text, endings) {
        memchr_iter(b'\n', text).find(|&at| !text[..at].ends_with(b"\r")).map(|at| (at, "CRLF"))
    } else {
        memchr_iter(b'\r', text).find(|&at| text.get(at + 1) == Some(&b'\n')).map(|at| (at, "LF"))
    }
}

fn is_blank(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t')
}

/// Where each run of spaces and tabs at the end of a line starts.
fn trailing_whitespace(text: &[u8]) -> impl Iterator<Item = usize> {
    const BLOCK: usize = 256;
    // Without a branch or an early exit, this compiles to vector instructions.
    let may_hold = move |start: &usize| match text[*start..].first_chunk::<{ BLOCK + 1 }>() {
        Some(block) => {
            (0..BLOCK).fold(0, |any, at| {
                any | u8::from(is_blank(block[at]) & ((block[at + 1] == b'\n') | (block[at + 1] == b'\r')))
            }) != 0
        }
        None => true,
    };
    let line_ends = move |start: usize| {
        memchr_iter(b'\n', &text[start..(start + BLOCK + 2).min(text.len())])
            .map(move |at| start + at)
            .map(move |end| (start, end))
    };
    let last_characters = (0..text.len()).step_by(BLOCK).filter(may_hold).flat_map(line_ends).filter_map(
        move |(start, end)| {
            let end = end - usize::from(text[..end].ends_with(b"\r"));
            (start + 1..=start + BLOCK).contains(&end).then_some(end)
        },
    );
    let ends = last_characters.chain([text.len()]).filter(move |&end| end > 0 && is_blank(text[end - 1]));
    ends.map(move |end| text[..end].iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1))
}

/// The start and width of each line that is too wide. Jumps a limit's worth of bytes at a time.
fn long_lines(text: &[u8], limit: usize) -> impl Iterator<Item = (usize, usize)> {
    let mut start: usize = 0;
    std::iter::from_fn(move || {
        loop {
            if let Some(last_break) = memrchr(b'\n', text.get(start..=start.checked_add(limit)?)?) {
                start += last_break + 1;
                continue;
            }
            let line = &text[start..memchr(b'\n', &text[start..]).map_or(text.len(), |end| start + end)];
            let found = (start, text::count_characters(line.strip_suffix(b"\r").unwrap_or(line)));
            start += line.len() + 1;
            if found.1 > limit {
                return Some(found);
            }
        }
    })
}

/// Each line with its ending, and where it starts.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut start = 0;
    let ends = memchr_iter(b'\n', text).map(|end| end + 1).chain([text.len()]);
    ends.map(move |end| (start, &text[std::mem::replace(&mut start, end)..end]))
        .filter(|(_, line)| !line.is_empty())
}

/// Each line, with how many blank lines in a row end there.
fn blank_runs(text: &[u8]) -> impl Iterator<Item = (usize, &[u8], usize)> {
    lines(text).scan(0, |run, (start, line)| {
        *run = if line.trim_ascii().is_empty() { *run + 1 } else { 0 };
        Some((start, line, *run))
    })
}

/// Spaces may align after tabs, and one space may start the line of a block comment.
fn is_misindented(line: &[u8], indent: Indent) -> bool {
    let lead = &line[..line.iter().take_while(|&&byte| is_blank(byte)).count()];
    let is_wrong = match indent {
        Indent::Spaces => lead.contains(&b'\t'),
        Indent::Tabs => lead.starts_with(b" ") && !line.starts_with(b" *"),
    };
    is_wrong && !line.trim_ascii().is_empty()
}

/// The text with every fault mended that can be without losing anything.
pub fn tidy(rules: &TextRules, text: &str) -> String {
    let forced =
        rules.line_endings.map(|endings| if wants_crlf(text.as_bytes(), endings) { "\r\n" } else { "\n" });
    let mut tidied = String::with_capacity(text.len() + 2);
    for (start, line, _) in blank_runs(text.as_bytes())
        .filter(|(_, _, run)| rules.max_blank_lines.is_none_or(|limit| *run <= limit))
    {
        let line = &text[start..start + line.len()];
        let content = line.strip_suffix("\r\n").or_else(|| line.strip_suffix('\n')).unwrap_or(line);
        let ending = &line[content.len()..];
        tidied.push_str(if rules.trailing_whitespace == Some(false) {
            content.trim_end_matches([' ', '\t'])
        } else {
            content
        });
        tidied.push_str(forced.filter(|_| !ending.is_empty()).unwrap_or(ending));
    }
    match rules.final_newline {
        Some(true) if !tidied.is_empty() && !tidied.ends_with('\n') => {
            tidied + forced.unwrap_or(text::line_ending(text))
        }
        Some(false) => tidied.trim_end_matches(['\r', '\n']).to_owned(),
        _ => tidied,
    }
}
