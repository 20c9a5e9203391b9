//! alint's kinds that take values out of files, and compare them.

use serde_json::json;

use super::{globs, paths};
use crate::document::Tree;
use crate::import::draft::{Draft, all_of, one_or_list, quoted, verbatim};
use crate::import::options::Options;
use crate::import::regexes;
use crate::pattern::{Pattern, is_glob};

const FORMATS: [&str; 8] = ["json", "yaml", "toml", "xml", "dotenv", "properties", "ini", "hcl"];
/// alint passes over a value that seems to be computed.
const COMPUTED: &str = r#""\$[{(]|\{\{|\+ ""#;

/// Parts of the names of the files whose syntax alint heeds when it applies a pattern.
const READ_AS_CODE: [&str; 4] = ["Dockerfile", ".py", "rust-toolchain", "Gemfile"];

/// alint's JSON may have comments.
fn reader(format: &str) -> &str {
    if format == "json" { "jsonc" } else { format }
}

/// `json_path_equals` and its kin.
pub(super) fn at_path(format: &str, test: &str, rule: &mut Options, draft: &mut Draft) -> Result<(), String> {
    let (files, path) = (one_or_list(paths(rule)?), rule.text("path")?);
    if matches!(format, "hcl" | "ini") {
        draft.differs(
            "the tree of this format may have another shape here; see the manual's page on documents",
        );
    }
    let mut each = json!({"files": files, "read_as": reader(format), "each": path});
    match test {
        "absent" => each["exists"] = false.into(),
        "matches" => {
            let pattern = quoted(&regexes::of_text(&rule.text("matches")?)?);
            each["assert"] = format!("value is string and value is matching({pattern})").into();
        }
        "equals" => match rule.0.shift_remove("equals").ok_or("it has no `equals`")? {
            Tree::String(text) => each["assert"] = format!("value == {}", quoted(&text)).into(),
            Tree::Bool(flag) => each["assert"] = format!("value is {flag}").into(),
            other => {
                (each["params"], each["assert"]) =
                    (json!({"expected": other}), "value == params.expected".into())
            }
        },
        _ => return Err(format!("the kind `{format}_path_{test}` is not translated")),
    }
    draft.rule(each);
    if test != "absent" && !rule.flag("if_present")? {
        draft.rule(json!({
            "files": files,
            "read_as": reader(format),
            // The first rule reports a file that does not parse.
            "lenient": true,
            "assert": format!("document | query({})", quoted(&path)),
            "message": verbatim(&format!("there is nothing at {path}")),
        }));
    }
    Ok(())
}

/// What `extract` takes out of a file.
pub(super) enum Extraction {
    Nodes {
        format: &'static str,
        path: String,
    },
    /// The first group of each match.
    Matches {
        pattern: String,
        has_several_groups: bool,
    },
}

impl Extraction {
    pub fn take(options: &mut Options) -> Result<Option<Self>, String> {
        let mut extract = options.section("extract")?;
        if let Some(format) = FORMATS.into_iter().find(|format| extract.0.contains_key(*format)) {
            return Ok(Some(Self::Nodes { format: reader(format), path: extract.text(format)? }));
        }
        let pattern = match extract.0.keys().next().cloned().as_deref() {
            None => return Ok(None),
            Some("regex") => regexes::of_text(&extract.text("regex")?)?,
            Some("whole_file") => r"(?s)\A(.*)\z".to_owned(),
            Some("lines")
                if extract.section("lines")?.take::<String>("comment")?.is_none_or(|mark| mark == "#") =>
            {
                r"^[ \t]*([^#\s](?:.*\S)?)".to_owned()
            }
            Some(_) => return Err("its `extract` has no counterpart here".to_owned()),
        };
        let compiled = Pattern::new(&pattern)?;
        if !compiled.group_names().is_empty() {
            return Err("a named group in `extract` is not translated".to_owned());
        }
        Ok(Some(Self::Matches { pattern, has_several_groups: compiled.group_count() > 1 }))
    }

    fn need(options: &mut Options) -> Result<Self, String> {
        Self::take(options)?.ok_or_else(|| "it has no `extract`".to_owned())
    }

    /// The fields that go through each value of these files.
    pub fn over(&self, files: Tree, condition: Option<&str>) -> Tree {
        match self {
            Self::Nodes { format, path } => {
                json!({"files": files, "read_as": format, "each": path, "where": condition})
            }
            Self::Matches { pattern, .. } => {
                json!({"files": files, "each_match": pattern, "where": condition})
            }
        }
    }

    fn over_literals(&self, files: Tree) -> Tree {
        self.over(files, Some(&format!("{} is not matching({COMPUTED})", self.value())))
    }

    fn value(&self) -> &'static str {
        if matches!(self, Self::Matches { has_several_groups: true, .. }) { "value[0]" } else { "value" }
    }

    /// The fields of a rule on whole files, and an expression there for all their values.
    fn all(&self, files: Tree) -> (Tree, String) {
        match self {
            Self::Nodes { format, path } => {
                (json!({"files": files, "read_as": format}), format!("document | query({})", quoted(path)))
            }
            Self::Matches { pattern, has_several_groups } => {
                let first = if *has_several_groups { r#" | map("first")"# } else { "" };
                (json!({"files": files}), format!("file.text | regex_findall({}){first}", quoted(pattern)))
            }
        }
    }
}

fn with(mut fields: Tree, more: Tree) -> Tree {
    if let (Tree::Object(fields), Tree::Object(more)) = (&mut fields, more) {
        fields.extend(more);
    }
    fields
}

/// Of `file` or `files`.
fn place(options: &mut Options) -> Result<String, String> {
    options.take::<String>("file")?.map_or_else(|| options.text("files"), |path| Ok(globset::escape(&path)))
}

/// Each filter with its arguments.
fn normalisers(rule: &mut Options, draft: &mut Draft) -> Result<Vec<(&'static str, String)>, String> {
    let mut filters = Vec::new();
    for name in rule.list("normalize")? {
        filters.push(match name.as_str() {
            "none" => continue,
            "trim" => ("trim", String::new()),
            "lower" => ("lower", String::new()),
            "semver-major" => ("regex_find", quoted(r"\d+")),
            "semver-minor" => ("regex_find", quoted(r"\d+(?:\.\d+)?")),
            _ => return Err(format!("alint has no normalisation `{name}`")),
        });
        if name.starts_with("semver") {
            draft.differs("a version is cut after its first numbers, whatever stands before them");
        }
    }
    Ok(filters)
}

pub(super) fn cross_file(rule: &mut Options, draft: &mut Draft) -> Result<(), String> {
    let relation = rule.take::<String>("relation")?.unwrap_or("equals".to_owned());
    let (mut source, may_lack) = (rule.section("source")?, rule.flag("allow_missing_target")?);
    let (origin, extraction) = (place(&mut source)?, Extraction::take(&mut source)?);
    let targets = match rule.take::<Tree>("targets")? {
        Some(Tree::Array(targets)) => targets,
        other => other.into_iter().collect(),
    };
    let filters = normalisers(rule, draft)?;
    let comparison = match (relation.as_str(), extraction) {
        ("identical", None) => None,
        ("resolves", Some(extraction)) => {
            let assertion = format!("exists({} | resolve(file.dir))", extraction.value());
            draft.rule(with(extraction.over_literals(origin.as_str().into()), json!({"assert": assertion})));
            None
        }
        ("equals" | "subset" | "superset" | "set_equals", Some(extraction)) => {
            Some(Comparison::new(&relation, &origin, &extraction, filters, draft))
        }
        _ => return Err(format!("the relation `{relation}` is not translated")),
    };
    for target in targets {
        let mut target = Options::of(target)?;
        let files = place(&mut target)?;
        match &comparison {
            Some(comparison) => {
                let only = target.take::<String>("matches")?.map(|pattern| regexes::of_text(&pattern)).transpose()?;
                comparison.apply(&files, &Extraction::need(&mut target)?, only.as_deref().map(quoted), may_lack, draft);
            }
            None => draft.rule(json!({"files": files, "assert": format!("file.sha256 == file_at({}).sha256", quoted(&origin))})),
        }
        target.finish()?;
        if !may_lack {
            draft.rule(json!({"files": files, "exists": true}));
        }
    }
    match comparison.filter(|_| relation == "equals") {
        Some(Comparison { fact, .. }) => {
            let is_single = format!("{fact} | length == 1");
            draft.only_when(&is_single);
            let at_source = format!("[{{\"path\": {}}}]", quoted(&origin));
            draft.rule(json!({"each_item": at_source, "assert": is_single, "message": "it must give exactly one value to compare with"}));
        }
        None if !may_lack || !is_glob(&origin) => draft.rule(json!({"files": origin, "exists": true})),
        None => {}
    }
    Ok(())
}

struct Comparison<'a> {
    relation: &'a str,
    origin: &'a str,
    /// Names the source's values.
    fact: String,
    filters: Vec<(&'static str, String)>,
}

impl<'a> Comparison<'a> {
    fn new(
        relation: &'a str,
        origin: &'a str,
        source: &Extraction,
        filters: Vec<(&'static str, String)>,
        draft: &mut Draft,
    ) -> Self {
        let mut comparison = Self { relation, origin, fact: String::new(), filters };
        let lenient = matches!(source, Extraction::Nodes { .. }).then_some(true);
        let definition = with(
            source.over_literals(origin.into()),
            json!({"collect": comparison.normal(source), "lenient": lenient}),
        );
        // Rules that take the same values share one fact.
        let digest = crate::text::sha256(definition.to_string().as_bytes());
        comparison.fact = draft.fact(
            &format!("{}_{}", origin.trim_start_matches(['.', '*', '/']), &digest[..6]).to_lowercase(),
            definition,
        );
        comparison
    }

    fn normal(&self, extraction: &Extraction) -> String {
        let call = |(name, arguments): &(&str, String)| {
            if arguments.is_empty() { format!(" | {name}") } else { format!(" | {name}({arguments})") }
        };
        std::iter::once(extraction.value().to_owned()).chain(self.filters.iter().map(call)).collect()
    }

    /// `only` is a pattern, in quotes, for the values that count.
    fn apply(
        &self,
        files: &str,
        target: &Extraction,
        only: Option<String>,
        may_lack: bool,
        draft: &mut Draft,
    ) {
        if matches!(target, Extraction::Matches { .. })
            && READ_AS_CODE.iter().any(|name| files.contains(name))
        {
            draft.differs(
                "alint passes over matches in the strings and inner sections of such a file; they now count",
            );
        }
        let mut each = target.over_literals(files.into());
        if let Some(pattern) = &only {
            each["where"] = format!("{} is matching({pattern})", target.value()).into();
        }
        let kept = only.map(|pattern| format!(" | select(\"matching\", {pattern})"));
        let (fact, origin) = (&self.fact, verbatim(self.origin));
        if self.relation != "subset" {
            let demand = json!({"assert": format!("{} in {fact}", self.normal(target)), "message": format!("this does not agree with {origin}")});
            draft.rule(with(each, demand));
        }
        let (whole, values) = target.all(files.into());
        let mapped = |(name, arguments): &(&str, String)| {
            format!(" | map(\"{name}\"{}{arguments})", if arguments.is_empty() { "" } else { ", " })
        };
        let values: String =
            std::iter::once(values).chain(kept).chain(self.filters.iter().map(mapped)).collect();
        let assertion = match self.relation {
            "subset" | "set_equals" => format!("not {fact} | difference({values})"),
            "equals" if !may_lack => format!("{values} | list"),
            _ => return,
        };
        draft.rule(with(
            whole,
            json!({"assert": assertion, "message": format!("it lacks what {origin} has")}),
        ));
    }
}

/// `registry_paths_resolve`.
pub(super) fn registry(rule: &mut Options, draft: &mut Draft) -> Result<(), String> {
    let (source, extraction) = (globs(rule, "source")?, Extraction::need(rule)?);
    let base = match rule.take::<String>("base")?.as_deref() {
        None | Some("registry_dir") => "file.dir".to_owned(),
        Some("lint_root") => quoted(""),
        Some(folder) => quoted(folder),
    };
    let entry = format!("{} | resolve({base})", extraction.value());
    let mut demands =
        vec![match (rule.flag("entries_are_globs")?, rule.take::<String>("expect")?.as_deref()) {
            (false, Some("file")) => format!("file_at({entry}).kind == \"file\""),
            (false, Some("dir")) => format!("not {entry} or file_at({entry}).kind == \"dir\""),
            _ => format!("exists({entry})"),
        }];
    demands.extend(
        rule.take::<String>("must_contain")?
            .map(|name| format!("exists({entry} ~ {})", quoted(&format!("/{name}")))),
    );
    let message = format!("{{{{ {} }}}} leads nowhere", extraction.value());
    let files = one_or_list(source.clone());
    draft.rule(with(
        extraction.over_literals(files.clone()),
        json!({"assert": all_of(&demands), "message": message}),
    ));
    if !source.iter().any(|glob| is_glob(glob)) {
        draft.rule(json!({"files": files, "exists": true}));
    }
    Ok(())
}
