use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::Sandbox;

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.program("sh");
        let mut child =
            command.args(["-c", "exec overseer check --watch 2>&1"]).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// Reads runs until one says this; an edit may be seen half done first.
    fn until(&self, wanted: &str) {
        let next = || self.lines.recv_timeout(Duration::from_secs(60)).expect(wanted);
        while !next().contains(wanted) {}
        while !next().starts_with("Watching") {}
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[apply(test!)]
fn follows_edits_new_folders_and_settings_but_not_ignored_files() {
    let rules = |word: &str| format!("{{packs: [], rules: [{{id: t, files: '**/*.txt', forbids: {word}}}]}}");
    let sandbox = Sandbox::new();
    sandbox.config(&rules("BAD")).write(".gitignore", "*.log\n").write("a.txt", "one").commit();
    let watching = Watching::start(&sandbox);
    watching.until("no findings");

    sandbox.write("build.log", "BAD").sh("mkdir -p new/deep").expect(0);
    assert!(watching.lines.recv_timeout(Duration::from_millis(400)).is_err());

    sandbox.write("new/deep/b.txt", "BAD");
    watching.until("new/deep/b.txt:1:1");
    sandbox.sh("rm -r new").expect(0);
    watching.until("no findings");
    sandbox.config("rules: [");
    watching.until("error:");
    sandbox.config(&rules("one"));
    watching.until("a.txt:1:1");
}
