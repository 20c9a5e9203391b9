//! The functions of a file as a challenge sees them: which can be emptied, and which the program needs in order to start.

use std::collections::BTreeMap;
use std::ops::Range;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::emptying::{self, Replacement};
use super::grammar::{self, Definition, Function};
use crate::code::{Language, SourceFile, SyntaxNode};
use crate::stack::{TablePattern, TypedFact};

pub static HOLLOWING: TypedFact<HollowingTable> = TypedFact::table("hollowing");

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HollowingTable {
    /// A function whose own statements match only puts a service together. It stays, and those within it are emptied.
    wiring: TablePattern,
    /// Outside functions and in wiring, a closure is emptied only if one of its parameters has such a name.
    handler_parameters: Vec<String>,
    /// In JavaScript, what a function with a parameter of this name calls on it before it returns. The first that fits counts.
    pub(super) endings: IndexMap<String, String>,
    /// For languages whose types are checked: by the value that stands for nothing, the return types that it fits.
    nothing: BTreeMap<Language, IndexMap<String, TablePattern>>,
}

impl HollowingTable {
    pub(super) fn nothing_of(&self, language: Language, return_type: &str) -> Option<&str> {
        self.nothing
            .get(&language)?
            .iter()
            .find(|(_, types)| types.is_all_of(return_type))
            .map(|(value, _)| &**value)
    }
}

#[derive(Debug)]
pub struct FunctionSite {
    /// Empty for a closure.
    pub name: String,
    /// The type that it is a method of.
    pub owner: Option<String>,
    /// With its decorators.
    pub range: Range<usize>,
    /// It registers routes, serves, or gives back a function that it holds.
    pub is_wiring: bool,
    /// It has a name, or looks like a handler of requests.
    pub stands_alone: bool,
    /// The functions whose results its own statements use.
    pub uses: Vec<String>,
    pub emptying: Vec<Replacement>,
    pub inner: Vec<FunctionSite>,
}

/// A file's outermost functions, and the functions whose results are used as it is loaded.
#[derive(Debug, Default)]
pub struct FileFunctions {
    pub uses: Vec<String>,
    pub sites: Vec<FunctionSite>,
}

impl FileFunctions {
    pub fn of(source: &SourceFile, table: &HollowingTable) -> Self {
        let mut found = Self::default();
        found.gather(source, table, &source.root(), None, true);
        found
    }

    /// `is_reached` is false under a condition at the top of a file, such as that it is run as a program.
    fn gather(
        &mut self,
        source: &SourceFile,
        table: &HollowingTable,
        node: &SyntaxNode,
        owner: Option<&str>,
        is_reached: bool,
    ) {
        let is_top = matches!(&*node.kind(), "module" | "program");
        for child in node.children().filter(|child| child.is_named() && !child.is_leaf()) {
            match grammar::definition(source.language(), &child) {
                Some(Definition::Function(function)) => {
                    let start =
                        if node.kind() == "decorated_definition" { node } else { &child }.range().start;
                    self.sites.push(site(source, table, &child, start, function, owner));
                }
                Some(Definition::Type { name, .. } | Definition::Scope(name)) => {
                    self.gather(source, table, &child, Some(&name), is_reached);
                }
                Some(Definition::Value(_)) | None => {
                    if is_reached && node.kind() != "expression_statement" {
                        self.uses.extend(callee(&child));
                    }
                    let is_conditional =
                        is_top && matches!(&*child.kind(), "if_statement" | "if" | "if_modifier");
                    self.gather(source, table, &child, owner, is_reached && !is_conditional);
                }
            }
        }
    }
}

fn site(
    source: &SourceFile,
    table: &HollowingTable,
    node: &SyntaxNode,
    start: usize,
    function: Function,
    owner: Option<&str>,
) -> FunctionSite {
    let mut within = FileFunctions::default();
    within.gather(source, table, node, None, true);
    let (text, body) = (source.text(), function.body.as_ref().map(SyntaxNode::range).unwrap_or_default());
    let holes =
        within.sites.iter().filter(|inner| inner.range.start >= body.start && inner.range.end <= body.end);
    let holes = holes
        .map(|inner| (inner.range.start - body.start..inner.range.end - body.start, "FUNCTION".to_owned()));
    let own = emptying::replaced(&text[body.clone()], holes.collect());
    let gives_back = |inner: &FunctionSite| {
        let given = if inner.name.is_empty() { "FUNCTION" } else { &inner.name };
        let mut returned = own
            .lines()
            .filter_map(|line| line.rsplit_once("return "))
            .map(|(_, value)| value.trim_end_matches([';', '}', ' ', '\r']));
        own == "FUNCTION"
            || text[inner.range.clone()].starts_with('@')
            || returned.any(|value| value == given)
    };
    let is_handler =
        emptying::parameter_names(node).iter().any(|name| table.handler_parameters.contains(name));
    FunctionSite {
        stands_alone: function.name.is_some() || is_handler,
        emptying: emptying::emptying(source.language(), node, &function, table),
        name: function.name.unwrap_or_default(),
        owner: function.receiver.or(owner.map(str::to_owned)),
        range: start..node.range().end,
        is_wiring: table.wiring.is_in(&own)
            || within.sites.iter().any(|inner| inner.stands_alone && gives_back(inner)),
        uses: within.uses,
        inner: within.sites,
    }
}

/// The last name of what a call or a decorator calls.
fn callee(node: &SyntaxNode) -> Option<String> {
    let called = match &*node.kind() {
        "decorator" => node.children().find(SyntaxNode::is_named),
        kind if kind.contains("call") || kind.contains("invocation") => {
            ["function", "method", "name"].into_iter().find_map(|field| node.field(field))
        }
        _ => None,
    };
    let called = called?.text();
    called
        .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
        .next()
        .filter(|name| !name.is_empty())
        .map(str::to_owned)
}

/// A file of Go tests in which only the wanted ones are tests, and a panic fails one test without ending the run.
pub fn only_go_tests(source: &SourceFile, is_wanted: impl Fn(&str) -> bool) -> String {
    let mut replacements = Vec::new();
    for node in
        source.root().dfs().filter(|node| matches!(&*node.kind(), "function_declaration" | "func_literal"))
    {
        let parameters = node.field("parameters").map(|list| list.text().into_owned()).unwrap_or_default();
        let handle = parameters.strip_prefix('(').and_then(|list| list.strip_suffix(" *testing.T)"));
        let (Some(handle), Some(body)) =
            (handle.filter(|handle| *handle != "_" && !handle.contains(',')), node.field("body"))
        else {
            continue;
        };
        match node.field("name") {
            Some(name) if !name.text().starts_with("Test") => {}
            Some(name) if !is_wanted(&name.text()) => {
                replacements.push((name.range(), format!("not{}", name.text())))
            }
            Some(_) | None => {
                let recovery = format!(
                    " defer func() {{ if cause := recover(); cause != nil {{ {handle}.Error(cause) }} }}();"
                );
                replacements.push((body.range().start + 1..body.range().start + 1, recovery));
            }
        }
    }
    emptying::replaced(source.text(), replacements)
}
