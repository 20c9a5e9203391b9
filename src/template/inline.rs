//! Expressions and one-line templates written inside configuration.

use std::sync::OnceLock;

use minijinja::{Environment, Value};

use super::guard::Guarded;
use super::{BASE, Uses, describe, guard_template, innermost, restore_literals};

/// A minijinja expression, compiled when it is first evaluated.
#[derive(Debug)]
pub struct Expression {
    source: String,
    compiled: OnceLock<Result<minijinja::Expression<'static, 'static>, String>>,
}

impl Expression {
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), compiled: OnceLock::new() }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn uses(&self) -> Uses {
        Guarded::expression(&self.source)
            .map_or_else(|error| Uses::broken(&error), |guarded| Uses::of_expression(&guarded))
    }

    pub fn eval(&self, context: Value) -> Result<Value, String> {
        let compile = || {
            let guarded = Guarded::expression(&self.source);
            guarded
                .and_then(|guarded| BASE.compile_expression_owned(guarded.source))
                .map_err(|error| describe(&error))
        };
        let compiled = self.compiled.get_or_init(compile).as_ref()?;
        compiled.eval(context).map_err(|error| describe(innermost(&error)))
    }

    pub fn holds(&self, context: Value) -> Result<bool, String> {
        self.eval(context).map(|value| value.is_true())
    }
}

/// Text that may hold `{{ }}`, compiled when it is first rendered.
#[derive(Debug)]
pub struct Snippet {
    source: String,
    compiled: OnceLock<Result<Environment<'static>, String>>,
}

impl Snippet {
    const NAME: &str = "snippet";

    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), compiled: OnceLock::new() }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The text, if rendering could not change it.
    pub fn literal(&self) -> Option<&str> {
        (!self.source.contains("{{") && !self.source.contains("{%")).then_some(&self.source)
    }

    /// The expression, if the snippet is one `{{ }}` and nothing else. Its value need not be text.
    pub fn sole_expression(&self) -> Option<Expression> {
        let inner = self.source.trim().strip_prefix("{{")?.strip_suffix("}}")?;
        (!inner.contains("{{")).then(|| Expression::new(inner))
    }

    pub fn uses(&self) -> Uses {
        if self.literal().is_some() {
            return Uses::default();
        }
        guard_template(Self::NAME, &self.source)
            .map_or_else(|error| Uses::broken(&error), |guarded| Uses::of_template(&guarded))
    }

    pub fn render(&self, context: Value) -> Result<String, String> {
        if let Some(text) = self.literal() {
            return Ok(text.to_owned());
        }
        let compile = || {
            let mut environment = BASE.clone();
            let added = guard_template(Self::NAME, &self.source)
                .and_then(|guarded| environment.add_template_owned(Self::NAME, guarded.source));
            added.map(|()| environment).map_err(|error| describe(&error))
        };
        let template = self.compiled.get_or_init(compile).as_ref()?.get_template(Self::NAME);
        let rendered = template.and_then(|template| template.render(context));
        rendered.map(restore_literals).map_err(|error| describe(innermost(&error)))
    }
}
