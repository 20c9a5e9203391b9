//! What an expression or template refers to, read from its compiled form without running it.

use std::collections::{BTreeSet, HashSet};

use minijinja::machinery::{self, CodeGenerator, Instruction, Instructions};
use minijinja::{Template, Value};

use super::{BASE, describe, matching};
use crate::text;

/// Used only to suggest a name; minijinja does not list what it has.
const FILTER_NAMES: &str = "abs attr basename batch bool capitalize case chain default dictsort difference dirname \
    duplicates escape extension fill first flatten float format glob_escape groupby indent int intersect items join keys \
    last length lines list lower map markdown max merge min one_line pad parse product query regex_escape regex_find \
    regex_findall regex_replace regex_split reject rejectattr relative_to replace resolve reverse round select selectattr sha256 \
    shell shorten slice sort split stem string style sum title tojson trim unique upper urldecode urlencode values \
    wrap yaml zip";
const TEST_NAMES: &str = "boolean defined divisibleby endingwith eq even float ge globbing gt in integer iterable le \
    lower lt mapping matching ne none number odd sequence startingwith string undefined upper";

#[derive(Debug, Clone, Default)]
pub struct Uses {
    /// Names that the context must supply.
    pub variables: BTreeSet<String>,
    /// Each `variable.member` that is written out.
    pub members: BTreeSet<(String, String)>,
    /// Variables that are also used whole, so that any member of them may be.
    pub bare: BTreeSet<String>,
    /// Each with its line.
    pub mistakes: Vec<(usize, String)>,
}

impl Uses {
    pub(super) fn of_expression(source: &str) -> Self {
        match machinery::parse_expr(source) {
            Ok(syntax) => {
                let mut generator = CodeGenerator::new("expression", source);
                generator.compile_expr(&syntax);
                Self::gather(HashSet::new(), &[&generator.finish().0])
            }
            Err(error) => Self::broken(&error),
        }
    }

    pub(super) fn of_template(template: &Template) -> Self {
        let compiled = machinery::get_compiled_template(template);
        let programs: Vec<_> = compiled.blocks.values().chain([&compiled.instructions]).collect();
        Self::gather(template.undeclared_variables(false), &programs)
    }

    pub(super) fn broken(error: &minijinja::Error) -> Self {
        Self { mistakes: vec![(error.line().unwrap_or(1), describe(error))], ..Self::default() }
    }

    pub fn absorb(&mut self, other: Self) {
        self.variables.extend(other.variables);
        self.members.extend(other.members);
        self.bare.extend(other.bare);
    }

    pub fn members_of<'a>(&'a self, variable: &'a str) -> impl Iterator<Item = &'a str> {
        self.members.iter().filter(move |(owner, _)| owner == variable).map(|(_, member)| member.as_str())
    }

    /// minijinja's own list of `undeclared` names misses some, such as a sliced one. A variable that went
    /// unseen would not be supplied, so every name that is read and never set counts too.
    fn gather(mut undeclared: HashSet<String>, programs: &[&Instructions]) -> Self {
        let all = || programs.iter().flat_map(|program| (0..).map_while(|at| program.get(at)));
        let is_set = |name: &str| {
            ["loop", "caller", "self", "super"].contains(&name)
                || all().any(|other| matches!(other, Instruction::StoreLocal(local) if *local == name))
        };
        let read: BTreeSet<&str> = all()
            .filter_map(|instruction| match instruction {
                Instruction::Lookup(name) | Instruction::CallFunction(name, _) => Some(*name),
                _ => None,
            })
            .collect();
        undeclared.extend(read.into_iter().filter(|name| !is_set(name)).map(str::to_owned));
        let is_global = |name: &String| BASE.globals().any(|(global, _)| global == name);
        let variables = undeclared.into_iter().filter(|name| !is_global(name)).collect();
        let mut uses = Self { variables, ..Self::default() };
        for program in programs {
            let mut previous = None;
            for (at, instruction) in (0..).map_while(|at| Some((at, program.get(at)?))) {
                if let Instruction::Lookup(variable) = instruction
                    && uses.variables.contains(*variable)
                {
                    match program.get(at + 1) {
                        Some(Instruction::GetAttr(member)) => {
                            uses.members.insert((variable.to_string(), member.to_string()))
                        }
                        _ => uses.bare.insert(variable.to_string()),
                    };
                }
                let line = || program.get_line(at).unwrap_or(1);
                uses.mistakes.extend(mistake(previous, instruction).map(|message| (line(), message)));
                previous = Some(instruction);
            }
        }
        uses
    }
}

fn mistake(previous: Option<&Instruction>, instruction: &Instruction) -> Option<String> {
    let (kind, name, arguments, known) = match instruction {
        Instruction::ApplyFilter(name, arguments, _) => ("filter", *name, arguments, FILTER_NAMES),
        Instruction::PerformTest(name, arguments, _) => ("test", *name, arguments, TEST_NAMES),
        _ => return None,
    };
    if BASE.empty_state().perform_test(kind, &[Value::from(name)]).is_ok_and(|exists| !exists) {
        return Some(format!("unknown {kind} `{name}`; {}", text::suggest(name, known.split_whitespace())));
    }
    match (previous, arguments) {
        (Some(Instruction::LoadConst(last)), Some(2)) => matching::check_argument(name, last.as_str()?).err(),
        _ => None,
    }
}
