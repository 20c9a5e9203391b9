//! alint's path templates, such as `{dir}/{stem}.h`, as expressions.

use crate::import::draft::{quoted, verbatim};

/// Each with the filters that make it of a path.
const TOKENS: [(&str, &str); 6] = [
    ("path", ""),
    ("dir", " | dirname"),
    ("basename", " | basename"),
    ("stem", " | stem"),
    ("ext", " | extension"),
    ("parent_name", " | dirname | basename"),
];

enum Piece<'a> {
    Text(&'a str),
    Filters(&'static str),
}

fn pieces(mut template: &str) -> Vec<Piece<'_>> {
    let mut all = Vec::new();
    let next = |text: &str| {
        let found = |(name, filters): (&str, &'static str)| {
            Some((text.find(&format!("{{{name}}}"))?, name.len() + 2, filters))
        };
        TOKENS.into_iter().filter_map(found).min()
    };
    while let Some((at, length, filters)) = next(template) {
        all.extend([Piece::Text(&template[..at]), Piece::Filters(filters)]);
        template = &template[at + length..];
    }
    all.push(Piece::Text(template));
    all.retain(|piece| !matches!(piece, Piece::Text("")));
    all
}

pub(super) fn has_any(template: &str) -> bool {
    pieces(template).iter().any(|piece| matches!(piece, Piece::Filters(_)))
}

/// `item` is an expression for a path.
pub(super) fn value(name: &str, item: &str) -> Option<String> {
    TOKENS.iter().find(|(known, _)| *known == name).map(|(_, filters)| format!("{item}{filters}"))
}

fn joined(template: &str, item: &str, escape: &str) -> String {
    let part = |piece: &Piece| match piece {
        Piece::Text(text) => quoted(text),
        Piece::Filters(filters) => format!("{item}{filters}{escape}"),
    };
    Some(pieces(template).iter().map(part).collect::<Vec<_>>().join(" ~ "))
        .filter(|all| !all.is_empty())
        .unwrap_or(quoted(""))
}

pub(super) fn text(template: &str) -> String {
    joined(template, "path", "")
}

pub(super) fn glob(template: &str, item: &str) -> String {
    joined(template, item, " | glob_escape")
}

/// For an argument of a command.
pub(super) fn snippet(template: &str) -> String {
    let part = |piece: &Piece| match piece {
        Piece::Text(text) => verbatim(text),
        Piece::Filters(filters) => format!("{{{{ path{filters} }}}}"),
    };
    pieces(template).iter().map(part).collect()
}
