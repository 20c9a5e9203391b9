use overseer::internals::document::{self, Format, NodeEdit, Tree};
use serde::Deserialize;
use serde_json::json;

use super::{pointers, read};
use crate::support::seeds;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    format: Format,
    text: String,
    #[serde(default)]
    document: usize,
    #[serde(default)]
    set: indexmap::IndexMap<String, Tree>,
    #[serde(default)]
    remove: Vec<String>,
    /// The edited text, or part of the error.
    gives: String,
}

table!("documents/editing", edits_with_either_line_ending);

fn edits_with_either_line_ending(case: Case) {
    for ending in ["\n", "\r\n"].into_iter().take(if case.text.contains('\n') { 2 } else { 1 }) {
        let sets = case.set.iter().map(|(pointer, value)| (pointer, Some(value)));
        let mut changes = sets.chain(case.remove.iter().map(|pointer| (pointer, None)));
        let outcome = changes.try_fold(case.text.replace('\n', ending), |text, (pointer, value)| {
            document::edit(case.format, &text, case.document, pointer, value)
        });
        match outcome {
            Ok(text) => assert_eq!(text, case.gives.replace('\n', ending)),
            Err(error) => assert!(error.message().contains(&case.gives), "{error} in\n{}", case.text),
        }
    }
}

const AWKWARD: [&str; 22] = [
    "",
    " a ",
    "a: b",
    "# c",
    "it's \"so\"",
    "{{ x }}",
    "$(rm) `x` ${HOME}",
    "a | b",
    "two\nlines\n",
    "no",
    "1.10",
    "0x1f",
    "8080:80",
    "null",
    "- a",
    "[a, b]",
    "é\u{2028}\u{85}漢",
    "back\\slash",
    "*a",
    "a,b",
    ".inf",
    "\ttab",
];

const SAMPLES: [(Format, &str); 4] = [
    (
        Format::Yaml,
        "# kept\né: 'ü'\nlist:\n- a\n-\n- k: v\n  l: [1, {m: n}]\n- - x\n  - y\nmap:\n    text: |\n      one\n      two\n\n    none:\n    \"q\": \"r\" # why\nflow: [\n  1, # one\n  2\n]\nempty: {}\n",
    ),
    (
        Format::Jsonc,
        "// kept\n{\n\t\"a\": [1, {\"b\": null}], /* c */\n\t\"é\": {\n\t\t\"d\": [],\n\t},\n}\n",
    ),
    (
        Format::Toml,
        "top = 1\n# kept\n[z]\n[a]\nb = [\n  1, # one\n  2\n]\nc = { d = 'é' }\n[[e]]\nf = 1\n[[e]]\nf = 2\n",
    ),
    (Format::Dotenv, "# kept\nexport A=1 # one\nB='x\ny'\nC\nD=\"é\"\n"),
];

fn random_value(rng: &mut fastrand::Rng, depth: u8) -> Tree {
    let text = |rng: &mut fastrand::Rng| rng.choice(AWKWARD).unwrap();
    match rng.u8(..if depth == 0 { 1 } else { 5 }) {
        0 | 1 => text(rng).into(),
        2 => rng.i32(..).into(),
        3 => (0..rng.u8(..3)).map(|_| random_value(rng, depth - 1)).collect(),
        _ => (0..rng.u8(..3)).map(|_| (text(rng), random_value(rng, depth - 1))).collect(),
    }
}

#[apply(test!)]
fn any_value_can_be_set_anywhere_and_stays_text() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (format, sample) in SAMPLES {
        for _ in 0..crate::support::rounds(60) {
            let mut text = sample.to_owned();
            for _ in 0..4 {
                let tree = read(format, &text);
                let mut pointer = rng.choice(pointers(&tree)).unwrap();
                match tree.pointer(&pointer).unwrap() {
                    Tree::Array(items) if rng.bool() => pointer += &format!("/{}", items.len()),
                    Tree::Object(_) if rng.bool() || pointer.is_empty() => pointer += "/new",
                    _ if rng.u8(..3) == 0 => {
                        let shorter = document::edit(format, &text, 0, &pointer, None);
                        text = shorter.unwrap_or_else(|error| panic!("{error} in\n{text}"));
                        assert!(pointers(&read(format, &text)).len() < pointers(&tree).len());
                        continue;
                    }
                    _ => {}
                }
                let is_table = format == Format::Toml && pointer.starts_with("/e/") && pointer.len() == 4;
                let value = random_value(&mut rng, if format == Format::Dotenv { 0 } else { 2 });
                let value = if is_table { json!({"k": value}) } else { value };
                let edited = document::edit(format, &text, 0, &pointer, Some(&value));
                text = edited.unwrap_or_else(|error| panic!("{error}: {value} in\n{text}"));
                assert_eq!(read(format, &text).pointer(&pointer), Some(&value));
            }
            assert!(format == Format::Toml || text.contains("kept\n"), "{text}");
        }
    }
}

#[apply(test!)]
fn many_changes_at_once_give_the_data_that_they_give_one_by_one() {
    for mut rng in seeds(60) {
        for (format, sample) in SAMPLES {
            let mut chosen: Vec<String> = Vec::new();
            for pointer in pointers(&read(format, sample)).into_iter().skip(1) {
                let is_inside_another = chosen.iter().any(|other| pointer.starts_with(&format!("{other}/")));
                if !is_inside_another && rng.u8(..3) == 0 {
                    chosen.push(pointer);
                }
            }
            let value = if format == Format::Toml { json!({"k": 1}) } else { random_value(&mut rng, 0) };
            let value = rng.bool().then_some(&value);
            let edits: Vec<_> =
                chosen.iter().map(|pointer| NodeEdit { document: 0, pointer, value }).collect();
            let together = document::edit_all(format, sample, &edits)
                .unwrap_or_else(|error| panic!("{error}: {edits:?}"));
            let in_turn = (chosen.iter().rev()).fold(sample.to_owned(), |text, pointer| {
                document::edit(format, &text, 0, pointer, value).unwrap()
            });
            assert_eq!(read(format, &together), read(format, &in_turn), "{edits:?}");
        }
    }
}
