//! Starts a plugin with the secrets that it declares, and no others.

use std::path::Path;
use std::process::Command;

use serde_json::{Map, Value, json};

use super::{Plugin, ToolManifest};
use crate::config::{Layers, Settings};
use crate::error::{Code, Error, Result};
use crate::process::{self, Bounds, Cancel, Ending};
use crate::workspace::secrets::Secrets;

const PLUGIN_FAILED: Code = Code("plugin_failed");
const LISTED_FAULTS: usize = 10;

pub struct Launcher<'a> {
    pub settings: &'a Settings,
    /// From `--config`.
    pub config_file: Option<&'a Path>,
    pub cancel: &'a Cancel,
}

impl Launcher<'_> {
    /// The plugin's command, for running it at the user's terminal.
    pub fn command(&self, plugin: &Plugin) -> Result<Command> {
        self.prepare(plugin, &Secrets::new(self.settings, self.cancel))
    }

    /// A JSON object that the tool prints is the result; other output is given as `output`.
    pub fn call(&self, plugin: &Plugin, tool: &ToolManifest, arguments: &Value) -> Result<Value> {
        let name = tool.full_name(&plugin.name);
        validate(&name, &tool.schema(), arguments)?;
        let secrets = Secrets::new(self.settings, self.cancel);
        let mut command = self.prepare(plugin, &secrets)?;
        let timeout = tool.timeout.unwrap_or(self.settings.plugins.timeout).0;
        let bounds =
            Bounds { timeout, output: self.settings.plugins.output_limit, cancel: self.cancel.clone() };
        let input = tool.input_schema.as_ref().map(|_| format!("{arguments}\n")).unwrap_or_default();
        let finished =
            process::run(command.args(tool.arguments()), input.as_bytes(), &bounds, &secrets.shield())
                .map_err(|error| plugin.cannot_start(&error))?;
        self.cancel.check()?;

        let stdout = finished.stdout.plain_text();
        let fault = match finished.ending {
            Ending::Exited(0) => {
                let object = serde_json::from_str(&stdout).ok().filter(Value::is_object);
                return Ok(object.unwrap_or_else(|| json!({"output": stdout})));
            }
            Ending::Exited(code) => format!("exited with {code}"),
            Ending::TimedOut => format!("timed out after {timeout:?}"),
            Ending::Signalled | Ending::Cancelled => "was ended by a signal".to_owned(),
        };
        let stderr = finished.stderr.plain_text();
        let said = [stderr.trim(), stdout.trim()].into_iter().find(|said| !said.is_empty());
        Err(Error::new(
            PLUGIN_FAILED,
            format!("{name} {fault}{}", said.map(|said| format!(": {said}")).unwrap_or_default()),
        ))
    }

    fn prepare(&self, plugin: &Plugin, secrets: &Secrets) -> Result<Command> {
        let granted = |name: &String| Ok((name.clone(), json!(secrets.credentials(name)?)));
        let context = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "config_path": Layers::user_file(self.config_file)?.to_string_lossy(),
            "secrets": plugin.manifest.secrets.iter().map(granted).collect::<Result<Map<_, _>>>()?,
        });
        let mut command = Command::new(&plugin.path);
        secrets.shield().withhold_from(&mut command);
        command.env("OVERSEER_CONTEXT", context.to_string());
        Ok(command)
    }
}

impl Plugin {
    pub fn cannot_start(&self, error: &std::io::Error) -> Error {
        Error::new(PLUGIN_FAILED, format!("cannot start {}: {error}", self.path.display()))
            .with_help("check that its first line names an interpreter that exists, and does not end in CRLF")
    }
}

fn validate(name: &str, schema: &Value, arguments: &Value) -> Result<()> {
    let validator =
        jsonschema::validator_for(schema).map_err(|error| Error::new(PLUGIN_FAILED, error.to_string()))?;
    let describe = |error: jsonschema::ValidationError| {
        format!("{} {}", error.instance_path(), error.masked()).trim().to_owned()
    };
    let faults: Vec<String> = validator.iter_errors(arguments).take(LISTED_FAULTS).map(describe).collect();
    if faults.is_empty() {
        Ok(())
    } else {
        Err(Error::invalid_input(format!("bad arguments for {name}: {}", faults.join("; "))))
    }
}
