//! The one error type: a code for programs, a message and a remedy for people.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, SourceCode};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::text::{self, Lines};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A reply stays readable however broken a file is.
const MAX_LISTED_PROBLEMS: usize = 25;

/// The stable, machine-readable kind of an error. A module may define codes of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Code(pub &'static str);

impl Code {
    pub const INVALID_INPUT: Self = Self("invalid_input");
    pub const INVALID_CONFIG: Self = Self("invalid_config");
    pub const NOT_CONFIGURED: Self = Self("not_configured");
    pub const NOT_FOUND: Self = Self("not_found");
    pub const REFUSED: Self = Self("refused");
    pub const CONFLICT: Self = Self("conflict");
    pub const LIMIT_EXCEEDED: Self = Self("limit_exceeded");
    pub const CANCELLED: Self = Self("cancelled");
    pub const TEMPLATE: Self = Self("template_failed");
    pub const GIT: Self = Self("git_failed");
    pub const IO: Self = Self("io_failed");
    pub const INTERNAL: Self = Self("internal_error");
}

#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    code: Code,
    message: String,
    help: Option<String>,
    data: Map<String, Value>,
    problems: Vec<Problem>,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            code,
            message: message.into(),
            help: None,
            data: Map::new(),
            problems: Vec::new(),
        }))
    }

    /// Says exactly what to add. `example` is YAML on one line.
    pub fn not_configured(what: &str, example: &str) -> Self {
        Self::new(Code::NOT_CONFIGURED, what).with_help(format!("add to your own sentinel.yml: {example}"))
    }

    pub fn invalid_input(message: impl Into<String>) -> Self {
        Self::new(Code::INVALID_INPUT, message)
    }

    /// `action` completes "cannot ...", as in `Error::io("read", path, &error)`.
    pub fn io(action: &str, path: impl AsRef<Path>, error: &std::io::Error) -> Self {
        let path = path.as_ref().display();
        Self::new(Code::IO, format!("cannot {action} {path}: {error}"))
    }

    /// Mistakes in files that the user wrote, reported together and in reading order.
    pub fn from_problems(code: Code, mut problems: Vec<Problem>) -> Self {
        problems.sort_by(|a, b| a.order().cmp(&b.order()));
        problems.dedup_by(|a, b| a.order() == b.order());
        let message = match problems.as_slice() {
            [only] => only.to_string(),
            [first, ..] => format!("{} mistakes, the first at {first}", problems.len()),
            [] => "invalid file".to_owned(),
        };
        let mut error = Self::new(code, message);
        if let [only] = problems.as_slice() {
            error.0.help.clone_from(&only.help);
        }
        error.0.problems = problems;
        error
    }

    /// What to do next.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds a field to the `details` of the JSON form.
    #[must_use]
    pub fn with_detail(mut self, name: &str, value: impl Serialize) -> Self {
        self.0.data.insert(name.to_owned(), json!(value));
        self
    }

    pub fn code(&self) -> Code {
        self.0.code
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn problems(&self) -> &[Problem] {
        &self.0.problems
    }

    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// `{code, message, details?}`, with the remedy in the message because some clients show no more.
    pub fn to_json(&self) -> Value {
        let mut details = self.0.data.clone();
        if !self.0.problems.is_empty() {
            let listed = self.0.problems.iter().take(MAX_LISTED_PROBLEMS);
            details.insert("problems".into(), listed.map(Problem::to_json).collect());
        }
        let mut reply = json!({"code": self.0.code, "message": self.to_string()});
        if !details.is_empty() {
            reply["details"] = details.into();
        }
        reply
    }

    /// The terminal form, with an excerpt for each mistake in a file.
    pub fn render(&self, colour: bool) -> String {
        let problems = &self.0.problems;
        if problems.is_empty() {
            let help = self.help().map(|help| format!("  help: {help}\n"));
            return format!("error: {}\n{}", self.message(), help.unwrap_or_default());
        }
        let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::none() };
        let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_context_lines(0);
        let mut output = String::new();
        for problem in problems.iter().take(MAX_LISTED_PROBLEMS) {
            if handler.render_report(&mut output, &Excerpt::of(problem)).is_err() {
                output.push_str(&problem.to_string());
            }
            output.push('\n');
        }
        output + &format!("error: {}\n", self.message())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.help() {
            Some(help) => write!(f, "{}; {help}", self.message()),
            None => f.write_str(self.message()),
        }
    }
}

impl std::error::Error for Error {}

/// One mistake at one place in a file that the user wrote.
#[derive(Debug, Clone)]
pub struct Problem {
    pub file: String,
    pub text: Arc<str>,
    /// Bytes of `text`.
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<String>,
    /// Its line could hold a pasted secret, so no excerpt is drawn.
    pub is_private: bool,
}

impl Problem {
    pub fn new(
        file: impl Into<String>,
        text: impl Into<Arc<str>>,
        span: Range<usize>,
        message: impl Into<String>,
    ) -> Self {
        let text = text.into();
        let start = text.floor_char_boundary(span.start);
        let end = text.floor_char_boundary(span.end).max(start);
        Self {
            file: file.into(),
            text,
            span: start..end,
            message: message.into(),
            help: None,
            is_private: false,
        }
    }

    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    fn order(&self) -> (&str, usize, &str) {
        (&self.file, self.span.start, &self.message)
    }

    fn position(&self) -> text::Position {
        Lines::new(self.text.as_bytes()).position(self.span.start)
    }

    fn to_json(&self) -> Value {
        let text::Position { line, column } = self.position();
        json!({"file": self.file, "line": line, "column": column, "message": self.message, "help": self.help})
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.position().line, self.message)
    }
}

/// A problem in the shape that miette draws.
#[derive(Debug)]
struct Excerpt<'a> {
    problem: &'a Problem,
    source: NamedSource<Arc<str>>,
}

impl<'a> Excerpt<'a> {
    /// miette pads to the labelled column, which is of no use on a line of megabytes.
    const MAX_COLUMN: u32 = 2_000;

    fn of(problem: &'a Problem) -> Self {
        Self { problem, source: NamedSource::new(&problem.file, problem.text.clone()) }
    }

    fn is_drawable(&self) -> bool {
        let Problem { text, span, .. } = self.problem;
        let rest_of_line = text[span.start..].lines().next().map_or(0, str::len);
        !text.is_empty()
            && !self.problem.is_private
            && self.problem.position().column <= Self::MAX_COLUMN
            && rest_of_line <= Self::MAX_COLUMN as usize
    }
}

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.fmt(f)
    }
}

impl std::error::Error for Excerpt<'_> {}

impl miette::Diagnostic for Excerpt<'_> {
    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.problem.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.is_drawable().then_some(&self.source)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let Problem { text, span, .. } = self.problem;
        let first_line = text[span.clone()].lines().next().map_or(0, str::len);
        Some(Box::new(std::iter::once(LabeledSpan::new(None, span.start, first_line))))
    }
}
