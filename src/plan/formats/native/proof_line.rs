//! A proof as the line under a box: ``- test: `test_login` ``.

use std::ops::Range;

use crate::plan::proof::Proof;

#[derive(Debug, Clone)]
pub struct ProofLine {
    /// A line that is meant as a proof and is none must not pass for prose.
    pub proof: Result<Proof, String>,
    pub lines: Range<usize>,
}

/// `None` for prose that only starts alike, as "Test: try it in a browser" does.
pub fn read(line: &str) -> Option<Result<Proof, String>> {
    let (label, rest) = labelled(line)?;
    let is_announced = label.eq_ignore_ascii_case("proof");
    let (label, rest) = match is_announced {
        false => (label, rest),
        true => {
            let inner = code_span(rest).unwrap_or(rest);
            let (label, rest) = inner.split_once([':', ' ']).unwrap_or((inner, ""));
            (label.trim_matches('*'), rest.trim_start_matches(['*', ' ']))
        }
    };
    let key = label.to_lowercase();
    if !Proof::KEYS.contains(&key.as_str()) {
        let help = || Err(format!("a proof starts with one of {}", Proof::KEYS.join(", ")));
        return (is_announced && rest.contains("::")).then(help);
    }
    let quoted = ['"', '\'']
        .into_iter()
        .find_map(|mark| rest.strip_prefix(mark)?.strip_suffix(mark).filter(|inner| !inner.contains(mark)));
    let set_off = code_span(rest).or(quoted);
    let value = set_off.unwrap_or(rest);
    let proof = Proof::read(&key, &value.into());
    let is_name = !value.contains(' ') && (value.contains(['_', '/', ':', '*']) || value.starts_with("Test"));
    let has_shape = match &proof {
        Ok(Proof::Http(_) | Proof::Coverage(_)) => true,
        Ok(Proof::Test(_) | Proof::Defines(_)) => is_name || set_off.is_some() && !value.contains(' '),
        Ok(Proof::Run(_)) | Err(_) => false,
    };
    let is_attempt = proof.is_ok() || value.contains('/') || value.starts_with(|c: char| c.is_ascii_digit());
    (is_announced || label == key && is_attempt || has_shape).then_some(proof)
}

/// The text of a line, without its bullet. It reads back as the same proof.
pub fn written(proof: &Proof) -> String {
    let value = proof.text();
    let fence = "`".repeat(1 + value.split(|c| c != '`').map(str::len).max().unwrap_or_default());
    let pad = if value.contains('`') { " " } else { "" };
    format!("{}: {fence}{pad}{value}{pad}{fence}", proof.key())
}

fn labelled(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let (label, rest) = code_span(line).unwrap_or(line).split_once(':')?;
    let rest = if label.matches("**").count() == 1 { rest.trim_start_matches('*') } else { rest };
    (label.len() <= 16 && rest.starts_with([' ', '\t', '`']))
        .then(|| (label.trim_matches(['*', '_', ' ']), rest.trim()))
}

/// What is inside, if all of the text is one code span.
fn code_span(text: &str) -> Option<&str> {
    let text = text.strip_suffix('.').unwrap_or(text);
    let fence = &text[..text.len() - text.trim_start_matches('`').len()];
    let inner = text[fence.len()..].strip_suffix(fence)?;
    (!fence.is_empty() && !inner.contains(fence)).then(|| inner.trim())
}
