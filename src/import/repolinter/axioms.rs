//! repolinter's `where`: conditions on a repository's language, packager and licence.

use crate::import::draft::{Draft, all_of, quoted};
use crate::rules::spec::Fields;

pub(super) const LICENSE_FILES: &str = "(?i){licen[cs]e,copying,unlicense}*";

/// The files in the root by which repolinter knows each.
const PACKAGERS: [(&str, &str); 13] = [
    ("cargo", "Cargo.toml"),
    ("cocoapod", "*.podspec"),
    ("cpan", "{Makefile,Build}.PL"),
    ("cran", "DESCRIPTION"),
    ("gradle", "build.gradle"),
    ("ivy", "ivy.xml"),
    ("maven", "pom.xml"),
    ("maven1", "project.xml"),
    ("npm", "package.json"),
    ("nuget", "*.nuspec"),
    ("pear", "package.xml"),
    ("pypi", "setup.py"),
    ("rubygem", "*.gemspec"),
];

const LANGUAGES: [(&str, &str); 20] = [
    ("c", "c"),
    ("c#", "cs"),
    ("c++", "{cc,cpp,cxx}"),
    ("dart", "dart"),
    ("elixir", "{ex,exs}"),
    ("erlang", "erl"),
    ("go", "go"),
    ("hcl", "{tf,hcl}"),
    ("java", "java"),
    ("javascript", "{js,jsx,mjs,cjs}"),
    ("kotlin", "kt"),
    ("objective-c", "m"),
    ("php", "php"),
    ("python", "py"),
    ("ruby", "rb"),
    ("rust", "rs"),
    ("scala", "scala"),
    ("shell", "sh"),
    ("swift", "swift"),
    ("typescript", "{ts,tsx}"),
];

/// `axioms` gives the name that conditions use for each.
pub(super) fn apply(conditions: &[String], axioms: &Fields, draft: &mut Draft) -> Result<(), String> {
    let mut tests = Vec::new();
    for condition in conditions {
        let (name, wanted) = condition.split_once(['=', '<', '>']).unwrap_or((condition, ""));
        let axiom = axioms.iter().find(|(_, given)| *given == name).map(|(axiom, _)| axiom.as_str());
        let in_table = |table: &[(&str, &'static str)]| {
            let found = table.iter().find(|(known, _)| *known == wanted).map(|(_, glob)| *glob);
            found.ok_or_else(|| format!("the condition `{condition}` has no counterpart here"))
        };
        match axiom {
            None => return Err(format!("repolinter never runs it, since `axioms` does not define `{name}`")),
            Some("packagers") if wanted == "*" => {}
            Some("packagers") => tests.push(format!("exists({})", quoted(in_table(&PACKAGERS)?))),
            Some("linguist") => {
                draft.differs("languages are told by extension, and not by Linguist");
                if wanted != "*" {
                    tests.push(format!("exists({})", quoted(&format!("**/*.{}", in_table(&LANGUAGES)?))));
                }
            }
            Some("licensee") => {
                draft.differs("the licence is told by overseer, and not by Licensee");
                let definition =
                    serde_json::json!({"files": LICENSE_FILES, "collect": "file.text | license"});
                let licenses = draft.fact("licenses", definition);
                let pattern = quoted(&format!(r"(^| ){}(-only)?( |$)", regex::escape(wanted)));
                tests.extend(
                    (wanted != "*").then(|| format!("{licenses} | select(\"matching\", {pattern}) | list")),
                );
            }
            Some(_) => return Err(format!("the condition `{condition}` has no counterpart here")),
        }
    }
    if !tests.is_empty() {
        draft.only_when(&all_of(&tests));
    }
    Ok(())
}
