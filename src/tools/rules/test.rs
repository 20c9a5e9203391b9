//! `rules_test`.

use serde::Serialize;

use super::examples::{self, Tested};
use crate::error::Result;
use crate::tools::{Context, OwnerTool};

pub struct TestRules;

#[derive(Serialize, clap::Args)]
pub struct Input {
    /// The repository; otherwise the one around the current folder
    #[arg(value_name = "PATH")]
    repo_root: Option<String>,
    /// Test only these rules: ids, globs of ids, or packs
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out the built-in rules that no layer changes
    #[arg(long)]
    own: bool,
}

#[derive(Serialize)]
pub struct Output {
    ok: bool,
    passed: usize,
    failed: usize,
    /// The rules that have no example.
    untested: Vec<String>,
    examples: Vec<Tested>,
}

impl OwnerTool for TestRules {
    const NAME: &str = "rules_test";
    const COMMAND: &[&str] = &["rules", "test"];
    const DESCRIPTION: &str = "Run the rules' examples; exits 1 if one does not hold";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let (repo, _) = context.host.repo_and_folder(input.repo_root.as_deref())?;
        let graph = context.host.graph(&repo)?;
        if !input.own {
            graph.verify_all()?;
        }
        let named = input.only.iter().map(|name| graph.named(name)).collect::<Result<Vec<_>>>()?.concat();
        let is_chosen = |id: &str, pack: Option<&str>| {
            input.only.is_empty()
                || named.contains(&id)
                || input.only.iter().any(|name| Some(name.as_str()) == pack)
        };
        let chosen = graph
            .definitions()
            .filter(|(id, rule)| is_chosen(id, rule.pack()) && !(input.own && rule.is_built_in()));
        let ids: Vec<&str> = chosen.map(|(id, _)| id).collect();
        let examples = examples::run(context, &repo, &graph, &ids)?;
        let failed = examples.iter().filter(|example| example.failure.is_some()).count();
        let untested = ids.into_iter().filter(|id| examples.iter().all(|example| example.rule != *id));
        let untested = untested.map(str::to_owned).collect();
        Ok(Output { ok: failed == 0, passed: examples.len() - failed, failed, untested, examples })
    }

    fn exit_code(output: &Output) -> u8 {
        u8::from(!output.ok)
    }
}
