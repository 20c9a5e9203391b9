//! Whether one token can directly follow another, judged from the text alone.
//!
//! Most files hold both `as` and `any`, and few hold `as any`. Between two neighbouring tokens of a pattern, the
//! matcher passes over nothing but white space, punctuation, keywords and comments.

use ast_grep_language::LanguageExt;

use super::language::Language;

/// How far back to look before giving up.
const REACH: usize = 400;
/// What can start a comment or directive that runs to the end of its line.
const LINE_COMMENTS: [&str; 4] = ["//", "#", "<!--", "-->"];

/// The token that must come before another.
#[derive(Debug)]
pub(super) struct Predecessor {
    token: String,
    language: Language,
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

impl Predecessor {
    /// `None` where any text can come between two tokens, as a here-document or PHP's HTML does.
    pub fn new(token: &str, language: Language) -> Option<Self> {
        let is_plain = token == "." || !token.is_empty() && token.chars().all(is_in_word);
        let has_plain_gaps = !matches!(language, Language::Ruby | Language::Php | Language::Elixir);
        (is_plain && has_plain_gaps).then(|| Self { token: token.to_owned(), language })
    }

    /// False only if it cannot be the token before the one that starts where this text ends.
    pub fn may_end(&self, text: &str) -> bool {
        let start = text.ceil_char_boundary(text.len().saturating_sub(REACH));
        let mut rest = &text[start..];
        while let Some(last) = rest.chars().next_back() {
            if rest.ends_with(&self.token) || rest.ends_with("*/") || !last.is_ascii() {
                return true;
            }
            let before_word = rest.trim_end_matches(is_in_word);
            if before_word.len() < rest.len() {
                let is_cut_off = before_word.is_empty() && start > 0;
                if !is_cut_off && !self.is_keyword(&rest[before_word.len()..]) {
                    return false;
                }
                rest = before_word;
                continue;
            }
            rest = &rest[..rest.len() - 1];
            if matches!(last, '\n' | '\r') {
                let line = rest.rsplit_once('\n').map(|(_, line)| line);
                let has_comment = |line: &str| LINE_COMMENTS.iter().any(|opener| line.contains(opener));
                if line.map_or(start > 0 || has_comment(rest), has_comment) {
                    return true;
                }
            }
        }
        start > 0
    }

    fn is_keyword(&self, word: &str) -> bool {
        self.language.grammar().get_ts_language().id_for_node_kind(word, false) != 0
    }
}
