//! The patterns of an ignore file, in git's dialect: bytes, POSIX classes, and no braces.

#[derive(Debug, Default)]
pub struct Patterns {
    patterns: Vec<Pattern>,
    folds_case: bool,
}

#[derive(Debug)]
struct Pattern {
    is_negated: bool,
    needs_dir: bool,
    /// Without a slash before its end, a pattern is for a name at any depth.
    is_anchored: bool,
    /// What lies between the slashes.
    parts: Vec<Part>,
}

#[derive(Debug)]
enum Part {
    /// `**`: any number of names.
    AnyNames,
    Name(Vec<Token>),
}

#[derive(Debug, Clone, PartialEq)]
enum Token {
    Byte(u8),
    Class(Box<[bool; 256]>),
    AnyByte,
    Star,
}

impl Patterns {
    /// As in git, a malformed pattern matches nothing.
    pub fn parse(file: &[u8], folds_case: bool) -> Self {
        let lines = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).split(|&byte| byte == b'\n');
        let patterns = lines.filter(|line| !line.starts_with(b"#"));
        Self { patterns: patterns.filter_map(|line| Pattern::parse(line, folds_case)).collect(), folds_case }
    }

    /// Whether the last pattern to match ignores the path, which is relative to the file's folder.
    pub fn verdict(&self, path: &[u8], is_dir: bool) -> Option<bool> {
        if self.patterns.is_empty() {
            return None;
        }
        let folded = self.folds_case.then(|| path.to_ascii_lowercase());
        let names: Vec<&[u8]> = folded.as_deref().unwrap_or(path).split(|&byte| byte == b'/').collect();
        let matches = |pattern: &&Pattern| (is_dir || !pattern.needs_dir) && pattern.matches(&names);
        self.patterns.iter().rev().find(matches).map(|pattern| !pattern.is_negated)
    }
}

impl Pattern {
    fn parse(line: &[u8], folds_case: bool) -> Option<Self> {
        let mut text = without_trailing_spaces(line.strip_suffix(b"\r").unwrap_or(line));
        let is_negated = text.starts_with(b"!") && text.split_off_first().is_some();
        let needs_dir = text.ends_with(b"/") && text.split_off_last().is_some();
        if text.is_empty() {
            return None;
        }
        let is_anchored = text.contains(&b'/');
        let tokens = tokens(text.strip_prefix(b"/").unwrap_or(text), folds_case)?;
        let part = |name: &[Token]| match name {
            [_, _, ..] if name.iter().all(|token| *token == Token::Star) => Part::AnyNames,
            _ => Part::Name(name.to_vec()),
        };
        let mut parts: Vec<Part> = tokens.split(|token| *token == Token::Byte(b'/')).map(part).collect();
        // `a/**` is everything inside `a`, but not `a` itself.
        if matches!(parts.last(), Some(Part::AnyNames)) {
            parts.push(Part::Name(vec![Token::Star]));
        }
        Some(Self { is_negated, needs_dir, is_anchored, parts })
    }

    fn matches(&self, names: &[&[u8]]) -> bool {
        let names = if self.is_anchored { names } else { &names[names.len() - 1..] };
        let fits = |part: &Part, name: &&[u8]| match part {
            Part::AnyNames => true,
            Part::Name(tokens) => fills(tokens, name, |token| *token == Token::Star, Token::accepts),
        };
        fills(&self.parts, names, |part| matches!(part, Part::AnyNames), fits)
    }
}

impl Token {
    fn accepts(&self, byte: &u8) -> bool {
        match self {
            Self::Byte(wanted) => wanted == byte,
            Self::Class(members) => members[usize::from(*byte)],
            Self::AnyByte | Self::Star => true,
        }
    }
}

/// Whether `pattern` takes all of `text`. Only the latest star is ever retried, so nothing is exponential.
fn fills<P, T>(
    pattern: &[P],
    text: &[T],
    is_star: impl Fn(&P) -> bool,
    fits: impl Fn(&P, &T) -> bool,
) -> bool {
    // Most patterns differ from most names at the very end.
    if let (Some(last), Some(end)) = (pattern.last(), text.last())
        && !fits(last, end)
    {
        return false;
    }
    let (mut at, mut taken, mut retry) = (0, 0, None);
    while let Some(next) = text.get(taken) {
        match (pattern.get(at), retry) {
            (Some(wanted), _) if is_star(wanted) => (at, retry) = (at + 1, Some((at + 1, taken))),
            (Some(wanted), _) if fits(wanted, next) => (at, taken) = (at + 1, taken + 1),
            (_, Some((after_star, from))) => {
                (at, taken, retry) = (after_star, from + 1, Some((after_star, from + 1)))
            }
            (_, None) => return false,
        }
    }
    pattern[at..].iter().all(is_star)
}

fn without_trailing_spaces(line: &[u8]) -> &[u8] {
    let end = line.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
    let is_escaped = line[..end].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
    &line[..line.len().min(end + usize::from(is_escaped))]
}

/// Where case is folded, tokens are compared with a path in lower case.
fn tokens(mut text: &[u8], folds_case: bool) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    while let Some(&byte) = text.split_off_first() {
        tokens.push(match byte {
            b'*' => Token::Star,
            b'?' => Token::AnyByte,
            b'[' => Token::Class(class(&mut text, folds_case)?),
            b'\\' => Token::Byte(*text.split_off_first()?),
            _ if folds_case => Token::Byte(byte.to_ascii_lowercase()),
            _ => Token::Byte(byte),
        });
    }
    Some(tokens)
}

/// Takes what follows a `[`, up to its `]`.
fn class(text: &mut &[u8], folds_case: bool) -> Option<Box<[bool; 256]>> {
    let is_negated = matches!(text.first(), Some(b'!' | b'^')) && text.split_off_first().is_some();
    let (mut members, mut range_start) = ([false; 256], None);
    let take = |text: &mut &[u8]| match *text.split_off_first()? {
        b'\\' => text.split_off_first().copied(),
        byte => Some(byte),
    };
    // Git folds the case of ranges and named classes, but not of single members.
    let add_all = |members: &mut [bool; 256], holds: &dyn Fn(&u8) -> bool| {
        for (byte, member) in (0..=u8::MAX).zip(members) {
            *member |= holds(&byte) || folds_case && holds(&byte.to_ascii_uppercase());
        }
    };
    loop {
        match (*text, range_start.take()) {
            ([b'-', next, ..], Some(start)) if *next != b']' => {
                text.split_off_first();
                let range = start..=take(text)?;
                add_all(&mut members, &|byte| range.contains(byte));
            }
            ([b'[', b':', rest @ ..], _)
                if let Some(name) = rest[..memchr::memchr(b']', rest)?].strip_suffix(b":") =>
            {
                add_all(&mut members, &named_class(name)?);
                *text = &rest[name.len() + 2..];
            }
            _ => members[usize::from(*range_start.insert(take(text)?))] = true,
        }
        if let Some(rest) = text.strip_prefix(b"]") {
            *text = rest;
            return Some(Box::new(members.map(|member| member != is_negated)));
        }
    }
}

fn named_class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| b" \t".contains(byte),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| (b' '..=b'~').contains(byte),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| b" \t\n\r".contains(byte),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}
