//! The files under `tests/cases`, each a YAML list.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use overseer::internals::document::{Format, Locator};
use serde::de::DeserializeOwned;
use serde_yaml::Value;

pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

struct CaseFile {
    /// From `tests/cases`, without the extension.
    name: String,
    text: String,
}

pub struct Row {
    file: Arc<CaseFile>,
    index: usize,
    value: Value,
}

impl Row {
    pub fn discover() -> Vec<Self> {
        let root = project_path("tests/cases");
        let entries = ignore::WalkBuilder::new(&root).standard_filters(false).build().map(Result::unwrap);
        let files = entries.filter(|entry| entry.path().is_file()).map(|entry| {
            let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            let name = path.strip_suffix(".yml").unwrap_or_else(|| panic!("tests/cases/{path} is not *.yml"));
            Self::parse(name, &std::fs::read_to_string(entry.path()).unwrap())
        });
        files.flatten().collect()
    }

    pub fn parse(name: &str, text: &str) -> Vec<Self> {
        let fail = |error: serde_yaml::Error| -> ! { panic!("tests/cases/{name}.yml: {error}") };
        let mut list: Value = serde_yaml::from_str(text).unwrap_or_else(|error| fail(error));
        list.apply_merge().unwrap_or_else(|error| fail(error));
        let values: Vec<Value> = serde_yaml::from_value(list).unwrap_or_else(|error| fail(error));
        let file = Arc::new(CaseFile { name: name.into(), text: text.into() });
        let row = |(index, value)| Self { file: file.clone(), index, value };
        let rows: Vec<Self> = values.into_iter().enumerate().map(row).collect();
        let names: BTreeSet<_> = rows.iter().map(Self::test_name).collect();
        assert!(!rows.is_empty() && names.len() == rows.len(), "tests/cases/{name}.yml needs distinct rows");
        rows
    }

    pub fn file(&self) -> &str {
        &self.file.name
    }

    pub fn test_name(&self) -> String {
        match self.value["name"].as_str() {
            Some(name) => format!("cases/{}: {name}", self.file()),
            None => format!("cases/{}: row {}", self.file(), self.index + 1),
        }
    }

    /// The programs that a plain `cargo test` cannot count on.
    pub fn needs(&self) -> Vec<String> {
        self.value.get("needs").map_or_else(Vec::new, |needs| serde_yaml::from_value(needs.clone()).unwrap())
    }

    /// `FILE:LINE` of a part of the row.
    pub fn place(&self, pointer: &str) -> String {
        let CaseFile { name, text } = &*self.file;
        let start = Locator::new(Format::Yaml, text).locate(0, &format!("/{}{pointer}", self.index)).start();
        format!("tests/cases/{name}.yml:{}", text[..start].matches('\n').count() + 1)
    }

    pub fn try_read<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_yaml::from_value(self.value.clone()).map_err(|error| format!("{}: {error}", self.place("")))
    }

    pub fn read<T: DeserializeOwned>(&self) -> T {
        self.try_read().unwrap_or_else(|error| panic!("{error}"))
    }
}
