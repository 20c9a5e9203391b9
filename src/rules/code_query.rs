//! Compiles `each_code`, for the languages that the rule's globs select.

use super::builder::Builder;
use super::rule::CodeQuery;
use crate::code::{BadPattern, CodePattern, Language};
use crate::document::Tree;
use crate::pattern::Globs;

pub(super) fn compile(builder: &mut Builder, written: &Tree, files: &[String]) -> Option<CodeQuery> {
    let query = CodePattern::new(written.clone()).and_then(|pattern| checked(pattern, files));
    let (query, language) =
        query.map_err(|bad| builder.mistake(&format!("/each_code{}", bad.at), bad.message, bad.help)).ok()?;
    builder.metavariables =
        Some(query.pattern.metavariables(language).into_iter().map(str::to_owned).collect());
    Some(query)
}

/// It is enough that the pattern is code in one of the languages, which is given too. It matches nothing in the rest.
fn checked(pattern: CodePattern, files: &[String]) -> Result<(CodeQuery, Language), BadPattern> {
    let is_selected =
        |language: &Language| files.is_empty() || files.iter().any(|glob| may_select(glob, *language));
    let languages: Vec<Language> = pattern.languages().iter().copied().filter(is_selected).collect();
    if let Some(&language) = languages.iter().find(|&&language| pattern.applies_to(language)) {
        return Ok((CodeQuery::new(pattern, languages), language));
    }
    let names = |languages: &[Language]| {
        languages.iter().map(|language| language.name()).collect::<Vec<_>>().join(", ")
    };
    let Some(mut bad) = languages.first().and_then(|&first| pattern.check(first).err()) else {
        return Err(BadPattern {
            at: String::new(),
            message: "`files` selects no language that this can be matched in".to_owned(),
            help: format!(
                "`each_code` here reads {}; for other files use `each_match`",
                names(pattern.languages())
            ),
        });
    };
    if let [first, others @ ..] = &languages[..]
        && !others.is_empty()
        && bad.message.contains(first.name())
    {
        bad.message += &format!(", and it does not suit {} either", names(others));
    }
    Err(bad)
}

/// Judges by the part after the last dot. Where that is no glob by itself, any language may be selected.
fn may_select(glob: &str, language: Language) -> bool {
    let Some((before, extension)) = glob.rsplit_once('.') else { return !glob.starts_with('!') };
    let is_whole = !extension.contains('/') && before.matches('{').count() == before.matches('}').count();
    let names_it = |extensions: Globs| language.extensions().iter().any(|own| extensions.matches(own));
    !glob.starts_with('!')
        && (!is_whole
            || extension.ends_with('*')
            || Globs::new([format!("(?i){extension}")]).map_or(true, names_it))
}
