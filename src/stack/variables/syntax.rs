//! What the ten grammars have in common: calls, neighbours and literals.

use std::sync::LazyLock;

use regex::Regex;

use crate::code::SyntaxNode;

const CALLS: [&str; 8] = [
    "call",
    "call_expression",
    "function_call_expression",
    "invocation_expression",
    "macro_invocation",
    "member_call_expression",
    "method_invocation",
    "scoped_call_expression",
];
const ARGUMENT_LISTS: [&str; 3] = ["argument_list", "arguments", "token_tree"];
/// No name or literal of interest is longer, and comparing longer texts at each node would be quadratic.
const SHORT: usize = 300;

pub fn text_of<'a>(node: &SyntaxNode<'a>) -> &'a str {
    node.get_doc().src.get(node.range()).unwrap_or_default()
}

pub fn line_of(node: &SyntaxNode) -> u32 {
    node.start_pos().line() as u32 + 1
}

pub fn is_comment(node: &SyntaxNode) -> bool {
    node.kind().ends_with("comment")
}

pub fn is_same(a: &SyntaxNode, b: &SyntaxNode) -> bool {
    a.node_id() == b.node_id()
}

/// The next token or node, comments aside.
pub fn after<'a>(node: &SyntaxNode<'a>) -> Option<SyntaxNode<'a>> {
    std::iter::successors(node.next(), SyntaxNode::next).find(|other| !is_comment(other))
}

pub fn before<'a>(node: &SyntaxNode<'a>) -> Option<SyntaxNode<'a>> {
    std::iter::successors(node.prev(), SyntaxNode::prev).find(|other| !is_comment(other))
}

pub fn parts<'a>(node: &SyntaxNode<'a>) -> Vec<SyntaxNode<'a>> {
    node.named_children().filter(|part| !is_comment(part)).collect()
}

/// The smallest node that covers these bytes of the file.
pub fn node_at<'a>(within: &SyntaxNode<'a>, bytes: std::ops::Range<usize>) -> Option<SyntaxNode<'a>> {
    Some(within.root().adopt(within.get_inner_node().descendant_for_byte_range(bytes.start, bytes.end)?))
}

pub fn is_argument_list(node: &SyntaxNode) -> bool {
    ARGUMENT_LISTS.contains(&&*node.kind())
}

pub struct Call<'a> {
    pub node: SyntaxNode<'a>,
    list: SyntaxNode<'a>,
}

impl<'a> Call<'a> {
    pub fn of(node: &SyntaxNode<'a>) -> Option<Self> {
        if !CALLS.contains(&&*node.kind()) {
            return None;
        }
        Some(Self { node: node.clone(), list: node.children().find(is_argument_list)? })
    }

    /// All before the arguments, without white space or type arguments. Of a long chain, only the end.
    pub fn callee(&self) -> String {
        let text = &text_of(&self.node)[..self.list.range().start - self.node.range().start];
        let text = text[text.ceil_char_boundary(text.len().saturating_sub(SHORT))..].trim_end();
        let text = if text.ends_with('>') { text.split('<').next().unwrap_or(text) } else { text };
        text.trim_end_matches(':').split_whitespace().collect()
    }

    /// The function's own name.
    pub fn word(&self) -> String {
        last_word(&self.callee()).to_owned()
    }

    /// What Elixir pipes into a call is its first argument.
    pub fn arguments(&self) -> Vec<SyntaxNode<'a>> {
        let piped = before(&self.node).filter(|token| text_of(token) == "|>").and_then(|pipe| before(&pipe));
        let unwrapped = |node: SyntaxNode<'a>| match &parts(&node)[..] {
            [inner] if matches!(&*node.kind(), "argument" | "reference_expression") => inner.clone(),
            _ => node,
        };
        piped.into_iter().chain(parts(&self.list).into_iter().map(unwrapped)).collect()
    }

    /// Ruby's block.
    pub fn block(&self) -> Option<SyntaxNode<'a>> {
        self.node.field("block")
    }
}

pub fn last_word(path: &str) -> &str {
    let is_inner = |c: char| c.is_alphanumeric() || c == '_';
    &path[path.trim_end_matches(['?', '!']).trim_end_matches(is_inner).len()..]
}

/// The text of a string that interpolates nothing.
pub fn string_in(source: &str) -> Option<&str> {
    let quoted = source.trim_start_matches(['r', 'u', 'b', '@']);
    let quote = quoted.chars().next().filter(|first| matches!(first, '"' | '\'' | '`'))?;
    let inner = quoted[1..].strip_suffix(quote).filter(|inner| inner.len() <= SHORT)?;
    (!inner.contains([quote, '{', '$', '\\'])).then_some(inner)
}

/// The value of a plain literal, also where a closure gives it or a conversion follows it.
pub fn literal_in(source: &str) -> Option<String> {
    static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
        let leading = r"(?:\|_?[a-z]*\||[{(\s]|else|do:?|String::from|->)*";
        let value = r#"("[^"]*"|'[^']*'|-?[0-9][0-9_.]*[0-9]|[0-9]|(?i-u:true|false))"#;
        Regex::new(&format!(r"\A{leading}{value}(?:\.[a-z_]+\(\)|[;)}}\s]|end)*\z")).expect("valid")
    });
    if source.len() > SHORT {
        return None;
    }
    let written = LITERAL.captures(source)?.get(1)?.as_str();
    if written.starts_with(['"', '\'']) {
        string_in(written).map(str::to_owned)
    } else {
        Some(written.replace('_', ""))
    }
}

/// The name and the value of an argument such as `default=1`, `default: 1` or `{infer: true}`.
pub fn keyword_in(source: &str) -> Option<(&str, &str)> {
    let (name, value) = source.split_once(['=', ':'])?;
    let name = name.trim_start_matches('{').trim();
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    (is_word && !value.starts_with(['=', ':', '>'])).then(|| (name, value.trim()))
}

/// A declaration's text with the attributes above it, and no comments.
pub fn declaration_of(node: &SyntaxNode) -> String {
    let above =
        std::iter::successors(before(node), before).take_while(|other| other.kind() == "attribute_item");
    let mut text: String = above.flat_map(|attribute| [text_of(&attribute), "\n"]).collect();
    let (source, mut start) = (&node.get_doc().src, node.range().start);
    for comment in node.dfs().filter(is_comment) {
        text.push_str(source.get(start..comment.range().start).unwrap_or_default());
        start = start.max(comment.range().end);
    }
    text + source.get(start..node.range().end).unwrap_or_default()
}
