//! `eject`: copies a built-in rule, pack, fact or template into a layer, for editing.

use serde_json::json;

use super::layer_file::{Destination, LayerFile};
use crate::config::{LayerKind, Layers};
use crate::document::Tree;
use crate::error::{Code, Error, Result};
use crate::rules::{Definition, RuleGraph};
use crate::template::Templates;
use crate::text;
use crate::tools::{Context, Host, OwnerTool};
use serde::Serialize;

pub struct Eject;

#[derive(Serialize, clap::Args)]
pub struct Input {
    /// A rule's id, a pack, `facts.NAME`, or a template's name
    name: String,
    #[command(flatten)]
    #[serde(flatten)]
    destination: Destination,
}

impl OwnerTool for Eject {
    const NAME: &str = "eject";
    const COMMAND: &[&str] = &["eject"];
    const DESCRIPTION: &str = "Copy a built-in rule, pack, fact or template out for editing";
    const VIEW: Option<&str> = Some("written");

    type Input = Input;
    type Output = LayerFile;

    fn run(context: &Context, input: Input) -> Result<LayerFile> {
        let graph = context.host.compile(Layers::default())?;
        let (file, contents) = copy_of(&graph, &input.name)?;
        if !input.destination.user
            && file.strip_prefix("templates/").is_some_and(crate::config::is_users_template)
        {
            return Err(Error::new(
                Code::REFUSED,
                format!("a repository cannot replace `{}`, which speaks for overseer", input.name),
            )
            .with_help("pass --user to copy it into your own layer"));
        }
        input.refuse_second_copy(&context.host, &file)?;
        input.destination.create(context, Some(&file), &contents)
    }

    fn exit_code(output: &LayerFile) -> u8 {
        u8::from(!output.created)
    }
}

impl Input {
    /// One layer cannot define a rule or fact in two of its files.
    fn refuse_second_copy(&self, host: &Host, file: &str) -> Result<()> {
        let Destination { user, repo_root, .. } = &self.destination;
        let repo = (!user).then(|| host.repo(repo_root.as_deref())).transpose()?;
        let (graph, kind) = (
            host.compile(host.layers(repo.as_ref())?)?,
            if *user { LayerKind::User } else { LayerKind::Repository },
        );
        let copied = (graph.definitions().chain(graph.fact_definitions())).filter(|(name, definition)| {
            *name == self.name.trim_start_matches("facts.") || definition.pack() == Some(&self.name)
        });
        let mut copies = copied
            .flat_map(|(name, definition)| definition.changes().map(move |origin| (name, &origin.source)));
        match copies
            .find(|(_, source)| source.kind == kind && !source.holds_settings && !source.name.ends_with(file))
        {
            Some((name, source)) => {
                Err(Error::new(Code::CONFLICT, format!("{} defines `{name}` already", source.name))
                    .with_help("edit it there, or remove it first"))
            }
            None => Ok(()),
        }
    }
}

/// The file to write, from the layer's folder, and its contents.
fn copy_of(graph: &RuleGraph, name: &str) -> Result<(String, String)> {
    let rule_file = format!("rules/{}.yml", name.replace(['/', '.'], "-"));
    let yaml = |tree: Tree| {
        serde_yaml::to_string(&tree).map_err(|error| Error::new(Code::INTERNAL, error.to_string()))
    };
    let as_written = |definition: &Definition| {
        definition.home().whole_tree().pointer(&definition.origins[0].pointer).cloned()
    };
    if let Ok(rule) = graph.definition(name) {
        return Ok((rule_file, yaml(json!({"rules": [as_written(rule)]}))?));
    }
    if let Some((name, fact)) =
        graph.fact_definitions().find(|(fact, _)| name.strip_prefix("facts.") == Some(fact))
    {
        return Ok((rule_file, yaml(json!({"facts": {name: as_written(fact)}}))?));
    }
    if let Some(pack) = graph
        .config
        .rule_files()
        .find(|file| file.kind == LayerKind::BuiltIn && text::stem(&file.name) == name)
    {
        return Ok((rule_file, pack.text.to_string()));
    }
    let template = name.trim_start_matches("templates/").trim_end_matches(".j2");
    if let Some(source) = Templates::built_in(template) {
        return Ok((format!("templates/{template}.j2"), source.to_owned()));
    }
    let known =
        graph.definitions().map(|(id, _)| id).chain(graph.packs()).chain(graph.config.templates.names());
    let help = text::closest(name, known).map_or(
        "`overseer rules list` shows rules and packs, and with --templates the templates".to_owned(),
        |other| format!("did you mean `{other}`?"),
    );
    Err(Error::new(Code::NOT_FOUND, format!("nothing built in is named `{name}`")).with_help(help))
}
