use serde_json::{Value, json};

use super::client::Client;
use crate::support::Sandbox;

const TASKS: &str = "specs/001-shop/tasks.md";
const PLAN: &str = "# Tasks: Shop

## Phase 1: Setup

- [ ] T001 Create `docs/setup.md`
- [x] T002 Talk to the baker
- [ ] T003 Taste the bread
- [x] T004 Create `docs/menu.md`
";

fn hints(client: &mut Client) -> Vec<String> {
    let whole = json!({"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}});
    let hints = client.ask_about("inlayHint", TASKS, json!({"range": whole}));
    let show = |hint: &Value| format!("{} {}", hint["position"]["line"], hint["label"].as_str().unwrap());
    hints.as_array().unwrap().iter().map(show).collect()
}

#[apply(test!)]
fn each_item_shows_its_state_and_a_false_tick_is_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.config("packs: []").write(TASKS, PLAN).write("docs/setup.md", "Mix and bake.\n").commit();
    let mut client = Client::start(&sandbox, json!({}));
    client.set(TASKS, PLAN);
    assert_eq!(hints(&mut client), ["4 open", "5 attested", "6 open", "7 unmet"]);
    assert_eq!(client.findings(TASKS), ["overseer/ticks 7:0-32"]);
    let hover = client.ask_about("hover", TASKS, json!({"position": {"line": 7, "character": 3}}));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("docs/menu.md does not exist"), "{hover}");

    client.set("docs/menu.md", "Rye, on Fridays.\n");
    client.set(TASKS, &format!("\n{}", PLAN.replace("[ ] T003", "[x] T003")));
    assert_eq!(hints(&mut client), ["5 open", "6 attested", "7 attested", "8 verified"]);
    assert_eq!(client.findings(TASKS), [""; 0]);
}
