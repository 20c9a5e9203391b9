//! The YAML block that defines a phase, fenced or not.

use std::ops::Range;

use serde_json::{Map, Value, json};

use super::candidate::{Candidate, Form};
use super::words::{Words, fold};
use crate::document::markdown::blocks::{Block, BlockKind};
use crate::document::{self, Format, Locator};
use crate::error::{Error, Result};
use crate::plan::address::PhaseId;
use crate::plan::formats::text_file::TextFile;
use crate::plan::item::{List, NewItem};
use crate::plan::model::PhaseState;
use crate::plan::proof::NamedRule;
use crate::plan::proof::Proof;
use crate::repo::{self, RepoPath};
use crate::text::{self, one_line};

const LISTS: [&str; 3] = ["deliverables", "done_criteria", "dependencies"];
const OTHER_KEYS: [&str; 7] = ["id", "status", "description", "name", "label", "tasks", "phase_file"];

/// Where a definition is written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct YamlPlace {
    pub yaml: Range<usize>,
    pub fence: Fence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fence {
    Closed,
    Unclosed,
    Absent,
}

#[derive(Debug, Clone, Default)]
pub struct PhaseDefinition {
    pub id: Option<PhaseId>,
    pub label: Option<String>,
    pub name: Option<String>,
    /// From the root, in place of the one that `phase_file_pattern` names.
    pub file: Option<RepoPath>,
    pub status: Option<PhaseState>,
    pub description: String,
    pub items: Vec<Declared>,
    pub dependencies: Vec<PhaseId>,
    /// The keys that have a value, as they are spelt.
    pub keys: Vec<String>,
}

/// An item of a definition.
#[derive(Debug, Clone)]
pub struct Declared {
    pub item: NewItem,
    /// Where it is in the definition's YAML.
    pub pointer: String,
}

/// An item as it is written in a definition.
pub fn written(item: &NewItem) -> Value {
    let mut fields = Map::from_iter([("text".to_owned(), json!(item.text))]);
    if let Some(NamedRule { rule, params }) = &item.rule {
        fields.insert("rule".to_owned(), json!(rule));
        if !params.is_empty() {
            fields.insert("with".to_owned(), json!(params));
        }
    }
    for key in Proof::KEYS {
        let values: Vec<Value> =
            item.proofs.iter().filter(|proof| proof.key() == key).map(Proof::value).collect();
        match values.as_slice() {
            [] => None,
            [only] => fields.insert(key.to_owned(), only.clone()),
            _ => fields.insert(key.to_owned(), values.into()),
        };
    }
    if fields.len() == 1 { json!(item.text) } else { fields.into() }
}

/// Looks only at the keys, so that a definition with a mistake in it is still known for one.
pub fn find(text: &str, blocks: &[Block], found: &Candidate) -> Option<YamlPlace> {
    if found.form != Form::Heading {
        return None;
    }
    let body = blocks.get(found.body.clone())?;
    let own_text = body.iter().take_while(|block| block.level().is_none());
    own_text.enumerate().find_map(|(at, block)| {
        let is_yaml = |info: &str| matches!(info.to_lowercase().as_str(), "yaml" | "yml" | "");
        let place = match block.kind {
            BlockKind::Fence { info } if is_yaml(info) => {
                YamlPlace { yaml: block.at..block.at + block.text.len(), fence: Fence::Closed }
            }
            BlockKind::UnclosedFence { info } if is_yaml(info) => {
                YamlPlace { yaml: unfenced(&body[at + 1..])?, fence: Fence::Unclosed }
            }
            BlockKind::Text if at == 0 => YamlPlace { yaml: unfenced(body)?, fence: Fence::Absent },
            _ => return None,
        };
        let yaml = &text[place.yaml.clone()];
        let margin = yaml
            .lines()
            .find(|line| !line.trim().is_empty())
            .map_or(0, |line| line.len() - line.trim_start().len());
        let keys: Vec<String> = yaml.lines().filter_map(|line| key(line.get(margin..)?)).collect();
        let has = |wanted: &str| keys.iter().any(|key| key == wanted);
        let signs =
            [has("id"), has("status"), LISTS.into_iter().any(has)].into_iter().filter(|&sign| sign).count();
        let is_own = |line: &str| {
            let value = line.split_once(':').map_or("", |(_, value)| value.trim());
            match key(line.trim_start()).as_deref() {
                Some("id") => value.parse::<u32>().is_ok(),
                Some("status") => PhaseState::ALL.iter().any(|status| status.word() == value),
                other => other == Some("done_criteria"),
            }
        };
        // Elsewhere, or under another heading, it may well be an example of something else.
        let is_expected = at == 0 && found.title.is_known();
        let is_plain = place.fence != Fence::Absent && yaml.lines().any(is_own);
        (signs == 3 || (is_expected && (signs == 2 || is_plain))).then_some(place)
    })
}

/// The lines at the start of a section that look like YAML.
fn unfenced(blocks: &[Block]) -> Option<Range<usize>> {
    let is_key = |block: &Block| {
        block.kind == BlockKind::Text
            && block.text.starts_with(|c: char| c.is_ascii_lowercase())
            && key(block.text).is_some()
    };
    let mut span = blocks.first().filter(|block| is_key(block))?.lines.clone();
    for block in &blocks[1..] {
        let is_known = is_key(block)
            && key(block.text).is_some_and(|key| LISTS.iter().chain(&OTHER_KEYS).any(|known| *known == key));
        let continues = block.lines.start == span.end && (is_key(block) || block.is_bullet());
        if !(is_known || continues || (block.indent > 0 && block.is_prose())) {
            break;
        }
        span.end = block.lines.end;
    }
    Some(span)
}

fn key(line: &str) -> Option<String> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim_end().trim_matches(['"', '\'']);
    let is_key = key.starts_with(char::is_alphabetic)
        && key.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | ' '));
    (is_key && key.matches(' ').count() < 2 && !value.starts_with("//")).then(|| canonical(key))
}

/// `Done Criteria` is `done_criteria`: were it an unknown key, its items would silently leave the gate.
pub fn canonical(key: &str) -> String {
    fold(key).replace(' ', "_")
}

pub fn read(source: &TextFile, place: &YamlPlace, words: &Words) -> Result<PhaseDefinition> {
    let start = place.yaml.start;
    if place.fence == Fence::Unclosed {
        return Err(source.error(
            start..start,
            "this YAML block is never closed",
            "end it with a line of ```",
        ));
    }
    let yaml = &source.text[place.yaml.clone()];
    let documents = document::parse(Format::Yaml, yaml).map_err(|error| {
        let (at, help) =
            (start + error.offset, "put quotes around a value that holds `: ` or starts with a symbol");
        source.error(at..at, format!("the phase's YAML does not parse: {}", error.message), help)
    })?;
    let reader = FieldReader { source, place, words };
    let [Value::Object(fields)] = documents.as_slice() else {
        return Err(reader.error(
            "",
            "a phase's YAML must be one map",
            "write `id: 1` and each other key on its own line",
        ));
    };
    let mut definition = PhaseDefinition::default();
    for (key, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
        definition.keys.push(key.clone());
        reader.field(&mut definition, key, value)?;
    }
    Ok(definition)
}

struct FieldReader<'a> {
    source: &'a TextFile,
    place: &'a YamlPlace,
    words: &'a Words<'a>,
}

impl FieldReader<'_> {
    fn field(&self, definition: &mut PhaseDefinition, key: &str, value: &Value) -> Result<()> {
        let pointer = format!("/{key}");
        let text = || {
            scalar(value)
                .ok_or_else(|| self.error(&pointer, &format!("`{key}` must be text"), "put quotes around it"))
        };
        match canonical(key).as_str() {
            "id" => definition.id = Some(self.id(&pointer, value)?),
            "label" => definition.label = Some(text()?),
            "phase_file" => {
                let path = repo::joined(text::dir_name(self.source.path.as_str()), &text()?)
                    .and_then(|path| RepoPath::new(&path).ok());
                let path =
                    path.filter(|path| text::extension(path.as_str()) == "md" && *path != self.source.path);
                let help =
                    "give the path, from this file's folder, of another Markdown file in the repository";
                definition.file =
                    Some(path.ok_or_else(|| self.error(&pointer, "this cannot be a phase's file", help))?);
            }
            "name" => definition.name = Some(text()?),
            "description" => definition.description = text()?,
            "status" => definition.status = Some(self.status(&pointer, &text()?)?),
            "tasks" => definition.items.extend(self.items(List::Tasks, &pointer, value)?),
            "deliverables" => definition.items.extend(self.items(List::Deliverables, &pointer, value)?),
            "done_criteria" => definition.items.extend(self.items(List::DoneCriteria, &pointer, value)?),
            "dependencies" if value.as_str().is_some_and(|text| text.eq_ignore_ascii_case("none")) => {}
            "dependencies" => {
                let ids =
                    members(&pointer, value).into_iter().map(|(pointer, value)| self.id(&pointer, value));
                definition.dependencies = ids.collect::<Result<_>>()?;
            }
            other => {
                if let Some(meant) = LISTS.iter().find(|known| strsim::damerau_levenshtein(other, known) <= 2)
                {
                    let message = format!("the key `{key}` would be ignored");
                    return Err(self.error(&pointer, &message, &format!("did you mean `{meant}`?")));
                }
            }
        }
        Ok(())
    }

    fn id(&self, pointer: &str, value: &Value) -> Result<PhaseId> {
        let id = scalar(value).and_then(|text| {
            self.words.phase_word(&text).map_or(text.as_str(), |(_, rest)| rest).parse().ok()
        });
        // YAML reads both `2.1` and `2.10` as one number.
        id.filter(|id: &PhaseId| id.is_numeral() && (value.is_string() || id.label().is_none())).ok_or_else(
            || {
                self.error(
                    pointer,
                    &format!("{value} is not a phase id"),
                    "write a whole number, or a label in quotes such as \"2.1\"",
                )
            },
        )
    }

    fn status(&self, pointer: &str, text: &str) -> Result<PhaseState> {
        let own = PhaseState::ALL.into_iter().find(|status| status.word() == text);
        let unknown = || {
            self.error(
                pointer,
                &format!("`{text}` is not a status"),
                "write `current`, `pending` or `locked`",
            )
        };
        own.or_else(|| self.words.phrase(text).map(PhaseState::from)).ok_or_else(unknown)
    }

    fn items(&self, list: List, pointer: &str, value: &Value) -> Result<Vec<Declared>> {
        let item = |(pointer, value): (String, &Value)| {
            let item = match value {
                Value::Object(fields) if is_map_of_item(fields) => self.item(list, &pointer, fields)?,
                _ => sentence(value).map(|text| NewItem::new(list, &text)),
            };
            let help = "write text, in quotes if need be, or a map of `text` and a proof, or of `text`, `rule` and `with`";
            item.map(|item| Declared { item, pointer: pointer.clone() })
                .ok_or_else(|| self.error(&pointer, "this is not an item", help))
        };
        members(pointer, value).into_iter().map(item).collect()
    }

    fn item(&self, list: List, pointer: &str, fields: &Map<String, Value>) -> Result<Option<NewItem>> {
        let mut proofs = Vec::new();
        for (key, value) in fields.iter().filter(|(key, _)| !["text", "rule", "with"].contains(&key.as_str()))
        {
            if !Proof::KEYS.contains(&key.as_str()) || value.is_null() {
                return Ok(None);
            }
            for (pointer, value) in members(&format!("{pointer}/{key}"), value) {
                let not_a_proof = |cause: String| self.error(&pointer, "this is not a proof", &cause);
                proofs.push(Proof::read(key, value).map_err(not_a_proof)?);
            }
        }
        let field = |name| fields.get(name).and_then(scalar);
        let params = fields.get("with").and_then(Value::as_object).cloned().unwrap_or_default();
        let rule = field("rule").map(|rule| NamedRule { rule, params });
        let text = field("text").or_else(|| field("rule")).or_else(|| proofs.first().map(Proof::to_string));
        Ok(text.map(|text| NewItem { rule, proofs, ..NewItem::new(list, &text) }))
    }

    fn error(&self, pointer: &str, message: &str, help: &str) -> Error {
        let span = Locator::new(Format::Yaml, &self.source.text[self.place.yaml.clone()]).locate(0, pointer);
        let start = self.place.yaml.start;
        self.source.error(start + span.start()..start + span.value.end, message, help)
    }
}

/// A lone `test: a` is a proof that stands for its own item.
fn is_map_of_item(fields: &Map<String, Value>) -> bool {
    let is_proof = |(key, value): (&String, &Value)| match Proof::read(key, value) {
        Ok(Proof::Test(name) | Proof::Defines(name)) => !name.contains(' '),
        Ok(Proof::Run(_) | Proof::Http(_) | Proof::Coverage(_)) => true,
        Err(_) => false,
    };
    fields.contains_key("text")
        || fields.contains_key("rule")
        || !fields.is_empty() && fields.iter().all(is_proof)
}

/// The members of a list, or a lone value as though it were one, each with its pointer.
fn members<'v>(pointer: &str, value: &'v Value) -> Vec<(String, &'v Value)> {
    match value {
        Value::Array(list) => (list.iter().enumerate().filter(|(_, member)| !member.is_null()))
            .map(|(at, member)| (format!("{pointer}/{at}"), member))
            .collect(),
        _ => vec![(pointer.to_owned(), value)],
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(one_line(text)),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// YAML takes `- Docs: written` for a map, but its author meant a sentence.
fn sentence(value: &Value) -> Option<String> {
    match value.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next()) {
        Some((before, after)) => Some(format!("{before}: {}", scalar(after)?)),
        None => scalar(value),
    }
}
