//! Licences: which one a text is, and whether an SPDX expression can be met with approved ones.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use minijinja::{Environment, Error, State, Value};
use rustc_hash::{FxBuildHasher, FxHashSet};
use spdx::detection::scan::Scanner;
use spdx::detection::{LicenseType, Store, TextData};
use spdx::{Expression, LicenseId, LicenseItem, LicenseReq, Licensee, ParseMode};

use super::{failure, strings};
use crate::text;

const MAX_EXPRESSION_BYTES: usize = 1024;
/// The longest licence has a fifth of this.
const MAX_TEXT_KIB: usize = 256;
/// The share of their pairs of words that a text and a licence must have in common.
const LIKENESS: f32 = 0.85;
/// Comparing with care is slow, so only so many licences are.
const CANDIDATES: usize = 12;
/// Where the terms of a licence end and its advice begins, which many copies leave off.
const END_OF_TERMS: &str = "END OF TERMS AND CONDITIONS";
/// Parts of a listed text that stand alone in many repositories, by their first and last words.
const EXCERPTS: [(&str, &str, &str); 2] = [
    ("Apache-2.0", "Licensed under the Apache License", "limitations under the License."),
    ("LGPL-3.0-only", "GNU LESSER", "that version for the Library."),
];
/// It forbids selling, in too few words to lower the likeness of the licence that it is added to.
const RIDER: (&str, &str) = ("Commons Clause", "LicenseRef-Commons-Clause");

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_filter("license", license);
    environment.add_test("spdx", |value: &Value| {
        let mode = ParseMode { allow_deprecated: true, allow_postfix_plus_on_gpl: true, ..ParseMode::STRICT };
        value.as_str().and_then(|written| parse(written.trim(), mode)).is_some()
    });
    environment.add_test("licensed_under", licensed_under);
}

fn parse(written: &str, mode: ParseMode) -> Option<Expression> {
    (written.len() <= MAX_EXPRESSION_BYTES).then(|| Expression::parse_mode(written, mode).ok())?
}

/// Also reads what manifests hold, such as `MIT/Apache-2.0` and `GPL-3.0+`.
fn expression(written: &str) -> Option<Expression> {
    let written = written.trim();
    if written.len() > MAX_EXPRESSION_BYTES {
        return None;
    }
    // A loose name is a guess: `BSD` may be any of a dozen.
    let mode = ParseMode { allow_imprecise_license_names: false, ..ParseMode::LAX };
    parse(written, mode).or_else(|| parse(&in_listed_case(written), mode))
}

/// SPDX matches identifiers in any letter case.
fn in_listed_case(written: &str) -> String {
    let listed = |word: &str| {
        let mut names = spdx::identifiers::LICENSES.iter();
        let is_named = |license: &&spdx::License| {
            license.name.eq_ignore_ascii_case(word) || license.full_name.eq_ignore_ascii_case(word)
        };
        names.find(is_named).map(|license| license.name)
    };
    let is_separator = |c: char| " ()/+".contains(c);
    let by_word = || {
        let spelt = |piece: &str| {
            let word = piece.trim_end_matches(is_separator);
            format!("{}{}", listed(word).unwrap_or(word), &piece[word.len()..])
        };
        written.split_inclusive(is_separator).map(spelt).collect()
    };
    listed(written).or_else(|| listed(&written.replace(' ', "-"))).map_or_else(by_word, str::to_owned)
}

/// The SPDX expression of a name, a tagged file or a licence's text.
fn license(state: &mut State, value: &Value) -> Result<Option<String>, Error> {
    let Some(text) = value.as_str() else { return Ok(None) };
    if let Some(named) = expression(text) {
        return Ok(Some(named.to_string()));
    }
    if let Some(tag) = tag_of(text) {
        return Ok(expression(tag).map(|tagged| tagged.to_string()));
    }
    if text.len() > MAX_TEXT_KIB << 10 {
        return Err(failure(format!("`license` takes no text over the limit of {MAX_TEXT_KIB} KiB")));
    }
    state.consume_fuel(16 * text.len() as u64)?;
    Ok(identify(text))
}

fn tag_of(text: &str) -> Option<&str> {
    let (_, tag) = text.lines().take(20).find_map(|line| line.split_once("SPDX-License-Identifier:"))?;
    Some(tag.trim_end_matches(|c: char| !c.is_alphanumeric() && !")+".contains(c)))
}

/// One way in which a licence is written.
struct Wording {
    id: LicenseId,
    text: &'static str,
    pairs: Vec<u64>,
}

static WORDINGS: LazyLock<Vec<Wording>> = LazyLock::new(|| {
    let ids = spdx::identifiers::LICENSES.iter().filter_map(|license| spdx::license_id(license.name));
    let mut ids: Vec<LicenseId> =
        ids.filter(|id| !id.is_deprecated() && !id.name.ends_with("-or-later")).collect();
    // Of those with one text, as `MPL-2.0` and `MPL-2.0-no-copyleft-exception`, the text alone grants the plainest.
    ids.sort_by_key(|id| id.name.len());
    let mut seen = FxHashSet::default();
    let wordings = ids.into_iter().flat_map(|id| {
        let whole = id.text();
        let terms = whole.find(END_OF_TERMS).map(|end| &whole[..end]);
        let excerpt = EXCERPTS.iter().find(|(name, ..)| *name == id.name);
        let excerpt = excerpt
            .and_then(|(_, first, last)| whole.get(whole.find(first)?..whole.rfind(last)? + last.len()));
        [Some(whole), terms, excerpt].into_iter().flatten().map(move |text| (id, text))
    });
    let wordings: Vec<_> = wordings.filter(|(_, text)| seen.insert(*text)).collect();
    let prepare = |(id, text)| Wording { id, text, pairs: word_pairs(text).into_iter().collect() };
    wordings.into_iter().map(prepare).collect()
});

fn word_pairs(text: &str) -> FxHashSet<u64> {
    let lower = text.to_ascii_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
    words.windows(2).map(|pair| FxBuildHasher.hash_one(pair)).collect()
}

/// The licences that a text holds, all of which then apply.
fn identify(text: &str) -> Option<String> {
    let pairs = word_pairs(text);
    if pairs.len() < 10 {
        return None;
    }
    // By how much of each the text holds, so that a short licence beside a long one is a candidate too.
    let share = |wording: &Wording| {
        let held = wording.pairs.iter().filter(|pair| pairs.contains(pair)).count();
        held as f32 / (wording.pairs.len() + 10) as f32
    };
    let mut ranked: Vec<(f32, &Wording)> = WORDINGS.iter().map(|wording| (share(wording), wording)).collect();
    ranked.retain(|(share, _)| *share > 0.6);
    ranked.sort_by(|(left, _), (right, _)| right.total_cmp(left));
    let mut store = Store::new();
    for (_, Wording { id, text, .. }) in ranked.into_iter().take(CANDIDATES) {
        let data = TextData::new(text);
        if store.iter().any(|(_, known)| known.original.ngram_matches(&data)) {
            continue;
        }
        if store.add_variant(id.name, LicenseType::Alternate, data.clone()).is_err() {
            store.add_license(id.name.to_owned(), data);
        }
    }
    if store.is_empty() {
        return None;
    }
    let scanner = Scanner::new(&store).confidence_threshold(LIKENESS).shallow_limit(0.98).optimize(true);
    let found = scanner.scan(&TextData::new(text));
    let held = found.containing.iter().map(|part| part.license.name);
    let mut names: Vec<&str> = found.license.iter().map(|whole| whole.name).chain(held).collect();
    names.sort_unstable();
    names.dedup();
    if names.is_empty() {
        return None;
    }
    names.extend(text.contains(RIDER.0).then_some(RIDER.1));
    Some(names.join(" AND "))
}

/// Whether some choice that the expression offers needs only these licences.
fn licensed_under(value: &Value, approved: &Value) -> Result<bool, Error> {
    let licensee = |name: &String| {
        let mode = ParseMode { allow_deprecated: true, ..ParseMode::STRICT };
        Licensee::parse_mode(name, mode).map_err(|_| {
            let listed = spdx::identifiers::LICENSES.iter().map(|license| license.name);
            let hint = text::closest(name, listed).map(|other| format!("; did you mean `{other}`?"));
            failure(format!(
                "`{}` is no SPDX identifier{}",
                text::shorten(name, 60),
                hint.unwrap_or_default()
            ))
        })
    };
    let approved = strings(approved)?.iter().map(licensee).collect::<Result<Vec<_>, _>>()?;
    let is_met = |demand: &LicenseReq| approved.iter().any(|licensee| meets(licensee.as_ref(), demand));
    Ok(value.as_str().and_then(expression).is_some_and(|expression| expression.evaluate(is_met)))
}

fn meets(approved: &LicenseReq, demand: &LicenseReq) -> bool {
    // An exception only adds permissions, so approving a licence approves it with any.
    if approved.addition.is_some() && approved.addition != demand.addition {
        return false;
    }
    let (Some((family, version, _)), Some((wanted, least, or_later))) = (edition(approved), edition(demand))
    else {
        return approved.license == demand.license;
    };
    family == wanted && (version == least || or_later && version > least)
}

/// `GPL-2.0`, `GPL-2.0+`, `GPL-2.0-only` and `GPL-2.0-or-later` as a family, a version, and whether later ones do.
fn edition(demand: &LicenseReq) -> Option<(&'static str, semver::Version, bool)> {
    let LicenseItem::Spdx { id, or_later } = &demand.license else { return None };
    let (family, number) = id
        .name
        .trim_end_matches("-only")
        .trim_end_matches("-or-later")
        .trim_end_matches('+')
        .rsplit_once('-')?;
    if !number.chars().all(|c| c.is_ascii_digit() || c == '.') {
        return None;
    }
    Some((
        family,
        super::version::parse(number)?,
        *or_later || id.name.ends_with("-or-later") || id.name.ends_with('+'),
    ))
}
