//! The `text` check against a plain reading of lines, and its fix.

use serde_json::json;

use super::jumble;
use crate::support::Sandbox;
use crate::support::expect::findings;
use crate::support::seeds;

const WIDTH: usize = 40;

#[apply(test!)]
fn text_checks_equal_a_plain_reading_and_fixes_lose_only_white_space() {
    let sandbox = Sandbox::new();
    let rules = json!([
        {"id": "trailing", "files": "*.txt", "text": {"trailing_whitespace": false}},
        {"id": "width", "files": "*.txt", "text": {"max_width": WIDTH}, "severity": "note"},
        {"id": "rest", "files": "*.txt", "text": {"final_newline": true, "line_endings": "consistent", "max_blank_lines": 1}},
    ]);
    sandbox.config(&json!({"packs": [], "rules": rules}).to_string());
    let (mut expected, mut texts) = (Vec::new(), Vec::new());
    for (index, mut rng) in seeds(150).enumerate() {
        let name = format!("{index:06}.txt");
        let text = jumble(
            &mut rng,
            &["word", "éééééééé", "a much longer run of text", " ", "\t", "\n", "\n", "\r\n"],
            0..200,
        );
        for (number, line) in (1..).zip(text.lines()) {
            expected.extend(line.ends_with([' ', '\t']).then(|| format!("trailing {name}:{number}")));
            expected.extend((line.chars().count() > WIDTH).then(|| format!("width {name}:{number}")));
        }
        sandbox.write(&name, &text);
        texts.push((name, text));
    }
    let mut found =
        findings(&sandbox.run(&["check", "--only", "trailing,width", "--format", "json"]).expect(1).json());
    found.sort();
    expected.sort();
    assert_eq!(found, expected);

    sandbox.run(&["fix", "--dry-run"]).expect(0);
    assert!(texts.iter().all(|(name, text)| sandbox.read(name) == *text));
    sandbox.run(&["fix"]).expect(0);
    assert!(
        texts.iter().all(|(name, text)| sandbox.read(name).split_whitespace().eq(text.split_whitespace()))
    );
    assert_eq!(sandbox.run(&["fix", "--format", "json"]).expect(0).json()["changed_files"], json!([]));
}
