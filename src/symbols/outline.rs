//! The definitions of one file.

use std::ops::Range;

use serde::Serialize;

use super::grammar::{self, Definition, Function};
use super::stubs::{Stub, StubTable, TopStatement};
use crate::code::{Language, SourceFile, SyntaxNode};

/// Beside stubs, a statement of more lines than this is work of its own.
const MAX_INCIDENTAL_LINES: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SymbolKind {
    Function,
    Method,
    Type,
    /// A constant, a variable or a field. Those within a function are not listed.
    Value,
}

#[derive(Debug, Clone, Serialize)]
pub struct Symbol {
    /// Empty for a closure.
    pub name: String,
    /// The types, modules and named functions around it, outermost first.
    pub parents: Vec<String>,
    pub kind: SymbolKind,
    /// In bytes, with its decorators.
    #[serde(skip)]
    pub range: Range<usize>,
    /// Of a function: its block, or the one expression that it gives.
    #[serde(skip)]
    pub body: Option<Range<usize>>,
    /// Of a class: what stands before its body, which names its bases.
    #[serde(skip)]
    pub header: String,
    pub line: u32,
    pub is_exported: bool,
    /// It is defined within a function.
    pub is_local: bool,
    pub stub: Option<Stub>,
}

/// What a file amounts to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Substance {
    /// Nothing, or only comments and lines such as `package main`.
    Comments,
    Stubs,
    Code,
}

#[derive(Debug, Clone)]
pub struct Outline {
    /// In the order of the text.
    pub symbols: Vec<Symbol>,
    /// The functions that have no name.
    pub closures: Vec<Symbol>,
    pub substance: Substance,
}

impl Symbol {
    /// As in `Store.add`.
    pub fn qualified_name(&self) -> String {
        self.parents.iter().chain([&self.name]).map(String::as_str).collect::<Vec<_>>().join(".")
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, SymbolKind::Function | SymbolKind::Method)
    }

    /// Whether a name such as `add`, `Store.add`, `Store::add` or `Store#add` means it.
    pub fn is_named(&self, wanted: &str) -> bool {
        let (own, wanted) = (self.qualified_name(), wanted.replace("::", ".").replace('#', "."));
        own.strip_suffix(wanted.trim_end_matches("()"))
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }
}

impl Outline {
    /// `None` for a file in no language that has a grammar, or past the limits on code.
    pub fn of_file(path: &str, text: &str, table: &StubTable) -> Option<Self> {
        Some(Self::of(&SourceFile::parse(Language::of_path(path)?, text).ok()?, table))
    }

    pub fn of(source: &SourceFile, table: &StubTable) -> Self {
        let mut walk = OutlineWalk { source, table, symbols: Vec::new(), closures: Vec::new() };
        walk.children(&source.root(), &Surroundings::default());
        if matches!(source.language(), Language::JavaScript | Language::TypeScript | Language::Tsx) {
            let exported = grammar::exported_apart(&source.root());
            for symbol in walk.symbols.iter_mut().filter(|symbol| !symbol.is_local) {
                symbol.is_exported |= exported.contains(symbol.parents.first().unwrap_or(&symbol.name));
            }
        }
        Self { substance: walk.substance(), symbols: walk.symbols, closures: walk.closures }
    }
}

#[derive(Default, Clone)]
struct Surroundings<'a> {
    parents: Vec<String>,
    is_in_function: bool,
    /// What stands before the body of the type that the node is a member of.
    type_header: Option<&'a str>,
}

impl<'a> Surroundings<'a> {
    fn within(&self, name: Option<String>, is_function: bool, type_header: Option<&'a str>) -> Self {
        let parents = self.parents.iter().cloned().chain(name).collect();
        Self { parents, is_in_function: self.is_in_function || is_function, type_header }
    }
}

struct OutlineWalk<'a> {
    source: &'a SourceFile,
    table: &'a StubTable,
    symbols: Vec<Symbol>,
    closures: Vec<Symbol>,
}

impl<'a> OutlineWalk<'a> {
    fn children(&mut self, node: &SyntaxNode<'a>, around: &Surroundings<'a>) {
        for child in node.children().filter(|child| child.is_named() && !child.is_leaf()) {
            match grammar::definition(self.source.language(), &child) {
                Some(Definition::Function(function)) => self.function(&child, function, around),
                Some(Definition::Type { name, inherits, members }) => {
                    self.of_type(&child, name, members.filter(|_| !inherits), around);
                }
                Some(Definition::Scope(name)) => {
                    let header = (child.kind() == "impl_item").then(|| self.header(&child));
                    self.children(&child, &around.within(Some(name), false, header));
                }
                Some(Definition::Value(name)) if !around.is_in_function => {
                    self.symbols.push(self.symbol(&child, name, SymbolKind::Value, around));
                    self.children(&child, around);
                }
                Some(Definition::Value(_)) | None => self.children(&child, around),
            }
        }
    }

    fn symbol(&self, node: &SyntaxNode, name: String, kind: SymbolKind, around: &Surroundings) -> Symbol {
        let is_local = around.is_in_function;
        Symbol {
            is_exported: !is_local && grammar::is_exported(self.source.language(), node, &name),
            name,
            parents: around.parents.clone(),
            kind,
            range: self.start(node)..node.range().end,
            body: None,
            header: String::new(),
            line: node.field("name").unwrap_or_else(|| node.clone()).start_pos().line() as u32 + 1,
            is_local,
            stub: None,
        }
    }

    /// Python alone keeps decorators outside the definition. Finding a parent walks the tree, so others do not ask.
    fn start(&self, node: &SyntaxNode) -> usize {
        let above = if self.source.language() == Language::Python { node.parent() } else { None };
        above
            .filter(|above| above.kind() == "decorated_definition")
            .map_or(node.range(), |above| above.range())
            .start
    }

    fn header(&self, node: &SyntaxNode) -> &'a str {
        let end = node.field("body").map_or(node.range().start, |body| body.range().start);
        &self.source.text()[self.start(node)..end]
    }

    fn function(&mut self, node: &SyntaxNode<'a>, function: Function<'a>, around: &Surroundings<'a>) {
        let Function { name, receiver, body, is_signature } = function;
        let is_method = receiver.is_some() || around.type_header.is_some() && name.is_some();
        let kind = if is_method { SymbolKind::Method } else { SymbolKind::Function };
        let mut symbol = self.symbol(node, name.clone().unwrap_or_default(), kind, around);
        symbol.parents.extend(receiver);
        symbol.body = body.as_ref().map(SyntaxNode::range);
        if !is_signature {
            let statements = body.as_ref().map(grammar::statements).unwrap_or_default();
            let headers = [self.header(node), around.type_header.unwrap_or_default()];
            symbol.stub = self.table.stub(self.source.language(), node, &statements, headers);
        }
        if name.is_some() { &mut self.symbols } else { &mut self.closures }.push(symbol);
        self.children(node, &around.within(name, true, None));
    }

    /// A class is a stub if it is empty, or if all its members are stubs.
    fn of_type(
        &mut self,
        node: &SyntaxNode<'a>,
        name: String,
        members: Option<SyntaxNode<'a>>,
        around: &Surroundings<'a>,
    ) {
        let (at, header) = (self.symbols.len(), self.header(node));
        self.symbols.push(Symbol {
            header: header.to_owned(),
            ..self.symbol(node, name.clone(), SymbolKind::Type, around)
        });
        self.children(node, &around.within(Some(name), false, Some(header)));
        let Some(members) = members else { return };
        let mut others = if grammar::is_block(&members) { grammar::statements(&members) } else { Vec::new() };
        let inner: Vec<&Symbol> = self.symbols[at + 1..].iter().filter(|inner| !inner.is_local).collect();
        if inner.iter().any(|inner| inner.stub.is_none()) || inner.is_empty() && is_configured(node) {
            return;
        }
        others.retain(|other| !inner.iter().any(|inner| other.range().contains(&inner.range.start)));
        others.retain(|other| self.table.top_statement(self.source.language(), other) == TopStatement::Other);
        let is_declared = inner.iter().any(|inner| inner.stub == Some(Stub::Declared));
        let own = self.table.stub(self.source.language(), node, &others, [header, ""]);
        self.symbols[at].stub = own.map(|own| if is_declared { Stub::Declared } else { own });
    }

    fn substance(&self) -> Substance {
        let language = self.source.language();
        let top = self
            .source
            .root()
            .children()
            .filter(|node| node.is_named() && !grammar::is_comment(node))
            .collect::<Vec<_>>();
        let functions = || self.symbols.iter().chain(&self.closures).filter(|symbol| symbol.is_function());
        if functions().any(|function| function.stub.is_none()) {
            return Substance::Code;
        }
        let kind = |node: &SyntaxNode| self.table.top_statement(language, node);
        let stubs: Vec<&Symbol> =
            self.symbols.iter().chain(&self.closures).filter(|symbol| symbol.stub.is_some()).collect();
        if stubs.is_empty() {
            let is_blank = self.source.has_only_comments()
                || top.iter().all(|node| kind(node) == TopStatement::Preamble);
            return if is_blank { Substance::Comments } else { Substance::Code };
        }
        let holds_stub = |range: &Range<usize>| stubs.iter().any(|stub| range.contains(&stub.range.start));
        // A type with fields is work, but the empty struct that stubs hang on is not.
        let has_data = self.symbols.iter().any(|symbol| match symbol.kind {
            SymbolKind::Type => {
                symbol.stub.is_none()
                    && !holds_stub(&symbol.range)
                    && self.lines(&symbol.range) > MAX_INCIDENTAL_LINES
            }
            SymbolKind::Value => !symbol.parents.is_empty(),
            SymbolKind::Function | SymbolKind::Method => false,
        });
        let is_work = |node: &SyntaxNode| {
            self.lines(&node.range()) > MAX_INCIDENTAL_LINES
                && !holds_stub(&node.range())
                && kind(node) == TopStatement::Other
        };
        if has_data || top.iter().any(is_work) { Substance::Code } else { Substance::Stubs }
    }

    fn lines(&self, range: &Range<usize>) -> usize {
        self.source.text()[range.clone()].trim_end().lines().count()
    }
}

/// A decorator may say all there is to a class, as `@Module({imports: [Oven]})` does.
fn is_configured(class: &SyntaxNode) -> bool {
    let has_settings = |decorator: &SyntaxNode| {
        decorator.dfs().any(|node| matches!(&*node.kind(), "pair" | "shorthand_property_identifier"))
    };
    // One before `export` stands outside the class.
    let exported = class.parent().filter(|outer| outer.kind() == "export_statement");
    let mut nodes = class.children().chain(exported.iter().flat_map(SyntaxNode::children));
    nodes.any(|node| node.kind() == "decorator" && has_settings(&node))
}
