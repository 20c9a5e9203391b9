//! Runs the examples in the README and `docs/`, each page in one sandbox, top to bottom.
//!
//! - A block tagged `file=PATH` is written to that path.
//! - A `console` block's `$ ` lines are run. The lines shown after each must appear in its output,
//!   in order; `...` stands for any text. It may exit 2 only if a line shown says `error`.
//! - A block tagged `config` is a whole `sentinel.yml`: it must load, and its rules' examples must hold.
//! - The tag `fresh` starts a new sandbox. Other blocks, such as `sh`, are not run.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use rayon::prelude::*;

use crate::support::Sandbox;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")])
        .collect()
}

fn blocks(page: &str) -> Vec<(String, String)> {
    let (mut blocks, mut open) = (Vec::new(), None);
    for event in Parser::new(page) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                open = Some((info.to_string(), String::new()))
            }
            (Event::Text(text), Some((_, body))) => body.push_str(&text),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

fn run_page(path: &Path) -> Result<(), String> {
    let mut sandbox = Sandbox::new();
    for (info, body) in blocks(&std::fs::read_to_string(path).unwrap()) {
        let tags: Vec<&str> = info.split_whitespace().collect();
        if tags.contains(&"fresh") {
            sandbox = Sandbox::new();
        }
        if let Some(file) = tags.iter().find_map(|tag| tag.strip_prefix("file=")) {
            sandbox.write(file, &body);
        } else if tags.contains(&"config") {
            let ran = Sandbox::new().config(&body).run(&["rules", "test", "--own"]);
            if ran.code != 0 {
                return Err(format!("{body}\n{}{}", ran.stdout, ran.stderr));
            }
        } else if tags.first() == Some(&"console") {
            format!("\n{body}")
                .split("\n$ ")
                .skip(1)
                .try_for_each(|exchange| run_exchange(&sandbox, exchange))?;
        }
    }
    Ok(())
}

fn run_exchange(sandbox: &Sandbox, exchange: &str) -> Result<(), String> {
    let exchange = exchange.replace("\\\n", "");
    let (command, shown) = exchange.split_once('\n').unwrap_or((&exchange, ""));
    let ran = sandbox.sh(&format!("exec 2>&1\n{command}"));
    let output = ran.stdout.replace(sandbox.home.to_str().unwrap(), "~");
    if !matches!(ran.code, 0 | 1) && !shown.contains("error") {
        return Err(format!("`{command}` exited {}:\n{output}", ran.code));
    }
    let mut rest = output.as_str();
    for part in shown.lines().flat_map(|line| line.split("...")).map(str::trim) {
        rest =
            rest.split_once(part).ok_or_else(|| format!("`{command}` did not print {part:?}:\n{output}"))?.1;
    }
    Ok(())
}

/// `PAGE=plans` runs only that page.
#[test]
fn examples_do_what_they_show() {
    let wanted = std::env::var("PAGE").unwrap_or_default();
    let pages: Vec<_> = pages()
        .into_iter()
        .filter(|page| page.file_name().unwrap().to_string_lossy().contains(&wanted))
        .collect();
    let failures: Vec<String> = pages
        .par_iter()
        .filter_map(|page| run_page(page).err().map(|failure| format!("--- {}\n{failure}", page.display())))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
