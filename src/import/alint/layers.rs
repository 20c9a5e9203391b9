//! One configuration out of a file, what it extends, its drop-ins and its templates.

use indexmap::IndexMap;

use crate::document::Tree;
use crate::error::Result;
use crate::import::draft::Draft;
use crate::import::files::MAX_PARENTS;
use crate::import::options::Options;
use crate::import::{ConfigFile, Loss, Translation};
use crate::repo::Repo;
use crate::rules::spec::Fields;
use crate::text;

const BUNDLED: &str = "alint://bundled/";
/// Filled-in variables cannot multiply past this.
const MAX_TEXT_BYTES: usize = 128 << 10;

pub(super) type ById = IndexMap<String, Fields>;

#[derive(Default)]
pub(super) struct Merged {
    pub rules: ById,
    pub facts: ById,
    pub vars: Fields,
    pub ignore: Vec<String>,
    templates: ById,
}

struct Reader<'a> {
    bundled: Option<&'a Repo>,
    all: &'a mut Translation,
    files_read: usize,
}

impl Merged {
    pub fn read(
        file: &ConfigFile,
        tree: Tree,
        bundled: Option<&Repo>,
        all: &mut Translation,
    ) -> Result<Self> {
        let mut reader = Reader { bundled, all, files_read: 0 };
        let mut merged = reader.layer(file, tree)?;
        for extra in file.all_in(".alint.d")? {
            merged.absorb(reader.layer(&extra, extra.tree()?)?);
        }
        Ok(merged)
    }

    /// A later rule changes the fields of one with its id. A later fact replaces one.
    fn absorb(&mut self, later: Self) {
        later.rules.into_iter().for_each(|(id, fields)| self.rules.entry(id).or_default().extend(fields));
        self.facts.extend(later.facts);
        self.vars.extend(later.vars);
        self.ignore.extend(later.ignore);
        self.templates.extend(later.templates);
    }

    /// With its template's fields, and its variables filled in.
    pub fn expanded(&self, rule: &Fields, draft: &mut Draft) -> Result<Options, String> {
        let (mut own, mut vars) = (Options(rule.clone()), self.vars.clone());
        let mut fields = match own.take::<String>("extends_template")? {
            Some(name) => {
                self.templates.get(&name).cloned().ok_or(format!("there is no template `{name}`"))?
            }
            None => Fields::new(),
        };
        vars.extend(own.section("vars")?.0);
        fields.extend(own.0);
        let mut pending: Vec<&mut Tree> = fields.values_mut().collect();
        while let Some(value) = pending.pop() {
            match value {
                Tree::String(text) => *text = filled(text, &vars, draft)?,
                Tree::Array(items) => pending.extend(items),
                Tree::Object(map) => pending.extend(map.values_mut()),
                Tree::Null | Tree::Bool(_) | Tree::Number(_) => {}
            }
        }
        Ok(Options(fields))
    }
}

/// Replaces `{{vars.NAME}}`, and `{{env.NAME | default('x')}}` by its default.
fn filled(text: &str, vars: &Fields, draft: &mut Draft) -> Result<String, String> {
    let mut pieces = text.split("{{");
    let mut done = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inside, rest) =
            piece.split_once("}}").map_or(("", piece), |(inside, rest)| (inside.trim(), rest));
        let variable = inside.strip_prefix("vars.").and_then(|name| vars.get(name));
        done += &match (variable, inside.strip_prefix("env.")) {
            (Some(Tree::String(value)), _) => filled(value, &Fields::new(), draft)? + rest,
            (Some(value), _) => format!("{value}{rest}"),
            (None, Some(reference)) => {
                let name = reference.split(['|', ' ']).next().unwrap_or_default();
                let why = format!("rules cannot read the environment variable `{name}`");
                let default = reference.split(['\'', '"']).nth(1).ok_or(why.as_str())?;
                draft.differs(format!("{why}, so its default is used"));
                format!("{default}{rest}")
            }
            (None, None) => format!("{{{{{piece}"),
        };
        if done.len() > MAX_TEXT_BYTES {
            return Err(format!(
                "its variables make a text longer than the limit of {} KiB",
                MAX_TEXT_BYTES >> 10
            ));
        }
    }
    Ok(done)
}

impl Reader<'_> {
    fn layer(&mut self, file: &ConfigFile, tree: Tree) -> Result<Merged> {
        self.files_read += 1;
        if self.files_read > MAX_PARENTS {
            return Err(file.misshapen(&format!(
                "`extends` goes in a circle, or past the limit of {MAX_PARENTS} files"
            )));
        }
        let (own, parents) = self.own_parts(tree).map_err(|fault| file.misshapen(&fault))?;
        let mut merged = Merged::default();
        for parent in parents {
            let mut entry =
                Options::of(if parent.is_string() { serde_json::json!({"url": parent}) } else { parent });
            let mut read = || {
                let entry = entry.as_mut().map_err(|fault| fault.clone())?;
                Ok((entry.text("url")?, entry.list("only")?, entry.list("except")?))
            };
            let (url, only, except) = read().map_err(|fault: String| file.misshapen(&fault))?;
            match self
                .locate(file, &url)
                .and_then(|next| Ok((next.tree().map_err(|error| error.message().to_owned())?, next)))
            {
                Ok((tree, next)) => {
                    let mut earlier = self.layer(&next, tree)?;
                    earlier
                        .rules
                        .retain(|id, _| (only.is_empty() || only.contains(id)) && !except.contains(id));
                    merged.absorb(earlier);
                }
                Err(why) => {
                    self.all.lose(Loss::Dropped, &format!("extends {}", text::without_credentials(&url)), why)
                }
            }
        }
        merged.absorb(own);
        Ok(merged)
    }

    fn own_parts(&mut self, tree: Tree) -> Result<(Merged, Vec<Tree>), String> {
        let mut top = Options::of(tree)?;
        let mut by_id = |key: &str| {
            let mut all = ById::new();
            for fields in top.take::<Vec<Fields>>(key)?.unwrap_or_default() {
                let id = fields
                    .get("id")
                    .and_then(Tree::as_str)
                    .ok_or(format!("an entry of `{key}` has no `id`"))?;
                all.entry(id.to_owned()).or_default().extend(fields);
            }
            Ok::<_, String>(all)
        };
        let (rules, facts, templates) = (by_id("rules")?, by_id("facts")?, by_id("templates")?);
        let own =
            Merged { rules, facts, templates, vars: top.section("vars")?.0, ignore: top.list("ignore")? };
        let parents = top.take("extends")?.unwrap_or_default();
        if top.take("respect_gitignore")? == Some(false) {
            self.all.lose(
                Loss::Dropped,
                "respect_gitignore",
                "overseer never examines files that git ignores",
            );
        }
        if top.flag("nested_configs")? {
            self.all.lose(Loss::Dropped, "nested_configs", "configurations in subfolders are not read");
        }
        if top.take::<Tree>("baseline")?.is_some() {
            self.all.lose(Loss::Dropped, "baseline", "write one with `overseer baseline`");
        }
        top.discard(&["version", "requires", "fix_size_limit", "trusted_extends", "$schema"]);
        for key in top.0.keys() {
            self.all.lose(Loss::Dropped, key, "the setting has no counterpart here");
        }
        Ok((own, parents))
    }

    fn locate(&self, from: &ConfigFile, url: &str) -> Result<ConfigFile, String> {
        let found = match (url.strip_prefix(BUNDLED).and_then(|name| name.split_once('@')), self.bundled) {
            (Some((name, version)), Some(folder)) => {
                ConfigFile::within(folder, &format!("{version}/{name}.yml"))
            }
            (Some(_), None) => {
                return Err(
                    "the rule set is built into alint; pass the `rulesets` folder of its source as --bundled"
                        .into(),
                );
            }
            (None, _) if url.contains("://") => {
                return Err("it is not fetched; save it beside the file, name that copy in `extends`, and import again".into());
            }
            (None, _) => from.beside(url),
        };
        found.map_err(|error| error.message().to_owned())
    }
}
