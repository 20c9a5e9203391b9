//! Large Markdown and TOML files are parsed in pieces, and must read as small ones do.

use overseer::internals::document::{self, Format, Locator, Tree};
use serde_json::json;

use super::read;

#[apply(test!)]
fn a_long_page_reads_as_its_parts_do() {
    let filler = "word ".repeat(400);
    let shapes = [
        (
            "",
            format!(
                "## Part\n\n{filler}[a][Far  Away] `b`\n\n```sh\n# no\n\n[no](x)\n```\n\n> - [ ] box\n\n"
            ),
        ),
        ("", format!("- {filler}[a][far away]\n  - [x] `b`\n\n    [c](d)\n")),
        ("| a | b |\n|---|---|\n", format!("| {filler}[a][far away] | `b` | [beyond](the-last-column) |\n")),
        ("Start\n", format!("    {filler}[a][far away] `b`\n")),
    ];
    for (head, unit) in shapes {
        let page = |count: usize| format!("{head}{}\n[far away]: there.md\n", unit.repeat(count));
        let (one, text) = (read(Format::Markdown, &page(1)), page(600));
        let many = read(Format::Markdown, &text);
        for list in ["links", "tasks", "code_blocks", "code_spans"] {
            let expected: Vec<&Tree> = (0..600).flat_map(|_| one[list].as_array().unwrap()).collect();
            assert!(many[list] == json!(expected), "{list} of {}", unit.replace(&filler, ""));
        }
        assert_eq!(one["links"][0]["url"], "there.md");
        let last = Locator::new(Format::Markdown, &text).locate(0, "/code_spans/599").value;
        assert_eq!(Some(last.start), text.rfind("`b`"));
    }
}

#[apply(test!)]
fn a_long_toml_file_reads_as_a_short_one_does() {
    let filler = "x".repeat(1_000);
    let keys: String = (0..600).map(|index| format!("k{index}.v = '{filler}'\n")).collect();
    let package = "[[package]]\nlist = [\n[1],\n]\nnote = '''\n[no]\n'''\n[package.'a]b']\nc = 1\n";
    let text = format!("{keys}{}[[long]] # why\n{keys}[late.inner]\n[late]\nd = true\n", package.repeat(3));
    let tree = read(Format::Toml, &text);
    assert_eq!(tree["package"], json!(vec![json!({"list": [[1]], "note": "[no]\n", "a]b": {"c": 1}}); 3]));
    assert_eq!(tree["late"], json!({"inner": {}, "d": true}));
    assert_eq!(tree["k599"]["v"], filler);
    assert_eq!(
        (tree["long"].as_array().unwrap().len(), tree["long"][0].as_object().unwrap().len()),
        (1, 600)
    );
    assert_eq!(Some(Locator::new(Format::Toml, &text).locate(0, "/long/0/k599").start()), text.rfind("k599"));
    for repeat in ["[late]\n", "[package]\n", "[[late]]\n", "[k1.v]\n"] {
        let error = document::parse(Format::Toml, &format!("{text}{repeat}")).unwrap_err();
        assert!(error.message == "duplicate key" && error.offset > text.len(), "{repeat}: {error:?}");
    }
}
