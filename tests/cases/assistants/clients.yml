# Each client's side of the contract, after the sources that docs/assistants.md names. tests/it/assistants/replay.rs
# plays a conversation through the commands that `hook install` wrote. In payloads, DIR is the repository and
# FILE the file that is edited. A reply has exactly the shape given, where TEXT is any text.
- name: Claude Code
  client: claude
  settings: &claude_file .claude/settings.json
  events: &claude_events {start: SessionStart, prompt: UserPromptSubmit, before: PreToolUse, after: PostToolUse, stop: Stop}
  common: {session_id: abc123, transcript_path: /t.jsonl, cwd: DIR, permission_mode: default}
  payloads:
    start: {hook_event_name: SessionStart, source: startup}
    prompt: {hook_event_name: UserPromptSubmit, prompt: PROMPT}
    before: {hook_event_name: PreToolUse, tool_name: Bash, tool_input: {command: SCRIPT}, tool_use_id: t1}
    after: {hook_event_name: PostToolUse, tool_name: Edit, tool_input: {file_path: FILE, old_string: a, new_string: b}, tool_response: {}, tool_use_id: t1}
    stop: {hook_event_name: Stop, stop_hook_active: false, last_assistant_message: Done., background_tasks: []}
  continued: &active {stop_hook_active: true}
  replies:
    pass: null
    context: &context {hookSpecificOutput: {hookEventName: PostToolUse, additionalContext: TEXT}}
    objection: &ask {hookSpecificOutput: {hookEventName: PreToolUse, permissionDecision: ask, permissionDecisionReason: TEXT}}
    back: &block {decision: block, reason: TEXT}
    notice: &message {systemMessage: TEXT}
  published:
    module: claude-agent-sdk/sdk
    types: {start: HookInput, prompt: HookInput, before: HookInput, after: HookInput, stop: HookInput,
      context: HookJSONOutput, objection: HookJSONOutput, back: HookJSONOutput, notice: HookJSONOutput}

- name: Codex
  client: codex
  settings: .codex/hooks.json
  events: *claude_events
  common: {session_id: thr_1, transcript_path: null, cwd: DIR, model: m, permission_mode: default}
  payloads:
    start: {hook_event_name: SessionStart, source: startup}
    prompt: {hook_event_name: UserPromptSubmit, turn_id: u1, prompt: PROMPT}
    before: {hook_event_name: PreToolUse, turn_id: u1, tool_name: Bash, tool_input: {command: SCRIPT}, tool_use_id: t1}
    after:
      hook_event_name: PostToolUse
      turn_id: u1
      tool_name: apply_patch
      tool_input: {command: "*** Begin Patch\n*** Update File: test_sums.py\n@@\n-a\n+b\n*** End Patch"}
      tool_response: Done
      tool_use_id: t1
    stop: {hook_event_name: Stop, turn_id: u1, stop_hook_active: false, last_assistant_message: null}
  continued: *active
  replies:
    pass: {}
    context: *context
    objection: {hookSpecificOutput: {hookEventName: PreToolUse, permissionDecision: deny, permissionDecisionReason: TEXT}}
    back: *block
    notice: *message

- &cursor
  name: Cursor
  client: cursor
  settings: .cursor/hooks.json
  events: {start: sessionStart, prompt: beforeSubmitPrompt, before: preToolUse, after: postToolUse, stop: stop}
  common: {conversation_id: c1, generation_id: g1, model: m, cursor_version: 1.7.2, workspace_roots: [DIR], user_email: null}
  payloads:
    start: {hook_event_name: sessionStart, session_id: c1, is_background_agent: false}
    prompt: {hook_event_name: beforeSubmitPrompt, prompt: PROMPT, attachments: []}
    before: {hook_event_name: preToolUse, tool_name: Shell, tool_input: {command: SCRIPT, working_directory: DIR}, cwd: DIR}
    after: {hook_event_name: postToolUse, tool_name: Write, tool_input: {file_path: FILE}, tool_output: "{}", cwd: DIR}
    stop: {hook_event_name: stop, status: completed, loop_count: 0}
  continued: {loop_count: 1}
  replies:
    pass: {}
    context: {additional_context: TEXT}
    objection: {permission: deny, user_message: TEXT, agent_message: TEXT}
    back: {followup_message: TEXT}
    notice: {user_message: TEXT}

- {<<: *cursor, name: "Cursor, through Claude Code's settings", client: claude, settings: *claude_file, events: *claude_events}

- name: Gemini CLI
  client: gemini
  settings: .gemini/settings.json
  events: {start: SessionStart, prompt: BeforeAgent, before: BeforeTool, after: AfterTool, stop: AfterAgent}
  common: {session_id: s1, transcript_path: /t.json, cwd: DIR, timestamp: &time "2026-02-09T10:30:00.000Z"}
  payloads:
    start: {hook_event_name: SessionStart, source: startup}
    prompt: {hook_event_name: BeforeAgent, prompt: PROMPT}
    before: {hook_event_name: BeforeTool, tool_name: run_shell_command, tool_input: {command: SCRIPT}}
    after: {hook_event_name: AfterTool, tool_name: replace, tool_input: {file_path: FILE}, tool_response: {llmContent: ok}}
    stop: {hook_event_name: AfterAgent, prompt: Fix it, prompt_response: Done., stop_hook_active: false}
  continued: *active
  replies:
    pass: {}
    context: {hookSpecificOutput: {hookEventName: AfterTool, additionalContext: TEXT}}
    objection: &deny {decision: deny, reason: TEXT}
    back: *deny
    notice: *message
  published:
    module: gemini-cli-core/dist/src/hooks/types
    types: {start: SessionStartInput, prompt: BeforeAgentInput, before: BeforeToolInput, after: AfterToolInput, stop: AfterAgentInput,
      context: AfterToolOutput, objection: BeforeToolOutput, back: AfterAgentOutput, notice: AfterAgentOutput}

- name: Copilot
  client: copilot
  settings: .github/hooks/overseer.json
  events: {start: sessionStart, prompt: userPromptSubmitted, before: preToolUse, after: postToolUse, stop: agentStop}
  common: {sessionId: s1, timestamp: 1770633000000, cwd: DIR}
  payloads:
    start: {source: new, initialPrompt: Fix it}
    prompt: {prompt: PROMPT}
    before: {toolName: bash, toolArgs: '{"command": "SCRIPT"}'}
    after: {toolName: edit, toolArgs: {path: FILE}, toolResult: {resultType: success, textResultForLlm: ok}}
    stop: {transcriptPath: /t.jsonl, stopReason: end_turn, stop_hook_active: false}
  continued: *active
  replies: &copilot_replies
    pass: {}
    context: {additionalContext: TEXT}
    objection: {permissionDecision: ask, permissionDecisionReason: TEXT}
    back: *block
    notice: *message
  # These describe the replies. A command's payloads are spelt otherwise than a callback's.
  published:
    module: copilot-sdk/dist/types
    types: {context: PostToolUseHookOutput, objection: PreToolUseHookOutput, back: AgentStopHookOutput}

- name: Copilot, through Claude Code's settings
  client: claude
  settings: *claude_file
  events: *claude_events
  common: {session_id: s1, timestamp: *time, cwd: DIR}
  payloads:
    start: {hook_event_name: SessionStart, source: startup}
    prompt: {hook_event_name: UserPromptSubmit, prompt: PROMPT}
    before: {hook_event_name: PreToolUse, tool_name: Bash, tool_input: {command: SCRIPT}}
    after: {hook_event_name: PostToolUse, tool_name: Edit, tool_input: {path: FILE}, tool_result: {result_type: success}}
    stop: {hook_event_name: Stop, transcript_path: /t.jsonl, stop_reason: end_turn, stop_hook_active: false}
  continued: *active
  replies: *copilot_replies

- name: VS Code
  client: vscode
  settings: .github/hooks/overseer-vscode.json
  events: *claude_events
  common: {timestamp: *time, cwd: DIR, sessionId: s1, transcript_path: /t.json}
  payloads:
    start: {hookEventName: SessionStart, source: new}
    prompt: {hookEventName: UserPromptSubmit, prompt: PROMPT}
    before: {hookEventName: PreToolUse, tool_name: run_in_terminal, tool_input: {command: SCRIPT}, tool_use_id: t1}
    after: {hookEventName: PostToolUse, tool_name: editFiles, tool_input: {files: [test_sums.py]}, tool_response: Edited}
    stop: {hookEventName: Stop, stop_hook_active: false}
  continued: *active
  replies: &vscode_replies
    pass: {}
    context: *context
    objection: *ask
    back: {hookSpecificOutput: {hookEventName: Stop, decision: block, reason: TEXT}}
    notice: *message

# It never says that a stop is a continuation, and the loop must end all the same.
- name: VS Code with keys in snake case, through Claude Code's settings
  client: claude
  settings: *claude_file
  events: *claude_events
  common: {timestamp: *time, cwd: DIR, session_id: s1}
  payloads:
    start: {hook_event_name: SessionStart, source: new}
    prompt: {hook_event_name: UserPromptSubmit, prompt: PROMPT}
    before: {hook_event_name: PreToolUse, tool_name: run_in_terminal, tool_input: {command: SCRIPT}, tool_use_id: t1}
    after: {hook_event_name: PostToolUse, tool_name: multi_replace_string_in_file, tool_input: {replacements: [{filePath: FILE}]}}
    stop: {hook_event_name: Stop, stop_hook_active: false}
  continued: {}
  replies: *vscode_replies
