//! Every learning tool, resource and prompt, through a real client.

use serde_json::{Value, json};

use super::{new_entry, topics};
use crate::support::{Mcp, Sandbox};

const DUE_AT_ONCE: &str = "learning: {first_review_days: 0}";

#[apply(test!)]
fn an_entry_lives_through_all_nine_tools() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(sandbox.config(DUE_AT_ONCE));
    let entry = json!({"topic": "Borrowing", "description": "One writer.", "quiz": ["How many?"], "source": "the book"});

    assert_eq!(mcp.call("learning_draft", entry.clone())["would_create"], true);
    assert_eq!(mcp.call("learning_status", json!({}))["database_initialized"], false);
    assert!(!sandbox.path("~/.local/share/overseer").exists());

    let added = mcp.call("learning_add", entry.clone());
    assert_eq!(added["quiz"], json!([{"position": 1, "question": "How many?"}]));
    assert_eq!(mcp.call("learning_draft", entry)["existing_entry"], added);
    assert_eq!(mcp.call("learning_due", json!({}))["entries"], json!([added]));

    let first = mcp.call("learning_review", json!({"entry_id": 1, "rating": "good", "notes": "slowly"}));
    assert_eq!((&first["interval_days"], &first["previous_due_at"]), (&json!(2), &added["next_due_at"]));
    assert_eq!(mcp.call("learning_due", json!({}))["total"], 0);

    let edit = json!({"entry_id": "1", "description": "One writer, or many readers.", "revision_note": "readers were missing"});
    let edited = mcp.call("learning_edit", edit);
    for kept in ["id", "topic", "source", "quiz", "next_due_at", "interval_days", "created_at"] {
        assert_eq!(edited[kept], first["entry"][kept], "{kept}");
    }
    assert_eq!(topics(&mcp.call("learning_search", json!({"query": "readers"}))), ["Borrowing"]);

    let review = || mcp.call("learning_review", json!({"entry_id": 1.0, "rating": "hard"}));
    assert_eq!(review()["revision_note"], "readers were missing");
    assert_eq!(review()["revision_note"], Value::Null);

    assert_eq!(mcp.call("learning_archive", json!({"entry_id": 1}))["status"], "archived");
    let details = mcp.call("learning_get", json!({"entry_id": 1}));
    assert_eq!(details["review_summary"]["total_reviews"], 3);
    assert_eq!(details["reviews"][2]["notes"], "slowly");
    assert_eq!(details, sandbox.run(&["learning", "get", "1", "--format", "json"]).json());
    let status = mcp.call("learning_status", json!({}));
    assert_eq!((&status["active_entries"], &status["recent_review_count"]), (&json!(0), &json!(3)));
}

#[apply(test!)]
fn errors_have_a_code_and_say_what_to_do() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(&sandbox);
    mcp.call("learning_add", new_entry("Taken"));
    mcp.call("learning_add", new_entry("Other"));
    let long = "x".repeat(301);
    let cases = [
        ("learning_add", new_entry("taken!"), "duplicate_topic", "entry 1"),
        ("learning_add", new_entry("  "), "invalid_input", "`topic` is empty"),
        ("learning_add", new_entry(&long), "invalid_input", "longer than 300"),
        ("learning_add", json!({"topic": "a", "description": "b"}), "invalid_input", "`quiz` is missing"),
        (
            "learning_draft",
            json!({"topic": "a", "description": "b", "quiz": [" "]}),
            "invalid_input",
            "no question",
        ),
        ("learning_edit", json!({"entry_id": 1, "revision_note": "why"}), "invalid_input", "at least one of"),
        ("learning_edit", json!({"entry_id": 1, "quiz": [" "]}), "invalid_input", "no question"),
        ("learning_edit", json!({"entry_id": 2, "topic": "TAKEN"}), "duplicate_topic", "entry 1"),
        ("learning_get", json!({"entry_id": 9}), "entry_not_found", "no learning entry 9"),
        ("learning_get", json!({"entry_id": -1}), "invalid_input", "whole number"),
        (
            "learning_review",
            json!({"entry_id": 1, "rating": "fine"}),
            "invalid_input",
            "missed, hard, good, easy",
        ),
        ("learning_archive", json!({"entry_id": 9}), "entry_not_found", "search"),
        ("learning_search", json!({"query": ""}), "invalid_input", "`query` is empty"),
    ];
    for (tool, arguments, code, said) in cases {
        let error = mcp.fail(tool, arguments);
        assert!(
            error["code"] == code && error["message"].as_str().unwrap().contains(said),
            "{tool}: {error}"
        );
    }
    assert_eq!(mcp.fail("learning_add", new_entry("Taken"))["details"]["entry_id"], 1);
}

#[apply(test!)]
fn resources_equal_their_tools() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(sandbox.config(DUE_AT_ONCE));
    mcp.call("learning_add", new_entry("Lifetimes"));
    let read = |path: &str| {
        mcp.resource(&format!("overseer://learning/{path}"))
            .map(|text| serde_json::from_str::<Value>(&text).unwrap())
    };
    assert_eq!(read("status"), Ok(mcp.call("learning_status", json!({}))));
    assert_eq!(topics(&read("due").unwrap()), ["Lifetimes"]);
    assert_eq!(read("entries/1"), Ok(mcp.call("learning_get", json!({"entry_id": 1}))));
    assert!(read("entries/2").unwrap_err()["message"].as_str().unwrap().contains("no learning entry 2"));
    assert_eq!(read("entries/first").unwrap_err()["code"], "invalid_input");
}

#[apply(test!)]
fn the_prompt_holds_the_due_entries_as_data() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(sandbox.config(DUE_AT_ONCE));
    let prompt = |arguments| mcp.prompt("learning_review_session", arguments).unwrap();
    assert!(prompt(json!({})).contains("no learning entries"));

    let awkward = "{{ 7 * 7 }} \"quoted\" <T> $(x)\n```\n# Heading";
    mcp.call("learning_add", json!({"topic": "First", "description": awkward, "quiz": ["Why?"]}));
    mcp.call("learning_add", new_entry("Second"));
    mcp.call(
        "learning_edit",
        json!({"entry_id": 1, "source": "a talk", "revision_note": "found the source"}),
    );
    let listed = |text: String| -> Vec<Value> {
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    };
    let entries = listed(prompt(json!({})));
    assert_eq!(entries.len(), 2);
    assert_eq!(
        (&entries[0]["description"], &entries[0]["revision_note"]),
        (&json!(awkward), &json!("found the source"))
    );
    assert_eq!(listed(prompt(json!({"limit": "1"}))).len(), 1);

    for entry_id in [1, 2] {
        mcp.call("learning_review", json!({"entry_id": entry_id, "rating": "easy"}));
    }
    assert!(prompt(json!({})).contains("in 8 day"));
    sandbox.write(
        "~/.config/overseer/templates/learning/review-session.md.j2",
        "{{ status.active_entries }} of mine",
    );
    assert_eq!(prompt(json!({})), "2 of mine");
}

#[apply(test!)]
fn long_lists_come_in_small_pages_that_miss_nothing() {
    let sandbox = Sandbox::new();
    let entries: Vec<Value> = (0..45)
        .map(|n| json!({"topic": format!("Topic {n}"), "description": "word ".repeat(150), "quiz": ["?"]}))
        .collect();
    sandbox.config(DUE_AT_ONCE).write("deck.json", json!({"entries": entries}).to_string());
    sandbox.run(&["learning", "import", "deck.json"]).expect(0);
    let mcp = Mcp::start(&sandbox);
    for (tool, mut arguments) in [("learning_due", json!({})), ("learning_search", json!({"query": "word"}))]
    {
        let mut seen = std::collections::BTreeSet::new();
        arguments["offset"] = json!(0);
        while !arguments["offset"].is_null() {
            let page = mcp.call(tool, arguments.clone());
            assert!(page.to_string().len() < 10_000 && page["total"] == 45);
            assert!(topics(&page).into_iter().all(|topic| seen.insert(topic.to_owned())));
            arguments["offset"] = page["next_offset"].clone();
        }
        assert_eq!(seen.len(), 45);
    }
}

#[apply(test!)]
fn counts_agree_with_the_entries_after_any_changes() {
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(3);
    let mut entry = |n| {
        let added = jiff::Timestamp::now() + jiff::SignedDuration::from_mins(random.i64(-3_000..3_000));
        json!({"topic": format!("T{n}"), "description": "d", "quiz": ["q"], "created_at": added, "first_review_days": 0})
    };
    sandbox.write("deck.json", json!({"entries": (0..300).map(&mut entry).collect::<Vec<_>>()}).to_string());
    sandbox.run(&["learning", "import", "deck.json"]).expect(0);
    for (round, zone) in ["Asia/Kathmandu", "America/St_Johns", "UTC0:07"].into_iter().enumerate() {
        let mut server = sandbox.overseer(&["mcp"]);
        server.env("TZ", zone);
        let mcp = Mcp::spawn(server);
        for entry_id in round * 10 + 1..round * 10 + 6 {
            mcp.call("learning_review", json!({"entry_id": entry_id, "rating": "hard"}));
            mcp.call("learning_edit", json!({"entry_id": entry_id + 100, "description": "other"}));
            mcp.call("learning_archive", json!({"entry_id": entry_id + 200}));
        }
        let due = mcp.call("learning_due", json!({"limit": 1000}));
        assert_eq!(due["total"], topics(&due).len(), "{zone}");
        assert_eq!(mcp.call("learning_status", json!({}))["active_entries"], 295 - 5 * round);
    }
}
