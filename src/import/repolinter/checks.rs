//! repolinter's types of rule.

use serde_json::json;

use super::axioms::LICENSE_FILES;
use super::globs;
use crate::document::Tree;
use crate::import::draft::{Draft, quoted, quoted_all, verbatim};
use crate::import::options::Options;
use crate::import::regexes;
use crate::text;

/// How far back rules on history look.
const COMMITS: u32 = 10_000;

pub(super) fn translate(kind: &str, options: &mut Options, draft: &mut Draft) -> Result<(), String> {
    match kind {
        "file-existence" | "directory-existence" | "file-not-exists" | "file-type-exclusion" => {
            presence(kind, options, draft)?
        }
        "file-contents" | "file-not-contents" => contents(kind == "file-contents", options, draft)?,
        "file-starts-with" => header(options, draft)?,
        "file-hash" | "file-hashes-not-exist" | "json-schema-passes" | "large-file" => {
            properties(kind, options, draft)?
        }
        "git-grep-log" | "git-list-tree" | "git-grep-commits" => history(kind, options, draft)?,
        "apache-notice" => draft.rule(json!({"files": "NOTICE*", "exists": true})),
        "license-detectable-by-licensee" => {
            draft.differs("the licence is told by overseer, and not by Licensee");
            let message = "no file holds a licence that is known";
            draft.rule(json!({"files": LICENSE_FILES, "where": "file.text | license", "exists": true, "message": message}));
        }
        "file-no-broken-links" => {
            return Err(
                "overseer asks no web server; the pack `docs` checks links within the repository".into()
            );
        }
        "best-practices-badge-present" => return Err("overseer asks no web server".into()),
        _ => return Err(format!("the type `{kind}` has no counterpart here")),
    }
    Ok(())
}

fn files(options: &mut Options, draft: &mut Draft) -> Result<Tree, String> {
    let lists = ["globsAll", "globsAny", "glob", "type", "files", "directories"].map(|key| options.list(key));
    let written = lists.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().find(|list| !list.is_empty());
    globs::translate(&written.unwrap_or_default(), options.flag("nocase")?, draft)
}

fn presence(kind: &str, options: &mut Options, draft: &mut Draft) -> Result<(), String> {
    let written = [options.clone().list("globsAny")?, options.clone().list("globsAll")?].concat();
    let may_be_folder =
        |path: &String| text::extension(path).is_empty() && !path.contains(char::is_uppercase);
    let names_folders = globs::are_literal(&written) && written.iter().any(may_be_folder);
    let (globs, must_exist) = (files(options, draft)?, kind.ends_with("existence"));
    let has_dirs = options.flag("dirs")?
        || names_folders
        || matches!(kind, "directory-existence" | "file-type-exclusion");
    let message = options.take::<String>("fail-message")?.map(|text| verbatim(&text));
    options.discard(&["pass-message"]);
    draft.rule(
        json!({"files": globs, "dirs": has_dirs.then_some(&globs), "exists": must_exist, "message": message}),
    );
    Ok(())
}

fn contents(is_required: bool, options: &mut Options, draft: &mut Draft) -> Result<(), String> {
    let (globs, flags) = (files(options, draft)?, options.take::<String>("flags")?.unwrap_or_default());
    let (one, several) = (options.list("content")?, options.list("contents")?);
    let name = options.take::<String>("human-readable-content")?;
    if options.flag("display-result-context")? && is_required {
        draft.differs("with `display-result-context`, repolinter never fails it");
    }
    options.discard(&["context-char-length"]);
    let message =
        name.map(|name| verbatim(&format!("{} {name}", if is_required { "lacks" } else { "contains" })));
    for written in if several.is_empty() { one } else { several } {
        let pattern = regexes::of_javascript(&written, &flags)?;
        draft.rule(match is_required {
            true => {
                json!({"files": globs, "where": "file.size > 0", "contains": pattern, "message": message})
            }
            false => json!({"files": globs, "forbids": pattern, "message": message}),
        });
    }
    if draft.rules.is_empty() {
        return Err("it has no `content`".to_owned());
    }
    if options.flag("fail-on-non-existent")? {
        draft.rule(json!({"files": globs, "exists": true}));
    }
    Ok(())
}

fn header(options: &mut Options, draft: &mut Draft) -> Result<(), String> {
    let (globs, flags) = (files(options, draft)?, options.take::<String>("flags")?.unwrap_or_default());
    let (lines, name) = (options.number("lineCount")?, options.take::<String>("human-readable-pattern")?);
    let message = name.map(|name| verbatim(&format!("the first {lines} lines lack {name}")));
    for written in options.list("patterns")? {
        let pattern = regexes::of_javascript(&written, &flags)?;
        draft.rule(json!({"files": globs, "contains": pattern, "first_lines": lines, "message": message}));
    }
    if !options.flag("succeed-on-non-existent")? {
        draft.rule(json!({"files": globs, "exists": true}));
    }
    if options.flag("skip-binary-files")? {
        draft.differs(
            "with `skip-binary-files`, repolinter skips every file; only binary ones are skipped now",
        );
    }
    // repolinter passes over a file that has no whole line.
    draft.only_where(r#"file.text is matching("\n")"#);
    let mut skipped = options.section("skip-paths-matching")?;
    let (extensions, flags) =
        (skipped.list("extensions")?, skipped.take::<String>("flags")?.unwrap_or_default());
    let by_extension = (!extensions.is_empty())
        .then(|| regexes::of_javascript(&format!(".({})$", extensions.join("|")), "im"));
    let patterns = skipped.list("patterns")?;
    let by_pattern = patterns.iter().filter(|pattern| !pattern.is_empty());
    for pattern in
        by_pattern.map(|pattern| regexes::of_javascript(pattern, &format!("{flags}m"))).chain(by_extension)
    {
        draft.only_where(&format!("path is not matching({})", quoted(&pattern?)));
    }
    skipped.finish()
}

fn properties(kind: &str, options: &mut Options, draft: &mut Draft) -> Result<(), String> {
    let globs = files(options, draft)?;
    if let Some(other) = options.take::<String>("algorithm")?.filter(|name| name != "sha256") {
        return Err(format!("overseer has SHA-256, and no {other}"));
    }
    draft.rule(match kind {
        "file-hash" => {
            json!({"files": globs, "assert": format!("file.sha256 == {}", quoted(&options.text("hash")?))})
        }
        "large-file" => {
            json!({"files": globs, "assert": format!("file.size <= {}", options.number("size")?)})
        }
        "json-schema-passes" => {
            let message = options
                .take::<String>("human-readable-message")?
                .map(|name| verbatim(&format!("lacks {name}")));
            let mut schema: Tree = options.need("schema")?;
            if let Tree::Object(fields) = &mut schema {
                fields.entry("$schema").or_insert("http://json-schema.org/draft-07/schema#".into());
            }
            json!({"files": globs, "read_as": "json", "schema": schema, "message": message})
        }
        _ => {
            let hashes = options.list("hashes")?;
            let test = if hashes.len() == 1 { "!=" } else { "not in" };
            json!({"files": globs, "assert": format!("file.sha256 {test} {}", quoted_all(&hashes))})
        }
    });
    let is_about_one = matches!(kind, "file-hash" | "json-schema-passes");
    if is_about_one && globs.as_str().is_none_or(crate::pattern::is_glob) {
        draft.differs("every file that matches is examined, and not only the first");
    }
    if options.flag("fail-on-non-existent")? || is_about_one && !options.flag("succeed-on-non-existent")? {
        draft.rule(json!({"files": globs, "exists": true}));
    }
    Ok(())
}

fn history(kind: &str, options: &mut Options, draft: &mut Draft) -> Result<(), String> {
    let denied = [options.list("denylist")?, options.list("blacklist")?].concat().join("|");
    let ignores_case = options.flag("ignoreCase")?;
    if denied.is_empty() {
        return Err("it has no `denylist`".to_owned());
    }
    if kind == "git-grep-commits" {
        draft.differs("it is now a command, which needs trust, and names no file");
        let search = ["git", "log", "--all", "--oneline"].map(str::to_owned).into_iter();
        let search =
            search.chain(ignores_case.then(|| "-i".to_owned())).chain([verbatim(&format!("-G{denied}"))]);
        let measure = json!({"commits": "stdout | lines | length"});
        draft.rule(json!({"command": search.collect::<Vec<_>>(), "measure": measure, "expect": "measures.commits == 0"}));
        return Ok(());
    }
    draft.differs(format!("it looks at the last {COMMITS} commits of this branch, and not at every branch"));
    let pattern = regexes::of_javascript(&denied, if ignores_case { "im" } else { "m" })?;
    draft.rule(match kind {
        "git-grep-log" => json!({"commits": COMMITS, "forbids": pattern}),
        _ => json!({"commits": COMMITS, "each_item": "commit.files", "assert": format!("value is not matching({})", quoted(&pattern))}),
    });
    Ok(())
}
