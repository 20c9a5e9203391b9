//! What a README and a changelog really say: headings, comments and placeholders say nothing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::detection::PARTS;
use super::kind::KIND;
use super::table_pattern::{TablePattern, invalid};
use super::{AnyFact, MARKER, ProjectKind, RepoView, TypedFact};
use crate::document::{self, Format, Tree};
use crate::error::Result;
use crate::text;

pub static FACTS: &[&dyn AnyFact] = &[&WORDS, &QUICKSTART, &WRITTEN_SECTIONS, &CHANGELOGS, &START_COMMANDS];

static README: TypedFact<Option<String>> = TypedFact::table("readme");
static WORDS: TypedFact<QuickstartWords> = TypedFact::table("quickstart_words");
static QUICKSTART: TypedFact<Quickstart> = TypedFact::computed(
    "quickstart_state",
    &["facts.readme", "facts.quickstart_words", "facts.kind"],
    quickstart,
);
static WRITTEN_SECTIONS: TypedFact<Vec<String>> = TypedFact::computed(
    "written_readme_sections",
    &["facts.readme", "facts.quickstart_words"],
    written_sections,
);
static CHANGELOGS: TypedFact<Vec<String>> =
    TypedFact::computed("written_changelogs", &["facts.quickstart_words"], changelogs);
static START_COMMANDS: TypedFact<Vec<String>> =
    TypedFact::computed("quickstart_parts", &["facts.parts"], start_commands);

/// The patterns for headings see them in lower case.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct QuickstartWords {
    headings: TablePattern,
    other_headings: TablePattern,
    /// These stand in only where no section is named as the quickstart.
    fallback_headings: TablePattern,
    library_headings: TablePattern,
    removal_headings: TablePattern,
    /// The languages of blocks that hold commands, joined by `|`.
    shells: TablePattern,
    placeholders: TablePattern,
    /// Commands that start nothing.
    chores: TablePattern,
    /// Code in a sentence is more often a name than a command, so it must start with one of these.
    programs: TablePattern,
    /// What may stand before a command on its line.
    prompt: TablePattern,
    /// How a command starts, and a sentence does not.
    command: TablePattern,
    /// A line by which a library is depended on or called.
    code: TablePattern,
    /// A line of a changelog that names a version.
    release: TablePattern,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Quickstart {
    NoReadme,
    Placeholder,
    NoCommand,
    Written,
}

#[derive(Deserialize)]
struct Section {
    #[serde(rename = "text")]
    title: String,
    body: String,
    code_blocks: Vec<CodeBlock>,
}

#[derive(Deserialize, PartialEq)]
struct CodeBlock {
    language: String,
    text: String,
}

impl Section {
    fn is_titled(&self, pattern: &TablePattern) -> bool {
        pattern.is_in(&self.title.to_lowercase())
    }

    fn code_spans(&self) -> Vec<String> {
        let tree = document::parse(Format::Markdown, &self.body).ok().and_then(|mut trees| trees.pop());
        tree.and_then(|tree| Vec::deserialize(&tree["code_spans"]).ok()).unwrap_or_default()
    }
}

fn sections(view: &dyn RepoView) -> Result<Vec<Section>> {
    let Some(path) = &*view.get(&README)? else { return Ok(Vec::new()) };
    let tree: Tree = view.load(path, Some(Format::Markdown))?.unwrap_or_default();
    Ok(Vec::deserialize(&tree["headings"]).unwrap_or_default())
}

fn without_comments(text: &str) -> String {
    let mut pieces = text.split("<!--");
    let start = pieces.next().unwrap_or_default();
    std::iter::once(start).chain(pieces.filter_map(|piece| Some(piece.split_once("-->")?.1))).collect()
}

/// The lines that have words, other than headings, fences and the definitions of links.
fn worded_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_underline = |line: &str| line.len() > 2 && line.bytes().all(|byte| b"=-~^".contains(&byte));
    let next_lines = text.lines().skip(1).chain([""]).map(str::trim);
    let lines = text.lines().map(str::trim).zip(next_lines);
    let prose = lines
        .filter(move |(line, next)| line.starts_with(['-', '*']) || !is_underline(next))
        .map(|(line, _)| line);
    prose.filter(|line| {
        let is_markup =
            line.starts_with('#') || line.starts_with("```") || line.starts_with('[') && line.contains("]: ");
        line.chars().any(char::is_alphabetic) && !is_markup
    })
}

fn says_something(text: &str, words: &QuickstartWords) -> bool {
    !text.contains(MARKER)
        && worded_lines(&without_comments(text)).any(|line| !words.placeholders.is_in(line))
}

fn written_sections(view: &dyn RepoView) -> Result<Vec<String>> {
    let words = view.get(&WORDS)?;
    let written = sections(view)?.into_iter().filter(|section| says_something(&section.body, &words));
    Ok(written.map(|section| section.title).collect())
}

fn changelogs(view: &dyn RepoView) -> Result<Vec<String>> {
    let (words, mut written) = (view.get(&WORDS)?, Vec::new());
    for path in view.glob(["(?i){changelog,changes,history,news}{,.md,.rst,.txt}"])? {
        let text = without_comments(&view.read(&path)?.unwrap_or_default());
        let from_first_release = text.lines().skip_while(|line| !words.release.is_in(line));
        let entries: Vec<&str> = from_first_release.filter(|line| !words.release.is_in(line)).collect();
        if !text.contains(MARKER) && says_something(&entries.join("\n"), &words) {
            written.push(path);
        }
    }
    Ok(written)
}

fn quickstart(view: &dyn RepoView) -> Result<Quickstart> {
    let Some(path) = &*view.get(&README)? else { return Ok(Quickstart::NoReadme) };
    let (all, words, is_library) =
        (sections(view)?, view.get(&WORDS)?, *view.get(&KIND)? == ProjectKind::Library);
    let named: Vec<&Section> = all.iter().filter(|section| section.is_titled(&words.headings)).collect();
    let mut headings = vec![&words.headings, &words.other_headings];
    headings.extend(named.is_empty().then_some(&words.fallback_headings));
    headings.extend(is_library.then_some(&words.library_headings));
    let (starting, others): (Vec<&Section>, Vec<&Section>) =
        all.iter().partition(|section| headings.iter().any(|pattern| section.is_titled(pattern)));

    let fallbacks = others.iter().filter(|section| section.is_titled(&words.fallback_headings));
    let is_marked = starting.iter().chain(fallbacks).any(|section| section.body.contains(MARKER));
    let is_hollow = named.iter().any(|section| worded_lines(&section.body).next().is_some())
        && !named.iter().any(|section| says_something(&section.body, &words));
    if is_marked || is_hollow {
        return Ok(Quickstart::Placeholder);
    }
    let removing: Vec<&Section> =
        others.into_iter().filter(|section| section.is_titled(&words.removal_headings)).collect();
    let mut offered = Offered::in_sections(&starting, &removing, &words)?;
    if ["rst", "adoc"].contains(&text::extension(path)) {
        offered.add_markup(&view.read(path)?.unwrap_or_default(), &headings, &words, is_library)?;
    }
    let is_written = offered.has_command(&words) || is_library && offered.has_code(&words);
    Ok(if is_written { Quickstart::Written } else { Quickstart::NoCommand })
}

/// What the starting sections offer as commands, and as code in any language.
#[derive(Default)]
struct Offered {
    commands: Vec<String>,
    code: Vec<String>,
}

fn pattern(source: String) -> Result<TablePattern> {
    source.try_into().map_err(|cause| invalid(format!("facts.quickstart_words: {cause}")))
}

impl Offered {
    fn in_sections(starting: &[&Section], removing: &[&Section], words: &QuickstartWords) -> Result<Self> {
        let shell = pattern(format!("^(?:{})$", words.shells.source()))?;
        let script = r"(?:[.]/|bin/)[^ .]+(?: |[.]sh)|(?:[.]/)?bin/[a-z]+$";
        let inline = pattern(format!(
            "^(?:[$] |sudo )?(?:(?:{}) +[^ 0-9<>=]|make$|{script})",
            words.programs.source()
        ))?;
        let removing_spans: Vec<String> = removing.iter().flat_map(|section| section.code_spans()).collect();
        let removes = |block: &CodeBlock| removing.iter().any(|section| section.code_blocks.contains(block));
        let mut offered = Self::default();
        for section in starting {
            for block in section.code_blocks.iter().filter(|block| !removes(block)) {
                offered.commands.extend(shell.is_in(&block.language).then(|| block.text.clone()));
                offered.code.push(block.text.clone());
            }
            let spans = section.code_spans().into_iter();
            offered
                .commands
                .extend(spans.filter(|span| inline.is_in(span) && !removing_spans.contains(span)));
        }
        Ok(offered)
    }

    /// reStructuredText and AsciiDoc mark a block with a line of its own.
    fn add_markup(
        &mut self,
        text: &str,
        headings: &[&TablePattern],
        words: &QuickstartWords,
        is_library: bool,
    ) -> Result<()> {
        let headings = headings.iter().map(|pattern| pattern.source()).collect::<Vec<_>>().join("|");
        let languages = if is_library { "[a-z]+" } else { words.shells.source() };
        let opening = pattern(format!(r"(?:{headings})(?s:.*?)(?:::(?: (?:{languages}))?\n\n|^----\n).+"))?;
        let text = text.replace("\r\n", "\n").to_lowercase();
        let first = opening.matches(&text).next().and_then(|found| found.lines().last());
        self.commands.extend(first.map(str::to_owned));
        self.code.extend(first.map(str::to_owned));
        Ok(())
    }

    fn has_command(&self, words: &QuickstartWords) -> bool {
        self.commands.iter().flat_map(|text| text.lines()).any(|line| {
            let line = words
                .prompt
                .matches(line)
                .next()
                .and_then(|prompt| line.strip_prefix(prompt))
                .unwrap_or(line);
            words.command.is_in(line) && !words.placeholders.is_in(line) && !words.chores.is_in(line)
        })
    }

    fn has_code(&self, words: &QuickstartWords) -> bool {
        self.code.iter().flat_map(|text| text.lines()).any(|line| {
            let is_comment = ["#", "//"].iter().any(|start| line.trim_start().starts_with(start));
            words.code.is_in(line) && !is_comment && !words.placeholders.is_in(line)
        })
    }
}

fn start_commands(view: &dyn RepoView) -> Result<Vec<String>> {
    let mut commands = Vec::new();
    for part in view.get(&PARTS)?.iter().filter(|part| part.manifest.is_some()) {
        let last = part.start.as_ref().or(part.build.as_ref()).or(part.test.as_ref());
        commands.extend(part.install.iter().chain(last).map(|command| part.at_root(command)));
    }
    Ok(commands)
}
