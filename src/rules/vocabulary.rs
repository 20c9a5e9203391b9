//! The names that expressions may use, by where they are written. The engine supplies their values.

/// Anything that can change while a file and the configuration stay the same.
pub const SURROUNDINGS: &[&str] =
    &["facts", "project", "today", "changes", "exists", "glob", "dirs", "read", "load", "file_at"];

/// The functions among them, which may look at any path.
pub const FUNCTIONS: &[&str] = &["exists", "glob", "dirs", "read", "load", "file_at"];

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
