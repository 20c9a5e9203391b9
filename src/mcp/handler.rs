//! Answers the protocol's requests from the registry.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use clap::ValueEnum;
use rmcp::model::{
    self, CallToolRequestParams, CallToolResponse, CallToolResult, DiscoverResult, GetPromptRequestParams,
    GetPromptResponse, GetPromptResult, Implementation, InitializeRequestParams, InitializeResult,
    JsonObject, ListPromptsResult, ListResourceTemplatesResult, ListResourcesResult, ListToolsResult,
    PaginatedRequestParams, PromptMessage, ReadResourceRequestParams, ReadResourceResponse,
    ReadResourceResult, ResourceContents, Role, ServerCapabilities, ServerConfig,
};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Value, json};

use super::elicitation::{self, OwnerAnswer};
use super::{Calls, progress, roots, schema};
use crate::error::{Code, Error, Result};
use crate::gate::{Channel, NEEDS_APPROVAL};
use crate::process::Shield;
use crate::testing::STILL_RUNNING;
use crate::text;
use crate::tools::approval::{self, CallOutcome};
use crate::tools::{Context, Host, Progress, Prompt, Toolset, registry};

type Request = rmcp::service::RequestContext<RoleServer>;
type Page = Option<PaginatedRequestParams>;
type Answer<T> = Result<T, ErrorData>;

/// Clones serve different clients and share everything.
#[derive(Clone)]
pub struct Server {
    host: Arc<Host>,
    calls: Arc<Calls>,
}

impl Server {
    pub fn new(host: Host, calls: Calls) -> Self {
        Shield::serve_clients();
        Self { host: Arc::new(host), calls: Arc::new(calls) }
    }

    pub fn calls(&self) -> &Calls {
        &self.calls
    }

    async fn run<T: Send + 'static>(
        &self,
        request: &Request,
        progress: Progress,
        work: impl FnOnce(&Context) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let host =
            roots::of(request).map_or_else(|| self.host.clone(), |roots| self.host.for_client(roots).into());
        self.calls
            .run(&request.ct, move |cancel| {
                work(&Context { cancel, progress, hurried_since: Some(Instant::now()), ..Context::new(host) })
            })
            .await
    }

    /// For requests whose failures are the protocol's errors rather than results.
    async fn answer<T: Send + 'static>(
        &self,
        request: &Request,
        work: impl FnOnce(&Context) -> Result<T> + Send + 'static,
    ) -> Answer<T> {
        self.run(request, Progress::default(), work).await.map_err(|error| protocol_error(&error))
    }

    /// Has the owner decide, for as long as the call needs them and they answer.
    async fn settle(
        &self,
        (params, request): (&CallToolRequestParams, &Request),
        progress: Progress,
        mut outcome: CallOutcome,
    ) -> Result<(&'static str, CallToolResponse)> {
        loop {
            let waiting = match outcome {
                CallOutcome::Done(reply) => {
                    return Ok(("ok", CallToolResult::structured(reply.output).into()));
                }
                CallOutcome::Waiting(waiting) => Arc::from(waiting),
            };
            let (mut answer, shared) = (OwnerAnswer::Absent, Arc::clone(&waiting));
            if elicitation::can_ask(request) {
                let waiting = Arc::clone(&waiting);
                let word = move |context: &Context| elicitation::question(context, &waiting);
                let question = self.run(request, Progress::default(), word).await?;
                answer = elicitation::ask(request, params, &shared, question).await;
            }
            let reply = match answer {
                OwnerAnswer::Accepted => {
                    let accept =
                        move |context: &Context| approval::accept(context, &shared, Channel::Elicitation);
                    outcome = self.run(request, progress.clone(), accept).await?;
                    continue;
                }
                OwnerAnswer::Declined => {
                    self.run(request, Progress::default(), move |_| approval::reject(&shared)).await?;
                    CallToolResult::structured(approval::reply(&waiting, true)).into()
                }
                OwnerAnswer::Absent => CallToolResult::structured(approval::reply(&waiting, false)).into(),
                OwnerAnswer::Deferred(question) => question.into(),
            };
            return Ok((NEEDS_APPROVAL.0, reply));
        }
    }

    /// Plain text from unmerged layers: a client waits for this, and no mistake in them may keep it out.
    async fn instructions(&self, request: &Request) -> Option<String> {
        let is_codex =
            request.peer.peer_info().is_some_and(|peer| peer.client_info.name.starts_with("codex"));
        let gather = move |Context { host, .. }: &Context| {
            let layers = host.layers(None).unwrap_or_default();
            let offered = Toolset::value_variants().iter().filter(|toolset| host.offers(**toolset));
            let names = offered.filter_map(Toolset::to_possible_value);
            let text = |name: &str| layers.template_text(&format!("mcp/instructions/{name}.md"));
            let of_client = is_codex.then(|| text("codex")).flatten();
            Ok(names.filter_map(|name| text(name.get_name())).chain(of_client).collect())
        };
        self.answer(request, gather).await.ok()
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let capabilities =
            ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("overseer", env!("CARGO_PKG_VERSION")))
    }

    async fn initialize(&self, asked: InitializeRequestParams, request: Request) -> Answer<InitializeResult> {
        let mut info = self.negotiate_initialize(&asked)?;
        request.peer.set_peer_info(asked);
        info.instructions = self.instructions(&request).await;
        Ok(info)
    }

    async fn discover(&self, request: Request) -> Answer<DiscoverResult> {
        let mut info = self.get_info();
        info.instructions = self.instructions(&request).await;
        Ok(DiscoverResult::from_server_info(self.supported_protocol_versions().into_owned(), info))
    }

    async fn list_tools(&self, _: Page, request: Request) -> Answer<ListToolsResult> {
        let list =
            |context: &Context| Ok(registry::tools(&context.host).iter().map(schema::describe).collect());
        self.answer(&request, list).await.map(ListToolsResult::with_all_items)
    }

    async fn call_tool(&self, asked: CallToolRequestParams, request: Request) -> Answer<CallToolResponse> {
        let (started, arguments) = (Instant::now(), asked.arguments.clone().unwrap_or_default());
        let logged = |text: &str| text::shorten(text, 200).into_owned();
        let (tool, repo_root) =
            (logged(&asked.name), arguments.get("repo_root").and_then(Value::as_str).map(logged));
        // An unknown tool is the protocol's error. All else is a result, which the model gets to read.
        let name = asked.name.clone();
        let call = move |context: &Context| match registry::find(&context.host, &name) {
            Ok(_) => approval::call(context, &name, arguments).map(Ok),
            Err(unknown) => Ok(Err(unknown)),
        };
        let outcome = progress::relay(&request, |progress| async {
            match self.run(&request, progress.clone(), call).await? {
                Ok(outcome) => self.settle((&asked, &request), progress, outcome).await.map(Ok),
                Err(unknown) => Ok(Err(unknown)),
            }
        })
        .await;
        let (code, answer) = match outcome {
            Ok(Ok((code, response))) => (code, Ok(response)),
            Ok(Err(unknown)) => ("unknown_tool", Err(protocol_error(&unknown))),
            Err(running) if running.code() == STILL_RUNNING => {
                let reply = json!({"status": STILL_RUNNING, "message": running.to_string()});
                (STILL_RUNNING.0, Ok(CallToolResult::structured(reply).into()))
            }
            // Text alone: some clients check even an error's structured content against the output schema.
            Err(error) => {
                let text = model::ContentBlock::text(error.to_json().to_string());
                (error.code().0, Ok(CallToolResult::error(vec![text]).into()))
            }
        };
        tracing::info!(tool, repo_root, outcome = code, ms = started.elapsed().as_millis() as u64, "call");
        answer
    }

    async fn list_resources(&self, _: Page, _: Request) -> Answer<ListResourcesResult> {
        let listed =
            registry::resources(&self.host).filter(|resource| !resource.uri.contains('{')).map(|resource| {
                let listed = model::Resource::new(resource.uri, resource.name);
                listed.with_description(resource.description).with_mime_type(resource.mime_type)
            });
        Ok(ListResourcesResult::with_all_items(listed.collect()))
    }

    async fn list_resource_templates(&self, _: Page, _: Request) -> Answer<ListResourceTemplatesResult> {
        let listed =
            registry::resources(&self.host).filter(|resource| resource.uri.contains('{')).map(|resource| {
                let listed = model::ResourceTemplate::new(resource.uri, resource.name);
                listed.with_description(resource.description).with_mime_type(resource.mime_type)
            });
        Ok(ListResourceTemplatesResult::with_all_items(listed.collect()))
    }

    async fn read_resource(
        &self,
        asked: ReadResourceRequestParams,
        request: Request,
    ) -> Answer<ReadResourceResponse> {
        let uri = asked.uri.clone();
        match self.run(&request, Progress::default(), move |context| read(context, &uri)).await {
            Ok(contents) => Ok(ReadResourceResult::new(vec![contents]).into()),
            Err(error) if error.code() == Code::NOT_FOUND => {
                Err(ErrorData::resource_not_found(error.to_string(), Some(json!({"uri": asked.uri}))))
            }
            Err(error) => Err(protocol_error(&error)),
        }
    }

    async fn list_prompts(&self, _: Page, _: Request) -> Answer<ListPromptsResult> {
        Ok(ListPromptsResult::with_all_items(registry::prompts(&self.host).map(describe_prompt).collect()))
    }

    async fn get_prompt(&self, asked: GetPromptRequestParams, request: Request) -> Answer<GetPromptResponse> {
        let arguments = asked.arguments.unwrap_or_default();
        self.answer(&request, move |context| render(context, &asked.name, arguments)).await.map(Into::into)
    }
}

fn read(context: &Context, uri: &str) -> Result<ResourceContents> {
    for resource in registry::resources(&context.host) {
        if let Some(text) = (resource.read)(context, uri)? {
            return Ok(ResourceContents::text(text, uri).with_mime_type(resource.mime_type));
        }
    }
    Err(Error::new(Code::NOT_FOUND, format!("there is no resource at {}", text::shorten(uri, 200)))
        .with_help(text::suggest(uri, registry::resources(&context.host).map(|resource| resource.uri))))
}

fn describe_prompt(prompt: &Prompt) -> model::Prompt {
    let arguments = prompt.arguments.iter().map(|argument| {
        model::PromptArgument::new(argument.name)
            .with_description(argument.description)
            .with_required(argument.required)
    });
    model::Prompt::new(prompt.name, Some(prompt.description), Some(arguments.collect()))
}

fn render(context: &Context, name: &str, given: JsonObject) -> Result<GetPromptResult> {
    let prompts = || registry::prompts(&context.host);
    let prompt = prompts().find(|prompt| prompt.name == name).ok_or_else(|| {
        Error::new(Code::NOT_FOUND, format!("there is no prompt named `{}`", text::shorten(name, 100)))
            .with_help(text::suggest(name, prompts().map(|prompt| prompt.name)))
    })?;
    let known = || prompt.arguments.iter().map(|argument| argument.name);
    let mut arguments = BTreeMap::new();
    // A client's form sends the fields that were left blank too.
    for (name, value) in given.into_iter().filter(|(_, value)| !value.is_null() && *value != "") {
        if !known().any(|known| known == name) {
            let message = format!("{} has no argument `{}`", prompt.name, text::shorten(&name, 100));
            return Err(Error::invalid_input(message).with_help(text::suggest(&name, known())));
        }
        arguments.insert(name, value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    }
    if let Some(missing) =
        prompt.arguments.iter().find(|wanted| wanted.required && !arguments.contains_key(wanted.name))
    {
        return Err(Error::invalid_input(format!("{name} needs the argument `{}`", missing.name)));
    }
    let message = PromptMessage::new_text(Role::User, (prompt.render)(context, &arguments)?);
    Ok(GetPromptResult::new(vec![message]).with_description(prompt.description))
}

fn protocol_error(error: &Error) -> ErrorData {
    let code = match error.code() {
        Code::INVALID_INPUT | Code::NOT_FOUND | Code::REFUSED => model::ErrorCode::INVALID_PARAMS,
        _ => model::ErrorCode::INTERNAL_ERROR,
    };
    ErrorData::new(code, error.to_string(), Some(error.to_json()))
}
