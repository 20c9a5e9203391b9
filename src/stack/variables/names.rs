//! Which variable a read names, where that is not simply written in it.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::syntax::{self, Call, last_word, parts, string_in, text_of};
use crate::code::SyntaxNode;

/// How much of a loop's head, or of a list, is searched for names.
const HEAD_BYTES: usize = 4_000;

#[derive(Debug, Clone)]
pub enum Naming {
    Written(Vec<String>),
    /// A loop over a list that is called required, which is then so however each item is tested.
    RequiredList(Vec<String>),
    /// A constant, which another file may define.
    Constant(String),
    /// A parameter: the function is a reader of its own, and its callers name the variable.
    Parameter {
        function: String,
        position: usize,
        takes_fallback: bool,
    },
    /// It goes through names that come from outside the code, such as those of the whole environment.
    Any,
    /// It is put together as the program runs.
    Computed,
}

pub fn is_variable_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

pub fn is_upper_case_name(text: &str) -> bool {
    text.len() > 1 && is_variable_name(text) && !text.contains(|c: char| c.is_ascii_lowercase())
}

/// What a file's constants hold, if that could be a variable's name.
pub fn constants_in(text: &str) -> FxHashMap<&str, &str> {
    static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
        let target = r"(?:(\w+)(?: *: *[&'\w\[\] ]+?| +string)? *:?=|@(\w+))";
        Regex::new(&format!(
            r#"(?-u){target} *["']([A-Z][A-Z0-9_]+)["'](?:[;,)}}\r\n]|\.freeze| +[#/]| as |\z)"#
        ))
        .expect("valid")
    });
    let found = ASSIGNMENT.captures_iter(text);
    found
        .filter_map(|found| Some((found.get(1).or(found.get(2))?.as_str(), found.get(3)?.as_str())))
        .collect()
}

pub fn naming(node: &SyntaxNode) -> Naming {
    let source = text_of(node);
    if let Some(name) = string_in(source) {
        return Naming::Written(vec![name.to_owned()]);
    }
    if source.starts_with('[') {
        return Naming::Written(listed_names(source));
    }
    let is_path = source.chars().all(|c| c.is_alphanumeric() || "_.:$@".contains(c));
    if is_path {
        return bound(node, source).unwrap_or_else(|| Naming::Constant(last_word(source).to_owned()));
    }
    // `name.upper()` or `${name}_FILE` in a function: what its callers pass is the best that can be known.
    let mut identifiers = node.dfs().filter(|part| matches!(&*part.kind(), "identifier" | "variable_name"));
    let has_text = source.contains(['"', '\'', '`']);
    match identifiers.find_map(|identifier| bound(node, text_of(&identifier))) {
        Some(naming) if !has_text => naming,
        Some(Naming::Any) => Naming::Any,
        _ => Naming::Computed,
    }
}

/// What the nearest function or loop that gives `name` its values makes of it.
fn bound(node: &SyntaxNode, name: &str) -> Option<Naming> {
    let binds = |part: &SyntaxNode| part.dfs().any(|inner| text_of(&inner) == name);
    node.ancestors().find_map(|outer| {
        if let Some((function, parameters)) = signature(&outer) {
            let own = parameters
                .iter()
                .filter(|parameter| !matches!(last_word(text_of(parameter)), "self" | "cls"));
            // Go gives several parameters one type.
            let own: Vec<SyntaxNode> = own.flat_map(names_in_parameter).collect();
            let position = own.iter().position(binds)?;
            let next =
                own.get(position + 1).map(|parameter| text_of(parameter).to_lowercase()).unwrap_or_default();
            let takes_fallback =
                ["def", "fallback", "val", "else", "other"].iter().any(|word| next.contains(word));
            return Some(match function {
                Some(function) => Naming::Parameter { function, position, takes_fallback },
                None => {
                    items_of(&outer.ancestors().take(3).find(|call| call.kind().contains("call"))?, &outer)
                }
            });
        }
        let is_loop =
            |part: &SyntaxNode| part.kind().starts_with("for") || part.kind() == "enhanced_for_statement";
        let head = if outer.kind().ends_with("comprehension") || outer.kind() == "generator_expression" {
            outer.children().find(is_loop)?
        } else {
            is_loop(&outer).then_some(outer)?
        };
        let body = head.field("body");
        let is_bound = parts(&head)
            .iter()
            .any(|part| body.as_ref().is_none_or(|body| !syntax::is_same(body, part)) && binds(part));
        is_bound.then(|| items_of(&head, body.as_ref().unwrap_or(&head)))
    })
}

fn names_in_parameter<'a>(parameter: &SyntaxNode<'a>) -> Vec<SyntaxNode<'a>> {
    let names: Vec<SyntaxNode> = parameter.field_children("name").collect();
    if names.is_empty() { vec![parameter.clone()] } else { names }
}

/// The name of a function, if it has one, and its parameters.
fn signature<'a>(node: &SyntaxNode<'a>) -> Option<(Option<String>, Vec<SyntaxNode<'a>>)> {
    if let Some(definition) = Call::of(node).filter(|call| matches!(call.callee().as_str(), "def" | "defp")) {
        let head = definition.arguments().first()?.dfs().find_map(|part| Call::of(&part))?;
        return Some((Some(head.word()), head.arguments()));
    }
    let list = node
        .field("parameters")
        .or_else(|| node.field("parameter"))
        .or_else(|| if node.kind() == "stab_clause" { node.field("left") } else { None })?;
    let parameters = if list.is_leaf() { vec![list] } else { parts(&list) };
    let holder = node.parent().filter(|parent| parent.kind() == "variable_declarator");
    let name = node.field("name").or_else(|| holder?.field("name"));
    Some((name.map(|name| text_of(&name).to_owned()), parameters))
}

/// The names that a loop goes through: those in its head, or in a list of the file that its head names.
fn items_of(whole: &SyntaxNode, body: &SyntaxNode) -> Naming {
    static LIST: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u:(\w+))(?: *:[^=\n]+)? *:?= *(?:\[\]string|new [^{]*|[A-Za-z.]+|vec!|&|%w)?[\[({]")
            .expect("valid")
    });
    let text = text_of(whole);
    let length =
        if syntax::is_same(whole, body) { text.len() } else { body.range().start - whole.range().start };
    let head = &text[..text.floor_char_boundary(length.min(HEAD_BYTES))];
    let mut names = listed_names(head);
    let source = &whole.get_doc().src;
    let is_named =
        |list: &str| head.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == list);
    if names.is_empty()
        && let Some(found) =
            LIST.captures_iter(&source[..whole.range().start]).filter(|found| is_named(&found[1])).last()
    {
        let rest = &source[found.get(0).map_or(0, |all| all.end() - 1)..];
        names = listed_names(rest.split([']', ')', '}']).next().unwrap_or_default());
    }
    match (names.is_empty(), head.to_lowercase().contains("required")) {
        (true, _) => Naming::Any,
        (false, true) => Naming::RequiredList(names),
        (false, false) => Naming::Written(names),
    }
}

/// The upper-case words in quotes, or in one of Ruby's lists of words.
fn listed_names(text: &str) -> Vec<String> {
    let items: Vec<&str> = if text.contains(['"', '\'']) {
        text.split(['"', '\'']).skip(1).step_by(2).collect()
    } else {
        let words = text
            .split_once(['[', '('])
            .filter(|(lead, rest)| (lead.is_empty() || lead.ends_with('w')) && !rest.contains(','));
        words
            .map_or("", |(_, rest)| rest.split([']', ')']).next().unwrap_or_default())
            .split_whitespace()
            .collect()
    };
    items.into_iter().filter(|item| is_upper_case_name(item)).map(str::to_owned).collect()
}
