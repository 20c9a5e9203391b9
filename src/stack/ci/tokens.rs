//! Splits a shell script into words and operators, leaving out comments and here-documents.

use std::iter::Peekable;
use std::str::Chars;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Token {
    /// Without its quotation marks. A substitution stays as it was written.
    Word(String),
    And,
    Or,
    Pipe,
    Background,
    /// A `;` or a line's end.
    End,
    Open,
    Close,
}

pub fn split(script: &str) -> Vec<Token> {
    let script = script.replace("\r\n", "\n").replace("\\\n", " ");
    let (mut rest, mut tokens, mut here_document) = (script.chars().peekable(), Vec::new(), None);
    while let Some(&next) = rest.peek() {
        if !next.is_whitespace() && !"#;&|()".contains(next) {
            let word = word(&mut rest);
            if let Some((_, end)) =
                word.split_once("<<").filter(|_| !word.contains("<<<") && !word.contains("$("))
            {
                while rest.next_if_eq(&' ').is_some() {}
                let end = end.trim_start_matches('-');
                here_document = Some(if end.is_empty() { self::word(&mut rest) } else { end.to_owned() });
            }
            tokens.push(Token::Word(word));
            continue;
        }
        rest.next();
        match next {
            '#' => while rest.next_if(|&c| c != '\n').is_some() {},
            '\n' => {
                if let Some(end) = here_document.take() {
                    skip_here_document(&mut rest, &end);
                }
                tokens.push(Token::End);
            }
            ';' => tokens.push(Token::End),
            '&' if rest.next_if_eq(&'&').is_some() => tokens.push(Token::And),
            '&' if rest.peek() == Some(&'>') => {}
            '&' => tokens.push(Token::Background),
            '|' if rest.next_if_eq(&'|').is_some() => tokens.push(Token::Or),
            '|' => {
                rest.next_if_eq(&'&');
                tokens.push(Token::Pipe);
            }
            '(' => tokens.push(Token::Open),
            ')' => tokens.push(Token::Close),
            _ => {}
        }
    }
    tokens
}

fn skip_here_document(rest: &mut Peekable<Chars>, end: &str) {
    while rest.peek().is_some() && rest.by_ref().take_while(|&c| c != '\n').collect::<String>().trim() != end
    {
    }
}

fn word(rest: &mut Peekable<Chars>) -> String {
    let (mut word, mut quote, mut depth) = (String::new(), None, 0_usize);
    while let Some(&next) = rest.peek() {
        let is_redirection = next == '&' && word.ends_with(['>', '<']);
        let opens =
            "({".contains(next) && (depth > 0 || word.ends_with('$') || next == '(' && word.ends_with('='));
        if quote.is_none()
            && depth == 0
            && !opens
            && !is_redirection
            && (next.is_whitespace() || ";&|()".contains(next))
        {
            break;
        }
        rest.next();
        match (next, quote) {
            ('\\', None | Some('"')) => word.extend(rest.next()),
            ('"' | '\'' | '`', None) => quote = Some(next),
            _ if quote == Some(next) => quote = None,
            (_, Some(_)) => word.push(next),
            (_, None) => {
                depth =
                    if ")}".contains(next) { depth.saturating_sub(1) } else { depth + usize::from(opens) };
                word.push(next);
            }
        }
    }
    word
}
