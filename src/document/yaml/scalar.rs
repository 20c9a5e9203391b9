//! What a plain scalar means, by the core schema of YAML 1.2.

use crate::document::{Tree, float};

/// `None` for one that is text.
pub fn typed(written: &str) -> Option<Tree> {
    Some(match written {
        "" | "~" | "null" | "Null" | "NULL" => Tree::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        ".nan" | ".NaN" | ".NAN" => float(f64::NAN),
        _ if written
            .starts_with(|first: char| first.is_ascii_digit() || matches!(first, '+' | '-' | '.')) =>
        {
            number(written)?
        }
        _ => return None,
    })
}

fn number(written: &str) -> Option<Tree> {
    let (is_negative, unsigned) =
        (written.starts_with('-'), written.strip_prefix(['+', '-']).unwrap_or(written));
    let radixes = [("0x", 16), ("0o", 8), ("0b", 2)];
    let prefixed = radixes.iter().find_map(|&(prefix, radix)| Some((unsigned.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed.unwrap_or((unsigned, 10));
    // YAML 1.1 reads `010` as 8 and YAML 1.2 as 10, so it stays as written.
    let is_ambiguous =
        unsigned.len() > 1 && unsigned.starts_with('0') && unsigned.bytes().all(|byte| byte.is_ascii_digit());
    if is_ambiguous || digits.starts_with(['+', '-']) {
        return None;
    }
    if let Ok(magnitude) = i128::from_str_radix(digits, radix) {
        let whole = if is_negative { -magnitude } else { magnitude };
        return Some(
            serde_json::Number::from_i128(whole).map_or_else(|| whole.to_string().into(), Tree::Number),
        );
    }
    let magnitude = match unsigned {
        ".inf" | ".Inf" | ".INF" => f64::INFINITY,
        _ => unsigned.parse().ok().filter(|number: &f64| number.is_finite())?,
    };
    Some(float(if is_negative { -magnitude } else { magnitude }))
}
