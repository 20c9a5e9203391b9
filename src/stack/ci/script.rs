//! Reads a shell script far enough to tell which commands are reached, and whose failure fails it.

use std::collections::{HashMap, HashSet};
use std::iter::Peekable;
use std::vec::IntoIter;

use super::tokens::{self, Token};
use crate::text::resolve_path;

/// Anything nested deeper is not looked into.
const MAX_DEPTH: usize = 16;
/// Functions call one another, and each call takes room on the stack.
const MAX_FUNCTION_CALLS: usize = 64;

/// The options that a script starts with.
#[derive(Clone, Copy, Default)]
pub struct Shell {
    pub errexit: bool,
    pub pipefail: bool,
}

pub struct Call {
    pub words: Vec<String>,
    /// From the repository's root.
    pub dir: String,
    /// It is reached, and the script fails if it does.
    pub decides: bool,
}

/// Commands joined by `&&` and `||`.
struct Chain {
    pipelines: Vec<Pipeline>,
    in_background: bool,
}

struct Pipeline {
    follows_or: bool,
    is_negated: bool,
    commands: Vec<Command>,
}

enum Command {
    Simple(Vec<String>),
    Subshell(Vec<Chain>),
    /// Braces, or the body of a loop.
    Block(Vec<Chain>),
    Function(String, Vec<Chain>),
    /// Each branch with its condition. That of `else` is empty.
    If(Vec<(Vec<Chain>, Vec<Chain>)>),
}

pub fn calls(script: &str, shell: Shell, dir: &str) -> Vec<Call> {
    let mut parser = Parser { tokens: tokens::split(script).into_iter().peekable(), depth: 0 };
    let mut chains = parser.list();
    // A stray closing word ends nothing.
    while parser.tokens.next().is_some() {
        chains.extend(parser.list());
    }
    let passes_status_on = chains.iter().any(|chain| chain.words().is_some_and(exits_with_variable));
    let mut walk = Walk {
        shell,
        dir: dir.to_owned(),
        has_ended: false,
        may_have_passed: false,
        is_tested: false,
        keeps_last: true,
        passes_status_on,
        functions: HashMap::new(),
        entered: HashSet::new(),
        calls: Vec::new(),
    };
    walk.list(&chains, true);
    walk.calls
}

struct Parser {
    tokens: Peekable<IntoIter<Token>>,
    depth: usize,
}

impl Parser {
    fn take(&mut self, keyword: &str) -> bool {
        self.tokens.next_if(|token| matches!(token, Token::Word(word) if word == keyword)).is_some()
    }

    fn skip_line_ends(&mut self) {
        while self.tokens.next_if_eq(&Token::End).is_some() {}
    }

    fn list(&mut self) -> Vec<Chain> {
        const CLOSERS: [&str; 7] = ["then", "elif", "else", "fi", "do", "done", "}"];
        let mut chains = Vec::new();
        self.depth += 1;
        while self.depth < MAX_DEPTH {
            self.skip_line_ends();
            match self.tokens.peek() {
                Some(Token::Word(word)) if !CLOSERS.contains(&word.as_str()) => chains.push(self.chain()),
                Some(Token::Open) => chains.push(self.chain()),
                _ => break,
            }
        }
        self.depth -= 1;
        chains
    }

    fn chain(&mut self) -> Chain {
        let mut pipelines = vec![self.pipeline(false)];
        while let Some(joint) = self.tokens.next_if(|token| matches!(token, Token::And | Token::Or)) {
            self.skip_line_ends();
            pipelines.push(self.pipeline(joint == Token::Or));
        }
        Chain { pipelines, in_background: self.tokens.next_if_eq(&Token::Background).is_some() }
    }

    fn pipeline(&mut self, follows_or: bool) -> Pipeline {
        let (is_negated, mut commands) = (self.take("!"), vec![self.command()]);
        while self.tokens.next_if_eq(&Token::Pipe).is_some() {
            self.skip_line_ends();
            commands.push(self.command());
        }
        Pipeline { follows_or, is_negated, commands }
    }

    fn command(&mut self) -> Command {
        let compound = if self.tokens.next_if_eq(&Token::Open).is_some() {
            let body = self.list();
            self.tokens.next_if_eq(&Token::Close);
            Command::Subshell(body)
        } else if self.take("{") {
            self.block("}")
        } else if self.take("if") {
            self.branches()
        } else if self.take("for") || self.take("while") || self.take("until") {
            self.list();
            self.take("do");
            self.block("done")
        } else if self.take("case") {
            while !self.take("esac") && self.tokens.next().is_some() {}
            Command::Block(Vec::new())
        } else {
            return self.simple_or_function();
        };
        // Its redirections.
        self.words();
        compound
    }

    fn simple_or_function(&mut self) -> Command {
        let is_declared = self.take("function");
        let name = self.tokens.next_if(|token| matches!(token, Token::Word(word) if word != "}"));
        let Some(Token::Word(name)) = name else { return Command::Simple(Vec::new()) };
        let has_brackets = self.tokens.next_if_eq(&Token::Open).is_some();
        if !is_declared && !has_brackets {
            return Command::Simple([vec![name], self.words()].concat());
        }
        self.tokens.next_if_eq(&Token::Close);
        self.skip_line_ends();
        self.take("{");
        let body = self.list();
        self.take("}");
        Command::Function(name, body)
    }

    fn words(&mut self) -> Vec<String> {
        let mut words = Vec::new();
        while let Some(Token::Word(word)) =
            self.tokens.next_if(|token| matches!(token, Token::Word(word) if word != "}"))
        {
            words.push(word);
        }
        words
    }

    fn block(&mut self, closer: &str) -> Command {
        let body = self.list();
        self.take(closer);
        Command::Block(body)
    }

    fn branches(&mut self) -> Command {
        let mut branches = Vec::new();
        while branches.is_empty() || self.take("elif") {
            let condition = self.list();
            self.take("then");
            branches.push((condition, self.list()));
        }
        if self.take("else") {
            branches.push((Vec::new(), self.list()));
        }
        self.take("fi");
        Command::If(branches)
    }
}

impl Chain {
    /// Whether a condition does more than ask the system a question, and so may be there to turn a branch off.
    fn may_be_false(&self) -> bool {
        let asks = |words: &[String]| {
            words.first().is_some_and(|program| {
                ["[", "[[", "test", "true", "command", "which"].contains(&program.as_str())
            })
        };
        !self.pipelines.iter().all(|pipeline| pipeline.words().is_some_and(asks))
    }

    /// Its words, if it is one simple command.
    fn words(&self) -> Option<&[String]> {
        match self.pipelines.as_slice() {
            [only] => only.words(),
            _ => None,
        }
    }
}

impl Pipeline {
    fn words(&self) -> Option<&[String]> {
        match self.commands.as_slice() {
            [Command::Simple(words)] if !self.is_negated => Some(words),
            _ => None,
        }
    }

    fn is(&self, program: &str) -> bool {
        self.words().is_some_and(|words| words == [program])
    }

    /// Whether it fails, though without ending the script.
    fn fails(&self) -> bool {
        self.is("false") || matches!(self.commands.as_slice(), [Command::Subshell(body)] if aborts(body))
    }

    /// Whether it ends the script with a failure.
    fn aborts(&self) -> bool {
        match self.commands.as_slice() {
            [Command::Simple(words)] => {
                words.first().is_some_and(|word| word == "exit")
                    && words.get(1).is_none_or(|code| code != "0")
            }
            [Command::Block(body)] => aborts(body),
            _ => false,
        }
    }
}

/// A bare `exit` would pass on the success of whatever stands before it.
fn aborts(body: &[Chain]) -> bool {
    body.last().is_some_and(|last| last.pipelines.last().is_some_and(|end| end.aborts() && !end.is("exit")))
}

fn exits_with_variable(words: &[String]) -> bool {
    matches!(words, [exit, code] if exit == "exit" && code.starts_with('$') && code != "$?")
}

struct Walk<'a> {
    shell: Shell,
    dir: String,
    has_ended: bool,
    /// There was an `exit 0`, under whatever condition.
    may_have_passed: bool,
    /// Inside a command that `&&` or `||` follows, where `set -e` does nothing.
    is_tested: bool,
    /// Whether the status of the list being entered is looked at. `set -e` does not look at that of a block.
    keeps_last: bool,
    /// The script ends with something like `exit $status`.
    passes_status_on: bool,
    functions: HashMap<&'a str, &'a [Chain]>,
    /// A function is read at most once where its failure matters, and once where it does not.
    entered: HashSet<(&'a str, bool)>,
    calls: Vec<Call>,
}

impl<'a> Walk<'a> {
    /// `matters` is whether the list's own failure fails the script.
    fn list(&mut self, chains: &'a [Chain], matters: bool) {
        let keeps_last = self.keeps_last;
        for (index, chain) in chains.iter().enumerate() {
            let next = chains.get(index + 1).map(|next| next.words().unwrap_or_default());
            let is_kept = next.map_or(keeps_last, |words| match words {
                [exit, code] => exit == "exit" && code == "$?",
                [only] => only == "exit" || self.passes_status_on && only.ends_with("=$?"),
                _ => false,
            });
            self.chain(chain, matters && !chain.in_background, is_kept);
            if let Some(words) = chain.words() {
                self.obey(words);
            }
            self.keeps_last = keeps_last;
        }
    }

    /// `is_kept` is whether anything but `set -e` takes notice of the chain's status.
    fn chain(&mut self, chain: &'a Chain, matters: bool, is_kept: bool) {
        let (mut is_reached, was_tested) = (true, self.is_tested);
        for (index, pipeline) in chain.pipelines.iter().enumerate() {
            let later = &chain.pipelines[index + 1..];
            let errexit = self.shell.errexit && !was_tested;
            let is_noticed = match later.iter().find(|other| other.follows_or) {
                Some(fallback) => {
                    let is_noted =
                        fallback.words().is_some_and(|words| matches!(words, [only] if only.contains('=')));
                    let is_last = later.last().is_some_and(|last| std::ptr::eq(last, fallback));
                    fallback.aborts()
                        || is_noted && self.passes_status_on
                        || is_last && fallback.fails() && (is_kept || errexit)
                }
                // `set -e` looks only at the last command of a chain.
                None => is_kept || later.is_empty() && errexit,
            };
            is_reached &= !pipeline.follows_or;
            self.is_tested = was_tested || !later.is_empty();
            for (place, command) in pipeline.commands.iter().enumerate() {
                self.keeps_last =
                    is_kept || !later.is_empty() || !matches!(command, Command::Block(_) | Command::If(_));
                let is_heard = self.shell.pipefail || place + 1 == pipeline.commands.len();
                self.command(
                    command,
                    matters && is_reached && is_noticed && is_heard && !pipeline.is_negated,
                );
            }
            // A plain command before `&&` is expected to succeed. Anything more may be a switch.
            let program = pipeline.words().and_then(<[String]>::first);
            let is_plain = program.is_some_and(|program| !self.functions.contains_key(program.as_str()));
            is_reached &= !pipeline.is("false") && (is_plain || is_kept);
        }
    }

    fn command(&mut self, command: &'a Command, matters: bool) {
        match command {
            Command::Simple(words) => match words.as_slice() {
                [name, ..] if let Some(&body) = self.functions.get(name.as_str()) => {
                    if self.entered.len() < MAX_FUNCTION_CALLS && self.entered.insert((name, matters)) {
                        self.branch(body, matters);
                    }
                }
                [exit, code] if exit == "exit" && code == "0" => self.may_have_passed = true,
                [set, options @ ..] if set == "set" => {
                    self.shell = self.shell.laxer(self.shell.with(options))
                }
                [cd, folder] if cd == "cd" || cd == "pushd" => self.dir = resolve_path(folder, &self.dir),
                _ => self.calls.push(Call {
                    words: words.clone(),
                    dir: self.dir.clone(),
                    decides: matters && !self.has_ended && !self.may_have_passed,
                }),
            },
            Command::Function(name, body) => {
                // Of two definitions, it is not known which is in force.
                self.functions.entry(name).and_modify(|earlier| *earlier = &[]).or_insert(body);
            }
            Command::Block(body) => self.branch(body, matters),
            Command::Subshell(body) => {
                let (dir, shell) = (self.dir.clone(), self.shell);
                self.branch(body, matters);
                (self.dir, self.shell) = (dir, shell);
            }
            Command::If(branches) => self.branches(branches, matters),
        }
    }

    fn branches(&mut self, branches: &'a [(Vec<Chain>, Vec<Chain>)], mut matters: bool) {
        for (index, (condition, body)) in branches.iter().enumerate() {
            // A condition can end the script or change the shell, though its failure is no failure.
            self.branch(condition, false);
            let tested = condition.last().and_then(|chain| chain.pipelines.last());
            if let Some(tested) = tested {
                // `if ! test; then exit 1; fi`, or `if test; then ...; else exit 1; fi`.
                let on_failure =
                    if tested.is_negated { Some(body) } else { branches.get(index + 1).map(|next| &next.1) };
                let is_alone = matches!(condition.as_slice(), [only] if only.pipelines.len() == 1)
                    && matches!(tested.commands.as_slice(), [Command::Simple(_)]);
                let is_noticed = is_alone && on_failure.is_some_and(|branch| aborts(branch));
                tested
                    .commands
                    .last()
                    .into_iter()
                    .for_each(|command| self.command(command, matters && is_noticed));
            }
            self.branch(body, matters && !condition.iter().any(Chain::may_be_false));
            matters &= !tested.is_some_and(|tested| tested.is("true"));
        }
    }

    /// What is not always reached neither ends the script nor makes the shell stricter.
    fn branch(&mut self, body: &'a [Chain], matters: bool) {
        let (had_ended, shell) = (self.has_ended, self.shell);
        self.list(body, matters);
        (self.has_ended, self.shell) = (had_ended, shell.laxer(self.shell));
    }

    fn obey(&mut self, words: &[String]) {
        match words.split_first() {
            Some((program, _)) if program == "exit" => self.has_ended = true,
            Some((program, rest)) if program == "trap" => {
                self.has_ended |= rest.first().is_some_and(|action| action.ends_with("exit 0"))
            }
            Some((program, options)) if program == "set" => self.shell = self.shell.with(options),
            _ => {}
        }
    }
}

impl Shell {
    fn laxer(self, other: Self) -> Self {
        Self { errexit: self.errexit && other.errexit, pipefail: self.pipefail && other.pipefail }
    }

    /// As `set`, a `#!` line or a workflow's `shell` would change it.
    #[must_use]
    pub fn with<S: AsRef<str>>(mut self, options: &[S]) -> Self {
        let mut is_on = true;
        for option in options.iter().map(AsRef::as_ref).filter(|option| !option.starts_with("--")) {
            match option.strip_prefix(['-', '+']) {
                Some(letters) => {
                    is_on = option.starts_with('-');
                    self.errexit = if letters.contains('e') { is_on } else { self.errexit };
                }
                None if option == "errexit" => self.errexit = is_on,
                None if option == "pipefail" => self.pipefail = is_on,
                None => {}
            }
        }
        self
    }
}
