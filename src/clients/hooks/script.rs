//! The commands of a shell script, each with the folder that it runs in and the files that it redirects into.

use std::path::{Path, PathBuf};

use crate::paths;
use crate::stack::shell_tokens::{self, Token};

/// Words that only lead up to the program.
const LEADERS: [&str; 19] = [
    "!", "{", "command", "do", "elif", "else", "env", "exec", "if", "nice", "nohup", "stdbuf", "sudo",
    "then", "time", "timeout", "until", "while", "xargs",
];
const SHELLS: [&str; 7] = ["bash", "dash", "eval", "powershell", "pwsh", "sh", "zsh"];
const DEEPEST: usize = 8;

pub struct SimpleCommand {
    /// Without its folder or `.exe`, and in lower case.
    pub program: String,
    pub arguments: Vec<String>,
    pub redirects: Vec<String>,
    pub folder: PathBuf,
}

impl SimpleCommand {
    pub fn place_of(&self, word: &str) -> PathBuf {
        let word = ["$HOME", "${HOME}"]
            .iter()
            .find_map(|home| word.strip_prefix(home))
            .map_or_else(|| word.to_owned(), |rest| format!("~{rest}"));
        self.folder.join(paths::expand_home(&word).unwrap_or_default())
    }
}

/// Those in substitutions and in the script of an inner shell too.
pub fn commands(script: &str, folder: &Path) -> Vec<SimpleCommand> {
    let mut found = Vec::new();
    gather(script, folder, 0, &mut found);
    found
}

fn gather(script: &str, folder: &Path, depth: usize, found: &mut Vec<SimpleCommand>) {
    if depth > DEEPEST {
        return;
    }
    let (tokens, mut folder) = (shell_tokens::split(script), folder.to_owned());
    for run in tokens.split(|token| !matches!(token, Token::Word(_))).filter(|run| !run.is_empty()) {
        let words: Vec<&str> = run
            .iter()
            .filter_map(|token| if let Token::Word(word) = token { Some(&**word) } else { None })
            .collect();
        for (_, inner) in words.iter().filter_map(|word| word.split_once("$(")) {
            gather(inner, &folder, depth + 1, found);
        }
        let command = simple_command(&words, &folder);
        if SHELLS.contains(&command.program.as_str()) {
            let inner = command.arguments.iter().skip_while(|word| word.starts_with('-'));
            gather(&inner.cloned().collect::<Vec<_>>().join(" "), &folder, depth + 1, found);
        } else if let ("cd" | "pushd", [target]) = (command.program.as_str(), &command.arguments[..]) {
            folder = command.place_of(target);
        }
        found.push(command);
    }
}

fn simple_command(words: &[&str], folder: &Path) -> SimpleCommand {
    let (mut plain, mut redirects, mut rest) = (Vec::new(), Vec::new(), words.iter().copied());
    while let Some(word) = rest.next() {
        // Only a quoted word holds a space, and in one `>` is text.
        match word.rsplit_once('>') {
            Some((before, target)) if !word.contains(char::is_whitespace) || before.is_empty() => {
                let before = before.trim_end_matches(|mark: char| mark == '>' || mark.is_ascii_digit());
                plain.extend((!before.is_empty()).then_some(before));
                redirects
                    .extend(if target.is_empty() { rest.next() } else { Some(target) }.map(str::to_owned));
            }
            _ => plain.push(word),
        }
    }
    let leads = |word: &&str| {
        LEADERS.contains(word)
            || word.starts_with(|first: char| first == '-' || first.is_ascii_digit())
            || word.contains('=')
    };
    let mut plain = plain.into_iter().skip_while(leads);
    let program =
        plain.next().unwrap_or_default().rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    SimpleCommand {
        program: program.trim_end_matches(".exe").to_owned(),
        arguments: plain.map(str::to_owned).collect(),
        redirects,
        folder: folder.to_owned(),
    }
}
