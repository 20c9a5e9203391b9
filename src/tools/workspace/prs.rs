//! `run_prs`

use std::cmp::Reverse;

use clap::Args;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::settings::{GitHub, GitLab};
use crate::error::{Code, Error, Result};
use crate::text;
use crate::tools::page::{Page, Window};
use crate::tools::{Context, Effect, Tool, Toolset};
use crate::workspace::concurrently;
use crate::workspace::http::Connector;
use crate::workspace::pulls::{Forge, Pull, Role};
use crate::workspace::secrets::example;

const USUAL_LIMIT: usize = 100;

pub struct RunPrs;

#[derive(Serialize, Deserialize, JsonSchema, Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// Only this instance
    #[arg(long, value_name = "NAME")]
    pub instance: Option<String>,
    #[arg(long, help = "Only those in which you have this role")]
    pub role: Option<Role>,
    #[arg(long, value_name = "N", help = "How many to skip")]
    pub offset: Option<usize>,
    #[arg(long, value_name = "N", help = "How many to show")]
    pub limit: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    pub instances: Vec<Instance>,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Serialize, JsonSchema)]
pub struct Instance {
    pub source: &'static str,
    pub instance: String,
    /// Why the list is empty or incomplete.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub total: usize,
    /// Those on this page, the most recently updated first.
    pub items: Vec<Pull>,
}

/// A request on its way to a page, which remembers its instance.
#[derive(Serialize)]
struct Found {
    #[serde(skip)]
    instance: usize,
    pull: Pull,
}

impl Tool for RunPrs {
    const NAME: &str = "run_prs";
    const COMMAND: &[&str] = &["prs"];
    const TOOLSET: Toolset = Toolset::Workspace;
    const EFFECT: Effect = Effect::Fetches;
    const DESCRIPTION: &str = "List your open GitHub pull requests and GitLab merge requests. Covers those \
        written by, assigned to or awaiting review by the user.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let config = context.host.config()?;
        let forges = choose(Forge::all(&config.settings.integrations), input.instance.as_deref())?;
        let roles =
            input.role.map_or_else(|| vec![Role::Author, Role::Assignee, Role::Reviewer], |role| vec![role]);
        let connector = Connector::new(&config.settings, &context.cancel);
        let answers = concurrently(&forges, |forge| {
            let mut pulls = Vec::new();
            (forge.open(&connector, &roles, &mut pulls), pulls)
        });
        context.cancel.check()?;

        let (mask, mut instances, mut found) = (connector.secrets.mask(), Vec::new(), Vec::new());
        for (forge, (outcome, pulls)) in forges.iter().zip(answers) {
            let ((source, name), index) = (forge.identity(), instances.len());
            let error = outcome.err().map(|error| mask.text(&error.to_string()));
            instances.push(Instance {
                source,
                instance: name.to_owned(),
                error,
                total: pulls.len(),
                items: Vec::new(),
            });
            found.extend(pulls.into_iter().map(|pull| Found { instance: index, pull }));
        }
        // One order across the instances, so that a busy one does not push the others off the first page.
        found.sort_by_key(|found| Reverse(found.pull.updated_at));
        let (window, total) = (Window::new(input.offset, input.limit, USUAL_LIMIT), found.len());
        found.drain(..window.offset.min(total));
        let page = window.fit(&mut found, total);
        found.into_iter().for_each(|found| instances[found.instance].items.push(found.pull));
        Ok(Output { instances, page })
    }

    fn exit_code(output: &Output) -> u8 {
        output.instances.iter().any(|instance| instance.error.is_some()).into()
    }
}

/// `wanted` is an instance's name, a service, or both, as in `github.work`.
fn choose<'a>(forges: Vec<Forge<'a>>, wanted: Option<&str>) -> Result<Vec<Forge<'a>>> {
    if forges.is_empty() {
        let examples = format!("{} or {}", example::<GitHub>("work"), example::<GitLab>("work"));
        return Err(Error::not_configured("no GitHub or GitLab instance is configured", &examples));
    }
    let Some(wanted) = wanted else { return Ok(forges) };
    let is_wanted =
        |forge: &Forge| [forge.identity().0, forge.identity().1, &forge.label()].contains(&wanted);
    if !forges.iter().any(is_wanted) {
        return Err(Error::new(Code::NOT_FOUND, format!("there is no instance `{wanted}`"))
            .with_help(text::suggest(wanted, forges.iter().map(|forge| forge.identity().1))));
    }
    Ok(forges.into_iter().filter(is_wanted).collect())
}
