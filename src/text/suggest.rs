//! "Did you mean".

use super::display::shorten;

/// The known name that `name` is most likely a slip for.
pub fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = shorten(name, 100).to_lowercase();
    known
        .into_iter()
        .map(|other| (strsim::normalized_damerau_levenshtein(&name, &other.to_lowercase()), other))
        .filter(|(likeness, _)| *likeness >= 0.55)
        .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))
        .map(|(_, other)| other)
}

/// A remedy for an unknown name: the closest known one, or else a list of them.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    match closest(name, known.iter().copied()) {
        Some(other) => format!("did you mean `{other}`?"),
        None if known.is_empty() => "none is defined".to_owned(),
        None if known.len() > LISTED => format!("use one of: {}, …", known[..LISTED].join(", ")),
        None => format!("use one of: {}", known.join(", ")),
    }
}
