//! What an expression or template refers to, read from its compiled form without running it.

use std::collections::{BTreeSet, HashSet};

use minijinja::Value;
use minijinja::machinery::{self, CodeGenerator, Instruction, Instructions};
use minijinja::value::ValueKind;

use super::guard::{FilterCall, Guarded};
use super::{BASE, describe, matching};
use crate::text;

/// Used only to suggest and complete names; minijinja does not list what it has.
pub const FILTER_NAMES: &str = "abs attr basename batch bool capitalize case chain date days_until default dictsort difference dirname \
    duplicates escape extension fill first flatten float format glob_escape groupby image indent int intersect items join keys \
    last length license lines list lower map markdown max merge min one_line pad parse parse_all plus product query range regex_escape regex_find \
    regex_findall regex_replace regex_split reject rejectattr relative_to replace resolve reverse round select selectattr sha256 \
    shell shorten slice sort split stem string style sum title tojson trim unique upper urldecode urlencode values \
    version with_args wrap yaml zip";
pub const TEST_NAMES: &str = "boolean defined divisibleby endingwith eq even float ge globbing gt in integer iterable le \
    licensed_under lower lt mapping matching ne none number odd overlapping satisfying sequence spdx startingwith string \
    undefined upper within";

#[derive(Debug, Clone, Default)]
pub struct Uses {
    /// Names that the context must supply.
    pub variables: BTreeSet<String>,
    /// Each `variable.member` that is written out.
    pub members: BTreeSet<(String, String)>,
    /// Variables that are also used whole, so that any member of them may be.
    pub bare: BTreeSet<String>,
    /// The texts that are written out in a template which includes, imports or extends others.
    pub(super) template_hints: BTreeSet<String>,
    /// Each with its line.
    pub mistakes: Vec<(usize, String)>,
}

impl Uses {
    pub(super) fn of_expression(guarded: &Guarded) -> Self {
        match machinery::parse_expr(&guarded.source) {
            Ok(syntax) => {
                let mut generator = CodeGenerator::new("expression", &guarded.source);
                generator.compile_expr(&syntax);
                Self::gather(HashSet::new(), &[&generator.finish().0], &guarded.calls)
            }
            Err(error) => Self::broken(&error),
        }
    }

    pub(super) fn of_template(guarded: &Guarded) -> Self {
        let template = match BASE.template_from_str(&guarded.source) {
            Ok(template) => template,
            Err(error) => return Self::broken(&error),
        };
        let compiled = machinery::get_compiled_template(&template);
        let programs: Vec<_> = compiled.blocks.values().chain([&compiled.instructions]).collect();
        Self::gather(template.undeclared_variables(false), &programs, &guarded.calls)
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
    fn gather(mut undeclared: HashSet<String>, programs: &[&Instructions], calls: &[FilterCall]) -> Self {
        let all = || programs.iter().flat_map(|program| (0..).map_while(|at| program.get(at)));
        let locals = all().filter_map(|instruction| match instruction {
            Instruction::StoreLocal(name) => Some(*name),
            _ => None,
        });
        let locals: HashSet<&str> = locals.chain(["loop", "caller", "self", "super"]).collect();
        let read: BTreeSet<&str> = all()
            .filter_map(|instruction| match instruction {
                Instruction::Lookup(name) | Instruction::CallFunction(name, _) => Some(*name),
                _ => None,
            })
            .collect();
        undeclared.extend(read.into_iter().filter(|name| !locals.contains(name)).map(str::to_owned));
        let is_global = |name: &String| BASE.globals().any(|(global, _)| global == name);
        let variables = undeclared.into_iter().filter(|name| !is_global(name)).collect();
        let mistakes = calls.iter().filter_map(|call| Some((call.line, mistake(call)?))).collect();
        let mut uses = Self { variables, mistakes, ..Self::default() };
        if all().any(|instruction| matches!(instruction, Instruction::Include(_) | Instruction::LoadBlocks)) {
            uses.template_hints = all().flat_map(texts_of).collect();
        }
        for program in programs {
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
            }
        }
        uses
    }
}

fn texts_of(instruction: &Instruction) -> Vec<String> {
    let Instruction::LoadConst(constant) = instruction else { return Vec::new() };
    let items = match constant.kind() {
        ValueKind::Seq => constant.try_iter().into_iter().flatten().collect(),
        _ => vec![constant.clone()],
    };
    items.iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

fn mistake(call: &FilterCall) -> Option<String> {
    let (kind, known) = if call.is_test { ("test", TEST_NAMES) } else { ("filter", FILTER_NAMES) };
    let name = call.name.as_str();
    if BASE.empty_state().perform_test(kind, &[Value::from(name)]).is_ok_and(|exists| !exists) {
        return Some(format!("unknown {kind} `{name}`; {}", text::suggest(name, known.split_whitespace())));
    }
    matching::check_argument(name, call.text.as_deref()?).err()
}
