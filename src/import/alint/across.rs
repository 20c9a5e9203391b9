//! alint's kinds on folders, on several files together, and on history.

use serde_json::json;

use super::{globs, paths, tokens};
use crate::document::Tree;
use crate::import::draft::{Draft, all_of, one_or_list, quoted, quoted_all, verbatim};
use crate::import::options::Options;
use crate::import::regexes;

/// False for a kind that is none of these.
pub(super) fn translate(kind: &str, rule: &mut Options, draft: &mut Draft) -> Result<bool, String> {
    let fields = match kind.strip_prefix("git_commit_") {
        Some(kind) => commits(kind, rule)?,
        None => layout(kind, rule, draft)?,
    };
    Ok(fields.map(|fields| draft.rule(fields)).is_some())
}

fn layout(kind: &str, rule: &mut Options, draft: &mut Draft) -> Result<Option<Tree>, String> {
    let selected = |rule: &mut Options| globs(rule, "select").map(one_or_list);
    Ok(Some(match kind {
        "dir_contains" => json!({
            "dirs": selected(rule)?,
            "each_item": format!("[{}]", rule.list("require")?.iter().map(|glob| quoted(glob)).collect::<Vec<_>>().join(", ")),
            "assert": r#"(dir.files + dir.dirs) | select("globbing", value) | list"#,
            "message": "the folder has no {{ value }}",
        }),
        "dir_only_contains" => {
            let folders = globs(rule, "select")?.into_iter().map(|glob| format!("{glob}/*")).collect();
            json!({"files": one_or_list(folders), "assert": format!("file.name is globbing({})", quoted_all(&rule.list("allow")?))})
        }
        "pair" => {
            let partner = rule.text("partner")?;
            json!({
                "files": one_or_list(globs(rule, "primary")?),
                "assert": format!("file_at(({}) | resolve)", tokens::text(&partner)),
                "message": format!("there is no {}", tokens::snippet(&partner)),
            })
        }
        "unique_by" => {
            draft.differs("the later of the files that clash are reported, and not the first");
            let key = tokens::text(&rule.take::<String>("key")?.unwrap_or("{basename}".to_owned()));
            json!({"files": selected(rule)?, "unique": if rule.flag("case_insensitive")? { format!("({key}) | lower") } else { key }})
        }
        "max_files_per_directory" => {
            let files = quoted_all(&paths(rule)?);
            let count =
                format!(r#"dir.files | map("resolve", path) | select("globbing", {files}) | list | length"#);
            json!({"dirs": [".", "**"], "assert": format!("{count} <= {}", rule.number("max_files")?)})
        }
        "no_submodules" => json!({"files": ".gitmodules", "exists": false}),
        "git_no_denied_paths" => {
            // Here alint's `*` crosses folders.
            let anywhere = |glob: String| match glob.rsplit_once('/') {
                None => format!("**/{glob}"),
                Some((folder, name)) if name.starts_with('*') && name != "**" && !folder.ends_with("**") => {
                    format!("{folder}/**/{name}")
                }
                Some(_) => glob,
            };
            json!({"files": one_or_list(rule.list("denied")?.into_iter().map(anywhere).collect()), "where": "file.tracked", "exists": false})
        }
        "pair_changed_together" | "changeset_requires_path" => {
            draft.differs("it looks at the change that `--base` or `--changed` names");
            rule.discard(&["since"]);
            let touches = |glob: &str| format!(r#"selectattr("path", "globbing", {}) | list"#, quoted(glob));
            let (cause, effect) = match kind {
                "pair_changed_together" => {
                    (Some(rule.text("if_changed")?), touches(&rule.text("then_changed")?))
                }
                _ => (
                    rule.take("when_changed")?,
                    format!(r#"selectattr("status", "eq", "added") | {}"#, touches(&rule.text("add_glob")?)),
                ),
            };
            let when = cause
                .map_or("changes".to_owned(), |glob| format!("changes and changes | {}", touches(&glob)));
            json!({"when": when, "assert": format!("changes | {effect}")})
        }
        "command_idempotent" => {
            draft.differs("it is reported once, and not for each file that the command names");
            rule.discard(&["files_from", "files_pattern"]);
            json!({
                "command": rule.list("command")?.iter().map(|word| verbatim(word)).collect::<Vec<_>>(),
                "cwd": rule.take::<String>("workdir")?.map(|folder| verbatim(&folder)),
                "timeout": rule.take::<u64>("timeout")?.map(|seconds| format!("{seconds}s")),
            })
        }
        _ => return Ok(None),
    }))
}

fn commits(kind: &str, rule: &mut Options) -> Result<Option<Tree>, String> {
    let matching = |rule: &mut Options, key: &str, member: &str| {
        let pattern = rule.take::<String>(key)?.map(|written| regexes::of_text(&written)).transpose()?;
        Ok::<_, String>(pattern.map(|pattern| format!("commit.{member} is matching({})", quoted(&pattern))))
    };
    let demands = match kind {
        "message" => vec![
            matching(rule, "pattern", "message")?,
            rule.take::<u64>("subject_max_length")?.map(|most| format!("commit.subject | length <= {most}")),
            rule.flag("requires_body")?.then(|| "commit.body | trim".to_owned()),
        ],
        "subject_matches" => vec![matching(rule, "matches", "subject")?],
        "author_allowlist" => vec![
            matching(rule, "email_pattern", "author_email")?,
            matching(rule, "name_pattern", "author_name")?,
        ],
        "no_fixup" => vec![Some(r#"commit.subject is not matching("^(fixup|squash|amend)! ")"#.to_owned())],
        "signed_off" => {
            let usual = || r#"commit.message is matching("^Signed-off-by: .+ <.+@.+>$")"#.to_owned();
            vec![Some(matching(rule, "pattern", "message")?.unwrap_or_else(usual))]
        }
        _ => return Ok(None),
    };
    // Without `since`, alint looks at the last commit, whatever it is.
    let since = rule.take::<String>("since")?;
    let skips_merges = !rule.flag("include_merges")? && since.is_some();
    Ok(Some(json!({
        "commits": since.map_or(Tree::from(1), Tree::from),
        "where": skips_merges.then_some("commit.parents | length < 2"),
        "assert": all_of(&demands.into_iter().flatten().collect::<Vec<_>>()),
    })))
}
