//! A blocking MCP client, rmcp's, talking to the real `overseer mcp`.

use std::path::PathBuf;
use std::process::Command;

use rmcp::model::{CallToolRequestParams, GetPromptRequestParams, ReadResourceRequestParams};
use rmcp::service::RunningService;
use rmcp::transport::TokioChildProcess;
use rmcp::{RoleClient, ServiceError, ServiceExt};
use serde_json::{Value, json};
use tokio::runtime::{Builder, Runtime};

use super::Sandbox;

/// A client with some folders open.
struct Editor(Vec<PathBuf>);

#[allow(deprecated, reason = "clients still have roots")]
impl rmcp::ClientHandler for Editor {
    fn get_info(&self) -> rmcp::model::ClientConfig {
        let mut info = rmcp::model::ClientConfig::default();
        info.capabilities.roots = (!self.0.is_empty()).then(Default::default);
        info
    }

    async fn list_roots(
        &self,
        _: rmcp::service::RequestContext<RoleClient>,
    ) -> Result<rmcp::model::ListRootsResult, rmcp::ErrorData> {
        const ESCAPED: &percent_encoding::AsciiSet = &percent_encoding::NON_ALPHANUMERIC.remove(b'/');
        let root = |folder: &PathBuf| json!({"uri": format!("file://{}", percent_encoding::utf8_percent_encode(folder.to_str().unwrap(), ESCAPED))});
        Ok(serde_json::from_value(json!({"roots": self.0.iter().map(root).collect::<Vec<_>>()})).unwrap())
    }
}

pub struct Mcp {
    client: RunningService<RoleClient, Editor>,
    runtime: Runtime,
    tools: std::sync::OnceLock<Vec<Value>>,
}

impl Mcp {
    /// Starts in the sandbox's repository, which calls without a `repo_root` therefore use.
    pub fn start(sandbox: &Sandbox) -> Self {
        Self::spawn(sandbox.overseer(&["mcp"]))
    }

    /// For other arguments, variables or folders: begin with `sandbox.overseer(&["mcp"])`.
    /// The client has the server's folder open.
    pub fn spawn(command: Command) -> Self {
        let roots = command.get_current_dir().map(PathBuf::from).into_iter().collect();
        Self::with_roots(command, roots)
    }

    pub fn with_roots(command: Command, roots: Vec<PathBuf>) -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let connect = async {
            Editor(roots).serve(TokioChildProcess::new(tokio::process::Command::from(command)).unwrap()).await
        };
        Self {
            client: runtime.block_on(connect).expect("the server answers"),
            runtime,
            tools: Default::default(),
        }
    }

    /// As first listed.
    pub fn tools(&self) -> &[Value] {
        let list = || self.runtime.block_on(self.client.list_all_tools()).unwrap();
        self.tools.get_or_init(|| list().iter().map(|tool| json!(tool)).collect())
    }

    /// The result of a call that must succeed.
    #[track_caller]
    pub fn call(&self, tool: &str, arguments: Value) -> Value {
        self.try_call(tool, arguments).unwrap_or_else(|error| panic!("{tool} failed: {error}"))
    }

    /// The `{code, message, details?}` of a call that must fail.
    #[track_caller]
    pub fn fail(&self, tool: &str, arguments: Value) -> Value {
        self.try_call(tool, arguments).expect_err("the call fails")
    }

    /// A result must equal its text form and fit the tool's output schema.
    pub fn try_call(&self, tool: &str, arguments: Value) -> Result<Value, Value> {
        let request = CallToolRequestParams::new(tool.to_owned()).with_arguments(object(arguments));
        let result = json!(self.runtime.block_on(self.client.call_tool(request)).map_err(refusal)?);
        let text: Value = serde_json::from_str(result["content"][0]["text"].as_str().unwrap()).unwrap();
        if result["isError"] == true {
            return Err(text);
        }
        assert_eq!(text, result["structuredContent"]);
        let listed = self.tools().iter().find(|listed| listed["name"] == tool);
        if let Some(schema) = listed.and_then(|listed| listed.get("outputSchema")) {
            jsonschema::validate(schema, &text)
                .unwrap_or_else(|error| panic!("{tool} breaks its schema: {error}"));
        }
        Ok(text)
    }

    /// The text of a resource.
    pub fn resource(&self, uri: &str) -> Result<String, Value> {
        let read = self.client.read_resource(ReadResourceRequestParams::new(uri));
        Ok(json!(self.runtime.block_on(read).map_err(refusal)?)["contents"][0]["text"]
            .as_str()
            .unwrap()
            .to_owned())
    }

    /// The text of a prompt.
    pub fn prompt(&self, name: &str, arguments: Value) -> Result<String, Value> {
        let get = self.client.get_prompt(GetPromptRequestParams::new(name).with_arguments(object(arguments)));
        let result = json!(self.runtime.block_on(get).map_err(refusal)?);
        Ok(result["messages"][0]["content"]["text"].as_str().unwrap().to_owned())
    }
}

fn object(arguments: Value) -> serde_json::Map<String, Value> {
    serde_json::from_value(arguments).expect("arguments are an object")
}

/// overseer's own error where the protocol's carries one, and otherwise the protocol's.
fn refusal(error: ServiceError) -> Value {
    let ServiceError::McpError(error) = error else { panic!("{error}") };
    error.data.clone().filter(|data| data.get("code").is_some()).unwrap_or_else(|| json!(error))
}
