//! Turns a tree into a Rust type, or says everything that is wrong with it.
//!
//! serde stops at the first mistake, so on failure the type's JSON Schema finds them all.
//! Correct input never pays for that.

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Kind;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

use super::pointer;
use crate::document::Tree;
use crate::text;

/// Something wrong at a JSON pointer.
#[derive(Debug, Clone)]
pub struct Mistake {
    pub pointer: String,
    pub message: String,
    pub help: Option<String>,
    pub is_about_key: bool,
}

impl Mistake {
    pub fn new(pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self { pointer: pointer.into(), message: message.into(), help: None, is_about_key: false }
    }

    pub fn of(pointer: impl Into<String>, error: &crate::error::Error) -> Self {
        Self { help: error.help().map(str::to_owned), ..Self::new(pointer, error.message()) }
    }

    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    #[must_use]
    pub fn on_key(self) -> Self {
        Self { is_about_key: true, ..self }
    }

    /// The same mistake, where its tree is part of a larger one.
    #[must_use]
    pub fn under(self, parent: &str) -> Self {
        Self { pointer: format!("{parent}{}", self.pointer), ..self }
    }
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// Draft 7, which editors support best.
pub fn schema_of<T: JsonSchema>() -> Tree {
    schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value()
}

pub fn typed<T: DeserializeOwned + JsonSchema>(tree: &Tree) -> Result<T, Vec<Mistake>> {
    serde_path_to_error::deserialize(tree).map_err(|error| explain(tree, &schema_of::<T>(), &error))
}

fn explain(
    tree: &Tree,
    schema: &Tree,
    first: &serde_path_to_error::Error<serde_json::Error>,
) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    if let Ok(validator) = jsonschema::validator_for(schema) {
        validator.iter_errors(tree).for_each(|error| translate(&error, schema, &mut mistakes));
    }
    if mistakes.is_empty() {
        let at = first.path().iter().fold(String::new(), |parent, segment| match segment {
            Segment::Seq { index } => pointer(&parent, index),
            Segment::Map { key } | Segment::Enum { variant: key } => pointer(&parent, key),
            Segment::Unknown => parent,
        });
        mistakes.push(Mistake::new(&at, format!("{}: {}", subject(&at), first.inner())));
    }
    mistakes
}

fn translate(error: &ValidationError, schema: &Tree, mistakes: &mut Vec<Mistake>) {
    let at = error.instance_path().to_string();
    match error.kind() {
        Kind::AdditionalProperties { unexpected } => {
            let owner = error.schema_path().to_string();
            let properties =
                schema.pointer(&format!("{}/properties", text::dir_name(&owner))).and_then(Tree::as_object);
            mistakes.extend(unexpected.iter().map(|key| {
                let known =
                    properties.into_iter().flat_map(|properties| properties.keys()).map(String::as_str);
                Mistake::new(pointer(&at, key), format!("unknown key `{key}`"))
                    .with_help(text::suggest(key, known))
                    .on_key()
            }));
        }
        Kind::Required { property } => {
            let key = property.as_str().unwrap_or_default();
            mistakes.push(
                Mistake::new(&at, format!("`{key}` is missing from {}", subject(&at))).with_help("add it"),
            );
        }
        Kind::AnyOf { .. }
        | Kind::OneOfNotValid { .. }
        | Kind::Type { .. }
        | Kind::Enum { .. }
        | Kind::Constant { .. } => {
            let mut expected = Expected::default();
            expected.gather(error, &at);
            match expected.near_misses.into_iter().min_by_key(Vec::len) {
                Some(errors) => errors.iter().for_each(|inner| translate(inner, schema, mistakes)),
                None => mistakes.push(wrong_value(&at, error.instance(), &expected.kinds, &expected.words)),
            }
        }
        _ => mistakes.push(Mistake::new(&at, format!("{}: {}", subject(&at), error.masked()))),
    }
}

/// What the alternatives of a schema would have accepted.
#[derive(Default)]
struct Expected<'a> {
    kinds: Vec<&'static str>,
    words: Vec<&'a str>,
    /// The errors of each alternative that has the value's own shape.
    near_misses: Vec<Vec<&'a ValidationError<'a>>>,
}

impl<'a> Expected<'a> {
    /// Whether the error says that the value as a whole is of the wrong sort.
    fn gather(&mut self, error: &'a ValidationError<'a>, at: &str) -> bool {
        if error.instance_path().to_string() != at {
            return false;
        }
        match error.kind() {
            Kind::AnyOf { context } | Kind::OneOfNotValid { context } => {
                for errors in context {
                    if errors.iter().filter(|inner| self.gather(inner, at)).count() == 0 {
                        self.near_misses.push(errors.iter().collect());
                    }
                }
            }
            Kind::Enum { options } => {
                self.words.extend(options.as_array().into_iter().flatten().filter_map(Tree::as_str))
            }
            Kind::Constant { expected_value } => self.words.extend(expected_value.as_str()),
            Kind::Type { .. } => {
                let wanted = error.masked().to_string();
                let names = [
                    ("string", "text"),
                    ("array", "a list"),
                    ("object", "a map"),
                    ("boolean", "true or false"),
                    ("integer", "a whole number"),
                    ("number", "a number"),
                ];
                let fresh: Vec<_> = names
                    .iter()
                    .filter(|(name, plain)| wanted.contains(name) && !self.kinds.contains(plain))
                    .collect();
                self.kinds.extend(fresh.into_iter().map(|(_, plain)| plain));
            }
            _ => return false,
        }
        true
    }
}

/// Quotes the value only where a fixed word was wanted, since elsewhere it could be a secret.
fn wrong_value(at: &str, value: &Tree, kinds: &[&str], words: &[&str]) -> Mistake {
    match value.as_str() {
        Some(word) if !words.is_empty() => {
            Mistake::new(at, format!("{} cannot be `{}`", subject(at), text::shorten(word, 40)))
                .with_help(text::suggest(word, words.iter().copied()))
        }
        _ if !words.is_empty() => {
            Mistake::new(at, format!("{} must be one of: {}", subject(at), words.join(", ")))
        }
        _ => {
            let mistake = Mistake::new(at, format!("{} must be {}", subject(at), kinds.join(" or ")));
            let wants_quotes = kinds.contains(&"text") && !value.is_array() && !value.is_null();
            if wants_quotes { mistake.with_help("if it is meant as text, put it in quotes") } else { mistake }
        }
    }
}

fn subject(at: &str) -> String {
    let mut parts = at.rsplit('/').filter(|part| !part.is_empty());
    match (parts.next(), parts.next()) {
        (Some(index), Some(list)) if index.parse::<usize>().is_ok() => format!("an item of `{list}`"),
        (Some(key), _) => format!("`{}`", key.replace("~1", "/").replace("~0", "~")),
        (None, _) => "the value".to_owned(),
    }
}
