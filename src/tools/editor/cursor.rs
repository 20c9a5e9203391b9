//! Where in a YAML file someone is typing. It reads only what comes before, since half-typed YAML does not parse.

#[derive(Debug, Default)]
pub(super) struct Cursor {
    /// The keys that lead here, through any lists.
    pub keys: Vec<String>,
    /// A key may be written here.
    pub takes_key: bool,
    /// So may a value of the last key, or an item of it.
    pub takes_value: bool,
    /// The last `id` that was written.
    pub rule: Option<String>,
}

struct BlockKey {
    column: usize,
    name: String,
    /// Lines that are indented further go on with its text.
    has_text: bool,
}

/// An open `{` or `[`.
struct Bracket {
    is_map: bool,
    key: Option<String>,
}

#[derive(Default)]
struct Scanner {
    block: Vec<BlockKey>,
    brackets: Vec<Bracket>,
    /// Inside brackets: the word so far, and the quote that is open.
    word: String,
    quote: Option<char>,
    cursor: Cursor,
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub(super) fn is_in_id(character: char) -> bool {
    is_in_name(character) || "/-.".contains(character)
}

impl Cursor {
    pub fn after(before: &str) -> Self {
        let mut scanner = Scanner::default();
        let mut lines = before.trim_start_matches('\u{feff}').split('\n').peekable();
        while let Some(line) = lines.next() {
            let is_blank = line.trim().is_empty() || line.trim_start().starts_with('#');
            if lines.peek().is_none() || !is_blank {
                scanner.line(line.trim_end_matches('\r'));
            }
        }
        let Scanner { block, brackets, mut cursor, .. } = scanner;
        if let Some(last) = brackets.last() {
            cursor.takes_key = last.is_map && last.key.is_none();
            cursor.takes_value = !cursor.takes_key;
        }
        let inner = brackets.into_iter().filter_map(|bracket| bracket.key);
        Self { keys: block.into_iter().map(|key| key.name).chain(inner).collect(), ..cursor }
    }
}

impl Scanner {
    fn line(&mut self, line: &str) {
        if !self.brackets.is_empty() {
            return self.in_brackets(line);
        }
        let mut rest = line.trim_start();
        if self.block.last().is_some_and(|key| key.has_text && line.len() - rest.len() > key.column) {
            (self.cursor.takes_key, self.cursor.takes_value) = (false, true);
            return;
        }
        let is_item = rest.starts_with("- ");
        while let Some(item) = rest.strip_prefix("- ") {
            rest = item.trim_start();
        }
        let column = line.len() - rest.len();
        self.block.retain(|key| key.column < column);
        (self.cursor.takes_key, self.cursor.takes_value) = (!rest.starts_with('#'), is_item);
        if let Some((name, value)) = split_key(rest) {
            rest = without_anchor(value);
            self.note_rule(name, rest);
            let has_text = !rest.is_empty() && !rest.starts_with(['#', '[', '{']);
            self.block.push(BlockKey { column, name: name.to_owned(), has_text });
            (self.cursor.takes_key, self.cursor.takes_value) = (false, true);
        }
        let rest = without_anchor(rest);
        if rest.starts_with(['[', '{']) {
            self.in_brackets(rest);
        }
    }

    fn in_brackets(&mut self, text: &str) {
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            let is_fresh = self.word.trim().is_empty();
            match (self.quote, character) {
                (Some('"'), '\\') => drop(characters.next()),
                (Some('\''), '\'') if characters.next_if_eq(&'\'').is_some() => {}
                (Some(quote), _) if character == quote => self.quote = None,
                (None, '"' | '\'') if is_fresh => self.quote = Some(character),
                (None, '#') if is_fresh || self.word.ends_with(' ') => return,
                (None, '{' | '[') => {
                    self.word.clear();
                    self.brackets.push(Bracket { is_map: character == '{', key: None });
                }
                (None, ',' | '}' | ']') => {
                    let word = std::mem::take(&mut self.word);
                    if let Some(key) = self.brackets.last_mut().and_then(|bracket| bracket.key.take()) {
                        self.note_rule(&key, &word);
                    }
                    if character != ',' && self.brackets.pop().is_some() && self.brackets.is_empty() {
                        (self.cursor.takes_key, self.cursor.takes_value) = (false, false);
                        return;
                    }
                }
                (None, ':') if characters.peek().is_none_or(|next| *next == ' ') => {
                    if let Some(bracket) = self.brackets.last_mut().filter(|bracket| bracket.is_map) {
                        bracket.key = Some(std::mem::take(&mut self.word).trim().to_owned());
                    }
                }
                _ => self.word.push(character),
            }
        }
    }

    fn note_rule(&mut self, key: &str, value: &str) {
        if key == "id" {
            self.cursor.rule =
                value.split_whitespace().next().map(|id| id.trim_matches(['"', '\'']).to_owned());
        }
    }
}

fn split_key(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once(": ").or_else(|| Some((text.strip_suffix(':')?, "")))?;
    (!name.starts_with(['[', '{', '#', '&']))
        .then(|| (name.trim().trim_matches(['"', '\'']), value.trim_start()))
}

fn without_anchor(value: &str) -> &str {
    if value.starts_with('&') {
        value.split_once(' ').map_or("", |(_, rest)| rest.trim_start())
    } else {
        value
    }
}
