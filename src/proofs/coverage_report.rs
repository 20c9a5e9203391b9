//! Reads LCOV, Cobertura, JaCoCo and Go's profiles.

use std::collections::HashMap;

use roxmltree::{Document, Node, ParsingOptions};

/// By file as the report names it, then by line or block: how many statements it has, and whether they ran.
#[derive(Default)]
pub(super) struct CoverageReport(pub HashMap<String, HashMap<String, (u64, bool)>>);

impl CoverageReport {
    /// Takes in one more report. What any of them ran has run.
    pub fn read(&mut self, text: &str) {
        match text.trim_start() {
            xml if xml.starts_with('<') => self.read_xml(xml),
            profile if profile.starts_with("mode:") => {
                profile.lines().for_each(|row| self.read_go_block(row).unwrap_or_default())
            }
            lcov => self.read_lcov(lcov),
        }
    }

    fn note(&mut self, file: &str, unit: &str, statements: u64, hits: &str) {
        let known = self.0.entry(file.replace('\\', "/")).or_default().entry(unit.to_owned()).or_default();
        *known = (statements, known.1 || hits.trim().parse::<f64>().is_ok_and(|hits| hits > 0.0));
    }

    fn read_lcov(&mut self, text: &str) {
        let mut file = "";
        for row in text.lines().map(str::trim) {
            match row.split_once(':') {
                Some(("SF", path)) => file = path,
                Some(("DA", counts)) => {
                    let mut counts = counts.split(',');
                    self.note(file, counts.next().unwrap_or_default(), 1, counts.next().unwrap_or_default());
                }
                _ => {}
            }
        }
    }

    /// `path:1.2,3.4 statements hits`
    fn read_go_block(&mut self, row: &str) -> Option<()> {
        let (file, block) = row.rsplit_once(':')?;
        let [span, statements, hits] = block.split(' ').collect::<Vec<_>>()[..] else { return None };
        self.note(file, span, statements.parse().ok()?, hits);
        Some(())
    }

    fn read_xml(&mut self, text: &str) {
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let Ok(document) = Document::parse_with_options(text, options) else { return };
        let file_of = |line: Node| {
            line.ancestors().find_map(|above| match above.tag_name().name() {
                "class" => above.attribute("filename").map(str::to_owned),
                "sourcefile" => {
                    Some(format!("{}/{}", above.parent()?.attribute("name")?, above.attribute("name")?))
                }
                _ => None,
            })
        };
        for line in document.descendants().filter(|node| node.has_tag_name("line")) {
            let either = |names: [&str; 2]| names.into_iter().find_map(|name| line.attribute(name));
            if let (Some(file), Some(number), Some(hits)) =
                (file_of(line), either(["number", "nr"]), either(["hits", "ci"]))
            {
                self.note(&file, number, 1, hits);
            }
        }
    }
}
