use serde_json::json;

use crate::support::{Mcp, Sandbox};

#[test]
fn unknown_names_are_refused() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(&sandbox);
    assert_eq!(mcp.fail("nothing", json!({}))["code"], "not_found");
    assert_eq!(mcp.prompt("nothing", json!({})).unwrap_err()["code"], "not_found");
    assert_eq!(mcp.resource("overseer://nothing").unwrap_err()["code"], -32002);
    assert_eq!(mcp.tools().len(), overseer::tools::registry::built_in().len());
}
