//! Lets `é` in a pattern match whether a file has it as one character or as `e` and an accent.
//!
//! The pattern is changed and not the text, so offsets hold and ASCII patterns cost nothing more.

use std::borrow::Cow;
use std::ops::Range;

use regex_syntax::ast::{self, Ast, ClassSet, ClassSetItem, LiteralKind};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

/// A glob as written, then its other forms.
pub fn spellings(glob: String) -> Vec<String> {
    let mut all = vec![glob];
    if !all[0].is_ascii() && !all[0].contains('[') {
        for other in [composed(&all[0]), all[0].nfd().collect()] {
            if !all.contains(&other) {
                all.push(other);
            }
        }
    }
    all
}

/// A character written as an escape, such as `\u{e9}`, stays exact.
pub fn in_either_form(pattern: &str) -> Cow<'_, str> {
    if pattern.is_ascii() {
        return pattern.into();
    }
    let pattern = composed(pattern);
    let Ok(syntax) = ast::parse::Parser::new().parse(&pattern) else { return pattern.into() };
    let mut found = Vec::new();
    gather(&syntax, &mut found);
    let (mut widened, mut done) = (String::new(), 0);
    for (range, forms) in found {
        widened.extend([
            &pattern[done..range.start],
            "(?:",
            &forms.join("|"),
            "|",
            &pattern[range.clone()],
            ")",
        ]);
        done = range.end;
    }
    (widened + &pattern[done..]).into()
}

/// Unlike NFC this only joins characters, and leaves look-alikes such as the Greek question mark as they are.
fn composed(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for character in text.chars() {
        let both = joined.chars().next_back().and_then(|last| compose(last, character));
        if both.is_some() {
            joined.pop();
        }
        joined.push(both.unwrap_or(character));
    }
    joined
}

/// Each letter or class that has letters with accents, and their forms with the accents apart.
fn gather(syntax: &Ast, found: &mut Vec<(Range<usize>, Vec<String>)>) {
    let forms: Vec<String> = match syntax {
        Ast::Literal(literal) => apart(literal).into_iter().collect(),
        Ast::ClassBracketed(class) if !class.negated => match &class.kind {
            ClassSet::Item(ClassSetItem::Union(union)) => {
                union.items.iter().filter_map(member_apart).collect()
            }
            ClassSet::Item(only) => member_apart(only).into_iter().collect(),
            ClassSet::BinaryOp(_) => return,
        },
        Ast::Repetition(repetition) => return gather(&repetition.ast, found),
        Ast::Group(group) => return gather(&group.ast, found),
        Ast::Alternation(options) => return options.asts.iter().for_each(|option| gather(option, found)),
        Ast::Concat(parts) => return parts.asts.iter().for_each(|part| gather(part, found)),
        _ => return,
    };
    if !forms.is_empty() {
        found.push((syntax.span().start.offset..syntax.span().end.offset, forms));
    }
}

fn member_apart(member: &ClassSetItem) -> Option<String> {
    if let ClassSetItem::Literal(literal) = member { apart(literal) } else { None }
}

fn apart(literal: &ast::Literal) -> Option<String> {
    let parts: String = [literal.c].into_iter().nfd().collect();
    (literal.kind == LiteralKind::Verbatim && parts.chars().count() > 1).then(|| regex_syntax::escape(&parts))
}
