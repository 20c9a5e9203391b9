//! The globs of node-glob, whose wildcards pass over names that start with a dot.

use crate::document::Tree;
use crate::import::draft::{Draft, one_or_list};

pub(super) fn translate(written: &[String], ignores_case: bool, draft: &mut Draft) -> Result<Tree, String> {
    if written.iter().all(|glob| glob.starts_with('!')) {
        return Err("it names no files".to_owned());
    }
    if ignores_case && are_literal(written) {
        draft.differs(
            "repolinter heeds `nocase` only if there is a wildcard; it now holds for these names too",
        );
    }
    let mut globs = Vec::new();
    // One that takes paths away applies only to those before it.
    for glob in written.iter().skip_while(|glob| glob.starts_with('!')) {
        let (sign, body) = glob
            .strip_prefix('!')
            .filter(|rest| !rest.starts_with('('))
            .map_or(("", &**glob), |rest| ("!", rest));
        let body = without_groups(body.trim_start_matches("./").trim_end_matches('/'))?;
        // Within a name two stars are one.
        let step = |step: &str| if step == "**" { step.to_owned() } else { step.replace("**", "*") };
        let body = body.split('/').map(step).collect::<Vec<_>>().join("/");
        globs.push(format!("{sign}{}{body}", if ignores_case { "(?i)" } else { "" }));
    }
    let wanted =
        || written.iter().filter(|glob| !glob.starts_with('!')).map(|glob| glob.trim_start_matches("./"));
    let has_step = |start: char| {
        wanted().any(|glob| {
            glob.starts_with(start)
                || ['/', '{', ','].iter().any(|before| {
                    // Within a name, as in `a{.md,.txt}`, an alternative starts no step.
                    glob.match_indices(&format!("{before}{start}"))
                        .any(|(at, _)| *before == '/' || starts_step(glob, at))
                })
        })
    };
    match (has_step('*'), has_step('.')) {
        (true, false) if wanted().any(|glob| glob.contains('/') || glob.contains("**")) => {
            globs.extend(["!**/.*", "!**/.*/**"].map(str::to_owned));
        }
        (true, false) => globs.push("!.*".to_owned()),
        (true, true) if wanted().all(|glob| !glob.contains("**")) => {
            let visible = |glob: &String| {
                let step = |step: &str| {
                    if step == "*" || step.starts_with("*.") {
                        format!("[!.]{step}")
                    } else {
                        step.to_owned()
                    }
                };
                glob.split('/').map(step).collect::<Vec<_>>().join("/")
            };
            globs = globs.iter().map(visible).collect();
        }
        (true, true) => draft.differs("its wildcards now match names that start with a dot, too"),
        (false, _) => {}
    }
    Ok(one_or_list(globs))
}

/// Such a list is only looked up, so it finds folders too.
pub(super) fn are_literal(written: &[String]) -> bool {
    written.iter().all(|glob| !glob.contains(['*', '?', '[', '{', '(']))
}

/// Whether the braces around this place open at the start of a name.
fn starts_step(glob: &str, at: usize) -> bool {
    glob[..=at].rfind('{').is_some_and(|open| open == 0 || glob[..open].ends_with('/'))
}

/// `@(a|b)` and `?(a|b)` are alternatives. The other groups of extglob have no counterpart.
fn without_groups(glob: &str) -> Result<String, String> {
    let Some((before, rest)) = glob.split_once('(') else { return Ok(glob.to_owned()) };
    let (Some(mark), Some((inside, after))) =
        (before.chars().last().filter(|mark| "@?!+*".contains(*mark)), rest.split_once(')'))
    else {
        return Ok(format!("{before}({}", without_groups(rest)?));
    };
    if !"@?".contains(mark) || inside.contains('(') {
        return Err(format!("`{mark}(...)` in a glob has no counterpart here"));
    }
    let (start, empty) = (&before[..before.len() - 1], if mark == '?' { "," } else { "" });
    Ok(format!("{start}{{{empty}{}}}{}", inside.replace('|', ","), without_groups(after)?))
}
