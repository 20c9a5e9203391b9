- name: a dry run shows the change, hides its neighbours and writes nothing
  files:
    ~/.cursor/mcp.json: &cursor |
      {
        "mcpServers": {
          "other": {
            "env": {"API_KEY": "hunter2"}
          }
        }
      }
  steps:
    - run: overseer cursor mcp install --dry-run
      says: ['+    "overseer": {', nothing was written]
      never: [hunter2]
      files: {~/.cursor/mcp.json: {equals: *cursor}, ~/.local: null}
    - run: overseer codex mcp install --dry-run
      says: ["+[mcp_servers.overseer]"]
      files: {~/.codex: null}

- name: a file that does not parse is refused at its line
  files:
    ~/.cursor/mcp.json: &broken "{\n  \"a\": \"hunter2\"\n  \"b\": 2\n}\n"
    ~/.codex/config.toml: "a = 1\n[mcp_servers\n"
    ~/.claude/.claude.json: "[]"
    .vscode/mcp.json: '{"servers": []}'
  steps:
    - {run: overseer cursor mcp install, exit: 2, says: ["mcp.json:"], never: [hunter2], files: {~/.cursor/mcp.json: {equals: *broken}}}
    - {run: overseer cursor mcp uninstall, exit: 2, files: {~/.cursor/mcp.json: {equals: *broken}}}
    - {run: overseer codex mcp install, exit: 2, says: ["config.toml:2"]}
    - {run: overseer claude mcp install, exit: 2, says: [does not hold an object]}
    - {run: overseer vscode mcp install --scope project, exit: 2, says: ["`servers` is not an object"]}

- name: a key written twice is refused
  files: {~/.cursor/mcp.json: &twice '{"mcpServers": {"a": {}}, "mcpServers": {"b": {}}}'}
  steps:
    - {run: overseer cursor mcp install, exit: 2, says: [mcpServers], files: {~/.cursor/mcp.json: {equals: *twice}}}

- name: a file in another encoding is refused
  steps:
    - {run: "mkdir ~/.cursor; printf '{\"a\": \"\\351\"}' > ~/.cursor/mcp.json; overseer cursor mcp install", exit: 2, says: [save it as UTF-8]}

- name: installing again keeps what the user added to the entry
  files:
    ~/.codex/config.toml: |
      [mcp_servers.overseer]
      command = "/old/overseer"
      tool_timeout_sec = 900 # the tests are slow
      env = { MINE = "1", OVERSEER_CONFIG = "/old.yml" }
      env_vars = ["OWN"]
  steps:
    - run: overseer codex mcp install --toolsets phases,quality
      files:
        ~/.codex/config.toml:
          has: ["900 # the tests are slow", 'MINE = "1"', '"OWN"', SSH_AUTH_SOCK, "--toolsets=phases,quality"]
          lacks: [/old]
    - run: overseer codex mcp uninstall
      files: {~/.codex/config.toml: {lacks: [overseer]}}

- name: a remote entry is not overwritten
  files: {~/.cursor/mcp.json: '{"mcpServers": {"overseer": {"url": "https://mcp.example/mcp"}}}'}
  steps:
    - {run: overseer cursor mcp install, exit: 2, says: [remote server]}

- name: Codex is given the names of secrets and never their values
  config: {integrations: {github: [{name: work, token: "env:WORK_TOKEN"}]}}
  steps:
    - run: WORK_TOKEN=hunter2 overseer codex mcp install
      files: {~/.codex/config.toml: {has: ['"WORK_TOKEN"'], lacks: [hunter2]}}

- name: without their variables the clients' files are in the home
  steps:
    - run: unset CLAUDE_CONFIG_DIR CODEX_HOME; overseer claude mcp install && overseer codex mcp install && overseer claude hook install
      files: {~/.claude.json: {has: ['"stdio"']}, ~/.codex/config.toml: {}, ~/.claude/settings.json: {has: [Stop]}}

- name: a portable entry names nothing of this machine
  git: true
  files: {src/a: ""}
  steps:
    - run: cd src && overseer claude mcp install --scope project --portable
      files: {.mcp.json: {has: ['"command": "overseer"'], lacks: [/, env]}}

- name: modes and links are kept
  files: {~/dotfiles/mcp.json: "{}"}
  steps:
    - run: chmod 640 ~/dotfiles/mcp.json; mkdir ~/.cursor; ln -s ../dotfiles/mcp.json ~/.cursor/mcp.json; overseer cursor mcp install
      files: {~/dotfiles/mcp.json: {has: [overseer]}}
    - {run: test -L ~/.cursor/mcp.json && ls -l ~/dotfiles/mcp.json, says: [-rw-r-----]}

- name: a read-only file is left alone
  files: {~/.cursor/mcp.json: "{}"}
  steps:
    - {run: chmod 444 ~/.cursor/mcp.json; overseer cursor mcp install, exit: 2, says: [read-only], files: {~/.cursor/mcp.json: {equals: "{}"}}}

- name: a project's file cannot lead out of the project
  files: {~/elsewhere/a.json: "{}"}
  steps:
    - {run: ln -s ~/elsewhere/a.json .mcp.json; overseer claude mcp install --scope project, exit: 2, says: [symbolic link]}
    - {run: ln -s ~/elsewhere .cursor; overseer cursor mcp install --scope project, exit: 2, says: [symbolic link]}
    - {run: ln -s ~/nowhere .codex; overseer codex mcp install --scope project, exit: 2, says: [symbolic link]}
    - files: {~/elsewhere/a.json: {equals: "{}"}, ~/elsewhere/mcp.json: null, ~/nowhere: null}

- name: what cannot be passed on is refused
  files: {"${x}.yml": "{}"}
  steps:
    - {run: overseer claude mcp install --trust, exit: 2, says: [overseer trust]}
    - {run: "overseer claude mcp install --config '${x}.yml'", exit: 2, says: [would misread]}
    - {run: overseer claude mcp install --config missing.yml, exit: 2, files: {~/.claude: null}}

- name: a record from a newer release is refused
  steps:
    - run: overseer cursor mcp install && for f in ~/.local/share/overseer/clients/*; do echo '{"version":2,"data":0}' > "$f"; done
    - {run: overseer cursor mcp uninstall, exit: 2, says: [a newer overseer]}

- name: a Codex file that spells one table in two ways is edited, and keeps both spellings
  files:
    ~/.codex/config.toml: &spelt "[mcp_servers.\"a\"]\ncommand = \"a\"\n\n[ 'mcp_servers' . a.env]\nK = \"1\" # why\n"
  steps:
    - {run: overseer codex mcp install, files: {~/.codex/config.toml: {has: [*spelt, ".overseer]"]}}}
    - {run: rm -r ~/.local; overseer codex mcp uninstall, files: {~/.codex/config.toml: {equals: *spelt}}}

- name: hooks and a record as the first release wrote them are added to, and still undone to the byte
  files:
    ~/.claude/settings.json: "{\n  \"model\":\"x\",\n  \"hooks\": {\n    \"SessionStart\": [\n      {\n        \"hooks\": [\n          {\n            \"type\": \"command\",\n            \"command\": \"overseer claude hook run\"\n          }\n        ]\n      }\n    ],\n    \"Stop\": [\n      {\n        \"hooks\": [\n          {\n            \"type\": \"command\",\n            \"command\": \"overseer claude hook run\"\n          }\n        ]\n      }\n    ]\n  }\n}"
    ~/record: "{\"version\":1,\"data\":{\"installed\":\"ec3a7ad0118c73fdbf03d5f61628c6a7ec6d853b6634e35b4fcd4088ed9a45ad\",\"kept\":[1,1],\"replaced\":\"\\\"model\\\":\\\"x\\\"\"}}"
  steps:
    - run: |
        name=$(python3 -c 'import hashlib, sys; print(hashlib.sha256(sys.argv[1].encode()).hexdigest())' ~/.claude/settings.json)
        mkdir -p ~/.local/share/overseer/clients; mv ~/record ~/.local/share/overseer/clients/$name.json
        overseer doctor
      says: ["live: the hook in", for all the hooks]
    - {run: overseer claude hook install >&2; grep -o 'hook run' ~/.claude/settings.json | wc -l, json: 5}
    - {run: overseer claude hook uninstall, files: {~/.claude/settings.json: {equals: '{"model":"x"}'}}}

- name: a file that holds both the server and the hooks is restored, in either order
  files: {~/.gemini/settings.json: &gemini '{"hooks": {}, "theme":"dark"}'}
  steps:
    - run: overseer gemini mcp install; overseer gemini hook install; overseer gemini mcp uninstall
      files: {~/.gemini/settings.json: {has: [AfterAgent, "180000"], lacks: [mcpServers]}}
    - {run: overseer gemini hook uninstall, files: {~/.gemini/settings.json: {equals: *gemini}}}

- name: Codex is told to pass on the toolchain's variables and the project's, and to wait for long calls
  files: {app.py: "import os\nos.environ['KILN_URL']\n"}
  git: true
  steps:
    - run: overseer codex mcp install
      files: {~/.codex/config.toml: {has: [tool_timeout_sec, JAVA_HOME, VIRTUAL_ENV, DATABASE_URL], lacks: [KILN_URL]}}
    - {run: KILN_URL=a overseer doctor, exit: 1, says: [Codex keeps KILN_URL]}
    - {run: overseer setup --client codex --scope user && KILN_URL=a overseer doctor, says: [approved in /hooks]}

- name: a binary under another name installs its hooks once, and removes them
  steps:
    - run: |
        ln "$(command -v overseer)" ~/gate || cp "$(command -v overseer)" ~/gate
        ~/gate codex hook install; ~/gate codex hook install
      says: [Installed in, Already installed]
    - {run: ~/gate codex hook uninstall, files: {~/.codex/hooks.json: null}}
