//! Cuts a summary into statements, and those into words.

/// A word, a mark such as `,`, or all that stands in backticks or brackets.
#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    /// In lower case, without emphasis or quotation marks.
    pub key: String,
}

/// A sentence, or an item of a list.
#[derive(Debug, Default)]
pub struct Statement {
    pub words: Vec<Word>,
    pub is_listed: bool,
    /// It is a heading, or ends in a colon, and so says what the lines under it are.
    pub is_heading: bool,
}

impl Word {
    pub fn new(text: &str) -> Self {
        let text = text.trim_matches(['"', '“', '”']);
        let text = text.strip_prefix("**").unwrap_or(text);
        let text = text.strip_suffix("**").filter(|_| !text.starts_with('/')).unwrap_or(text);
        Self { text: text.to_owned(), key: text.trim_matches(['*', '\'']).to_lowercase() }
    }

    pub fn is(&self, mark: &str) -> bool {
        self.key == mark
    }

    /// A colon or a dash, after which something is explained or listed.
    pub fn is_pause(&self) -> bool {
        matches!(self.key.as_str(), ":" | "-" | "--" | "–" | "—")
    }

    /// What stands between its backticks.
    pub fn code(&self) -> Option<&str> {
        self.text.strip_prefix('`')?.strip_suffix('`')
    }

    pub fn aside(&self) -> Option<&str> {
        self.text.strip_prefix('(')?.strip_suffix(')')
    }

    pub fn is_path(&self) -> bool {
        let mut characters = self.text.chars();
        characters.next() == Some('/') && characters.next().is_some_and(|c| c != '/')
    }
}

pub fn join(words: &[Word]) -> String {
    let mut text = String::new();
    for word in words {
        if !text.is_empty() && !word.is(",") && !word.is(":") {
            text.push(' ');
        }
        text.push_str(&word.text);
    }
    text
}

pub fn statements(summary: &str) -> Vec<Statement> {
    let mut statements = Vec::new();
    for (line, is_listed, is_titled) in lines(summary) {
        let words = words(&line.replace(":**", "**:"));
        let sentences = words.split(|word| word.is(".")).filter(|sentence| !sentence.is_empty());
        statements.extend(sentences.map(|sentence| {
            let is_heading = is_titled || sentence.last().is_some_and(|last| last.is(":"));
            Statement { words: sentence.to_vec(), is_listed, is_heading }
        }));
    }
    statements
}

/// Each line without its bullet, whether it had one, and whether it is a heading. Wrapped lines are one.
fn lines(summary: &str) -> Vec<(String, bool, bool)> {
    let (mut lines, mut is_open) = (Vec::<(String, bool, bool)>::new(), false);
    for line in summary.lines().map(|line| line.trim_start_matches('\u{feff}').trim()) {
        let (mark, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let is_numbered = mark.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u16>().is_ok());
        let is_bullet = is_numbered || matches!(mark, "-" | "*" | "+" | "•" | "–");
        let is_titled = !mark.is_empty() && mark.chars().all(|c| c == '#');
        match lines.last_mut() {
            _ if is_bullet || is_titled => {
                let rest = ["[ ]", "[x]"].iter().find_map(|open| rest.strip_prefix(open)).unwrap_or(rest);
                lines.push((rest.to_owned(), is_bullet, is_titled));
            }
            Some((last, ..)) if is_open && (line.starts_with(char::is_lowercase) || last.ends_with(',')) => {
                *last = format!("{last} {line}");
            }
            _ => lines.push((line.to_owned(), false, false)),
        }
        is_open = !line.is_empty() && !is_titled && !line.ends_with(':');
    }
    lines
}

/// The end of a sentence is the word `.`.
fn words(line: &str) -> Vec<Word> {
    let (mut words, mut rest) = (Vec::new(), line.trim_start());
    while !rest.is_empty() {
        let (chunk, after) = rest.split_at(chunk_length(rest));
        rest = after.trim_start();
        let core = chunk.trim_end_matches([',', ':', ';', '.', '!', '?', '。', '，']);
        let is_short_form = matches!(core, "e.g" | "i.e" | "vs" | "incl");
        let word = Word::new(if is_short_form { chunk } else { core });
        // A route is taken out of its backticks or brackets, to be found like any other.
        let has_path = |inner: &&str| inner.split([' ', '`']).take(3).any(|part| Word::new(part).is_path());
        let is_route = |code: &&str| code.starts_with(|c: char| c == '/' || c.is_ascii_uppercase());
        if let Some(code) = word.code().filter(has_path).filter(is_route) {
            words.extend(code.split_whitespace().map(Word::new));
        } else if let Some(aside) = word.aside().filter(has_path) {
            words.push(Word::new("("));
            words.extend(self::words(&aside.replace(['(', ')'], " ")));
            words.push(Word::new(","));
        } else if !word.text.is_empty() {
            words.push(word);
        }
        match chunk[core.len()..].chars().next_back().filter(|_| !is_short_form) {
            Some(',' | '，') => words.push(Word::new(",")),
            Some(';') if words.iter().rev().take(30).any(|word| word.is(":")) => words.push(Word::new(",")),
            Some(':') => words.push(Word::new(":")),
            Some(_) => words.push(Word::new(".")),
            None => {}
        }
    }
    words
}

/// Up to the next space that is outside backticks and brackets, if those close soon.
fn chunk_length(text: &str) -> usize {
    const LONGEST_GROUP: usize = 300;
    let plain = text.find(char::is_whitespace).unwrap_or(text.len());
    let (mut depth, mut is_code) = (0_usize, false);
    for (at, character) in text.char_indices().take(LONGEST_GROUP) {
        match character {
            '`' => is_code = !is_code,
            '(' | '{' if !is_code => depth += 1,
            ')' | '}' if !is_code => depth = depth.saturating_sub(1),
            space if space.is_whitespace() && depth == 0 && !is_code => return at,
            _ => {}
        }
    }
    if depth == 0 && !is_code && text.len() <= LONGEST_GROUP { text.len() } else { plain }
}
