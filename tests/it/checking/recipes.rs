//! The recipes for platform teams, beyond what their own examples can show.

use jiff::ToSpan;

use crate::support::Sandbox;

/// The YAML blocks of that section of the manual.
fn blocks() -> Vec<&'static str> {
    let page = include_str!("../../../docs/recipes.md");
    let section = page.split("\n## ").find(|section| section.starts_with("Platform policies")).unwrap();
    section.split("```yaml config\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[apply(test!)]
fn there_are_twelve_and_each_is_under_fifteen_lines() {
    let rules: Vec<&str> = blocks().iter().flat_map(|block| block.split("  - id: ").skip(1)).collect();
    assert_eq!(rules.len(), 12);
    for rule in rules {
        let (definition, _) = rule.split_once("    examples:").unwrap();
        assert!(definition.lines().count() < 15, "{definition}");
    }
}

#[apply(test!)]
fn those_on_dates_turn_on_the_right_day() {
    let today = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date();
    let sandbox = Sandbox::new();
    sandbox.config(&format!("packs: []\n{}", blocks().last().unwrap()));
    // Midnight may pass during the test, so the last good day is not tried.
    for age in [0, 179, 181] {
        sandbox.write(&format!("runbooks/{age}.md"), format!("---\nreviewed: {}\n---\n", today - age.days()));
    }
    let flag = |days: i32| format!("  f{days}: {{owner: a, expires: {}}}\n", today + days.days());
    sandbox.write("flags.yml", format!("flags:\n{}", [1, 360, -1, 370].map(flag).concat()));
    let report = sandbox.run(&["check", "--format=json"]).expect(1).json();
    let place =
        |finding: &serde_json::Value| format!("{}:{}", finding["path"].as_str().unwrap(), finding["line"]);
    let places: Vec<String> = report["findings"].as_array().unwrap().iter().map(place).collect();
    assert_eq!(places, ["flags.yml:4", "flags.yml:5", "runbooks/181.md:1"]);
}
