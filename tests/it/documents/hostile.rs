use overseer::internals::document::{self, Format, Locator, Tree};

use super::{manual, pointers};

/// The stack that a worker thread has.
fn on_a_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

fn refusal(format: Format, text: &str) -> String {
    Locator::new(format, text).locate(0, "/a");
    document::parse(format, text).err().unwrap_or_else(|| panic!("{format:?} took {}", &text[..20])).message
}

#[apply(test!)]
fn deep_nesting_is_refused() {
    on_a_small_stack(|| {
        let nest = |open: &str, close: &str| open.repeat(20_000) + "1" + &close.repeat(20_000);
        for (format, text) in [
            (Format::Yaml, nest("[", "]")),
            (Format::Yaml, nest("{a: ", "}")),
            (Format::Yaml, nest("- ", "")),
            (Format::Yaml, "a: &a [*a]".to_owned()),
            (Format::Json, nest("[", "]")),
            (Format::Jsonc, nest("{\"a\":", "}")),
            (Format::Toml, format!("a = {}", nest("[", "]"))),
            (Format::Toml, format!("[{}]", nest("a.", ""))),
            (Format::Xml, nest("<a>", "</a>")),
            (Format::Hcl, format!("a = {}", nest("[", "]"))),
            (Format::Hcl, format!("a{} {{}}", " b".repeat(20_000))),
            (Format::Markdown, nest("> ", "")),
            (Format::Markdown, nest("![", "](a)")),
        ] {
            let message = refusal(format, &text);
            assert!(["nest", "recurs"].iter().any(|word| message.contains(word)), "{format:?}: {message}");
        }
    });
}

#[apply(test!)]
fn expansion_is_refused() {
    let levels =
        (1..12).map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9)));
    let laughs = format!("a0: &a0 lol\n{}", levels.collect::<String>());
    let wide = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(5_000));
    for text in [laughs, wide] {
        assert!(refusal(Format::Yaml, &text).contains("aliases expand"));
    }
    let entities =
        format!("<!DOCTYPE a [<!ENTITY e '{}'>]><a>{}</a>", "x".repeat(100_000), "&e;".repeat(5_000));
    assert!(refusal(Format::Xml, &entities).contains("entities could expand"));
}

#[apply(test!)]
fn what_a_parser_would_take_quadratic_time_on_is_refused() {
    let assignments = |count| (0..count).map(|index| format!("k{index}=\"1\"\n")).collect::<String>();
    assert!(refusal(Format::Xml, &format!("<a {}/>", assignments(5_001))).contains("5000 attributes"));
    assert!(refusal(Format::Hcl, &format!("a = {{{}}}", assignments(50_001))).contains("50000 assignments"));
}

#[apply(test!)]
fn mutated_files_never_panic_and_spans_stay_in_the_text() {
    let rounds = crate::support::rounds(200);
    let pieces: Vec<&str> =
        "\n|\r\n|\r| |\t|é|\u{a0}|\"|'|\\|#|:|: |=|-|- |[|]|{|}|<|>|&a |*a|!t |---\n|`|,|? |<h1>|</h1>|$"
            .split('|')
            .collect();
    let mut rng = fastrand::Rng::with_seed(8);
    for (format, sample, _) in manual() {
        for _ in 0..rounds {
            let mut text = sample.clone();
            for _ in 0..rng.u8(1..6) {
                let start = text.floor_char_boundary(rng.usize(..=text.len()));
                let end = text.floor_char_boundary(start + rng.usize(..4));
                text.replace_range(start..end, rng.choice(&pieces).unwrap());
            }
            let seed = rng.u64(..);
            assert!(
                std::panic::catch_unwind(|| exercise(format, &text, seed)).is_ok(),
                "{format:?}: {text:?}"
            );
        }
    }
}

fn exercise(format: Format, text: &str, seed: u64) {
    let locator = Locator::new(format, text);
    let trees = match document::parse(format, text) {
        Ok(trees) => trees,
        Err(error) => return assert!(error.offset <= text.len()),
    };
    let pointers = pointers(&trees[0]);
    for pointer in &pointers {
        assert!(text.get(locator.locate(0, pointer).value).is_some(), "{pointer}");
    }
    let pointer = fastrand::Rng::with_seed(seed).choice(&pointers).unwrap();
    for value in [None, Some(Tree::from("x")), Some(serde_json::json!({"x": ["y"]}))] {
        if let (Ok(edited), Some(value)) = (document::edit(format, text, 0, pointer, value.as_ref()), value) {
            assert_eq!(document::parse(format, &edited).unwrap()[0].pointer(pointer), Some(&value));
        }
    }
}
