//! The JSON and YAML beside and inside other tools' plans.

use std::ops::Range;

use crate::document::{self, Format, Tree};
use crate::error::Result;
use crate::plan::formats::text_file::TextFile;
use crate::repo::{Repo, RepoPath};
use crate::text;

/// A JSON or YAML file, if it is there.
pub fn tree(repo: &Repo, path: &str) -> Result<Option<Tree>> {
    TextFile::read(repo, &RepoPath::new(path)?)?.map(|source| parse(&source)).transpose()
}

pub fn parse(source: &TextFile) -> Result<Tree> {
    let (format, name) = if text::extension(source.path.as_str()) == "json" {
        (Format::Json, "JSON")
    } else {
        (Format::Yaml, "YAML")
    };
    let trees = document::parse(format, &source.text).map_err(|error| {
        source.error(
            error.offset..error.offset,
            format!("the file is not {name}: {}", error.message),
            "correct it",
        )
    })?;
    Ok(trees.into_iter().next().unwrap_or_default())
}

/// The YAML that opens a Markdown file, or null. The tools read it line by line, so assistants write values
/// that YAML refuses, such as `"\("`. Those are taken as they stand.
pub fn front_matter(source: &TextFile) -> Result<Tree> {
    let Some(span) = front_matter_span(&source.text) else { return Ok(Tree::Null) };
    let read = |yaml: &str| {
        document::parse(Format::Yaml, yaml).map(|trees| trees.into_iter().next().unwrap_or_default())
    };
    let quoted = |line: &str| {
        let at = line.find(": ").filter(|at| !line[..*at].contains(['"', '`'])).or_else(|| line.find("- "));
        match at.filter(|_| read(line).is_err()) {
            Some(at) => format!(
                "{}{}",
                &line[..at + 2],
                Tree::from(line[at + 2..].trim().trim_matches('"').replace("\\\\", "\\"))
            ),
            None => line.to_owned(),
        }
    };
    let yaml = &source.text[span.clone()];
    read(yaml).or_else(|error| {
        read(&yaml.lines().map(quoted).collect::<Vec<_>>().join("\n")).map_err(|_| {
            let at = span.start + error.offset;
            source.error(at..at, format!("the front matter is not YAML: {}", error.message), "correct it")
        })
    })
}

fn front_matter_span(text: &str) -> Option<Range<usize>> {
    let mut lines = text.split_inclusive('\n');
    let start = lines.next().filter(|line| line.trim() == "---")?.len();
    let length: usize = lines.take_while(|line| line.trim_end() != "---").map(str::len).sum();
    (start + length < text.len()).then_some(start..start + length)
}

/// A text or a number as text.
pub fn scalar(value: &Tree) -> Option<String> {
    match value {
        Tree::String(text) => Some(text.trim().to_owned()),
        // A program that has only floating-point numbers may write the id 2 as 2.0.
        Tree::Number(number) => Some(number.to_string().trim_end_matches(".0").to_owned()),
        Tree::Null | Tree::Bool(_) | Tree::Array(_) | Tree::Object(_) => None,
    }
}

/// The members of a list, or a lone value as though it were one.
pub fn members(value: &Tree) -> &[Tree] {
    match value {
        Tree::Null => &[],
        Tree::Array(list) => list,
        _ => std::slice::from_ref(value),
    }
}

pub fn scalars(value: &Tree) -> impl Iterator<Item = String> {
    members(value).iter().filter_map(scalar)
}
