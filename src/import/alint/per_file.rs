//! alint's kinds that look at one file at a time.

use serde_json::json;

use super::{paths, tokens};
use crate::document::Tree;
use crate::import::draft::{Draft, one_or_list, quoted, verbatim};
use crate::import::options::Options;
use crate::import::regexes;

const HEADER_LINES: u64 = 20;
/// The fixes that `text` makes by itself.
const TIDYING: [&str; 5] = [
    "file_trim_trailing_whitespace",
    "file_append_final_newline",
    "file_normalize_line_endings",
    "file_strip_bom",
    "file_collapse_blank_lines",
];

pub(super) fn translate(kind: &str, rule: &mut Options, draft: &mut Draft) -> Result<(), String> {
    let translators = [presence, patterns, form, names, programs];
    let short = kind.strip_prefix("file_").unwrap_or(kind);
    let found = translators.iter().find_map(|translate| translate(short, rule, draft).transpose());
    let mut fields = found.unwrap_or_else(|| Err(no_counterpart(kind)))?;
    fields[if kind.starts_with("dir_") { "dirs" } else { "files" }] = one_or_list(paths(rule)?);
    draft.rule(fields);
    Ok(())
}

fn no_counterpart(kind: &str) -> String {
    let instead = match kind {
        "markdown_links_resolve" | "markdown_fragments_resolve" | "markdown_paths_resolve" => {
            "; see the pack `docs`"
        }
        "editorconfig_conforms" => "; see the pack `style`",
        "file_graph"
        | "ordered_block"
        | "pair_hash"
        | "git_blame_age"
        | "generated_file_fresh"
        | "import_gate" => "; the manual's recipes have one to adapt",
        _ => "",
    };
    format!("the kind `{kind}` is not translated{instead}")
}

type Translated = Result<Option<Tree>, String>;

fn presence(kind: &str, rule: &mut Options, draft: &mut Draft) -> Translated {
    Ok(Some(match kind {
        "exists" | "dir_exists" => {
            if rule.take("respect_gitignore")? == Some(false) {
                draft.differs("a file that git ignores no longer counts");
            }
            json!({"exists": true})
        }
        "absent" | "dir_absent" => {
            if !rule.list("content_prefix_hex")?.is_empty() {
                draft.differs("a file is at fault by its name, whatever bytes it starts with");
            }
            json!({"exists": false})
        }
        "no_empty_files" => json!({"assert": "file.size > 0"}),
        "no_symlinks" => json!({"assert": "not file.symlink"}),
        "max_size" => json!({"assert": format!("file.size <= {}", rule.number("max_bytes")?)}),
        "min_size" => json!({"assert": format!("file.size >= {}", rule.number("min_bytes")?)}),
        "hash" => {
            let digest = rule.text("sha256")?.trim_start_matches("sha256:").to_lowercase();
            json!({"assert": format!("file.sha256 == {}", quoted(&digest))})
        }
        "executable_bit" => {
            json!({"assert": if rule.need("require")? { "file.executable" } else { "not file.executable" }})
        }
        "executable_has_shebang" => {
            json!({"where": "file.executable and not file.symlink", "assert": r#"file.text is matching("\A#!")"#})
        }
        "shebang_has_executable" => {
            json!({"where": r#"file.text is matching("\A#!([^\[]|\z)")"#, "assert": "file.executable"})
        }
        _ => return Ok(None),
    }))
}

fn patterns(kind: &str, rule: &mut Options, _: &mut Draft) -> Translated {
    let pattern = |rule: &mut Options| regexes::of_text(&rule.text("pattern")?);
    let lines = |rule: &mut Options| rule.take("lines").map(|lines| lines.unwrap_or(HEADER_LINES));
    Ok(Some(match kind {
        "content_matches" => json!({"contains": pattern(rule)?}),
        "content_forbidden" => json!({"forbids": pattern(rule)?}),
        "header" => json!({"contains": pattern(rule)?, "first_lines": lines(rule)?}),
        "footer" => json!({"contains": pattern(rule)?, "last_lines": lines(rule)?}),
        "shebang" => {
            let written = rule.take::<String>("shebang")?.unwrap_or("^#!".to_owned());
            json!({"contains": regexes::of_name(&written)?, "first_lines": 1})
        }
        "starts_with" => json!({"contains": format!(r"\A{}", regex::escape(&rule.text("prefix")?))}),
        "ends_with" => json!({"contains": format!(r"{}\z", regex::escape(&rule.text("suffix")?))}),
        "no_merge_conflict_markers" => json!({"forbids": r"^(?:<{7}|>{7}|\|{7}) "}),
        "no_bidi_controls" => {
            json!({"forbids": r"[\x{061C}\x{200E}\x{200F}\x{202A}-\x{202E}\x{2066}-\x{2069}]"})
        }
        "no_zero_width_chars" => json!({"forbids": r"[\x{180E}\x{200B}-\x{200D}\x{2060}\x{FEFF}]"}),
        "is_ascii" => {
            let as_class = |allowed: String| match allowed.contains("U+") {
                true => allowed
                    .split('-')
                    .map(|end| format!(r"\x{{{}}}", end.trim_start_matches("U+")))
                    .collect::<Vec<_>>()
                    .join("-"),
                false => regex::escape(&allowed),
            };
            json!({"forbids": format!(r"[^\x00-\x7F{}]", rule.list("allow")?.into_iter().map(as_class).collect::<String>())})
        }
        "spdx_identifier_valid" => {
            json!({"each_match": r"SPDX-License-Identifier:[ \t]*(.*?)[ \t]*(?:\*/|-->|$)", "assert": "value is spdx"})
        }
        "import_gate" if rule.0.contains_key("import_pattern") && !rule.0.contains_key("allow") => {
            let (imports, forbidden) =
                (regexes::of_name(&rule.text("import_pattern")?)?, regexes::of_name(&rule.text("forbid")?)?);
            rule.discard(&["language"]);
            json!({"each_match": imports, "assert": format!("([value] | flatten | first) is not matching({})", quoted(&forbidden))})
        }
        _ => return Ok(None),
    }))
}

fn form(kind: &str, rule: &mut Options, draft: &mut Draft) -> Translated {
    let text = |property: &str, value: Tree| json!({"text": {property: value}});
    Ok(Some(match kind {
        "no_trailing_whitespace" => text("trailing_whitespace", false.into()),
        "final_newline" => text("final_newline", true.into()),
        "no_bom" => text("bom", false.into()),
        "line_endings" => text("line_endings", rule.text("target")?.into()),
        "line_max_width" => text("max_width", rule.number("max_width")?.into()),
        "max_lines" | "min_lines" => text(kind, rule.number(kind)?.into()),
        "max_consecutive_blank_lines" => text("max_blank_lines", rule.number("max")?.into()),
        "is_text" => json!({"assert": "not file.binary"}),
        "indent_style" => match (rule.text("style")?.as_str(), rule.take::<u16>("width")?) {
            ("tabs", _) => json!({"forbids": r"^\t* [ \t]*\S"}),
            (_, Some(width @ 2..)) => {
                json!({"forbids": format!(r"^(?: *\t[ \t]*|(?: {{{width}}})* {{1,{}}})\S", width - 1)})
            }
            _ => json!({"forbids": r"^ *\t[ \t]*\S"}),
        },
        "json_schema_passes" => {
            let format = rule.take::<String>("format")?.map(|name| name.replace("yml", "yaml"));
            json!({"schema": rule.text("schema_path")?, "read_as": format})
        }
        "pinned_references" if rule.take::<String>("format")?.as_deref() == Some("github_actions") => {
            draft.differs("only `uses` is examined, and not the images of containers and services");
            let pinned = quoted(r"^\./|@[0-9a-fA-F]{40}$|^docker://.+@sha256:[0-9a-f]{64}$");
            json!({"read_as": "yaml", "each": "$['jobs','runs']..uses", "assert": format!("value is matching({pinned})")})
        }
        _ => return Ok(None),
    }))
}

fn names(kind: &str, rule: &mut Options, draft: &mut Draft) -> Translated {
    Ok(Some(match kind {
        "filename_case" => {
            let case = rule.text("case")?;
            let stem = match case.to_lowercase().replace(['-', '_'], "").trim_end_matches("case") {
                "lower" => r"[^.\p{Lu}]+",
                "upper" => r"[^.\p{Ll}]+",
                "pascal" | "uppercamel" => "[A-Z][A-Za-z0-9]*",
                "camel" | "lowercamel" => "[a-z][A-Za-z0-9]*",
                "snake" => "[a-z0-9_]+",
                "kebab" | "dash" => "[a-z0-9-]+",
                "screamingsnake" | "uppersnake" => "[A-Z0-9_]+",
                "flat" => "[a-z0-9]+",
                _ => return Err(format!("alint has no case `{case}`")),
            };
            // alint passes over a name such as `a.test.ts`.
            json!({"where": r#""." not in file.stem"#, "name": {"matches": format!(r"^{stem}(?:\.|$)")},
                   "message": verbatim(&format!("the name is not in the case {case}"))})
        }
        "filename_regex" => {
            let written = rule.text("pattern")?;
            let pattern =
                regexes::of_name(&format!("^{}$", written.trim_start_matches('^')).replace("$$", "$"))?;
            match rule.flag("stem")? {
                true => json!({"assert": format!("file.stem is matching({})", quoted(&pattern))}),
                false => json!({"name": {"matches": pattern}}),
            }
        }
        "max_directory_depth" => json!({"assert": format!("file.depth <= {}", rule.number("max_depth")?)}),
        "no_illegal_windows_names" => {
            draft.differs("each file below a folder with such a name is at fault");
            let illegal =
                r#"(?i)(^|/)(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|/|$)|[. ](/|$)|[<>:"|?*\\\x00-\x1F]"#;
            json!({"assert": format!("path is not matching({})", quoted(illegal))})
        }
        "no_case_conflicts" => {
            draft.differs("the first of the files that clash is not reported, and folders are not compared");
            json!({"unique": "path | lower"})
        }
        _ => return Ok(None),
    }))
}

fn programs(kind: &str, rule: &mut Options, draft: &mut Draft) -> Translated {
    if kind != "command" {
        return Ok(None);
    }
    let words = rule.list("command")?;
    if !words.iter().any(|word| tokens::has_any(word)) {
        draft.differs("it names no file, so it runs once and not for each");
    }
    let timeout = rule.take::<u64>("timeout")?.map(|seconds| format!("{seconds}s"));
    Ok(Some(
        json!({"command": words.iter().map(|word| tokens::snippet(word)).collect::<Vec<_>>(), "timeout": timeout}),
    ))
}

pub(super) fn fix(name: &str, mut options: Options, draft: &mut Draft) -> Result<(), String> {
    let (content, path) =
        (options.take::<String>("content")?.map(|text| verbatim(&text)), options.take::<String>("path")?);
    let [rule] = &mut draft.rules[..] else {
        draft.drops_fix(name);
        return Ok(());
    };
    let first_file = rule
        .get("files")
        .and_then(|files| files.as_str().or(files[0].as_str()))
        .filter(|path| !crate::pattern::is_glob(path));
    let edit = match (name, content, path.as_deref().or(first_file)) {
        _ if TIDYING.contains(&name) => return Ok(()),
        ("file_strip_bidi" | "file_strip_zero_width", ..) => json!({"replace": ""}),
        ("file_prepend", Some(content), _) => json!({"prepend": content}),
        ("file_append", Some(content), _) => json!({"append": content}),
        ("file_create", Some(content), Some(path)) if !content.is_empty() => {
            json!({"path": verbatim(path), "append": content})
        }
        ("chmod", ..) => {
            json!({"executable": rule.get("assert").is_some_and(|assertion| assertion == "file.executable")})
        }
        _ => {
            draft.drops_fix(name);
            return Ok(());
        }
    };
    rule.insert("fix".to_owned(), edit);
    Ok(())
}
