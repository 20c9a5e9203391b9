//! What a tool, a resource and a prompt are.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use clap::{ArgMatches, Args, FromArgMatches};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Context;
use crate::config;
use crate::error::{Code, Error, Result};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Toolset {
    Phases,
    Quality,
    Workspace,
    Learning,
    Plugins,
}

/// What a call can do to the world.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Reads,
    /// Reads from other services.
    Fetches,
    /// Writes, loses nothing, and changes nothing more when repeated.
    Converges,
    /// Writes and loses nothing.
    Adds,
    /// May replace or delete what was there.
    Destroys,
    /// Runs whatever it is given.
    Executes,
}

/// One operation, offered as an MCP tool and as a command.
pub trait Tool {
    const NAME: &str;
    /// The words of its command, such as `["learning", "add"]`. Empty if `src/cli` has its own twin.
    const COMMAND: &[&str];
    const TOOLSET: Toolset;
    const EFFECT: Effect;
    const DESCRIPTION: &str;
    /// It may then answer that they are still running.
    const RUNS_TESTS: bool = false;
    /// It may start the repository's commands, which can reach anything.
    const RUNS_COMMANDS: bool = Self::RUNS_TESTS;

    /// Should deny unknown fields: a misspelt `dry_run` must not write.
    type Input: Serialize + DeserializeOwned + JsonSchema + Args;
    /// The terminal shows it through the template `cli/NAME.txt`.
    type Output: Serialize + JsonSchema;

    fn run(context: &Context, input: Self::Input) -> Result<Self::Output>;

    /// 1 where the answer is "no", such as a gate that does not hold.
    fn exit_code(_output: &Self::Output) -> u8 {
        0
    }
}

/// An operation that only the command line offers, being the owner's to decide or of no use to a client.
/// Call guards stand before it too.
pub trait OwnerTool {
    const NAME: &str;
    /// Empty if `src/cli` has its own twin.
    const COMMAND: &[&str];
    const DESCRIPTION: &str;
    /// The terminal shows the output through the template `cli/VIEW.txt`, or with none as JSON.
    const VIEW: Option<&str> = Some(Self::NAME);

    type Input: Serialize + Args;
    type Output: Serialize;

    fn run(context: &Context, input: Self::Input) -> Result<Self::Output>;

    fn exit_code(_output: &Self::Output) -> u8 {
        0
    }

    /// False only where the call makes the layer that guards would be read from.
    fn is_guarded(_context: &Context, _input: &Self::Input) -> bool {
        true
    }
}

pub struct Reply {
    pub output: Value,
    pub exit_code: u8,
}

type Call = dyn Fn(&Context, Value) -> Result<Reply> + Send + Sync;

/// A tool with its types erased. Plugins make these at run time.
#[derive(Clone)]
pub struct ServedTool {
    pub name: Cow<'static, str>,
    pub description: Cow<'static, str>,
    pub toolset: Toolset,
    pub effect: Effect,
    pub runs_tests: bool,
    pub runs_commands: bool,
    pub command: Option<CommandLine>,
    pub input_schema: Arc<dyn Fn() -> Value + Send + Sync>,
    pub output_schema: Option<fn() -> Value>,
    /// Skips call guards; adapters go through `registry::call`.
    pub call: Arc<Call>,
}

/// A tool as a command.
#[derive(Clone, Copy)]
pub struct CommandLine {
    pub name: &'static str,
    pub words: &'static [&'static str],
    pub description: &'static str,
    pub view: Option<&'static str>,
    pub declare: fn(clap::Command) -> clap::Command,
    pub call: fn(&Context, &ArgMatches) -> Result<Reply>,
}

impl CommandLine {
    pub fn of<T: OwnerTool>() -> Self {
        Self {
            name: T::NAME,
            words: T::COMMAND,
            description: T::DESCRIPTION,
            view: T::VIEW,
            declare: T::Input::augment_args,
            call: |context, matches| {
                let output = context.call_as_owner::<T>(parse(matches)?)?;
                Ok(Reply { exit_code: T::exit_code(&output), output: to_json(&output)? })
            },
        }
    }
}

impl Reply {
    pub fn of<T: Tool>(output: &T::Output) -> Result<Self> {
        Ok(Self { exit_code: T::exit_code(output), output: to_json(output)? })
    }
}

fn parse<T: FromArgMatches>(matches: &ArgMatches) -> Result<T> {
    T::from_arg_matches(matches).map_err(|error| Error::invalid_input(error.to_string()))
}

impl ServedTool {
    /// Whatever writes a plan may come to weaken its gates.
    pub fn may_need_approval(&self) -> bool {
        self.toolset == Toolset::Phases && self.effect != Effect::Reads
    }

    pub fn of<T: Tool + 'static>() -> Self {
        let command = CommandLine {
            name: T::NAME,
            words: T::COMMAND,
            description: T::DESCRIPTION,
            view: Some(T::NAME),
            declare: T::Input::augment_args,
            call: |context, matches| Reply::of::<T>(&context.call::<T>(parse(matches)?)?),
        };
        Self {
            name: T::NAME.into(),
            description: T::DESCRIPTION.into(),
            toolset: T::TOOLSET,
            effect: T::EFFECT,
            runs_tests: T::RUNS_TESTS,
            runs_commands: T::RUNS_COMMANDS,
            command: (!T::COMMAND.is_empty()).then_some(command),
            input_schema: Arc::new(|| inline_schema::<T::Input>(SchemaSettings::default().for_deserialize())),
            output_schema: Some(|| inline_schema::<T::Output>(SchemaSettings::default().for_serialize())),
            call: Arc::new(|context, arguments| {
                let output = T::run(
                    context,
                    config::typed(&arguments).map_err(|mistakes| bad_arguments(T::NAME, &mistakes))?,
                )?;
                Reply::of::<T>(&output)
            }),
        }
    }
}

fn inline_schema<T: JsonSchema>(settings: SchemaSettings) -> Value {
    settings
        .with(|settings| settings.inline_subschemas = true)
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value()
}

pub(super) fn to_json(value: &impl Serialize) -> Result<Value> {
    serde_json::to_value(value).map_err(|error| Error::new(Code::INTERNAL, error.to_string()))
}

fn bad_arguments(tool: &str, mistakes: &[config::Mistake]) -> Error {
    let listed: Vec<String> = mistakes.iter().take(10).map(ToString::to_string).collect();
    Error::invalid_input(format!("bad arguments for {tool}: {}", listed.join("; ")))
}

/// Something that a client can read by URI.
pub struct Resource {
    /// An RFC 6570 template if it holds `{`.
    pub uri: &'static str,
    pub name: &'static str,
    pub description: &'static str,
    pub mime_type: &'static str,
    pub toolset: Toolset,
    /// Takes the URI that was asked for, and gives `None` if that is not this resource's.
    pub read: fn(&Context, &str) -> Result<Option<String>>,
}

pub struct Prompt {
    pub name: &'static str,
    pub description: &'static str,
    pub toolset: Toolset,
    pub arguments: &'static [PromptArgument],
    pub render: fn(&Context, &BTreeMap<String, String>) -> Result<String>,
}

pub struct PromptArgument {
    pub name: &'static str,
    pub description: &'static str,
    pub required: bool,
}
