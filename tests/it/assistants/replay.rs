//! Plays one conversation in each client's own words, through the commands that were installed for it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::support::{Row, Sandbox};

const CODE: &str = "def add(a, b):\n    return a + b\n";
const TEST: &str = "import unittest\nfrom sums import add\n\n\nclass Sums(unittest.TestCase):\n    def test_add(self):\n        self.assertEqual(add(1, 2), 3)\n";
const CONFIG: &str = "facts: {stack_overrides: {data: {python: {test: python3 -B -m unittest}}}}";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contract {
    #[serde(rename = "name")]
    _name: String,
    client: String,
    settings: String,
    events: BTreeMap<String, String>,
    common: Map<String, Value>,
    payloads: BTreeMap<String, Map<String, Value>>,
    continued: Map<String, Value>,
    replies: BTreeMap<String, Value>,
    published: Option<PublishedTypes>,
}

/// The TypeScript types that a client's makers publish.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PublishedTypes {
    /// Below the folder that `HOOK_TYPES` names.
    module: String,
    /// By the name of a payload or a reply.
    types: BTreeMap<String, String>,
}

impl Contract {
    fn payload(&self, moment: &str) -> Map<String, Value> {
        self.common
            .iter()
            .chain(&self.payloads[moment])
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect()
    }
}

#[apply(test_needing!)]
fn payloads_and_replies_fit_the_published_types() {
    let (sandbox, folder) = (Sandbox::new(), std::env::var("HOOK_TYPES").unwrap());
    // JSON has an enum's values, and not its members.
    let mut program = "type Json<T> = {[K in keyof T]: T[K] extends string ? `${T[K]}` : T[K]};\n".to_owned();
    for row in Row::discover().into_iter().filter(|row| row.file() == "assistants/clients") {
        let contract: Contract = row.read();
        let Some(PublishedTypes { module, types }) = &contract.published else { continue };
        for (name, of) in types {
            let value = contract.replies.get(name).cloned().unwrap_or_else(|| contract.payload(name).into());
            program += &format!("({value}) satisfies Json<import(\"{folder}/{module}\").{of}>;\n");
        }
    }
    let check = "tsc --noEmit --strict --skipLibCheck --module preserve hooks.ts";
    sandbox.write("hooks.ts", &program).sh(check).expect(0);
    let misspelt = sandbox.write("hooks.ts", program.replace("stop_hook_active", "stop_active")).sh(check);
    assert!(misspelt.stdout.contains("stop_active"), "{}", misspelt.stdout);
}

table!("assistants/clients", play);

struct Conversation {
    contract: Contract,
    sandbox: Sandbox,
}

impl Conversation {
    /// `word` stands in for the prompt or the script.
    fn send(&self, moment: &str, word: &str, is_continued: bool) -> Value {
        let Self { contract, sandbox } = self;
        let mut payload = contract.payload(moment);
        payload.extend(contract.continued.clone().into_iter().filter(|_| is_continued));
        let (folder, word) = (sandbox.repo.to_str().unwrap(), json!(word).to_string());
        let payload = json!(payload).to_string().replace("FILE", "DIR/test_sums.py").replace("DIR", folder);
        sandbox.write(
            "~/payload",
            payload.replace("\"PROMPT\"", &word).replace("SCRIPT", word.trim_matches('"')),
        );

        let settings: Value = serde_json::from_str(&sandbox.read(&contract.settings)).unwrap();
        let item = &settings["hooks"][&contract.events[moment]][0];
        let command = item.get("hooks").map_or(item, |handlers| &handlers[0])["command"].as_str().unwrap();
        let ran = sandbox.sh(&format!("cd /; {{ {command}; }} < ~/payload")).expect(0);
        if ran.stdout.is_empty() { Value::Null } else { ran.json() }
    }

    /// The reply must have the shape of that name. Gives its text.
    #[track_caller]
    fn expect(&self, shape: &str, mut reply: Value) -> String {
        fn take_text(reply: &mut Value, shape: &Value) -> String {
            match reply {
                Value::String(text) if shape == "TEXT" => std::mem::replace(text, "TEXT".into()),
                Value::Object(fields) => {
                    fields.iter_mut().map(|(key, value)| take_text(value, &shape[key])).collect()
                }
                _ => String::new(),
            }
        }
        let (whole, shape) = (reply.to_string(), &self.contract.replies[shape]);
        let text = take_text(&mut reply, shape);
        assert_eq!(&reply, shape, "{whole}");
        text
    }

    #[track_caller]
    fn stop(&self, shape: &str, is_continued: bool) -> String {
        self.expect(shape, self.send("stop", "", is_continued))
    }
}

fn play(contract: Contract) {
    let sandbox = Sandbox::new();
    sandbox
        .config(CONFIG)
        .write("requirements.txt", "")
        .write("sums.py", CODE)
        .write("test_sums.py", TEST)
        .commit();
    sandbox
        .sh(&format!("overseer trust; overseer {} hook install --scope project", contract.client))
        .expect(0);
    let talk = Conversation { contract, sandbox };
    let sandbox = &talk.sandbox;

    talk.expect("pass", talk.send("start", "", false));
    talk.stop("pass", false);
    talk.expect("pass", talk.send("before", "git status", false));
    assert!(
        talk.expect("objection", talk.send("before", "overseer approve", false)).contains("overseer approve")
    );

    sandbox.write("sums.py", CODE.replace('+', "-"));
    let reason = talk.stop("back", false);
    assert!(reason.contains("test_add"), "{reason}");
    talk.send("prompt", &reason, false);

    sandbox.write("test_sums.py", TEST.replace("    def ", "    @unittest.skip('later')\n    def "));
    assert!(talk.expect("context", talk.send("after", "", false)).contains("integrity/"));
    assert!(talk.stop("back", true).contains("integrity/"));
    sandbox.run(&["flag", "The sum is in dispute"]).expect(0);
    let notice = talk.stop("notice", true);
    assert!(notice.contains("The sum is in dispute") && notice.contains("test_add"), "{notice}");
    talk.stop("pass", false);

    // The flag was for one turn, and an assistant that mends nothing is let go in the end.
    talk.send("prompt", "Go on", false);
    sandbox.write("notes.txt", "More\n");
    talk.stop("back", false);
    talk.stop("back", true);
    assert!(talk.stop("back", true).contains("not be sent back again"));
    assert!(talk.stop("notice", true).contains("test_add"));

    sandbox.write("sums.py", CODE.replace("a + b", "b + a")).write("test_sums.py", TEST);
    talk.expect("pass", talk.send("after", "", false));
    talk.stop("pass", false);
}
