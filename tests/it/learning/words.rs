//! Which topics are the same, and what a search finds.

use serde_json::json;

use super::{new_entry, topics};
use crate::support::{Mcp, Sandbox};

#[apply(test!)]
fn symbols_tell_topics_apart_and_prose_punctuation_does_not() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(&sandbox);
    let distinct = [
        "C",
        "C++",
        "C#",
        "F#",
        ".NET",
        "net",
        "==",
        "===",
        "?.",
        "??",
        "i++",
        "++i",
        "Python 3.10",
        "Python 31.0",
    ];
    for topic in distinct.into_iter().chain(["Go: error handling", "Caf\u{e9}", "It's Rust"]) {
        mcp.call("learning_add", new_entry(topic));
    }
    let repeats = [
        "c++",
        " C# ",
        "`C++`",
        "Ｃ＃",
        "go - Error-Handling.",
        "GO (error_handling)",
        "cafe\u{301}",
        "It’s\u{a0}rust?",
    ];
    for topic in repeats {
        assert_eq!(mcp.fail("learning_add", new_entry(topic))["code"], "duplicate_topic", "{topic}");
    }
}

#[apply(test!)]
fn search_finds_words_their_starts_and_symbols() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(&sandbox);
    for topic in [
        "C++",
        "C# generics",
        "Goroutines",
        "Go",
        "Café culture",
        "東京の地下鉄",
        "The ?? operator",
        "Хеш-таблица",
    ] {
        mcp.call("learning_add", new_entry(topic));
    }
    let move_semantics = json!({"topic": "Moves", "description": "Since C++11, std::move casts.", "quiz": ["Is it a copy?"], "source": "https://example.com/rvalues"});
    mcp.call("learning_add", move_semantics);
    let cases: [(&str, &[&str]); 15] = [
        ("c++", &["C++", "Moves"]),
        ("C#", &["C# generics"]),
        ("go", &["Go"]),
        ("gorout", &["Goroutines"]),
        ("cafe", &["Café culture"]),
        ("地下", &["東京の地下鉄"]),
        ("??", &["The ?? operator"]),
        ("ТАБЛИЦ", &["Хеш-таблица"]),
        ("std::move", &["Moves"]),
        ("copy?", &["Moves"]),
        ("example.com/rvalues", &["Moves"]),
        ("casts moves", &["Moves"]),
        ("casts goroutines", &[]),
        ("go OR cafe", &[]),
        ("topic: \"go", &[]),
    ];
    for (query, expected) in cases {
        assert_eq!(topics(&mcp.call("learning_search", json!({"query": query}))), expected, "{query}");
    }
}

#[apply(test!)]
fn any_topic_is_stored_as_written_and_found_by_itself() {
    let pieces = [
        "a", "Rust", "NEAR", "NOT", "é", "日本", " ", " ", "\"", "'", "*", "^", "(", ")", ":", "-", "+", "%",
        "\\", "\0", "{", "🦀", "\u{301}",
    ];
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(&sandbox);
    let mut random = fastrand::Rng::with_seed(8);
    for round in 0..crate::support::rounds(80) {
        let noise: String = (0..random.usize(1..8)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let topic = format!("n{round}n {noise} x").split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(mcp.call("learning_add", new_entry(&topic))["topic"], topic);
        // Without its last word the query is not the topic itself, so the index has to find it.
        let found = mcp.call("learning_search", json!({"query": topic.trim_end_matches('x')}));
        assert_eq!(topics(&found), [&topic]);
    }
}
