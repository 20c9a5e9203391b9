//! Seeded random task lists in other tools' formats, through a real client.

use fastrand::Rng;
use serde_json::json;

use crate::support::{Mcp, Sandbox, seeds};

const PATHS: [&str; 4] =
    ["specs/001-a/tasks.md", "openspec/changes/a/tasks.md", ".kiro/specs/a/tasks.md", ".planning/ROADMAP.md"];

struct TaskList {
    text: String,
    phases: usize,
    /// Each open task's id, with where its box's mark is.
    open: Vec<(String, usize)>,
    boxes: usize,
    ticked: usize,
}

/// Each phase has an open task, so that none is done.
fn task_list(random: &mut Rng, format: usize) -> TaskList {
    let (ending, bullet) = (["\n", "\r\n"][random.usize(..2)], ["- ", "* ", "+ ", "-   "][random.usize(..4)]);
    let mut list =
        TaskList { text: String::new(), phases: random.usize(1..5), open: Vec::new(), boxes: 0, ticked: 0 };
    for phase in 1..=list.phases {
        let starts = [
            format!("## Phase {phase}:"),
            format!("## {phase}."),
            format!("{bullet}[ ] {phase}."),
            format!("### Phase {phase}:"),
        ];
        list.text += &format!("{} Part{ending}{}", starts[format], ending.repeat(random.usize(..2)));
        list.boxes += usize::from(format == 2);
        for task in 1..random.usize(2..6) {
            let id = [
                format!("T{phase}0{task}"),
                format!("{phase}.{task}"),
                format!("{phase}.{task}"),
                format!("0{phase}-0{task}"),
            ][format]
                .clone();
            let is_ticked = task > 1 && random.bool();
            list.text += &format!("{}{bullet}[", ["", "  ", "\t"][random.usize(..3)]);
            list.open.extend((!is_ticked).then(|| (id.clone(), list.text.len())));
            let bold = ["", "**"][random.usize(..2)];
            list.text +=
                &format!("{}] {bold}{id}{bold} Do `[x]` step é{ending}", if is_ticked { "x" } else { " " });
            list.text += &format!("      - a detail{ending}").repeat(random.usize(..2));
            (list.boxes, list.ticked) = (list.boxes + 1, list.ticked + usize::from(is_ticked));
        }
    }
    list
}

#[apply(test!)]
fn every_box_is_counted_and_a_tick_changes_one_byte() {
    for mut random in seeds(12) {
        let (sandbox, format) = (Sandbox::new(), random.usize(..PATHS.len()));
        let list = task_list(&mut random, format);
        let mcp = Mcp::start(sandbox.write(PATHS[format], &list.text));
        let root = sandbox.repo.to_str().unwrap();
        let status = mcp.call("status", json!({"repo_root": root}));
        assert_eq!(status["total"], list.phases, "{}", list.text);
        assert_eq!(
            status["plans"][0]["progress"],
            json!({"ticked": list.ticked, "total": list.boxes}),
            "{}",
            list.text
        );

        let (id, at) = &list.open[random.usize(..list.open.len())];
        mcp.call(
            "update_phases",
            json!({"repo_root": root, "plan": PATHS[format], "operations": [{"op": "tick", "item": id}]}),
        );
        assert_eq!(sandbox.read(PATHS[format]), format!("{}x{}", &list.text[..*at], &list.text[at + 1..]));
    }
}

#[apply(test!)]
fn a_damaged_list_is_read_or_refused() {
    const PIECES: [&str; 32] = [
        "`",
        "(",
        ")",
        "（",
        "）",
        "**",
        "[",
        "]",
        "[ ]*",
        "|",
        "\n",
        "\n\n#### T1 ",
        "```",
        "创建",
        "。",
        "é",
        "—",
        " in ",
        " or ",
        "src/a.py",
        "{a,b}.ts",
        "…/",
        "../",
        "/",
        ".",
        ":",
        " FR-1~9 ",
        "_Requirements: 1.1-",
        " Run `",
        "&&",
        "'",
        "(optional)",
    ];
    let sandbox = Sandbox::new();
    sandbox
        .write("specs/001-a/spec.md", "- **FR-001**: It heats\n")
        .write(".kiro/specs/a/requirements.md", "## 1. A\n1. B\n");
    let (mcp, root) = (Mcp::start(&sandbox), sandbox.repo.to_str().unwrap());
    for mut random in seeds(100) {
        let format = random.usize(..PATHS.len());
        let mut text = task_list(&mut random, format).text;
        for _ in 0..random.usize(..60) {
            text.insert_str(
                text.floor_char_boundary(random.usize(..=text.len())),
                PIECES[random.usize(..PIECES.len())],
            );
        }
        sandbox.write(PATHS[format], &text);
        match mcp.try_call("status", json!({"repo_root": root, "plan": PATHS[format]})) {
            Ok(status) => assert_ne!(status["total"], 0, "{text}"),
            Err(error) => assert_eq!(error["code"], "invalid_plan", "{error}\n{text}"),
        }
    }
}
