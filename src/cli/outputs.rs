//! `--format` and `--report`: one result written in several formats.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::cli::Shell;
use crate::error::Result;
use crate::repo::OutputFile;
use crate::report::Prepared;
use crate::text;

#[derive(clap::Args)]
pub struct Outputs<F: ValueEnum + Send + Sync + 'static> {
    /// How to print the result
    #[arg(long, value_enum, default_value = "human")]
    pub format: F,
    /// Also write the result to a file, as in html=report.html; may be repeated
    #[arg(long = "report", value_name = "FORMAT=FILE", value_parser = report_file::<F>)]
    reports: Vec<(F, PathBuf)>,
}

fn report_file<F: ValueEnum>(written: &str) -> Result<(F, PathBuf), String> {
    let (name, file) =
        written.split_once('=').filter(|(_, file)| !file.is_empty()).ok_or("write it as FORMAT=FILE")?;
    let format = F::from_str(name, true).map_err(|_| {
        let known: Vec<_> = F::value_variants().iter().filter_map(F::to_possible_value).collect();
        text::suggest(name, known.iter().map(|value| value.get_name()))
    })?;
    Ok((format, crate::paths::expand_home(file).map_err(|error| error.to_string())?))
}

impl<F: ValueEnum + Copy + Send + Sync + 'static> Outputs<F> {
    /// `roots` are the repositories that were checked. `prepare` takes a format and whether colours will show.
    pub fn write<'a>(
        &self,
        shell: &Shell,
        roots: &[&Path],
        prepare: impl Fn(F, bool) -> Result<Prepared<'a>>,
    ) -> Result<()> {
        shell.stream(prepare(self.format, shell.has_colour())?)?;
        self.reports
            .iter()
            .try_for_each(|(format, path)| OutputFile::new(path, roots)?.write(prepare(*format, false)?))
    }
}
