//! Which defaults may be repeated. One is shown only if nothing about it suggests a secret.

use heck::ToShoutySnakeCase;

use crate::stack::TablePattern;

/// A run of letters and digits of this length is no word.
const LONGEST_WORD: usize = 20;
/// Nor is a number of this many digits a port, a size or a time.
const LONGEST_NUMBER: usize = 10;

pub struct Secrecy<'a> {
    pub names: &'a TablePattern,
    pub values: Vec<&'a TablePattern>,
}

impl Secrecy<'_> {
    /// In any letter case, so `dbPassword` and `--requirepass` are secret names too.
    pub fn is_secret_name(&self, name: &str) -> bool {
        self.names.is_in(name) || self.names.is_in(&name.to_shouty_snake_case())
    }

    /// `lead` is the text before the variable, such as the key that it is assigned to.
    pub fn is_secret_default(&self, default: &str, lead: &str) -> bool {
        let mut words = lead.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let is_in_credentials = lead
            .rsplit_once("://")
            .is_some_and(|(_, rest)| !rest.contains(['@', '/', ' ']) && rest.contains(':'));
        let is_port = default.parse::<u16>().is_ok();
        let is_after_flag =
            ["-p", "-p:", "-a", "-a:", "-w", "-w:"].iter().any(|flag| lead.trim_end().ends_with(flag));
        !default.is_empty()
            && (words.any(|word| self.is_secret_name(word))
                || (is_in_credentials || is_after_flag) && !is_port
                || self.values.iter().any(|pattern| pattern.is_in(default))
                || default.split(|c: char| !c.is_ascii_alphanumeric()).any(looks_generated))
    }
}

/// Words and versions seldom change between letters and digits, or from lower case to upper.
fn looks_generated(run: &str) -> bool {
    let pairs = || run.as_bytes().windows(2).map(|pair| (pair[0], pair[1]));
    let digit_changes = pairs().filter(|(a, b)| a.is_ascii_digit() != b.is_ascii_digit()).count();
    let case_changes = pairs().filter(|(a, b)| a.is_ascii_lowercase() && b.is_ascii_uppercase()).count();
    let limit = if run.bytes().all(|byte| byte.is_ascii_digit()) { LONGEST_NUMBER } else { LONGEST_WORD };
    run.len() > limit
        || run.len() >= 6 && digit_changes + case_changes >= 3
        || run.len() >= 8 && digit_changes >= 2
}

/// Whether an env file can hold it with no quotes. That leaves out any address with a user or a query.
pub fn is_plain(default: &str) -> bool {
    default.chars().all(|c| c.is_ascii_alphanumeric() || "_./:,+-".contains(c))
}
