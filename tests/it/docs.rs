//! Runs the examples in the README and `docs/`, each page in one sandbox, top to bottom.
//!
//! - A block tagged `file=PATH` is written to that path.
//! - A `console` block's `$ ` lines are run. Each exits 0, unless it ends in `# exits N`. The lines shown
//!   after it must appear in its output, in order; `...` stands for any text.
//! - A block tagged `config` is a whole `sentinel.yml`: it must load, and its rules' examples must hold.
//! - The tag `fresh` starts a new sandbox. Other blocks, such as `sh`, are not run.

use libtest_mimic::Trial;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::support::{Sandbox, project_path};

pub struct Page {
    pub name: String,
    examples: Vec<Example>,
}

struct Example {
    line: usize,
    tags: Vec<String>,
    body: String,
}

/// The pages that have something to run.
pub fn pages() -> Vec<Page> {
    let docs = std::fs::read_dir(project_path("docs")).unwrap();
    let names = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().to_str().unwrap()));
    let read = |name: String| Page::parse(&name, &std::fs::read_to_string(project_path(&name)).unwrap());
    let pages = names.filter(|name| name.ends_with(".md")).chain(["README.md".into()]).map(read);
    pages
        .filter(|page| page.examples.iter().any(|block| block.has("console") || block.has("config")))
        .collect()
}

pub fn trials() -> impl Iterator<Item = Trial> {
    pages().into_iter().map(|page| Trial::test(page.name.clone(), move || Ok(page.run(Sandbox::new)?)))
}

impl Page {
    pub fn parse(name: &str, text: &str) -> Self {
        let (mut examples, mut open) = (Vec::new(), None);
        for (event, span) in Parser::new(text).into_offset_iter() {
            match (event, &mut open) {
                (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                    let tags = info.split_whitespace().map(str::to_owned).collect();
                    let line = text[..span.start].matches('\n').count() + 1;
                    open = Some(Example { line, tags, body: String::new() });
                }
                (Event::Text(text), Some(example)) => example.body.push_str(&text),
                (Event::End(TagEnd::CodeBlock), _) => examples.extend(open.take()),
                _ => {}
            }
        }
        Self { name: name.into(), examples }
    }

    pub fn run(&self, new_sandbox: fn() -> Sandbox) -> Result<(), String> {
        let mut sandbox = new_sandbox();
        for example in &self.examples {
            if example.has("fresh") {
                sandbox = new_sandbox();
            }
            let at = |failure| format!("{}:{}: {failure}", self.name, example.line);
            example.run(&sandbox, new_sandbox).map_err(at)?;
        }
        Ok(())
    }
}

impl Example {
    fn has(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    fn run(&self, sandbox: &Sandbox, new_sandbox: fn() -> Sandbox) -> Result<(), String> {
        if let Some(file) = self.tags.iter().find_map(|tag| tag.strip_prefix("file=")) {
            sandbox.write(file, &self.body);
        } else if self.has("config") {
            let ran = new_sandbox().config(&self.body).run(&["rules", "test", "--own"]);
            if ran.code != 0 {
                return Err(format!("{}{}", ran.stdout, ran.stderr));
            }
        } else if self.has("console") {
            let exchanges = self.body.strip_prefix("$ ").ok_or("a console block starts with `$ `")?;
            exchanges.split("\n$ ").try_for_each(|exchange| run_exchange(sandbox, exchange))?;
        }
        Ok(())
    }
}

fn run_exchange(sandbox: &Sandbox, exchange: &str) -> Result<(), String> {
    let exchange = exchange.replace("\\\n", "");
    let (command, shown) = exchange.split_once('\n').unwrap_or((&exchange, ""));
    let stated = command.rsplit_once("# exits ").map_or(Ok(0), |(_, code)| code.trim().parse());
    let stated = stated.map_err(|_| format!("`{command}` must end with its exit code"))?;
    let ran = sandbox.sh(&format!("exec 2>&1\n{command}"));
    let output = ran.stdout.replace(sandbox.home.to_str().unwrap(), "~");
    if ran.code != stated {
        return Err(format!("`{command}` exited {}, not {stated}:\n{output}", ran.code));
    }
    let mut rest = output.as_str();
    for part in shown.lines().flat_map(|line| line.split("...")).map(str::trim) {
        rest =
            rest.split_once(part).ok_or_else(|| format!("`{command}` did not print {part:?}:\n{output}"))?.1;
    }
    Ok(())
}
