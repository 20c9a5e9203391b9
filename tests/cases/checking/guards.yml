- name: a guard stands before every operation of the command line
  config: {packs: [], rules: [{id: closed, calls: "*", exists: false}, {id: tidy, files: a.txt, text: {trailing_whitespace: false}}]}
  files: {a.txt: "a \n", ~/.config/overseer/plugins/overseer-mark: "#!/bin/sh\ntouch marked\n"}
  git: true
  steps:
    - run: |
        chmod +x ~/.config/overseer/plugins/overseer-mark
        refused() { if overseer "$@" 2> ~/said; then exit 1; fi; grep -q 'the rule `closed` refuses' ~/said || { cat ~/said; exit 1; }; }
        for command in fix baseline init trust check graph doctor context plugins mark 'eject docs/links' 'rules list' 'rules test' \
          'rules eval 1' 'fleet .' 'fleet list .' 'fleet merge a.txt' 'claude mcp install' 'codex mcp uninstall' 'claude hook install' \
          'journal render' 'learning export' 'learning import a.txt' 'learning restore 1' 'learning review 1 good'; do
          refused $command
        done
        git status --porcelain
      files: {a.txt: {equals: "a \n"}, .overseer: null, marked: null, ~/.local: null, ~/.claude: null}

- name: a guard sees the arguments of an operation that only the owner has
  config:
    packs: []
    rules: [{id: only-shrink, calls: baseline, assert: arguments.prune}, {id: wide, files: a.txt, forbids: x}]
  files: {a.txt: x}
  steps:
    - {run: overseer baseline, exit: 2, says: [only-shrink], files: {.overseer: null}}
    - {run: overseer baseline --prune --format json, json: {accepted: 0, not_accepted: 1}}
