//! The names that expressions may use, by where they are written. The engine supplies their values.

/// What a name's value depends on, besides the configuration.
#[derive(Debug, Clone, Copy)]
pub enum Sees {
    /// Which paths exist.
    Names,
    /// Those, and the contents of the file that it is given.
    Argument,
    /// Those, and the contents of any file with one of these extensions.
    Pages(&'static [&'static str]),
    /// Those, and the contents of any file with this base name.
    Named(&'static str),
    Anything,
}

/// The functions that look at other files.
pub const FUNCTIONS: &[(&str, Sees)] = &[
    ("exists", Sees::Names),
    ("glob", Sees::Names),
    ("dirs", Sees::Names),
    ("read", Sees::Argument),
    ("load", Sees::Argument),
    ("symbols", Sees::Argument),
    ("definitions", Sees::Anything),
    ("file_at", Sees::Argument),
    ("owners", Sees::Named("CODEOWNERS")),
    ("codeowners", Sees::Named("CODEOWNERS")),
    ("follow_link", Sees::Pages(&["md", "markdown", "mdx", "rst"])),
];

/// Anything that can change while a file and the configuration stay the same.
pub fn surroundings() -> impl Iterator<Item = &'static str> {
    ["facts", "project", "today", "changes"].into_iter().chain(FUNCTIONS.iter().map(|(name, _)| *name))
}

/// `None` for a name that no change to other files affects by itself.
pub fn sees(name: &str) -> Option<Sees> {
    if matches!(name, "today" | "changes") {
        return Some(Sees::Anything);
    }
    FUNCTIONS.iter().find(|(function, _)| *function == name).map(|(_, sees)| *sees)
}

pub const OF_PATH: &[&str] = &["path", "file", "dir", "document"];
pub const OF_COMMIT: &[&str] = &["commit"];
pub const OF_CALL: &[&str] = &["tool", "arguments"];

pub const OF_NODE: &[&str] = &["key", "value", "pointer", "parent", "line_number"];
pub const OF_MATCH: &[&str] = &["value", "match", "line", "line_number"];
pub const OF_ITEM: &[&str] = &["key", "value"];

pub const OF_COMMAND: &[&str] = &["paths"];
pub const OF_OUTPUT: &[&str] = &["stdout", "stderr", "output", "exit_code", "reports", "measures"];
pub const OF_FINDING: &[&str] = &["detail", "other", "count"];

pub const FILE_MEMBERS: &[&str] = &[
    "path",
    "name",
    "stem",
    "extension",
    "dir",
    "depth",
    "kind",
    "tracked",
    "symlink",
    "target",
    "size",
    "executable",
    "binary",
    "text",
    "lines",
    "sha256",
    "files",
    "dirs",
];

/// Those that follow from the path alone.
pub const NAME_MEMBERS: &[&str] = &["path", "name", "stem", "extension", "dir", "depth"];

/// Those that open the file.
pub const CONTENT_MEMBERS: &[&str] = &["binary", "text", "lines", "sha256"];

/// Those that need no more than the walk gave.
pub const LISTED_FILE_MEMBERS: &[&str] =
    &["path", "name", "stem", "extension", "dir", "depth", "kind", "tracked", "symlink"];

pub const COMMIT_MEMBERS: &[&str] = &[
    "sha",
    "parents",
    "author_name",
    "author_email",
    "committer_name",
    "committer_email",
    "date",
    "subject",
    "body",
    "message",
    "signed",
    "files",
];
