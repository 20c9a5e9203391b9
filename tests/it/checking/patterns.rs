//! The tuned matchers against the libraries that they stand in for.

use overseer::internals::{Extent, Globs, Pattern, Scanner};

use super::jumble;
use crate::support::seeds;

const WORDS: &[&str] = &[
    "secret",
    "Key",
    "KEY",
    "ab",
    "é",
    "ſecret",
    "\u{212a}ey",
    "token_",
    "x",
    "0",
    " ",
    "\n",
    "\r\n",
    "-----",
    "漢字",
    "SECRET",
    "_",
];
const SYNTAX: &[&str] = &[
    r"\b",
    r"\B",
    "^",
    "$",
    "[a-c]",
    "[Kk]",
    r"\w+",
    r"\s*",
    ".",
    "(?:ab|token_)",
    "(?:secret)?",
    "x{2}",
    ".{0,3}",
    "(?i:key)",
    "(?:é|漢字)+",
    "|",
    r"\d",
];

fn random_pattern(rng: &mut fastrand::Rng, only_words: bool) -> String {
    let piece = |rng: &mut fastrand::Rng| {
        let pieces = if only_words || rng.u8(..3) > 0 { WORDS } else { SYNTAX };
        jumble(rng, pieces, 1..2)
    };
    let body: String = (0..rng.usize(1..5) + usize::from(only_words) * 2).map(|_| piece(rng)).collect();
    format!("{}{body}", if rng.u8(..4) == 0 { "(?i)" } else { "" })
}

#[apply(test!)]
fn scanning_for_all_rules_at_once_equals_running_each_alone() {
    let (mut matches, mut placed, mut ruled_out) = (0, 0, 0);
    for mut rng in seeds(40) {
        // These counts reach each of the scanner's searchers.
        let (count, only_words) = ([1, 2, 8, 30, 70][rng.usize(..5)], rng.bool());
        let sources: Vec<String> = (0..count).map(|_| random_pattern(&mut rng, only_words)).collect();
        let patterns: Vec<Pattern> = sources.iter().map(|source| Pattern::new(source).unwrap()).collect();
        let alone: Vec<_> = sources
            .iter()
            .map(|source| regex::RegexBuilder::new(source).multi_line(true).crlf(true).build().unwrap())
            .collect();
        let scanner = Scanner::new(patterns.iter().map(Some));
        for _ in 0..12 {
            let mut text = jumble(&mut rng, WORDS, 0..120);
            if rng.u8(..3) == 0 {
                text.retain(|character| character.is_ascii());
            }
            let sighting = scanner.scan(text.as_bytes());
            for (index, (pattern, regex)) in patterns.iter().zip(&alone).enumerate() {
                let expected: Vec<_> = regex.find_iter(&text).map(|found| found.range()).collect();
                let found: Vec<_> = if sighting.may_match(index) {
                    pattern.find_among(&text, sighting.starts(index)).unwrap().collect()
                } else {
                    Vec::new()
                };
                assert_eq!(found, expected, "{:?} in {text:?}", sources[index]);
                matches += expected.len();
                placed += sighting.starts(index).map_or(0, |_| expected.len());
                ruled_out += usize::from(!sighting.may_match(index));
            }
        }
    }
    assert!(
        matches > 1000 && placed > 100 && ruled_out > 1000,
        "{matches} matches, {placed} of them placed, {ruled_out} ruled out"
    );
}

#[apply(test!)]
fn globs_match_as_globset_does_and_prune_nothing_that_matches() {
    const NAMES: &[&str] = &["a", "b", "ab", ".a", "a.c", "B.c", "é"];
    const PARTS: &[&str] =
        &["a", "b", "*", "**", "**", "*.c", "a*", "*b*", "[ab]", "{a,b}", "{,.}a", "é", r"\a"];
    let mut matched = 0;
    for mut rng in seeds(600) {
        let mut path_of = |parts: &[&str]| {
            (0..rng.usize(1..5)).map(|_| jumble(&mut rng, parts, 1..2)).collect::<Vec<_>>().join("/")
        };
        let (glob, paths) = (path_of(PARTS), (0..60).map(|_| path_of(NAMES)).collect::<Vec<_>>());
        let folded = rng.u8(..4) == 0;
        let mut builder = globset::GlobBuilder::new(&glob);
        let reference = builder
            .literal_separator(true)
            .empty_alternates(true)
            .case_insensitive(folded)
            .build()
            .unwrap()
            .compile_matcher();
        let globs = Globs::new([format!("{}{glob}", if folded { "(?i)" } else { "" })]).unwrap();
        for path in &paths {
            let matches = reference.is_match(path);
            assert_eq!(globs.matches(path), matches, "{glob} on {path}");
            for (slash, _) in path.match_indices('/') {
                assert!(!matches || globs.may_match_below(&path[..slash]), "{glob} prunes {path}");
                assert!(matches || !globs.covers(&path[..slash]), "{glob} covers {path}");
            }
            let is_within = |extent: &Extent| match *extent {
                Extent::Exact(exact) => exact == path,
                Extent::ChildrenOf(dir) => overseer::internals::text::dir_name(path) == dir,
                Extent::Below(dir) => dir.is_empty() || path.starts_with(&format!("{dir}/")),
            };
            assert!(!matches || globs.extents().iter().any(is_within), "{glob} does not reach {path}");
            matched += usize::from(matches);
        }
    }
    assert!(matched > 1000, "{matched}");
}

#[apply(test!)]
fn any_text_is_a_glob_or_an_error() {
    let mut accepted = 0;
    for mut rng in seeds(2000) {
        let glob = jumble(
            &mut rng,
            &["{", "}", ",", "[", "]", "!", "\\", "*", "**", "/", "?", "é", "a", ".", "(?i)", "-"],
            0..10,
        );
        if let Ok(globs) = Globs::covering([&glob]) {
            let path = jumble(&mut rng, &["a", "é", "/", ".", "["], 0..6);
            let is_inside = globs.matches(&format!("{path}/a"));
            assert!(is_inside || !globs.covers(&path), "{glob} covers {path}");
            assert!(globs.extents().len() <= 4096);
            accepted += 1;
        }
    }
    assert!(accepted > 300, "{accepted}");
}
