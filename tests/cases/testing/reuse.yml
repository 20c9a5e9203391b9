# Each run of the tests adds an `x` to ~/runs.
- name: a pass serves until the tree, the command, the environment or a dependency changes
  git: true
  files: &project
    .gitignore: ".env\nnotes\n"
    package.json: '{"scripts": {"test": "x"}}'
    .overseer/sentinel.yml: "facts: {stack_overrides: {data: {node: {test: node a.test.js}}}}"
    a.test.js: |
      const fs = require("fs"), home = process.env.HOME;
      require("node:test")("fires", () => {
        fs.appendFileSync(`${home}/runs`, "x");
        if (fs.existsSync(`${home}/hook`)) require("child_process").execSync(`sh ${home}/hook`);
      });
  steps:
    - {run: &check overseer check --trust --only tests/pass, files: {~/runs: {equals: x}}}
    - write: {notes: ignored}
      run: TERM=vt100 SHLVL=9 overseer check --trust --only tests/pass --format json
      says: ["a.test.js::fires"]
      files: {~/runs: {equals: x}}
    - {write: {new.txt: a}, run: *check, files: {~/runs: {equals: xx}}}
    - {run: rm new.txt; overseer check --trust --only tests/pass, files: {~/runs: {equals: xx}}}
    - {run: DATABASE_URL=other overseer check --trust --only tests/pass, files: {~/runs: {equals: xxx}}}
    - {write: {.env: A=1}, run: *check, files: {~/runs: {equals: xxxx}}}
    - {write: {~/.config/overseer/sentinel.yml: "rules: [{id: tests/pass, env: {A: b}}]"}, run: *check, files: {~/runs: {equals: xxxxx}}}
    - {run: overseer check --trust --only tests/pass --fresh, files: {~/runs: {equals: xxxxxx}}}

- name: a pass is kept for a day, is not lent to an untrusted repository, and may be damaged
  files: *project
  steps:
    - {run: *check, files: {~/runs: {equals: x}}}
    - {run: overseer check --only tests/pass, exit: 2, says: [not trusted]}
    - run: |
        python3 -c 'import os, sys, time; os.utime(sys.argv[1], (time.time() - 25 * 3600,) * 2)' ~/.cache/overseer/test-runs/*.json
        overseer check --trust --only tests/pass
      files: {~/runs: {equals: xx}}
    - run: |
        echo '{"cases": [' > ~/.cache/overseer/test-runs/*.json
        overseer check --trust --only tests/pass
      files: {~/runs: {equals: xxx}}

- name: a failure is not kept, and ends the pass that was
  files: *project
  steps:
    - {run: *check}
    - {write: {~/hook: exit 1}, run: overseer check --trust --only tests/pass --fresh, exit: 1}
    - {run: *check, exit: 1}
    - {write: {~/hook: exit 0}, run: *check}

- name: a run during which a file changed is not kept
  files: {<<: *project, ~/hook: echo edited > kiln.js, kiln.js: ""}
  steps:
    - {run: *check}
    - {write: {kiln.js: "", ~/hook: exit 1}, run: *check, exit: 1}

- name: two overseers at once share one run
  files: {<<: *project, ~/hook: sleep 1}
  steps:
    - run: |
        overseer check --trust --only tests/pass &
        overseer check --trust --only tests/pass
        wait $!
      files: {~/runs: {equals: x}}

- name: a killed run leaves no process and no pass
  files: {<<: *project, ~/hook: "echo $$ > ~/pid.new; mv ~/pid.new ~/pid; exec sleep 600"}
  steps:
    - run: |
        overseer check --trust --only tests/pass &
        for _ in $(seq 600); do if test -e ~/pid; then break; fi; sleep 0.1; done
        kill -KILL $!
        for _ in $(seq 600); do if ! ps -o stat= -p "$(cat ~/pid)" | grep -qv Z; then echo ended; break; fi; sleep 0.1; done
        test -s ~/pid
      says: [ended]
    - {write: {~/hook: exit 1}, run: *check, exit: 1}

- name: a terminal shows what is running
  files: {<<: *project, ~/hook: sleep 1}
  steps:
    - run: |
        TERM=xterm python3 -c 'import pty; pty.spawn(["overseer", "check", "--trust", "--only", "tests/pass"])'
      says: ["running `node a.test.js`"]
    - {run: overseer check --trust --only tests/pass --fresh, never: [running]}
