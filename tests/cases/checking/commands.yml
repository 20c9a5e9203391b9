- name: a command needs trust, and is left out only on purpose
  files:
    .overseer/sentinel.yml: "packs: []\nrules: [{id: c, command: [sh, -c, 'touch ran']}]"
  steps:
    - {run: overseer check, exit: 2, says: [overseer trust], files: {ran: null}}
    - {run: overseer check --no-commands --format json, json: {ok: true, rules: [{id: c, outcome: not_run}]}, files: {ran: null}}
    - {run: overseer check --trust && rm ran}
    - {run: overseer trust && overseer check && rm ran}
    - {run: overseer trust --revoke && overseer check, exit: 2, files: {ran: null}}

- name: a failure shows the end of the output
  config: {packs: [], rules: [{id: c, command: [sh, -c, "seq 1000; echo oops >&2; exit 3"]}]}
  steps:
    - {run: overseer check --trust, exit: 1, says: [exited 3, "| 1000", "| oops"], never: ["| 500"]}

- name: a time-out ends the whole process group
  config: {packs: [], rules: [{id: c, timeout: 0.5, command: [sh, -c, "sleep 999 & echo $! > pid; wait"]}]}
  steps:
    - {run: overseer check --trust, exit: 1, says: [timed out], never: [not found]}
    - {run: "sleep 0.2; ! grep -qs '^State:.*[SR] ' /proc/$(cat pid)/status"}

- name: a missing program could not check
  config: {packs: [], rules: [{id: c, command: [no-such-program], install: ask the platform team}]}
  steps:
    - {run: overseer check --trust, exit: 2, says: [was not found, ask the platform team], never: [timed out]}

- name: file names stay text
  config: |
    packs: []
    rules:
      - {id: each, files: "*.txt", command: [grep, -q, good, "{{ path }}"]}
      - {id: once, files: "*.txt", command: [sh, -c, 'test $# = 3 && ls "$@"', sh, "{{ paths }}"]}
  files: {"-v.txt": good, "$(touch pwned) x.txt": good, b.txt: bad}
  steps:
    - {run: overseer check --trust --format json, exit: 1, findings: [each b.txt], files: {pwned: null}}

- name: measures are read, expected and summed, and an old report is ignored
  config: |
    packs: []
    rules:
      - id: c
        dirs: "*"
        cwd: "{{ path }}"
        env: {COUNT: 2}
        command: [sh, -c, "echo $COUNT > new.out"]
        reports: "*.out"
        measure: {total: "reports | map('trim') | map('int') | sum"}
        expect: measures.total == 2
  files: {a/x: "", b/old.out: "40"}
  steps:
    - {run: "touch -d '1 hour ago' b/old.out; overseer check --trust --format json", json: {rules: [{outcome: pass, measures: {total: 4}}]}}

- name: a command does not run when its need fails
  config: {packs: [], rules: [{id: first, command: ["false"]}, {id: second, needs: first, command: [touch, ran]}]}
  steps:
    - {run: overseer check --trust --format json, exit: 1, json: {rules: [{outcome: fail}, {outcome: blocked}]}, files: {ran: null}}

- name: a shell operator in a one-line command is refused
  config: {packs: [], rules: [{id: c, command: "true && false"}, {id: quoted, command: "sh -c 'true && true'"}]}
  steps:
    - {run: overseer check --trust --format json, exit: 2, findings: [c], says: [needs a shell]}
