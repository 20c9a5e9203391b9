//! The languages that have a grammar, and the files that are written in them.

use ast_grep_language::SupportLang;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text;

/// One grammar. JavaScript's covers JSX; TSX has its own, because `<T>x` means something else there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Python,
    #[serde(alias = "jsx")]
    JavaScript,
    TypeScript,
    Tsx,
    Go,
    Rust,
    Java,
    CSharp,
    Ruby,
    Php,
    Elixir,
}

impl Language {
    pub const ALL: [Self; 11] = [
        Self::Python,
        Self::JavaScript,
        Self::TypeScript,
        Self::Tsx,
        Self::Go,
        Self::Rust,
        Self::Java,
        Self::CSharp,
        Self::Ruby,
        Self::Php,
        Self::Elixir,
    ];

    /// By the file's extension, in any letter case, or by its whole name.
    pub fn of_path(path: &str) -> Option<Self> {
        Self::of_extension(text::extension(path))
            .or_else(|| matches!(text::base_name(path), "Gemfile" | "Rakefile").then_some(Self::Ruby))
    }

    pub fn of_extension(extension: &str) -> Option<Self> {
        let has =
            |language: &Self| language.extensions().iter().any(|own| own.eq_ignore_ascii_case(extension));
        Self::ALL.into_iter().find(has)
    }

    /// TypeScript calls JavaScript's functions, and is tested with its frameworks.
    pub fn family(self) -> Self {
        if matches!(self, Self::TypeScript | Self::Tsx) { Self::JavaScript } else { self }
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["py", "pyi", "pyw"],
            Self::JavaScript => &["js", "jsx", "mjs", "cjs"],
            Self::TypeScript => &["ts", "mts", "cts"],
            Self::Tsx => &["tsx"],
            Self::Go => &["go"],
            Self::Rust => &["rs"],
            Self::Java => &["java"],
            Self::CSharp => &["cs"],
            Self::Ruby => &["rb", "rake", "gemspec", "ru"],
            Self::Php => &["php"],
            Self::Elixir => &["ex", "exs"],
        }
    }

    /// As people write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
            Self::TypeScript => "TypeScript",
            Self::Tsx => "TSX",
            Self::Go => "Go",
            Self::Rust => "Rust",
            Self::Java => "Java",
            Self::CSharp => "C#",
            Self::Ruby => "Ruby",
            Self::Php => "PHP",
            Self::Elixir => "Elixir",
        }
    }

    pub(super) fn grammar(self) -> SupportLang {
        match self {
            Self::Python => SupportLang::Python,
            Self::JavaScript => SupportLang::JavaScript,
            Self::TypeScript => SupportLang::TypeScript,
            Self::Tsx => SupportLang::Tsx,
            Self::Go => SupportLang::Go,
            Self::Rust => SupportLang::Rust,
            Self::Java => SupportLang::Java,
            Self::CSharp => SupportLang::CSharp,
            Self::Ruby => SupportLang::Ruby,
            Self::Php => SupportLang::Php,
            Self::Elixir => SupportLang::Elixir,
        }
    }
}
