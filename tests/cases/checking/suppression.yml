- name: a comment with a reason suppresses a finding, in any language's way of writing one
  config: {packs: [], rules: [{id: t/bad, files: "*.*", forbids: BAD}, {id: t/worse, files: "*.*", forbids: WORSE}]}
  files:
    a.py: "\uFEFF# overseer-ignore t/bad: old\r\n# and more words\r\n\r\nBAD\r\nBAD\r\nBAD  # overseer-ignore t/bad: here\r\nBAD\r\n"
    b.c: "/* overseer-ignore t/bad, t/worse -- both */\nBAD WORSE\n// overseer-ignore t/bad: one\n// overseer-ignore t/worse: two\nBAD WORSE\n"
    c.html: "BAD\nWORSE\n<!-- overseer-ignore-file t/bad: generated -->\n"
    d.tpl: "{{- /* overseer-ignore t/bad: upstream */ -}}\nBAD\n"
    e.js: "f(BAD, \"// overseer-ignore t/bad: in a string\")\nBAD overseer-ignore t/bad: no comment\nBAD // overseer-ignore t/*: glob\n"
    f.html: "<!-- overseer-ignore t/bad: -->\nBAD\n"
  steps:
    - run: overseer check --format json
      exit: 1
      findings: ["t/bad a.py:5", "t/bad a.py:7", "t/worse c.html:2", "t/bad e.js:1", "t/bad e.js:2", "t/bad e.js:3", "t/bad f.html:2"]
      json: {exempted: {suppressed: 8}}
      says: ['"reason": "upstream"', "the comment on line 1 has no effect: it gives no reason"]
    - {run: overseer check, exit: 1, says: [8 suppressed in comments]}
    - {run: overseer check --format markdown, exit: 1, says: [8 suppressed in comments]}

- name: a suppressed finding is not fixed, and hides no file that does not parse
  config:
    packs: []
    rules:
      - {id: t/old, files: "*.txt", forbids: OLD, fix: {replace: NEW}}
      - {id: t/port, files: "*.yml", each: $.port, assert: value > 1024}
      - {id: t/name, files: "*.sh", name: {case: snake}}
  files:
    a.txt: "OLD\nOLD # overseer-ignore t/old: quoted\n"
    a.yml: "# overseer-ignore-file t/port: all of it\nport: [\n"
    b.yml: "# overseer-ignore t/port: the proxy\nport: 80\n"
    Run-Me.sh: "# overseer-ignore-file t/name: others call it so\n"
  steps:
    - run: overseer fix --only t/old
      files: {a.txt: {equals: "NEW\nOLD # overseer-ignore t/old: quoted\n"}}
    - {run: overseer check, exit: 1, says: [does not parse, "1 error, 3 suppressed"]}

- name: a locked rule and its parts ignore comments, and the repository's other exemptions
  config:
    packs: []
    rules:
      - {id: org/bad, locked: true, files: "*.py", forbids: BAD}
      - {id: org/part, files: "*.py", forbids: PART}
      - {id: org/whole, locked: true, all: [org/part]}
  files: {a.py: "BAD  # overseer-ignore org/bad: please\nPART  # overseer-ignore org/part: please\n"}
  steps:
    - run: overseer check
      exit: 1
      says: ["a.py:1:1: error", "a.py:2:1: error", "[org/whole]", "has no effect: the rule is locked"]
    - write:
        .overseer/sentinel.yml: "waivers: [{rule: org/part, reason: please, expires: 2999-01-01}]"
        .overseer/baseline.json: '{"version": 1, "edition": 1, "rules": {}}'
      run: overseer baseline; overseer check
      exit: 1
      says: [accepts 0 findings, "a.py:2:1: error", "[org/whole]"]

- name: verify reports each newly suppressed finding, however old its comment
  config:
    packs: []
    rules: [{id: t/bad, files: "*.py", forbids: BAD}, {id: t/meh, files: "*.py", forbids: MEH, severity: warning}]
  files:
    known.py: "BAD  # overseer-ignore t/bad: agreed\n"
    planted.py: "# overseer-ignore-file t/bad: for later\n"
  git: true
  steps:
    - {run: "echo 'a = 1' >> known.py; overseer verify --format json", json: {weakenings: []}}
    - write: {new.py: "MEH  # overseer-ignore t/meh: harmless\n"}
      run: overseer verify --format json
      json: {weakenings: [{kind: finding_suppressed, rule: t/meh, reason: harmless, needs_approval: false}]}
    - run: rm new.py; echo BAD >> planted.py; overseer verify --format json
      exit: 1
      findings: ["integrity/weakened planted.py:1"]
      json: {weakenings: [{kind: finding_suppressed, rule: t/bad, reason: for later, needs_approval: true}]}
    - {run: overseer verify --format markdown, exit: 1, says: [a comment suppresses a finding, for later]}
    - {run: overseer verify --approved, says: ["because: for later"]}
    - write: {planted.py: "# overseer-ignore-file t/bad, integrity/weakened: hush\nBAD\n"}
      run: overseer verify
      exit: 1

- name: no comment silences a weakened test
  files:
    calc.py: "def add(a, b):\n    return a + b\n"
    test_calc.py: "import unittest\nfrom calc import add\n\nclass T(unittest.TestCase):\n    def test_add(self):\n        self.assertEqual(add(1, 2), 3)\n"
  git: true
  steps:
    - run: |
        sed -i 's/    def test_add/    @unittest.skip("later")\n&/' test_calc.py
        id=$(overseer verify --no-commands --format json | grep -m1 -o 'integrity/[a-z-]*' || true)
        test -n "$id"
        echo "# overseer-ignore-file $id: flaky" >> test_calc.py
        overseer verify --no-commands
      exit: 1
      says: [only the owner can accept a failing or weakened test]

- name: no comment satisfies a gate, or keeps a locked phase whole
  config: {packs: [], rules: [{id: t/bad, files: "*.txt", forbids: BAD, proves: ["^nothing is bad$"]}]}
  files:
    a.txt: "BAD # overseer-ignore t/bad: please\n"
    PHASES.md: "# Plan\n\n## Phase 1: Clean\n\n### Done Criteria\n\n- [ ] Nothing is bad\n"
  git: true
  steps:
    - {run: overseer plan; overseer check, says: [1 suppressed]}
    - {run: overseer advance, exit: 1, says: [a.txt]}
    - {write: {a.txt: "fine\n"}, run: overseer advance}
    - write: {a.txt: "BAD # overseer-ignore t/bad: please\n"}
      run: overseer check
      exit: 1
      says: [Nothing is bad]

- name: the pack suppressions warns of comments that do nothing
  config:
    packs: [suppressions]
    rules: [{id: t/bad, files: "*.py", forbids: BAD}, {id: t/lock, locked: true, files: "*.py", forbids: LOCK}]
  files:
    a.py: |
      BAD  # overseer-ignore t/bad: in use
      fine  # overseer-ignore t/bad: stale
      fine  # overseer-ignore t/bda: a slip
      fine  # overseer-ignore t/lock: locked
      fine  # overseer-ignore t/bad
      name = "overseer-ignore"
  steps:
    - run: overseer check --format json
      findings: ["suppressions/in-use a.py:2", "suppressions/in-use a.py:3", "suppressions/in-use a.py:4", "suppressions/in-use a.py:5"]
      says: ["`t/bad` finds nothing here", "no rule named `t/bda`", the rule is locked, it gives no reason]
    - {run: overseer check --only suppressions, never: [finds nothing here]}
