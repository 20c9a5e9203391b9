//! Seeded properties of the note search language.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::json;

use crate::support::{Mcp, Sandbox};

const WORDS: [&str; 5] = ["apple", "éclair", "c++", "zebra", "кот"];
/// A note has a word for each low bit of its number, then a tag and a folder for the next two.
const NOTES: u32 = 1 << 7;

fn vault() -> Sandbox {
    let sandbox = Sandbox::new();
    for note in 0..NOTES {
        let has = |bit: usize| note >> bit & 1 == 1;
        let words =
            WORDS.iter().enumerate().filter(|(bit, _)| has(*bit)).map(|(_, word)| word.to_uppercase());
        let text = words
            .chain([if has(5) { "#todo/soon" } else { "`#todo`" }.to_owned()])
            .collect::<Vec<_>>()
            .join("\n");
        sandbox.write(&format!("~/vault/{}/{note}.md", if has(6) { "inbox" } else { "filed" }), text);
    }
    sandbox.config("notes: {vault: ~/vault}");
    sandbox
}

/// A query, and the notes that it should find.
fn query(random: &mut Rng, depth: u32) -> (String, BTreeSet<u32>) {
    if depth == 0 {
        let bit = random.usize(..7);
        let term = WORDS.get(bit).copied().unwrap_or(if bit == 5 { "tag:todo" } else { "path:inbox" });
        return (term.to_owned(), (0..NOTES).filter(|note| note >> bit & 1 == 1).collect());
    }
    let other_depth = random.u32(..depth);
    let ((left, in_left), (right, in_right)) = (query(random, depth - 1), query(random, other_depth));
    match random.u8(..3) {
        0 => (format!("({left} {right})"), &in_left & &in_right),
        1 => (format!("({left} OR {right})"), &in_left | &in_right),
        _ => (format!("-({left})"), &(0..NOTES).collect::<BTreeSet<_>>() - &in_left),
    }
}

#[apply(test!)]
fn a_query_finds_exactly_the_notes_that_its_logic_says() {
    let sandbox = vault();
    let (mcp, mut random) = (Mcp::start(&sandbox), Rng::with_seed(4));
    for round in 0..crate::support::rounds(60) {
        let (text, expected) = query(&mut random, (round % 4) as u32);
        let reply = mcp.call("run_note_search", json!({"query": text, "limit": NOTES}));
        let number = |hit: &serde_json::Value| {
            overseer::internals::text::stem(hit["file"].as_str().unwrap()).parse().unwrap()
        };
        assert_eq!(
            reply["results"].as_array().unwrap().iter().map(number).collect::<BTreeSet<u32>>(),
            expected,
            "{text}"
        );
    }
}

#[apply(test!)]
fn no_query_or_note_causes_a_panic() {
    let pieces = [
        "a",
        "é",
        "İ",
        "日",
        " ",
        " ",
        "\n",
        "\r",
        "\"",
        "“",
        "\\",
        "/",
        "(",
        ")",
        "-",
        "OR",
        "AND",
        "tag:",
        "task:",
        "line:",
        "[a",
        "]",
        ":",
        "- [ ] ",
        "a: ",
        "path:",
        "file:",
        "#",
        "#a",
        "# ",
        ".*",
        "^",
        "(?-u:.)",
        "`",
        "---\n",
        "tags: [a]\n",
        "\0",
    ];
    let mut random = Rng::with_seed(6);
    let mut noise = |longest: usize| {
        (0..random.usize(..longest)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>()
    };
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(sandbox.config("notes: {vault: ~/vault}"));
    for _ in 0..crate::support::rounds(400) {
        sandbox
            .write("~/vault/a.md", noise(8))
            .write("~/vault/b.md", [noise(200).as_bytes(), b"\xff", noise(200).as_bytes()].concat());
        let text = noise(7);
        if let Err(error) = mcp.try_call("run_note_search", json!({"query": text})) {
            assert_eq!(error["code"], "invalid_input", "{text:?}: {error}");
        }
    }
}
