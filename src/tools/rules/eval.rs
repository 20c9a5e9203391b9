//! `rules_eval`.

use serde::Serialize;

use crate::document::Tree;
use crate::error::{Error, Result};
use crate::template::{self, Expression, Value};
use crate::tools::{Context, OwnerTool};

pub struct Eval;

#[derive(Serialize, clap::Args)]
pub struct Input {
    /// Such as `facts.NAME` or `glob("**/*.md")`
    expression: String,
    /// The repository; otherwise the one around the current folder
    #[arg(value_name = "PATH")]
    repo_root: Option<String>,
}

impl OwnerTool for Eval {
    const NAME: &str = "rules_eval";
    const COMMAND: &[&str] = &["rules", "eval"];
    const DESCRIPTION: &str = "Print the value of an expression as JSON";
    const VIEW: Option<&str> = None;

    type Input = Input;
    type Output = Tree;

    fn run(context: &Context, input: Input) -> Result<Tree> {
        let (repo, _) = context.host.repo_and_folder(input.repo_root.as_deref())?;
        let value = context.run(&repo, false)?.eval(&Expression::new(input.expression), Value::UNDEFINED)?;
        template::to_tree(&value).map_err(Error::invalid_input)
    }
}
