//! A versioned JSON or YAML file that is not part of a layer, such as a plugin's manifest.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::{Mistake, pointer, typed};
use crate::document::{self, Format, Locator, Tree};
use crate::error::{Code, Error, Problem, Result};
use crate::{repo, text};

pub struct UserFile {
    name: String,
    text: Arc<str>,
    format: Format,
}

impl UserFile {
    /// `-` is standard input.
    pub fn read(path: &Path, limit: u64) -> Result<Self> {
        let read = || {
            if path != "-" {
                return repo::read_bounded(repo::open_regular(path)?, limit);
            }
            let mut bytes = Vec::new();
            std::io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
            if bytes.len() as u64 > limit { Err(repo::too_large(limit)) } else { Ok(bytes) }
        };
        let name = path.display().to_string();
        let bytes = read().map_err(|error| Error::io("read", path, &error))?;
        let (text, _) = text::Encoded::decode_exactly(&bytes).ok_or_else(|| {
            Error::invalid_input(format!("{name} is not UTF-8 text")).with_help("save it as UTF-8")
        })?;
        let is_json =
            name.to_lowercase().ends_with(".json") || path == "-" && text.trim_start().starts_with('{');
        Ok(Self { name, text: text.into(), format: if is_json { Format::Json } else { Format::Yaml } })
    }

    /// The file's contents, unless the number at `version_key` is above `newest`.
    pub fn parse<T: DeserializeOwned + JsonSchema>(&self, version_key: &str, newest: u64) -> Result<T> {
        let refuse = |offset: usize, message: &str| {
            Error::from_problems(
                Code::INVALID_INPUT,
                vec![Problem::new(&self.name, self.text.clone(), offset..offset, message)],
            )
        };
        let mut documents =
            document::parse(self.format, &self.text).map_err(|error| refuse(error.offset, &error.message))?;
        documents.retain(|tree| !tree.is_null());
        let [tree @ Tree::Object(_)] = documents.as_slice() else {
            return Err(refuse(0, "the file is not one map of keys"));
        };
        if let Some(version) = tree[version_key].as_u64().filter(|version| *version > newest) {
            let message =
                format!("the file has format version {version}, and this overseer reads up to {newest}");
            return Err(self.report(vec![
                Mistake::new(pointer("", version_key), message).with_help("upgrade overseer"),
            ]));
        }
        typed(tree).map_err(|mistakes| self.report(mistakes))
    }

    pub fn report(&self, mistakes: Vec<Mistake>) -> Error {
        let locator = Locator::new(self.format, &self.text);
        let place = |mistake: Mistake| {
            let span = locator.locate(0, &mistake.pointer);
            Problem {
                help: mistake.help,
                ..Problem::new(&self.name, self.text.clone(), span.key.unwrap_or(span.value), mistake.message)
            }
        };
        Error::from_problems(Code::INVALID_INPUT, mistakes.into_iter().map(place).collect())
    }
}
