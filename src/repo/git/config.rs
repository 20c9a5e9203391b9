//! Git's configuration for a repository, as git itself lists it.

use super::fields;
use crate::error::{Code, Error, Result};
use crate::text;

/// Sections and last words of the keys that name a program, whatever name stands between them.
/// The user's own are switched off too: attributes choose among them, and `git-lfs` runs what a
/// repository's configuration tells it to.
const DRIVER_KEYS: [(&str, &[&str]); 5] = [
    ("filter", &["clean", "smudge", "process", "required"]),
    ("diff", &["external", "command", "textconv"]),
    ("merge", &["driver"]),
    ("gpg", &["program"]),
    ("hook", &["command", "event"]),
];

/// Keys and values, the one that counts last. A key with no `=` has no value.
#[derive(Debug)]
pub struct GitConfig(Vec<(String, Option<String>)>);

impl GitConfig {
    /// Reads the output of `git config --list -z`.
    pub(super) fn parse(listing: &[u8]) -> Result<Self> {
        let entry = |field: &[u8]| {
            let mut parts = field.splitn(2, |&byte| byte == b'\n');
            let key = parts.next().unwrap_or_default();
            let shown = text::decode_unmarked(key).into_owned();
            if shown.as_bytes() != key && names_a_driver(&shown) {
                return Err(Error::new(
                    Code::GIT,
                    format!("git's configuration has a key that is not UTF-8: {shown}"),
                )
                .with_help("rename or remove it, so that it can be switched off"));
            }
            Ok((shown, parts.next().map(|value| text::decode_unmarked(value).into_owned())))
        };
        fields(listing).map(entry).collect::<Result<_>>().map(Self)
    }

    pub(super) fn drivers(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str()).filter(|key| names_a_driver(key))
    }

    pub fn has_lfs(&self) -> bool {
        self.text("filter.lfs.clean").or(self.text("filter.lfs.process")).is_some()
    }

    /// `key` is in lower case.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.last(key)?.as_deref()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        let is_false =
            |value: &String| ["", "0", "false", "no", "off"].contains(&value.to_lowercase().as_str());
        Some(!self.last(key)?.as_ref().is_some_and(is_false))
    }

    fn last(&self, key: &str) -> Option<&Option<String>> {
        self.0.iter().rev().find(|(known, _)| known == key).map(|(_, value)| value)
    }
}

fn names_a_driver(key: &str) -> bool {
    let (section, word) = (key.split('.').next(), key.rsplit('.').next().unwrap_or_default());
    DRIVER_KEYS.iter().any(|(known, words)| section == Some(known) && words.contains(&word))
}
