- name: only errors made since the session began are handed back
  config: &config
    packs: []
    rules:
      - {id: no-debug, files: "*.js", forbids: debugger, message: remove the debugger statement}
      - {id: no-log, severity: warning, files: "*.js", forbids: console}
  files: &files
    old.js: "debugger\n"
    # Calls the hook as Claude Code does: event, whether a hook kept the agent going, session.
    ~/hook: |
      printf '{"hook_event_name":"%s","stop_hook_active":%s,"session_id":"%s","cwd":"%s"}' \
        "$1" "${2:-false}" "${3:-one}" "$PWD" | overseer claude hook run
  git: true
  steps:
    - &start {run: sh ~/hook SessionStart, never: ["{"]}
    - &quiet {run: sh ~/hook Stop, never: ["{"]}
    - {<<: *quiet, write: {old.js: "console\n\ndebugger\n"}}
    - write: {new.js: "a\ndebugger\n"}
      run: sh ~/hook Stop
      json: {decision: block}
      says: ["new.js:2: remove the debugger statement [no-debug]"]
      never: [old.js]
    - {write: {new.js: "a\n"}, run: sh ~/hook Stop true, never: ["{"]}
    - {write: {old.js: "debugger\ndebugger\n"}, run: sh ~/hook Stop, says: ["old.js:2"]}
    - {<<: *quiet, write: {old.js: ""}}
    - {write: {old.js: "debugger\n"}, run: sh ~/hook Stop, json: {decision: block}}

- name: it gives up after three rounds, though each brings another error, and tells the user once
  config: *config
  files: *files
  git: true
  steps:
    - *start
    - {write: {a.js: debugger}, run: sh ~/hook Stop, json: {decision: block}}
    - {write: {b.js: debugger}, run: sh ~/hook Stop true, json: {decision: block}}
    - {write: {c.js: debugger}, run: sh ~/hook Stop true, json: {decision: block}}
    - {write: {d.js: debugger}, run: sh ~/hook Stop true, json: {decision: $absent}, says: [systemMessage, d.js]}
    - {write: {e.js: debugger}, run: sh ~/hook Stop true, json: {decision: $absent}}
    - *quiet
    - {write: {f.js: debugger}, run: sh ~/hook Stop, json: {decision: block}, never: [a.js]}

- name: neither compacting nor committing pardons an error
  config: *config
  files: *files
  git: true
  steps:
    - *start
    - {write: {new.js: debugger}, run: git add -A && git commit -qm More && sh ~/hook SessionStart}
    - {run: sh ~/hook Stop, json: {decision: block}}
    - {run: sh ~/hook SessionStart false two && sh ~/hook Stop false two, never: ["{"]}

- name: breaking the configuration is an error too
  config: *config
  files: *files
  git: true
  steps:
    - *start
    - write: {.overseer/sentinel.yml: "rules: ["}
      run: sh ~/hook Stop
      json: {decision: block}
      says: [sentinel.yml]
    - {run: rm -r .overseer && sh ~/hook Stop true, never: ["{"]}
    - {write: {~/.config/overseer/sentinel.yml: "packs: [", a.txt: a}, run: sh ~/hook Stop, json: {decision: block}}

- name: it never blocks when it cannot count the rounds, and never exits 2
  config: *config
  files: *files
  git: true
  steps:
    - {write: {new.js: debugger}, run: sh ~/hook Stop true, json: {decision: $absent}}
    - {run: rm -r ~/.cache; touch ~/.cache; sh ~/hook Stop, exit: 1, says: [has not been checked], never: [block]}
    - {run: echo nonsense | overseer claude hook run, exit: 1, says: [standard input]}

- name: a folder that is no repository is not checked
  config: *config
  files: *files
  steps: [*quiet]

- name: the installed command works from anywhere, with odd paths
  files: {"~/it's $odd/sentinel.yml": *config, old.js: debugger}
  git: true
  steps:
    - run: overseer claude hook install --config ~/it*/sentinel.yml
    - write: {new.js: debugger}
      run: |
        command=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["hooks"]["Stop"][0]["hooks"][0]["command"])' < ~/.claude/settings.json)
        export CLAUDE_PROJECT_DIR=$PWD
        cd / && echo '{"hook_event_name": "Stop", "session_id": "../x", "cwd": "/"}' | sh -c "$command"
      json: {decision: block}

- name: an event that comes through two clients' settings is answered once
  config: *config
  files:
    ~/stop: |
      printf '{"hook_event_name":"stop","conversation_id":"c","workspace_roots":["%s"],"loop_count":0}' "$PWD" |
        overseer "$1" hook run
  git: true
  steps:
    - {write: {a.js: debugger}, run: "{ sh ~/stop cursor; sh ~/stop claude; } | grep -c followup", says: ["1"]}
    - {run: "{ sh ~/stop claude & sh ~/stop cursor; wait; } | grep -c followup", says: ["1"]}
    - {run: sh ~/stop cursor, says: [not be sent back again]}

- name: an interruption, and a wait for other agents, are no stop
  config: *config
  files: *files
  git: true
  steps:
    - write: {a.js: debugger}
      run: echo '{"hook_event_name":"stop","conversation_id":"c","status":"aborted"}' | overseer cursor hook run
      json: {followup_message: $absent}
    - run: echo '{"hook_event_name":"Stop","session_id":"s","background_tasks":[{"type":"subagent","status":"running"}]}' | overseer claude hook run
      never: ["{"]
    - {run: sh ~/hook Stop, json: {decision: block}}

- name: a failure of overseer never makes Copilot refuse a tool call
  git: true
  steps:
    - run: |
        touch ~/.cache
        echo '{"sessionId":"s","toolName":"bash","toolArgs":{"command":"ls"}}' | overseer copilot hook run
      json: {permissionDecision: $absent}
      says: [has not been checked]
    - run: |
        overseer copilot hook install --scope project --portable
        command=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["hooks"]["preToolUse"][0]["command"])' < .github/hooks/overseer.json)
        PATH=/nowhere /bin/sh -c "$command"
      says: [not found]

- name: a configuration that was broken at the start holds nothing up, and is told of
  files: {<<: *files, .overseer/sentinel.yml: "rules: ["}
  git: true
  steps:
    - {run: sh ~/hook SessionStart, says: [additionalContext, sentinel.yml]}
    - {write: {a.txt: a}, run: sh ~/hook Stop, json: {decision: $absent}, says: [systemMessage, sentinel.yml]}

- name: a folder without git is gated if it has a layer, from any of its subfolders
  config: *config
  files: {<<: *files, .overseer/sentinel.yml: "{}", src/a.txt: ""}
  steps:
    - {run: cd src; sh ~/hook SessionStart, never: ["{"]}
    - {write: {new.js: debugger}, run: cd src; sh ~/hook Stop, says: [block, "new.js:1"], never: [old.js]}
