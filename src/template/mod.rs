//! minijinja as overseer sets it up: named templates, inline snippets and expressions.

mod analysis;
mod budget;
mod dates;
mod escapes;
mod filters;
mod guard;
mod image;
mod inline;
mod licenses;
mod matching;
mod meter;
mod ordering;
mod packs;
mod range;
mod size;
mod tables;
mod uses;
mod values;
mod version;
mod version_set;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, OnceLock};

pub use budget::{Budget, Share};
pub use escapes::markdown;
pub use filters::{Case, resolve};
use guard::Guarded;
pub use inline::{Expression, Snippet};
pub use matching::{captured, strings};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::ValueKind;
use minijinja::{AutoEscape, Environment, Output, State, UndefinedBehavior};
pub use minijinja::{Value, context};
pub use size::{size_within, tree_size};
pub use uses::{FILTER_NAMES, TEST_NAMES, Uses};
pub use values::{from_node, from_serde, from_tree, to_tree};

use crate::error::{Code, Error, Problem, Result};
use crate::text;

/// Steps that one rendering or evaluation may take. Making and printing data costs steps too.
const FUEL: u64 = 10_000_000;

static BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

/// A template that a layer supplies.
#[derive(Debug, Clone)]
pub struct Override {
    pub file: String,
    /// The position of its layer.
    pub rank: usize,
    pub text: Arc<str>,
}

/// The built-in templates with the layers' own over them. Each compiles when it is first used.
#[derive(Debug)]
pub struct Templates {
    overrides: Arc<BTreeMap<String, Override>>,
    environment: OnceLock<Environment<'static>>,
}

impl Templates {
    pub fn new(overrides: BTreeMap<String, Override>) -> Self {
        Self { overrides: Arc::new(overrides), environment: OnceLock::new() }
    }

    pub fn built_in(name: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
    }

    pub fn names(&self) -> BTreeSet<&str> {
        BUILT_IN.iter().map(|(name, _)| *name).chain(self.overrides.keys().map(String::as_str)).collect()
    }

    /// `None` for a built-in template.
    pub fn source_of(&self, name: &str) -> Option<&Override> {
        self.overrides.get(name)
    }

    pub fn has(&self, name: &str) -> bool {
        source(&self.overrides, name).is_some()
    }

    /// Renders with any serialisable data as the context.
    pub fn render_data(&self, name: &str, data: &impl serde::Serialize) -> Result<String> {
        self.render(name, from_serde(data))
    }

    pub fn render(&self, name: &str, context: Value) -> Result<String> {
        if !self.has(name) {
            return Err(Error::new(Code::TEMPLATE, format!("there is no template named `{name}`"))
                .with_help(text::suggest(name, self.names())));
        }
        let rendered = self.environment().get_template(name).and_then(|template| template.render(context));
        rendered
            .map(restore_literals)
            .map_err(|error| Error::from_problems(Code::TEMPLATE, vec![self.problem(name, &error)]))
    }

    /// What a template refers to, or the mistakes in it that show without rendering.
    pub fn inspect(&self, name: &str) -> Result<Uses, Vec<Problem>> {
        let guarded = match source(&self.overrides, name) {
            Some(text) => guard_template(name, text),
            None => Err(minijinja::Error::new(minijinja::ErrorKind::TemplateNotFound, format!("`{name}`"))),
        };
        let uses = Uses::of_template(&guarded.map_err(|error| vec![self.problem(name, &error)])?);
        if uses.mistakes.is_empty() {
            return Ok(uses);
        }
        Err(uses.mistakes.into_iter().map(|(line, mistake)| self.at_line(name, line, mistake)).collect())
    }

    /// A template and those that it may include, import or extend, each with what it refers to.
    /// Where a name is computed from a folder, every template in that folder counts.
    pub fn with_parts(&self, name: &str) -> BTreeMap<&str, Uses> {
        let (names, mut reached) = (self.names(), BTreeMap::new());
        let mut pending: Vec<&str> = names.get(name).copied().into_iter().collect();
        while let Some(name) = pending.pop() {
            if reached.contains_key(name) {
                continue;
            }
            let uses = self.inspect(name).unwrap_or_default();
            let is_hinted = |other: &&str| {
                let mut hints = uses.template_hints.iter();
                hints.any(|hint| other == hint || hint.ends_with('/') && other.starts_with(hint.as_str()))
            };
            pending.extend(names.iter().copied().filter(is_hinted));
            reached.insert(name, uses);
        }
        reached
    }

    fn environment(&self) -> &Environment<'static> {
        self.environment.get_or_init(|| {
            let mut environment = BASE.clone();
            environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
            let overrides = self.overrides.clone();
            environment.set_loader(move |name| match overrides.get(name) {
                Some(own) => guard_template(name, &own.text).map(|guarded| Some(guarded.source)),
                None => Ok(Self::built_in(name).map(protect_literals)),
            });
            environment
        })
    }

    fn problem(&self, rendered: &str, error: &minijinja::Error) -> Problem {
        let error = innermost(error);
        let name = error.name().filter(|name| self.has(name)).unwrap_or(rendered);
        self.at_line(name, error.line().unwrap_or(1), describe(error))
    }

    fn at_line(&self, name: &str, line: usize, message: String) -> Problem {
        let file = self
            .overrides
            .get(name)
            .map_or_else(|| format!("built-in templates/{name}.j2"), |own| own.file.clone());
        let text = source(&self.overrides, name).unwrap_or_default();
        let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        Problem::new(file, text, start..text.len(), message)
    }
}

fn source<'a>(overrides: &'a BTreeMap<String, Override>, name: &str) -> Option<&'a str> {
    overrides.get(name).map(|own| &*own.text).or_else(|| Templates::built_in(name))
}

static BASE: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    let syntax =
        SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
    environment.set_syntax(syntax.unwrap_or_default());
    environment.set_undefined_behavior(UndefinedBehavior::Chainable);
    environment.set_fuel(Some(FUEL));
    environment.set_debug(false);
    environment.remove_global("debug");
    environment.set_auto_escape_callback(|name| match name {
        _ if name.starts_with("cli/") => AutoEscape::Custom("terminal".into()),
        _ if name.ends_with(".html") => AutoEscape::Html,
        _ => AutoEscape::None,
    });
    environment.set_formatter(print);
    analysis::register(&mut environment);
    escapes::register(&mut environment);
    filters::register(&mut environment);
    guard::register(&mut environment);
    matching::register(&mut environment);
    packs::register(&mut environment);
    ordering::register(&mut environment);
    dates::register(&mut environment);
    image::register(&mut environment);
    licenses::register(&mut environment);
    range::register(&mut environment);
    version::register(&mut environment);
    tables::register(&mut environment);
    environment
});

fn print(out: &mut Output, state: &mut State, value: &Value) -> Result<(), minijinja::Error> {
    match (value.kind(), state.auto_escape()) {
        // minijinja prints these as Python does, which no format that overseer writes wants.
        (ValueKind::Bool, _) => Ok(write!(out, "{}", value.is_true())?),
        (ValueKind::None, _) => Ok(out.write_str("null")?),
        (_, AutoEscape::Custom(_)) if value.is_safe() => Ok(write!(out, "{value}")?),
        (_, AutoEscape::Custom(_)) => Ok(out.write_str(&text::printable(&value.to_string()))?),
        _ => minijinja::escape_formatter(out, state, value),
    }
}

/// Unicode reserves these two for a program's internal use.
const WORKFLOW_OPENER: &str = "\u{fdd0}";
const SHELL_OPENER: &str = "\u{fdd1}";

/// `${{ x }}` is GitHub's syntax and stays as written. `${{{ x }}}` gives `${`, the value, and `}`.
fn protect_literals(source: &str) -> String {
    source.replace("${{{", &format!("{SHELL_OPENER}{{{{")).replace("${{", WORKFLOW_OPENER)
}

fn guard_template(name: &str, source: &str) -> Result<Guarded, minijinja::Error> {
    Guarded::template(name, &protect_literals(source), BASE.syntax())
}

fn restore_literals(rendered: String) -> String {
    if rendered.is_ascii() {
        return rendered;
    }
    rendered.replace(WORKFLOW_OPENER, "${{").replace(SHELL_OPENER, "${")
}

/// An error in an included template or macro is wrapped by one at the place of the call.
fn innermost(error: &minijinja::Error) -> &minijinja::Error {
    let inner = std::error::Error::source(error).and_then(|source| source.downcast_ref());
    inner.map_or(error, innermost)
}

fn describe(error: &minijinja::Error) -> String {
    match (error.kind(), error.detail()) {
        (minijinja::ErrorKind::OutOfFuel, _) => {
            format!("it did not finish within the limit of {FUEL} steps, or made too much data")
        }
        (minijinja::ErrorKind::InvalidOperation, Some(detail)) => text::shorten(detail, 2_000).into_owned(),
        (minijinja::ErrorKind::UndefinedError, None) => {
            "a value here is undefined; check its name or give it a `default`".into()
        }
        (kind, Some(detail)) => format!("{kind}: {}", text::shorten(detail, 2_000)),
        (kind, None) => kind.to_string(),
    }
}

/// The error that a filter or function returns.
pub fn failure(message: impl Into<String>) -> minijinja::Error {
    minijinja::Error::new(minijinja::ErrorKind::InvalidOperation, message.into())
}
