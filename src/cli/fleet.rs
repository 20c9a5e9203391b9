//! `overseer fleet` and `fleet merge`, which write reports.

use super::outputs::Outputs;
use super::{Command, Shell};
use crate::error::Result;
use crate::report;
use crate::report::fleet::{Fleet, Table};
use crate::tools::OwnerTool;
use crate::tools::fleet::{CheckFleet, CheckInput, MergeFleet, MergeInput};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Markdown,
    Sarif,
    Html,
}

#[derive(clap::Args)]
pub struct FleetCommand {
    #[command(flatten)]
    input: CheckInput,
    #[command(flatten)]
    outputs: Outputs<Format>,
}

impl Command for FleetCommand {
    const WORDS: &[&str] = &["fleet"];
    const ABOUT: &str = CheckFleet::DESCRIPTION;

    fn run(self, shell: &Shell) -> Result<u8> {
        let fleet = shell.context.call_as_owner::<CheckFleet>(self.input)?;
        show(shell, &self.outputs, &fleet)
    }
}

#[derive(clap::Args)]
pub struct Merge {
    #[command(flatten)]
    input: MergeInput,
    #[command(flatten)]
    outputs: Outputs<Format>,
}

impl Command for Merge {
    const WORDS: &[&str] = &["fleet", "merge"];
    const ABOUT: &str = MergeFleet::DESCRIPTION;

    fn run(self, shell: &Shell) -> Result<u8> {
        show(shell, &self.outputs, &shell.context.call_as_owner::<MergeFleet>(self.input)?)
    }
}

fn show(shell: &Shell, outputs: &Outputs<Format>, fleet: &Fleet) -> Result<u8> {
    let render = |template| shell.host().config()?.templates.render_data(template, &Table::of(fleet));
    outputs.write(shell, &[], |format, colour| {
        Ok(match format {
            Format::Human if colour => report::text(render("cli/fleet.txt")?),
            Format::Human => {
                report::text(anstream::adapter::strip_str(&render("cli/fleet.txt")?).to_string())
            }
            Format::Json => report::json(fleet),
            Format::Markdown => report::text(render("report/fleet.md")?),
            Format::Sarif => Box::new(|out| report::fleet::write_sarif(fleet, out)),
            Format::Html => report::text(render("report/fleet.html")?),
        })
    })?;
    Ok(fleet.exit_code())
}
