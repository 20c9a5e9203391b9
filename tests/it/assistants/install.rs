//! Registering with assistants loses nothing, whatever the file looks like and whenever it stops.

use std::fs;
use std::process::Command;

use overseer::internals::document::{self, Format};
use overseer::internals::text;
use serde_json::{Value, json};

use crate::support::{Mcp, Sandbox};

const JSON: &str = r#"{
    // Keep this remark.
    "theme": "dunkel – größer",
    "version": 1,
    "big": 12345678901234567890,
    "KEY": {
        "other": {"command": "other", "env": {"API_KEY": "hunter2"}} // And this one.
    },
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "notify"}]}]}
}
"#;

const TOML: &str = r#"# Keep this remark.
theme = "dunkel – größer"

[mcp_servers.other]
command = 'other'   # And this one.
env = { API_KEY = "hunter2" }

[profiles.quick]
effort = "low"
"#;

/// The command, the scope, its file, and the key that the entry goes under.
const TARGETS: [(&str, &str, &str, &str); 17] = [
    ("claude mcp", "user", "~/.claude/.claude.json", "mcpServers"),
    ("claude mcp", "project", ".mcp.json", "mcpServers"),
    ("codex mcp", "user", "~/.codex/config.toml", "mcp_servers"),
    ("codex mcp", "project", ".codex/config.toml", "mcp_servers"),
    ("cursor mcp", "user", "~/.cursor/mcp.json", "mcpServers"),
    ("cursor mcp", "project", ".cursor/mcp.json", "mcpServers"),
    ("vscode mcp", "user", VSCODE_USER, "servers"),
    ("vscode mcp", "project", ".vscode/mcp.json", "servers"),
    ("claude hook", "user", "~/.claude/settings.json", "unrelated"),
    ("claude hook", "project", ".claude/settings.json", "unrelated"),
    ("gemini mcp", "user", "~/.gemini/settings.json", "mcpServers"),
    ("copilot mcp", "user", "~/.copilot/mcp-config.json", "mcpServers"),
    ("copilot mcp", "project", ".github/mcp.json", "mcpServers"),
    ("codex hook", "user", "~/.codex/hooks.json", "unrelated"),
    ("cursor hook", "user", "~/.cursor/hooks.json", "unrelated"),
    ("gemini hook", "project", ".gemini/settings.json", "unrelated"),
    ("vscode hook", "user", "~/.copilot/hooks/overseer-vscode.json", "unrelated"),
];

const VSCODE_USER: &str = match cfg!(target_os = "macos") {
    true => "~/Library/Application Support/Code/User/mcp.json",
    false => "~/.config/Code/User/mcp.json",
};

fn populated(file: &str, key: &str) -> String {
    if file.ends_with(".toml") { TOML.to_owned() } else { JSON.replace("KEY\": {", &format!("{key}\": {{")) }
}

fn data(sandbox: &Sandbox, file: &str) -> Value {
    let format = if file.ends_with(".toml") { Format::Toml } else { Format::Jsonc };
    document::parse(format, &text::decode(&fs::read(sandbox.path(file)).unwrap())).unwrap().remove(0)
}

/// Whether the command changed the file.
fn run(sandbox: &Sandbox, command: &str, action: &str, scope: &str) -> bool {
    sandbox.sh(&format!("overseer {command} {action} --scope {scope} --format json")).expect(0).json()["changed"]
        == true
}

fn as_saved(text: &str, is_toml: bool, key: &str) -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let layouts = match is_toml {
        true => [
            format!("[{key}]\n"),
            format!("{key} = {{ a = {{ command = \"a\" }} }}\n"),
            format!("{key}.a.command = \"a\""),
        ],
        false => [
            format!("{{\"a\":1,\"{key}\":{{}}}}"),
            "{ }".to_owned(),
            format!("{{\n\t\"{key}\": {{\n\t\t\"a\": {{}},\n\t}},\n}}"),
        ],
    };
    let texts = [
        text.to_owned(),
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.trim_end().to_owned(),
        String::new(),
    ];
    texts.into_iter().chain(layouts).map(String::into_bytes).chain([utf16]).collect()
}

#[apply(test!)]
fn uninstalling_gives_back_the_very_bytes() {
    for (command, scope, file, key) in TARGETS {
        let sandbox = Sandbox::new();
        assert!(!run(&sandbox, command, "uninstall", scope));
        assert!(run(&sandbox, command, "install", scope) && sandbox.read(file).contains("overseer"));
        assert!(!run(&sandbox, command, "install", scope));
        assert!(run(&sandbox, command, "uninstall", scope) && !sandbox.path(file).exists());
        for bytes in as_saved(&populated(file, key), file.ends_with(".toml"), key) {
            let shown = text::decode(&bytes);
            let before = data(sandbox.write(file, &bytes), file);
            assert!(run(&sandbox, command, "install", scope), "{file}: {shown}");
            let after = data(&sandbox, file);
            assert!(key == "unrelated" || after[key]["overseer"]["args"] == json!(["mcp"]), "{after}");
            assert_eq!((&after["theme"], &after[key]["other"]), (&before["theme"], &before[key]["other"]));
            assert!(run(&sandbox, command, "uninstall", scope));
            assert_eq!(fs::read(sandbox.path(file)).unwrap(), bytes, "{file}: {shown}");
        }
    }
}

#[apply(test!)]
fn edits_made_since_the_install_survive_the_uninstall() {
    for (command, scope, file, key) in TARGETS {
        let sandbox = Sandbox::new();
        let mut expected = data(sandbox.write(file, populated(file, key)), file);
        run(&sandbox, command, "install", scope);
        sandbox.write(file, sandbox.read(file).replace("dunkel – größer", "hell"));
        run(&sandbox, command, "uninstall", scope);
        expected["theme"] = json!("hell");
        assert_eq!(data(&sandbox, file), expected);
        let left = sandbox.read(file);
        assert!(left.contains("Keep this remark") && left.contains("And this one"), "{left}");
    }
}

#[apply(test!)]
fn the_registered_server_sees_the_configuration_that_the_command_saw() {
    let sandbox = Sandbox::new();
    let config = "it's \"odd\" $(x) `y`/sentinel.yml";
    sandbox.write(config, "conventions: {service_prefix: from-the-flag}\n");
    for (command, scope, file, key) in TARGETS.into_iter().filter(|(command, ..)| command.ends_with("mcp")) {
        let client = command.split(' ').next().unwrap();
        sandbox.run(&[client, "mcp", "install", "--scope", scope, "--config", config]).expect(0);
        let entry = data(&sandbox, file)[key]["overseer"].take();
        let mut server = Command::new(entry["command"].as_str().unwrap());
        server.env_clear().env("HOME", sandbox.path("~/elsewhere")).current_dir(&sandbox.home);
        server.args(entry["args"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap()));
        server.envs(
            entry["env"].as_object().unwrap().iter().map(|(name, value)| (name, value.as_str().unwrap())),
        );
        assert_eq!(entry["env"]["XDG_DATA_HOME"], json!(sandbox.path("~/.local/share")));
        assert!(Mcp::spawn(server).call("get_config", json!({})).to_string().contains("from-the-flag"));
    }
}

#[apply(test!)]
fn racing_installs_agree() {
    let sandbox = Sandbox::new();
    let (file, original) = ("~/.cursor/mcp.json", populated("", "mcpServers"));
    sandbox.write(file, &original);
    let changes = std::thread::scope(|threads| {
        let racers: Vec<_> =
            (0..8).map(|_| threads.spawn(|| run(&sandbox, "cursor mcp", "install", "user"))).collect();
        racers.into_iter().map(|racer| usize::from(racer.join().unwrap())).sum::<usize>()
    });
    assert_eq!(changes, 1);
    run(&sandbox, "cursor mcp", "uninstall", "user");
    assert_eq!(sandbox.read(file), original);
}

/// Injects `fault` at each call of each kind in turn, and gives how many runs it stopped.
#[cfg(target_os = "linux")]
fn survive(fault: &str, calls: &[&str]) -> usize {
    let mut stopped = 0;
    for (command, scope, file, key) in [TARGETS[0], TARGETS[3], TARGETS[8]] {
        let (sandbox, original) = (Sandbox::new(), populated(file, key));
        run(sandbox.write(file, &original), command, "install", scope);
        let installed = sandbox.read(file);
        for (action, reverse, wanted) in
            [("uninstall", "install", &original), ("install", "uninstall", &installed)]
        {
            for call in calls {
                for nth in 1.. {
                    run(&sandbox, command, reverse, scope);
                    let inject = format!("strace -f -o /dev/null -e 'inject={call}:{fault}:when={nth}'");
                    let ran = sandbox.sh(&format!("{inject} overseer {command} {action} --scope {scope}"));
                    assert_ne!(ran.code, 127, "this test needs strace");
                    assert!(
                        [&original, &installed].contains(&&sandbox.read(file)),
                        "{action} at {call} {nth}"
                    );
                    run(&sandbox, command, action, scope);
                    assert_eq!(&sandbox.read(file), wanted);
                    assert!(!sandbox.path(&format!("{file}.overseer-draft")).exists());
                    if ran.code == 0 {
                        break;
                    }
                    stopped += 1;
                }
            }
        }
    }
    stopped
}

#[cfg(target_os = "linux")]
#[apply(test!)]
fn a_kill_at_any_write_point_leaves_the_old_file_or_the_new() {
    let kills = survive("signal=KILL", &["write", "fchmod", "fsync", "/^rename", "/^unlink", "/^mkdir"]);
    println!("{kills} kills survived");
    assert!(kills >= 40, "{kills}");
}

#[cfg(target_os = "linux")]
#[apply(test!)]
fn a_full_disk_leaves_the_old_file_or_the_new() {
    assert!(survive("error=ENOSPC", &["write", "fsync", "/^rename"]) >= 20);
}
