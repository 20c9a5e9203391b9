- name: without repositories it says what to add
  steps:
    - run: overseer repos status
      exit: 2
      says: ["repo_dirs: [~/dev]"]

- name: branch, distance from upstream, and each kind of change
  config: {repos: [clone]}
  files: {old name.txt: "one\n", edited.txt: "one\n", both.txt: "one\n"}
  git: true
  steps:
    - run: |
        git clone -q . ../clone && echo theirs > both.txt && git commit -qam theirs && git commit -q --allow-empty -m more
        cd ../clone && echo ours > both.txt && git commit -qam ours && git fetch -q
        if git merge -q origin/main; then exit 1; fi
        git mv 'old name.txt' 'new name.txt' && echo two > edited.txt && touch 'é new'
    - run: overseer repos status --git-only --format json
      json:
        repos:
          - {name: clone, cloned: true, branch: main, upstream: origin/main, ahead: 1, behind: 2, clean: false, change_count: 4,
             changes: [" M edited.txt", "R  new name.txt (was old name.txt)", "UU both.txt", "?? é new"]}
    - run: overseer repos status --git-only
      says: ["clone  main +1 -2  4 changed\n"]

- name: listed, found, missing and unusual repositories, each once
  config:
    repos:
      - {name: Main, path: ~/dev/project, readonly: true}
      - {name: absent, folder: later, url: "https://me:hunter2@example.com/absent.git"}
      - project/inner
    repo_dirs: [~/dev, ~/nowhere]
  files: {inner/a.txt: a}
  git: true
  steps:
    - run: |
        git worktree add -q --detach ../detached
        git init -q -b trunk "../host/owner/no commits" && git init -q ../.hidden && git init -q ../a/b/c/too-deep
        mkdir ../damaged && echo "gitdir: /no/such/place" > ../damaged/.git
        ln -s project ../link
    - run: overseer repos status --git-only --format json
      never: [hunter2]
      says: [cannot search, nowhere, not a git repository, detached_at]
      json:
        repos:
          - {name: Main, readonly: true, clean: true, changes: []}
          - {name: absent, cloned: false, clean: false, url: "https://example.com/absent.git"}
          - {name: inner, cloned: false}
          - {name: damaged, cloned: true, clean: false}
          - {name: detached, branch: $absent, clean: true}
          - {name: host/owner/no commits, branch: trunk, ahead: $absent}
    - run: overseer repos status --git-only
      says: [not cloned at, detached at, git failed]
    - run: overseer repos status detatched
      exit: 2
      says: ["did you mean `detached`?"]

- name: each repository has its own phase and findings, and one broken plan or layer stops no other
  config:
    packs: []
    repos: [project, strict, bad-plan, bad-layer, {name: reference, readonly: true}]
    rules: [{id: team/no-todo, files: "*.txt", forbids: TODO}]
  files:
    a.txt: "TODO\nTODO\n"
    PHASES.md: "## Phase 1: Groundwork\n\n```yaml\nid: 1\nstatus: current\n```\n"
  git: true
  steps:
    - run: for name in strict bad-plan bad-layer reference; do git clone -q . ../$name; done
    - write:
        "~/dev/strict/.overseer/sentinel.yml":
          rules:
            - {id: team/licence, files: LICENSE, exists: true, severity: warning}
            - {id: team/command, command: [touch, ../ran]}
        "~/dev/bad-plan/PHASES.md": "## Phase 1: Groundwork\n\n```yaml\nid: 1\nowner: [@me]\n```\n"
        "~/dev/bad-layer/.overseer/sentinel.yml": {pakcs: []}
      run: overseer repos status --trust --format json
      says: ["PHASES.md:5", "unknown key `pakcs`"]
      files: {"~/dev/ran": null}
      json:
        repos:
          - {phase: {id: 1, name: Groundwork}, phases: {locked: 0, total: 1}, findings: {error: 2, warning: 0}, error: $absent}
          - {findings: {error: 2, warning: 1}, error: $absent}
          - {branch: main, phase: $absent}
          - {branch: main, findings: $absent}
          - {clean: true, phase: $absent, findings: $absent, error: $absent}
    - run: overseer repos status strict
      says: ["strict  main  1 changed  phase 1: Groundwork  2 errors  1 warning\n"]

- name: nothing that an untrusted repository configures is run
  config: {repos: [project]}
  files: {.gitattributes: "a.txt filter=a=b\nb.txt filter=included\n", a.txt: a, b.txt: b}
  git: true
  steps:
    - run: |
        git config core.fsmonitor 'touch ../ran; false'
        git config filter.a=b.clean 'touch ../ran; cat' && git config filter.a=b.required true
        git config -f .git/more filter.included.process 'touch ../ran' && git config include.path more
        touch -d '1 hour ago' a.txt b.txt
    - run: overseer repos status --format json
      json: {repos: [{clean: true, error: $absent}]}
      files: {"~/dev/ran": null}
    - run: git -c core.fsmonitor=false status || test -e ../ran
