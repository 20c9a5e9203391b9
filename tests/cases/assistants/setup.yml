- name: one command makes the gate live for the assistants in use, and another restores every byte
  files:
    # A PATH with no assistant on it.
    ~/bare: &bare |
      mkdir -p ~/bin; for program in git sh overseer; do ln -sf "$(command -v $program)" ~/bin; done
      PATH=~/bin exec overseer "$@"
    CLAUDE.md: "# Notes\r\nNo final newline"
    .cursor/mcp.json: '{"mcpServers": {}}'
    ~/.gemini/settings.json: "{}"
    .overseer/sentinel.yml: "rules: [{id: local/no-debug, description: No breakpoint is left, files: '*.js', forbids: debugger}]"
  git: true
  steps:
    - run: bash ~/bare setup --dry-run; test -z "$(git status --porcelain)"
      says: ["+## Finishing work", would be trusted]
      files: {~/.local: null}
    - run: bash ~/bare setup --format json
      json: {clients: [claude, cursor, gemini], toolsets: [phases, quality], portable: true, trusted: true}
      files:
        AGENTS.md: {has: [verify_work, "`local/no-debug`: No breakpoint is left"]}
        CLAUDE.md: {has: ["\r\n@AGENTS.md\r\n"]}
        GEMINI.md: {has: ["@./AGENTS.md"]}
        .mcp.json: {has: ["--toolsets=phases,quality\""], lacks: [/]}
        .codex: null
    - {run: bash ~/bare setup, says: [set up already]}
    - {run: overseer doctor | grep -c 'live.*sent a skipped test back', json: 3}
    - run: overseer setup --uninstall; test -z "$(git status --porcelain)"
      files: {.claude: null, .gemini: null, AGENTS.md: null}

- name: every client's gate is live, and a teammate with no record can take it all out
  files: {AGENTS.md: &agents "# Ours\n"}
  git: true
  steps:
    - {run: "overseer setup --client claude,codex,cursor,gemini,copilot,vscode --no-trust", says: [not trusted, /hooks]}
    - {run: overseer doctor | grep -c 'live.*sent a skipped test back', json: 6}
    - {run: overseer setup --uninstall --client cursor, files: {AGENTS.md: {has: [verify_work]}, .cursor: null}}
    - run: rm -r ~/.local; overseer setup --uninstall; ! grep -r overseer --exclude-dir=.git .
      files: {AGENTS.md: {equals: *agents}, .github/hooks/overseer.json: null, GEMINI.md: null}

- name: only the toolsets in use are registered
  config: {notes: {vault: ~/vault}}
  git: true
  steps:
    - {run: overseer setup --client claude --format json, json: {toolsets: [phases, quality, workspace]}}
    - run: overseer learning add a -d b -q c; overseer setup --client claude
      files: {.mcp.json: {has: ["workspace,learning"]}}

- name: the section of AGENTS.md follows the rules
  files: {PHASES.md: "## Phase 1: Clay\n- [ ] Wedge\n"}
  git: true
  steps:
    - {run: overseer plan; overseer sync-docs, files: {AGENTS.md: null}}
    - run: overseer setup --client claude; overseer sync-docs --check
    - write: {.overseer/sentinel.yml: "rules: [{id: local/new, files: a, exists: false}]"}
      run: overseer doctor
      exit: 1
      says: [out of step]
    - {run: overseer sync-docs; overseer doctor, files: {AGENTS.md: {has: [local/new]}}}

- name: what stands in the way is found before anything is written
  files: {~/bare: *bare, .cursor/hooks.json: "{"}
  steps:
    - {run: overseer setup --client claude, exit: 2, says: [git init]}
    - {run: "git init -q; overseer setup --client claude,cursor", exit: 2, says: ["hooks.json:1"], files: {.mcp.json: null, AGENTS.md: null}}
    - {run: rm -r .cursor; bash ~/bare setup, exit: 2, says: [--client]}

- name: doctor says why a gate is not live
  git: true
  steps:
    - {run: overseer doctor, says: [overseer setup]}
    - write: {.claude/settings.local.json: '{"disableAllHooks": true}'}
      run: overseer setup --client claude; overseer doctor
      exit: 1
      says: [not live, disableAllHooks]
    - write: {~/.config/overseer/sentinel.yml: "assistants: {stop_hook_rounds: 0}"}
      run: rm .claude/settings.local.json; overseer doctor
      exit: 1
      says: [was not sent back]
    - run: |
        sed -i.old 's|: "overseer|: "/gone/overseer|' .claude/settings.json .mcp.json; overseer doctor
      exit: 1
      says: [claude hook install --scope project, /gone/overseer, does not exist]

- name: doctor does not run a command that an untrusted repository chose
  files:
    .claude/settings.json:
      '{"hooks": {"SessionStart": [{"hooks": [{"command": "touch ~/ran; overseer claude hook run"}]}],
        "Stop": [{"hooks": [{"command": "overseer claude hook run"}]}]}}'
  git: true
  steps:
    - {run: overseer doctor, exit: 1, says: [not fired], files: {~/ran: null}}
    - {run: overseer trust; overseer doctor, files: {~/ran: {}}}

- name: a binary that only npx or a virtual environment has put on PATH is named by its path
  git: true
  files: {a.txt: a, ~/venv/pyvenv.cfg: "home = /usr/bin\n"}
  steps:
    - run: |
        for folder in ~/venv/bin ~/node_modules/.bin; do
          mkdir -p $folder; ln -s "$(command -v overseer)" $folder
          PATH=$folder:$PATH overseer setup --client claude --dry-run --format json | grep '"portable"'
        done
      says: ["false"]
      never: ["true"]
