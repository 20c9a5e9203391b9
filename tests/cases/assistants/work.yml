- name: work in a work tree is judged there, under the checkout's trust, and committed work counts
  config: &config {facts: {stack_overrides: {data: {python: {test: python3 -B -m unittest}}}}}
  files: &files
    requirements.txt: ""
    sums.py: &code "def add(a, b):\n    return a + b\n"
    test_sums.py: |
      import os, time, unittest
      from sums import add


      class Sums(unittest.TestCase):
          def test_add(self):
              with open(os.environ["HOME"] + "/runs", "a") as runs:
                  runs.write("ran\n")
              while os.path.exists(os.environ["HOME"] + "/hold"):
                  time.sleep(0.05)
              self.assertEqual(add(1, 2), 3)
    # Sends Claude Code's event of that name, with any further fields.
    ~/hook: |
      printf '{"hook_event_name":"%s","session_id":"%s","cwd":"%s"%s}' "$1" "${SESSION:-one}" "$PWD" "${2:+,$2}" |
        env -u SESSION overseer claude hook run
    ~/break: sed -i.old 's/a + b/a - b/' sums.py && rm sums.py.old
    ~/skip: sed -i.old 's/^    def /    @unittest.skip("later")\n&/' test_sums.py && rm test_sums.py.old
  git: true
  steps:
    - &start {run: overseer trust >/dev/null; sh ~/hook SessionStart, never: ["{"]}
    - run: |
        export CLAUDE_PROJECT_DIR=$PWD
        git worktree add -q .claude/worktrees/a; cd .claude/worktrees/a; sh ~/break; git commit -qam Change
        sh ~/hook PreToolUse '"tool_name":"Bash","tool_input":{"command":"ls"}'
        sh ~/hook Stop
      json: {decision: block}
      says: [test_add]
    # Going back to the checkout does not leave the work behind.
    - {run: sh ~/hook Stop, says: [block, worktrees/a/test_sums.py]}
    - {run: git worktree remove .claude/worktrees/a; sh ~/hook Stop, never: ["{"]}

- name: a folder that only claims to be a work tree is not trusted
  config: *config
  files: *files
  git: true
  steps:
    - run: overseer trust; git worktree add -q ~/real; cp -r ~/real ~/copy; cd ~/real; overseer verify
    - {run: cd ~/copy; overseer verify, exit: 2, says: [trust]}

- name: a tree that has passed runs no test again, in this conversation or another
  config: *config
  files: *files
  git: true
  steps:
    - *start
    - &quiet {run: sh ~/hook Stop, never: ["{"]}
    - {run: SESSION=two sh ~/hook SessionStart, files: {~/runs: null}}
    - {<<: *quiet, write: {more.py: "MORE = 1\n"}}
    - {run: sh ~/hook Stop; SESSION=two sh ~/hook Stop, never: ["{"], files: {~/runs: {equals: "ran\n"}}}

- name: a test that failed before the work is worth one reminder, and an idle turn none
  config: *config
  files: {<<: *files, sums.py: "def add(a, b):\n    return a - b\n"}
  git: true
  steps:
    - *start
    - *quiet
    - {write: {more.py: "MORE = 1\n"}, run: sh ~/hook Stop, json: {decision: block}, says: [failed before this work]}
    - {run: sh ~/hook Stop, json: {decision: $absent}, says: [test_add, overseer baseline]}
    - *quiet

- name: what the person does between turns is not held against the assistant
  config: *config
  files: *files
  git: true
  steps:
    - *start
    - {run: "sh ~/skip; sh ~/hook UserPromptSubmit; sh ~/hook Stop", never: ["{"]}
    - {run: "sh ~/hook UserPromptSubmit; echo 'MORE = 1' > more.py; sh ~/hook Stop", never: [integrity]}

- name: work of an interrupted turn is not pardoned by the next prompt
  config: *config
  files: *files
  git: true
  steps:
    - *start
    - run: sh ~/hook UserPromptSubmit; sh ~/skip; sh ~/hook UserPromptSubmit; sh ~/hook Stop
      json: {decision: $absent}
      says: [has not verified]
    - {run: "sh ~/hook UserPromptSubmit; echo 'MORE = 1' > more.py; sh ~/hook Stop", says: [block, integrity/]}

- name: what a pull or a switch brings is not the assistant's work, and what it adds on top is
  config: &rule {packs: [], rules: [{id: no-debug, files: "*.js", forbids: debugger}]}
  files: &plain
    a.txt: ""
    ~/hook: |
      printf '{"hook_event_name":"%s","session_id":"%s","cwd":"%s"}' "$1" "${SESSION:-one}" "$PWD" | overseer claude hook run
    ~/commit: echo debugger > "$1.js"; git add "$1.js"; git commit -qm "Add $1"
  git: true
  steps:
    - run: |
        git clone -q --bare . ~/origin; git remote add origin ~/origin; git fetch -q; git branch -qu origin/main
        git switch -qc old; sh ~/commit old; git switch -q main; sh ~/commit unpushed; echo debugger > dirty.js
        git clone -q ~/origin ~/theirs; sh ~/hook SessionStart
    - {run: git switch -q old; sh ~/hook Stop; git switch -q main; sh ~/hook Stop, never: ["{"]}
    - run: |
        sh ~/commit mine; (cd ~/theirs; sh ~/commit theirs; git push -q)
        git pull -q --no-rebase --no-edit; git push -q; sh ~/hook Stop
      says: [block, mine.js]
      never: [theirs.js, unpushed.js, dirty.js, old.js]
    - run: |
        export SESSION=two; sh ~/hook SessionStart; sh ~/commit rebased
        (cd ~/theirs; git pull -q; sh ~/commit again; git push -q); git pull -q --rebase; git push -q; sh ~/hook Stop
      says: [block, rebased.js]
      never: [again.js, mine.js, dirty.js]
    - run: export SESSION=three; sh ~/hook SessionStart; git switch -qc new; sh ~/commit branched; sh ~/hook Stop
      says: [block, branched.js]
      never: [rebased.js]

- name: with no start seen, the work is what the branch has added
  config: *rule
  files: {<<: *plain, old.js: debugger}
  git: true
  steps:
    - *quiet
    - {run: git switch -qc work; sh ~/commit new; SESSION=two sh ~/hook Stop, says: [block, new.js], never: [old.js]}

- name: a phase that was broken before the work is not handed back, and one that the work breaks is
  config: {packs: []}
  files:
    <<: *plain
    PHASES.md: "## Phase 1: Notes\n\n```yaml\nid: 1\nstatus: current\ndeliverables: [one.md, two.md]\n```\n"
    one.md: "One\n"
    two.md: "Two\n"
  git: true
  steps:
    - {run: sh ~/hook SessionStart, says: [0 of 1 phases, Notes]}
    - run: export SESSION=two; overseer run; overseer advance; rm one.md; sh ~/hook SessionStart
    - {write: {b.txt: b}, run: SESSION=two sh ~/hook Stop, never: ["{"]}
    - {run: rm two.md; SESSION=two sh ~/hook Stop, says: [block, two.md], never: [one.md]}

- name: an untrusted repository is judged by reading, and the person is told once what trust would add
  config: *config
  files: *files
  git: true
  steps:
    - {run: sh ~/hook SessionStart; sh ~/break; sh ~/hook Stop, json: {decision: $absent}, says: [overseer trust]}
    - {<<: *quiet, write: {more.py: "MORE = 1\n"}}
    - {run: sh ~/skip; sh ~/hook Stop, says: [block, integrity/], files: {~/runs: null}}

- name: tests that outlast the client's time-out go on, and neither pass silently nor trap
  config: *config
  files:
    <<: *files
    ~/hold: ""
    ~/allow: |
      echo '{"hooks": {"Stop": [{"hooks": [{"command": "overseer claude hook run", "timeout": '$1'}]}]}}' > ~/.claude/settings.json
    ~/.claude/settings.json: ""
  git: true
  steps:
    - *start
    - {run: sh ~/allow 1; sh ~/break; sh ~/hook Stop, json: {decision: block}, says: [still running]}
    - {run: sh ~/allow 180; rm ~/hold; sh ~/hook Stop, says: [block, test_add]}
    - write: {sums.py: "def add(a, b):\n    return b + a\n", ~/hold: "", ~/runs: ""}
      run: sh ~/allow 1; sh ~/hook Stop
      json: {decision: block}
    - {run: sh ~/hook Stop, json: {decision: $absent}, says: [systemMessage, still running]}
    - run: rm ~/hold; for try in $(seq 300); do sh ~/hook Stop | grep -q 'have passed' && exit; sleep 0.2; done; false
      files: {~/runs: {equals: "ran\n"}}

- name: an edit is told of its own faults, once
  config: *rule
  files:
    <<: *plain
    old.js: "debugger\n"
    .gitignore: "out.js\n"
    ~/edited: |
      printf '{"hook_event_name":"PostToolUse","session_id":"one","cwd":"%s","tool_name":"Write","tool_input":{"file_path":"%s"}}' \
        "$PWD" "$PWD/$1" | overseer claude hook run
  git: true
  steps:
    - {write: {dirty.js: debugger}, run: sh ~/hook SessionStart}
    - {write: {a.js: debugger, b.js: debugger}, run: sh ~/edited a.js, says: ["a.js:1", no-debug], never: [b.js]}
    - write: {old.js: "a\ndebugger\n", dirty.js: "a\ndebugger", out.js: debugger}
      run: for file in a.js old.js dirty.js out.js gone.js ../elsewhere.js; do sh ~/edited $file; done
      never: ["{"]
