//! The algorithms under the built-in packs, as filters. Their tables are the rules' parameters.

mod conflicts;
mod image;
mod memo;
mod secrets;
mod texts;
mod workflow;
mod workflow_expression;

use minijinja::{Environment, Value};

pub(super) fn register(environment: &mut Environment<'static>) {
    environment.add_filter("conflict_lines", conflicts::conflict_lines);
    environment.add_filter("final_image", image::final_image);
    environment.add_test("secret", secrets::is_secret);
    environment.add_filter("code_block_lines", texts::code_block_lines);
    environment.add_filter("editorconfig_glob", texts::editorconfig_glob);
    environment.add_test("json", texts::is_json);
    environment.add_filter("regex_count", texts::regex_count);
    environment.add_filter("regex_set", texts::regex_set);
    environment.add_filter("pasted_text", workflow::pasted_text);
    environment.add_filter("workflow", workflow::workflow);
}

/// A map with these keys, so that `in` takes constant time.
fn set_of<T: Into<Value>>(members: impl IntoIterator<Item = T>) -> Value {
    Value::from_pairs(members.into_iter().map(|member| (member, true)))
}

/// Undefined where the value has no such member, whatever its shape.
fn member(value: &Value, name: &str) -> Value {
    value.get_attr(name).unwrap_or_default()
}
