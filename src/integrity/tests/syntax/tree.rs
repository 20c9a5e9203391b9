//! The tree that every language is lowered to.

use std::ops::Range;
use std::sync::Arc;

use super::literals::Literal;

pub type Word = Arc<str>;

/// Bytes of a file's text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

#[derive(Debug, Clone)]
pub struct Node {
    pub span: Span,
    pub form: Form,
}

/// Statements and expressions alike. A pattern is a name, or a list or record of patterns.
#[derive(Debug, Clone)]
pub enum Form {
    Literal(Literal),
    Name(Word),
    /// `a[b]`, and `a.b` with a text as its key.
    Item(Box<Node>, Box<Node>),
    Call(Box<Node>, Vec<Node>),
    /// An operator, or any construct that has no form of its own.
    Operation(Word, Vec<Node>),
    List(Vec<Node>),
    Record(Vec<Node>),
    /// A record's field, or an argument given by name.
    Pair(Box<Node>, Box<Node>),
    Spread(Box<Node>),
    Function(Arc<Function>),
    Class(Arc<Class>),
    /// A module as its importer spells it.
    Import(Word),
    ImportAll(Word),
    Block(Vec<Node>),
    /// As a pattern, it gives a default.
    Assign {
        target: Box<Node>,
        value: Box<Node>,
        declares: bool,
    },
    If {
        condition: Box<Node>,
        then: Box<Node>,
        otherwise: Box<Node>,
    },
    Each {
        pattern: Box<Node>,
        items: Box<Node>,
        body: Box<Node>,
    },
    While {
        condition: Box<Node>,
        body: Box<Node>,
    },
    /// A comprehension: the list of all that is emitted within.
    Collect(Box<Node>),
    Emit(Box<Node>),
    Try {
        body: Box<Node>,
        handlers: Vec<Handler>,
        afterwards: Box<Node>,
    },
    With {
        manager: Box<Node>,
        pattern: Box<Node>,
        body: Box<Node>,
    },
    Jump(Jump, Box<Node>),
    Yield(Box<Node>),
    Await(Box<Node>),
    /// Applies to every test of the file or group that it stands in.
    Mark(Box<Node>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    Return,
    Break,
    Continue,
    Throw,
}

#[derive(Debug, Clone)]
pub struct Function {
    pub span: Span,
    pub name: Word,
    pub parameters: Vec<Node>,
    pub body: Node,
    /// Decorators, attributes and annotations.
    pub marks: Vec<Node>,
    pub is_async: bool,
    pub is_generator: bool,
}

#[derive(Debug, Clone)]
pub struct Class {
    pub name: Word,
    pub bases: Vec<Node>,
    pub marks: Vec<Node>,
    pub members: Vec<Node>,
}

#[derive(Debug, Clone)]
pub struct Handler {
    pub span: Span,
    /// Empty if it catches everything.
    pub types: Vec<Node>,
    pub pattern: Node,
    pub body: Node,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn with(self, form: Form) -> Node {
        Node { span: self, form }
    }

    pub fn null(self) -> Node {
        self.with(Form::Literal(Literal::Null))
    }

    pub fn boolean(self, value: bool) -> Node {
        self.with(Form::Literal(Literal::Bool(value)))
    }

    pub fn text(self, text: &str) -> Node {
        self.with(Form::Literal(Literal::Text(text.into())))
    }

    pub fn name(self, name: &str) -> Node {
        self.with(Form::Name(name.into()))
    }

    pub fn item(self, owner: Node, key: Node) -> Node {
        self.with(Form::Item(owner.into(), key.into()))
    }

    pub fn member(self, owner: Node, name: &str) -> Node {
        self.item(owner, self.text(name))
    }

    pub fn call(self, callee: Node, arguments: Vec<Node>) -> Node {
        self.with(Form::Call(callee.into(), arguments))
    }

    pub fn operation(self, operator: &str, operands: Vec<Node>) -> Node {
        self.with(Form::Operation(operator.into(), operands))
    }

    pub fn pair(self, key: Node, value: Node) -> Node {
        self.with(Form::Pair(key.into(), value.into()))
    }

    pub fn block(self, statements: Vec<Node>) -> Node {
        self.with(Form::Block(statements))
    }

    /// Statements that declare into the scope around them.
    pub fn sequence(self, statements: Vec<Node>) -> Node {
        self.operation(";", statements)
    }

    /// A function without a name takes that of its variable.
    pub fn declare(self, target: Node, mut value: Node) -> Node {
        if let (Form::Name(name), Form::Function(function)) = (&target.form, &mut value.form)
            && function.name.is_empty()
        {
            Arc::make_mut(function).name = name.clone();
        }
        self.with(Form::Assign { target: target.into(), value: value.into(), declares: true })
    }

    pub fn assign(self, target: Node, value: Node) -> Node {
        self.with(Form::Assign { target: target.into(), value: value.into(), declares: false })
    }

    pub fn branch(self, condition: Node, then: Node, otherwise: Node) -> Node {
        self.with(Form::If { condition: condition.into(), then: then.into(), otherwise: otherwise.into() })
    }

    /// The first arm whose condition holds.
    pub fn arms(self, arms: Vec<(Node, Node)>, otherwise: Node) -> Node {
        arms.into_iter().rfold(otherwise, |rest, (condition, then)| self.branch(condition, then, rest))
    }

    pub fn each(self, pattern: Node, items: Node, body: Node) -> Node {
        self.with(Form::Each { pattern: pattern.into(), items: items.into(), body: body.into() })
    }

    pub fn repeat(self, condition: Node, body: Node) -> Node {
        self.with(Form::While { condition: condition.into(), body: body.into() })
    }

    pub fn jump(self, jump: Jump, value: Node) -> Node {
        self.with(Form::Jump(jump, value.into()))
    }

    pub fn import(self, module: &str) -> Node {
        self.with(Form::Import(module.into()))
    }
}

impl Function {
    pub fn new(span: Span, name: &str, parameters: Vec<Node>, body: Node) -> Self {
        let (is_async, is_generator) = (false, false);
        Self { span, name: name.into(), parameters, body, marks: Vec::new(), is_async, is_generator }
    }

    pub fn into_value(self) -> Node {
        self.span.with(Form::Function(Arc::new(self)))
    }

    pub fn into_declaration(self) -> Node {
        self.span.declare(self.span.name(&self.name), self.into_value())
    }
}

impl Class {
    pub fn into_declaration(self, span: Span) -> Node {
        span.declare(span.name(&self.name), span.with(Form::Class(Arc::new(self))))
    }
}

impl Node {
    /// The one name that a pattern binds.
    pub fn bound_name(&self) -> Option<&Word> {
        match &self.form {
            Form::Name(name) => Some(name),
            Form::Assign { target, .. } => target.bound_name(),
            _ => None,
        }
    }

    pub fn declares_function(&self) -> bool {
        matches!(&self.form, Form::Assign { value, declares: true, .. } if matches!(value.form, Form::Function(_)))
    }
}
