//! Embeds `config/`, `rules/` and `templates/`. YAML is also embedded as JSON, which is quicker to read.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let (root, out) = (PathBuf::from(env::var("CARGO_MANIFEST_DIR")?), PathBuf::from(env::var("OUT_DIR")?));
    for folder in ["config", "rules", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
        let mut table = String::from("&[\n");
        let mut files = files_under(&root.join(folder), "")?;
        files.sort();
        for (name, path) in files {
            let text = fs::read_to_string(&path)?.replace("\r\n", "\n");
            if folder == "templates" {
                writeln!(table, "({:?}, {text:?}),", name.strip_suffix(".j2").unwrap_or(&name))?;
            } else if name.ends_with(".yml") {
                let fields = describe(&text).map_err(|error| format!("{folder}/{name}: {error}"))?;
                writeln!(table, "Embedded {{ name: \"{folder}/{name}\", yaml: {text:?}, {fields} }},")?;
            }
        }
        fs::write(out.join(format!("{folder}.rs")), table + "]")?;
    }
    Ok(())
}

fn files_under(dir: &Path, prefix: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            files.extend(files_under(&entry.path(), &format!("{name}/"))?);
        } else {
            files.push((name, entry.path()));
        }
    }
    Ok(files)
}

/// A file as JSON, and the names that it defines. Examples are left out: only `overseer rules test` wants them, and it reads the YAML.
fn describe(text: &str) -> Result<String> {
    let mut yaml: serde_yaml::Value = serde_yaml::from_str(text)?;
    yaml.apply_merge()?;
    let mut tree = serde_json::to_value(yaml)?;
    let rules = tree.get_mut("rules").and_then(|rules| rules.as_array_mut());
    for rule in rules.into_iter().flatten().filter_map(|rule| rule.as_object_mut()) {
        rule.shift_remove("examples");
    }
    let ids: Vec<_> =
        tree["rules"].as_array().into_iter().flatten().filter_map(|rule| rule["id"].as_str()).collect();
    let facts: Vec<_> =
        tree["facts"].as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
    Ok(format!(
        "json: {:?}, rule_ids: {:?}, fact_names: {:?}",
        tree.to_string(),
        ids.join(" "),
        facts.join(" ")
    ))
}
