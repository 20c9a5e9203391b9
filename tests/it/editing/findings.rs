use serde_json::{Value, json};

use super::client::{Client, range};
use crate::support::{Sandbox, seeds};

const RULES: &str = "
packs: []
facts: {banned: {files: banned.lst, each_match: '\\w+'}}
rules:
  - {id: t/todo, files: '**/*.txt', forbids: TODO, fix: {replace: DONE}, url: 'https://example.com/todo'}
  - {id: t/tidy, files: '**/*.txt', text: {trailing_whitespace: false}, severity: warning}
  - {id: t/banned, files: '**/*.txt', each_match: '[a-z]+', assert: value not in facts.banned}
  - {id: t/once, files: '**/*.txt', each_match: '#\\d+', unique: value}
  - {id: t/command, files: '**/*.txt', command: [touch, ran]}
  - {id: t/whole, all: [t/command]}
";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .config(RULES)
        .write("a.txt", "#1\n")
        .write("banned.lst", "sloppy")
        .write(".gitignore", "secret.txt")
        .commit();
    sandbox
}

fn actions(client: &mut Client, path: &str, line: u32, only: Value) -> Value {
    client.ask_about(
        "codeAction",
        path,
        json!({"range": range(line, 0, 0), "context": {"diagnostics": [], "only": only}}),
    )
}

#[apply(test!)]
fn unsaved_text_is_checked_and_no_command_runs() {
    let sandbox = project();
    let mut client = Client::start(&sandbox, json!({}));
    client.set("new dir/b.txt", "fine\r\n😀é TODO\r\n");
    assert_eq!(client.findings("new dir/b.txt"), ["t/todo 1:4-8"]);
    assert_eq!(client.diagnostics("new dir/b.txt")[0]["codeDescription"]["href"], "https://example.com/todo");
    client.change("new dir/b.txt", json!({"range": range(1, 4, 8), "text": "sloppy"}));
    assert_eq!(client.findings("new dir/b.txt"), ["t/banned 1:4-10"]);

    // Rules across files follow when typing pauses, and what they said moves with the text until then.
    client.set("new dir/b.txt", "#1\n");
    client.await_findings("new dir/b.txt", &["t/once 0:0-2"]);
    client.change("new dir/b.txt", json!({"range": range(0, 0, 0), "text": "TODO\n"}));
    assert_eq!(client.findings("new dir/b.txt"), ["t/todo 0:0-4", "t/once 1:0-2"]);
    client.set("a.txt", "#2\n");
    client.await_findings("new dir/b.txt", &["t/todo 0:0-4"]);

    client.set("secret.txt", "TODO");
    assert_eq!(client.findings("secret.txt"), [""; 0]);
    client.ask("shutdown", Value::Null).unwrap();
    assert_eq!(client.leave(), Some(0));
    assert_eq!(sandbox.sh("git status --porcelain").stdout, "");
}

#[apply(test!)]
fn a_keystroke_gets_the_findings_that_a_check_of_the_saved_file_would() {
    let sandbox = project();
    let mut client = Client::start(&sandbox, json!({}));
    for mut rng in seeds(12) {
        let text: String =
            (0..30).map(|_| rng.choice(["TODO", "sloppy", " ", "\n", "\r\n", "x"]).unwrap()).collect();
        client.set("a.txt", &text);
        let place = |found: &Value| {
            let start = &found["range"]["start"];
            (
                found["code"].to_string(),
                start["line"].as_u64().unwrap() + 1,
                start["character"].as_u64().unwrap() + 1,
            )
        };
        let mut shown: Vec<_> = client.diagnostics("a.txt").iter().map(place).collect();
        let report = sandbox.write("~/copy/a.txt", &text).write("~/copy/banned.lst", "sloppy");
        let report = report.sh("overseer check ~/copy --no-commands --format json").json();
        let place = |found: &Value| {
            (found["rule"].to_string(), found["line"].as_u64().unwrap(), found["column"].as_u64().unwrap())
        };
        let mut expected: Vec<_> = report["findings"].as_array().unwrap().iter().map(place).collect();
        shown.sort();
        expected.sort();
        assert_eq!(shown, expected, "{text:?}");
    }
}

#[apply(test!)]
fn fixes_edit_the_unsaved_text_and_write_nothing() {
    let sandbox = project();
    sandbox.write("other.txt", "TODO \n");
    let mut client = Client::start(&sandbox, json!({}));
    client.set("a.txt", "TODO\r\nkept\r\nend \r\n");
    let uri = client.uri("a.txt");
    let edit = |line: u32, text: &str| json!({"range": {"start": {"line": line, "character": 0}, "end": {"line": line + 1, "character": 0}}, "newText": text});
    let offered = actions(&mut client, "a.txt", 0, json!(["quickfix"]));
    assert_eq!(offered[0]["edit"], json!({"changes": {&uri: [edit(0, "DONE\r\n")]}}), "{offered}");
    assert_eq!(actions(&mut client, "a.txt", 1, Value::Null), json!([]));
    let all = actions(&mut client, "a.txt", 1, json!(["source.fixAll"]));
    assert_eq!(all[0]["edit"], json!({"changes": {&uri: [edit(0, "DONE\r\n"), edit(2, "end\r\n")]}}));
    assert_eq!((sandbox.read("a.txt"), sandbox.read("other.txt")), ("#1\n".to_owned(), "TODO \n".to_owned()));
}

#[apply(test!)]
fn a_fix_may_rename_or_create_a_file_where_the_editor_can() {
    let sandbox = Sandbox::new();
    sandbox.write("Bad.txt", "x").write("run.sh", "x").config(
        "packs: []
rules:
  - {id: t/name, files: '*.txt', name: {case: lower}, fix: {rename: '{{ file.name | lower }}'}}
  - {id: t/listed, files: Bad.txt, assert: exists('list'), fix: {path: list, append: '{{ path }}'}}
  - {id: t/mode, files: run.sh, assert: file.executable, fix: {executable: true}}",
    );
    let capabilities = json!({
        "workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename"]}},
        "textDocument": {"codeAction": {"dataSupport": true, "resolveSupport": {"properties": ["edit"]}}},
    });
    let mut client = Client::start(&sandbox, capabilities);
    client.set("Bad.txt", "x");
    let offered = actions(&mut client, "Bad.txt", 0, json!(["quickfix"]));
    let mut steps = |index: usize| {
        client.ask("codeAction/resolve", offered[index].clone()).unwrap()["edit"]["documentChanges"].take()
    };
    let (created, renamed) = (steps(0), steps(1));
    assert_eq!(
        (&created[0]["kind"], &created[1]["edits"][0]["newText"]),
        (&json!("create"), &json!("Bad.txt\n"))
    );
    assert_eq!(
        renamed,
        json!([{"kind": "rename", "oldUri": client.uri("Bad.txt"), "newUri": client.uri("bad.txt")}])
    );
    assert_eq!(
        actions(&mut client, "Bad.txt", 0, json!(["source.fixAll"]))[0]["kind"],
        "source.fixAll.overseer"
    );

    client.set("run.sh", "x");
    let offered = actions(&mut client, "run.sh", 0, json!(["quickfix"]));
    assert!(
        client.ask("codeAction/resolve", offered[0].clone()).unwrap_err().message.contains("overseer fix")
    );
}

#[apply(test!)]
fn bad_requests_get_errors_and_the_server_goes_on() {
    let sandbox = project();
    let mut client = Client::start(&sandbox, json!({}));
    assert_eq!(client.ask("textDocument/rename", json!({})).unwrap_err().code, -32601);
    assert_eq!(client.ask("textDocument/hover", json!({"position": "x"})).unwrap_err().code, -32602);
    client.tell("textDocument/didChange", json!([1]));
    assert_eq!(
        client.ask_about("hover", "closed.txt", json!({"position": {"line": 9, "character": 9}})),
        Value::Null
    );
    client.set("a.txt", "é");
    client.change("a.txt", json!({"range": range(7, 9, 3), "text": "TODO"}));
    assert_eq!(client.findings("a.txt"), ["t/todo 0:1-5"]);
    assert_eq!(client.leave(), Some(1));
}
