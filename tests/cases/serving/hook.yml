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
    - {write: {~/.config/overseer/sentinel.yml: "packs: ["}, run: sh ~/hook Stop, json: {decision: block}}

- name: it never blocks when it cannot count the rounds, and never exits 2
  config: *config
  files: *files
  git: true
  steps:
    - {run: sh ~/hook Stop true, json: {decision: $absent}}
    - {run: rm -r ~/.cache; touch ~/.cache; sh ~/hook Stop, exit: 1, never: [block]}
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
    - run: |
        command=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["hooks"]["Stop"][0]["hooks"][0]["command"])' < ~/.claude/settings.json)
        export CLAUDE_PROJECT_DIR=$PWD
        cd / && echo '{"hook_event_name": "Stop", "session_id": "../x", "cwd": "/"}' | sh -c "$command"
      json: {decision: block}
