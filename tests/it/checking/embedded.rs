//! The JSON that the build makes of the built-in files, against the product's own reading of their YAML.

use overseer::internals::{Config, Layers};

#[apply(test!)]
fn built_in_files_read_alike_both_ways() {
    let config = Config::load(Layers::default()).unwrap();
    for file in config.rule_files().chain(config.settings_files()) {
        let mut expected = file.whole_tree().clone();
        for rule in expected.get_mut("rules").and_then(|rules| rules.as_array_mut()).into_iter().flatten() {
            rule.as_object_mut().unwrap().shift_remove("examples");
        }
        assert_eq!(*file.tree, expected, "{}: is an anchor's name used twice?", file.name);
    }
}
