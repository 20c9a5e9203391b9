//! `overseer fleet` and `fleet merge`, which write reports.

use indicatif::{ProgressBar, ProgressStyle};

use super::outputs::Outputs;
use super::{Command, Shell};
use crate::error::Result;
use crate::report::fleet::{Fleet, Table};
use crate::tools::fleet::{CheckFleet, CheckInput, MergeFleet, MergeInput};
use crate::tools::{Context, OwnerTool, Progress};
use crate::{report, text};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Html,
}

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    input: CheckInput,
    #[command(flatten)]
    outputs: Outputs<Format>,
}

impl Command for Check {
    const WORDS: &[&str] = &["fleet"];
    const ABOUT: &str = CheckFleet::DESCRIPTION;

    fn run(self, shell: &Shell) -> Result<u8> {
        let fleet =
            Context { progress: bar(), ..shell.context.clone() }.call_as_owner::<CheckFleet>(self.input)?;
        show(shell, &self.outputs, &fleet)
    }
}

/// It shows only if standard error is a terminal, and goes when it is dropped.
fn bar() -> Progress {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}");
    let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    Progress::new(move |done, total, name| {
        bar.set_length(total.unwrap_or(done));
        bar.set_message(text::printable(name).into_owned());
        bar.set_position(done);
    })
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
            Format::Html => report::text(render("report/fleet.html")?),
        })
    })?;
    Ok(fleet.exit_code())
}
