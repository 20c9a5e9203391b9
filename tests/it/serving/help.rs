//! The command line as a person meets it.

use overseer::internals::command_tree;

use super::planned;
use crate::support::Sandbox;

#[apply(test!)]
fn every_command_is_placed_and_has_an_example_that_parses() {
    let front = Sandbox::new().run(&["--help"]).expect(0).stdout;
    assert!(front.contains("Start here:"), "{front}");
    let tree = command_tree();
    for command in tree.get_subcommands() {
        let name = command.get_name();
        assert!(front.contains(&format!("\n  {name} ")), "place `{name}` in src/cli/help.rs");
        let ending = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples: Vec<_> = ending.lines().filter(|line| line.starts_with("  overseer ")).collect();
        assert!(!examples.is_empty(), "give `{name}` an example in src/cli/examples.txt");
        for example in examples {
            let parsed = tree.clone().try_get_matches_from(shlex::split(example).unwrap());
            assert_eq!(
                parsed.unwrap_or_else(|error| panic!("{example}: {error}")).subcommand_name(),
                Some(name)
            );
        }
    }
}

#[apply(test!)]
fn the_command_reference_is_current() {
    fn describe(command: &clap::Command, page: &mut String) {
        let prose = |text: Option<&clap::builder::StyledStr>| {
            text.map(ToString::to_string).unwrap_or_default().replace('|', "\\|").replace('\n', " ")
        };
        if !command.is_subcommand_required_set() {
            let name = command.get_bin_name().unwrap();
            *page += &format!("\n### `{name}`\n\n{}.\n", prose(command.get_about()));
            let is_own = |argument: &&clap::Arg| {
                !argument.is_global_set() && !argument.is_hide_set() && argument.get_id() != "help"
            };
            let row = |argument: &clap::Arg| format!("| `{argument}` | {} |\n", prose(argument.get_help()));
            let rows: String = command.get_arguments().filter(is_own).map(row).collect();
            if !rows.is_empty() {
                *page += &format!("\n| Argument | Meaning |\n|---|---|\n{rows}");
            }
        }
        let inner =
            command.get_subcommands().filter(|inner| inner.get_name() != "help" && !inner.is_hide_set());
        inner.for_each(|inner| describe(inner, page));
    }
    let (front, mut tree) = (Sandbox::new().run(&["--help"]).expect(0).stdout, command_tree());
    tree.build();
    let mut page = String::new();
    for group in front.split("\n\n") {
        let (heading, lines) = group.split_once(":\n").unwrap_or_default();
        let names = lines.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        let mut commands = names.filter_map(|name| tree.find_subcommand(name)).peekable();
        if commands.peek().is_some() {
            page += &format!("\n## {heading}\n");
        }
        // The other assistants have the same commands as the first.
        let is_shown = |command: &&clap::Command| {
            command.get_name() == "claude" || command.find_subcommand("hook").is_none()
        };
        commands.filter(is_shown).for_each(|command| describe(command, &mut page));
    }
    crate::support::expect_current_ending("docs/commands.md", &page, "command_reference");
}

#[apply(test!)]
fn help_has_one_layout() {
    fn compare(command: &mut clap::Command) {
        let name = command.get_name().to_owned();
        let page =
            |flag| command.clone().try_get_matches_from([name.as_str(), flag]).unwrap_err().to_string();
        assert_eq!(page("-h"), page("--help"));
        command.get_subcommands_mut().for_each(compare);
    }
    compare(&mut command_tree());
}

#[apply(test!)]
fn people_are_told_of_commands_and_not_of_tools() {
    let shown = planned().run(&["status"]).expect(0).stdout;
    assert!(shown.contains("Run `overseer run`") && !shown.contains("run_phase"), "{shown}");
}

#[cfg(unix)]
#[apply(test!)]
fn a_terminal_is_told_that_a_command_waits_for_the_lock() {
    const WATCH: &str = "import fcntl, os, pty, subprocess
held = os.open('.', os.O_RDONLY); fcntl.flock(held, fcntl.LOCK_EX)
screen, terminal = pty.openpty()
waiting = subprocess.Popen(['timeout', '60', 'overseer', 'status'], stderr=terminal); os.close(terminal)
shown = b''
while b'waiting for another overseer' not in shown: shown += os.read(screen, 999)
os.close(held); exit(waiting.wait())";
    let sandbox = planned();
    sandbox.write("~/watch.py", WATCH).sh("TERM=xterm python3 ~/watch.py").expect(0);
}
