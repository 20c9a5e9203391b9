- name: the hook judges what is committed, however the commit is made
  config: &no_bad {packs: [], rules: [{id: f, files: "*.txt", forbids: bad}]}
  files: {a.txt: good, b.txt: good, sub/keep: ""}
  git: true
  steps:
    - run: |
        mkdir -p .git/hooks; printf '#!/bin/sh\nexec overseer check --staged --no-commands\n' > .git/hooks/pre-commit
        chmod +x .git/hooks/pre-commit
    - &refused {run: echo bad > a.txt; git add a.txt; echo mended > a.txt; git commit -qm x, exit: 1, says: ["a.txt:1"]}
    - run: git add a.txt; echo bad > a.txt; echo bad > untracked.txt; git commit -qm x
    - {<<: *refused, run: git commit -qam x}
    - {<<: *refused, run: cd sub; git commit -qm x ../a.txt}
    - run: git add a.txt; echo better > b.txt; git commit -qm x b.txt
    - {<<: *refused, run: git worktree add -q ../tree; cd ../tree; echo bad > a.txt; git commit -qam x}

- name: with --changed, only what is staged anew
  config: *no_bad
  files: {old.txt: bad, new.txt: good}
  git: true
  steps:
    - run: echo bad > new.txt; overseer check --staged --changed
    - {run: git add new.txt; overseer check --staged --changed --format json, exit: 1, findings: ["f new.txt:1"]}
    - {run: overseer check --staged --format json, exit: 1, findings: ["f new.txt:1", "f old.txt:1"]}

- name: the first commit, a conflict, and no git at all
  config: *no_bad
  files: {a.txt: bad}
  steps:
    - {run: overseer check --staged, exit: 2, says: [not in a git repository]}
    - {run: git init -qb main; git add -A; rm a.txt; overseer check --staged --changed --format json, exit: 1, findings: ["f a.txt:1"]}
    - run: |
        git commit -qm one; git checkout -qb side; echo 1 > a.txt; git commit -qam two
        git checkout -q main; echo 2 > a.txt; git commit -qam three; git merge side || overseer check --staged
      exit: 2
      says: [a.txt has a merge conflict]

- name: a command is not run on files that differ from the commit
  config: {packs: [], rules: [{id: c, command: [grep, -q, good, a.txt]}]}
  files: {a.txt: good}
  git: true
  steps:
    - {run: overseer check --trust --staged --format json, json: {rules: [{id: c, outcome: pass}]}}
    - run: echo bad > a.txt; git add a.txt; echo good > a.txt; overseer check --trust --staged
      exit: 2
      says: [stage or stash]

- name: what a sparse checkout leaves out still exists
  files:
    README.md: "# Shop\n\nSee [the guide](docs/guide.md#use), [the rest](docs) and [more](more.md).\n"
    docs/guide.md: "# Guide\n\n## Use\n"
    app/a.txt: "a\n"
  steps:
    - run: ln -s docs/guide.md more.md; git init -q; git add -A; git commit -qm one; overseer check --strict
    - run: git sparse-checkout set app; overseer check --format json
      exit: 2
      findings: [overseer/sparse-checkout docs/guide.md]
    - run: echo >> README.md; echo End. >> README.md; overseer check --changed --strict; overseer check --staged --strict
    - {run: "sed -i s/#use/#gone/ README.md; overseer check --changed", says: ["named #gone"]}

- name: a sparse checkout keeps its policy, and a fix makes no second copy
  config: {packs: []}
  files:
    .overseer/rules/own.yml: |
      rules:
        - {id: has, files: docs/a.md, exists: true, fix: {append: new}}
        - {id: f, files: "**/*.txt", forbids: bad, fix: {replace: good}}
    docs/a.md: old
    docs/b.txt: bad
    app/a.txt: bad
  git: true
  steps:
    - run: git sparse-checkout set app; overseer check --format json
      exit: 2
      findings: [overseer/sparse-checkout .overseer/rules/own.yml, "f app/a.txt:1"]
    - {run: overseer fix, files: {app/a.txt: {equals: good}, docs/a.md: null, docs/b.txt: null}}

- name: a gate sees what a sparse checkout leaves out
  config: {packs: [], rules: [{id: f, files: "**/*.txt", forbids: bad, proves: [nothing is bad]}]}
  files: {PHASES.md: "## Phase 1: One\nDeliverables:\n- docs/a.md\n\nDone when:\n- Nothing is bad\n", docs/a.md: text, docs/b.txt: bad, app/a: a}
  git: true
  steps:
    - run: git sparse-checkout set app; overseer plan
    - {run: overseer advance, exit: 1, says: [docs/b.txt]}
    - run: git sparse-checkout disable; echo good > docs/b.txt; git commit -qam good; git sparse-checkout set app; overseer advance
