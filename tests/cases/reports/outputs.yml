- name: no format looks clean when a command was not allowed to run
  config: {packs: [], rules: [{id: t/tests, dirs: ., command: ["true"]}]}
  files: {a.txt: a}
  steps:
    - run: overseer check --format sarif
      exit: 2
      json: {runs: [{invocations: [{executionSuccessful: true, toolExecutionNotifications: [{level: error}]}], results: [{ruleId: t/tests, level: error}]}]}
    - {run: overseer check --format gitlab, exit: 2, json: [{check_name: t/tests, severity: blocker}]}
    - {run: overseer check --format github, exit: 2, says: ["::error title=t/tests::not checked"]}
    - {run: overseer check --format junit, exit: 2, says: ['errors="1"', "<error message=\"not checked"]}
    - {run: overseer check --format markdown, exit: 2, says: [not fully checked, overseer trust]}
    - {run: overseer check --format html, exit: 2, says: [Not fully checked, overseer trust]}
    - {run: overseer check --format junit --no-commands, says: ['skipped="1"']}

- name: a clean repository gives empty reports
  config: {packs: []}
  steps:
    - {run: overseer check --format gitlab, json: []}
    - {run: overseer check --format sarif, json: {version: 2.1.0, runs: [{results: []}]}}
    - {run: 'test -z "$(overseer check --format github)"'}
    - {run: overseer check --format markdown, says: [passed], never: ["|"]}
    - {run: overseer check --format html, says: [Passed, No findings, No rule ran]}

- name: CI formats count paths from the top of the checkout
  config: &rules
    packs: []
    rules:
      - {id: t/bad, files: "*.txt", forbids: BAD}
      - {id: t/docs, files: "*.md", exists: true}
  files: {apps/web/a.txt: "\né BAD"}
  git: true
  steps:
    - {run: overseer check apps/web --format github, exit: 1, says: ["file=apps/web/a.txt,line=2,col=3,endLine=2,endColumn=6::"]}
    - run: overseer check apps/web --format gitlab
      exit: 1
      json:
        - {location: {path: apps/web/.overseer/sentinel.yml, lines: {begin: 1}}}
        - {location: {path: apps/web/a.txt, lines: {begin: 2}}}

- name: report files
  config: *rules
  files: {a.txt: BAD}
  steps:
    - run: CLICOLOR_FORCE=1 overseer check --report human=~/out/a=b.txt --report JSON=~/out/r.json
      exit: 1
      says: ["\e["]
      files: {~/out/a=b.txt: {has: ["a.txt:1:1"], lacks: ["\e"]}, ~/out/r.json: {has: ['"ok": false']}}
    - {run: overseer check --report sarf=r, exit: 2, says: ["did you mean `sarif`?"]}
    - {run: overseer check --report html, exit: 2, says: [FORMAT=FILE]}
    - {run: overseer check --report json=/dev/full, exit: 2, says: [cannot write /dev/full, "a.txt:1:1"]}
    - {run: overseer check --report json=a.txt/r, exit: 2, says: [cannot write a.txt/r]}

- name: a layer overrides the prose formats
  config: *rules
  files:
    a.txt: BAD
    ~/.config/overseer/templates/report/check.md.j2: "{{ summary.error }} to fix in {{ name }}"
    ~/.config/overseer/templates/report/style.css.j2: "body { color: teal }"
  steps:
    - {run: overseer check --format markdown, exit: 1, says: [2 to fix in project]}
    - {run: overseer check --format html, exit: 1, says: ["color: teal", "a.txt:1:1"]}

- name: pages name a locked phase that regressed
  config: {packs: []}
  files:
    a.txt: a
    PHASES.md: "## Phase 1: Start\n\n```yaml\nid: 1\nstatus: current\ndeliverables: [a.txt]\n```\n"
  steps:
    - {run: overseer run && overseer advance}
    - {run: overseer check --format html, says: [">locked<"], never: [regressed]}
    - {run: rm a.txt; overseer check --format html, exit: 1, says: [">regressed<"]}
    - {run: overseer check --format markdown, exit: 1, says: ["Phase 1, Start, has **regressed**"]}
