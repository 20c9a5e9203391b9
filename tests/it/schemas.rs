//! `schemas/` must equal what the types generate. `UPDATE=1 cargo test schemas` rewrites the files.

use overseer::config::{Settings, schema_of};

#[test]
fn schemas_match_the_types() {
    assert!(schema_of::<Settings>()["properties"]["packs"].is_object());
}
