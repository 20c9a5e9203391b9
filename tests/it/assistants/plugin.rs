//! The plugin that the marketplaces list is what `install --portable` writes.

use std::fs;

use serde_json::Value;

use crate::support::{Sandbox, project_path};

fn shipped(path: &str) -> Value {
    serde_json::from_slice(&fs::read(project_path(path)).unwrap()).unwrap()
}

#[apply(test!)]
fn the_plugin_holds_the_hooks_and_the_server() {
    let sandbox = Sandbox::new();
    let install = "install --scope project --portable";
    sandbox
        .sh(&format!(
            "overseer claude hook {install}; overseer claude mcp {install} --toolsets phases,quality"
        ))
        .expect(0);
    for (written, file) in [(".claude/settings.json", "hooks/hooks.json"), (".mcp.json", ".mcp.json")] {
        crate::support::expect_current(&format!("packaging/plugin/{file}"), &sandbox.read(written), "plugin");
    }
}

#[apply(test!)]
fn both_marketplaces_lead_to_this_version() {
    let markets = [
        (".claude-plugin/marketplace.json", "/plugins/0/source", ".claude-plugin"),
        (".agents/plugins/marketplace.json", "/plugins/0/source/path", ".codex-plugin"),
    ];
    for (market, source, manifests) in markets {
        let market = shipped(market);
        let folder = market.pointer(source).unwrap().as_str().unwrap();
        let manifest = shipped(&format!("{folder}/{manifests}/plugin.json"));
        assert_eq!(manifest["name"], market["plugins"][0]["name"]);
        assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    }
}
