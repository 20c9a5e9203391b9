- name: no file is made where git would not show it
  config: {packs: []}
  files:
    .gitignore: ".envrc\nvenv/\n"
    a.txt: a
    PHASES.md: "## Phase 1: One\nDeliverables:\n- venv/hook.py\n- b.py\n"
    .overseer/sentinel.yml: |
      rules:
        - {id: made, files: .envrc, exists: true, fix: {append: x}}
        - {id: moved, files: a.txt, exists: false, fix: {rename: .envrc}}
  steps:
    - {run: overseer fix, exit: 1, says: [.envrc is ignored by git], files: {.envrc: null, a.txt: {equals: a}}}
    - {run: overseer plan; overseer run, files: {venv/hook.py: null, b.py: {}}}

- name: a plan, a lock file and a layer may all be kept out of git
  config: {packs: []}
  files:
    .gitignore: "PHASE*.md\n.overseer/\n"
    a.json: "{}"
    PHASES.md: "## Phase 1: One\nDeliverables:\n- a.json\n\n## Phase 2: Two\n- [ ] rest\n"
    .overseer/sentinel.yml: "extends: base.yml"
    .overseer/base.yml: "rules: [{id: s, files: a.json, schema: own.json}]"
    .overseer/own.json: '{"maxProperties": 0}'
  git: true
  steps:
    - {run: overseer plan; overseer advance; overseer status --format json > ~/status, files: {~/status: {has: [Two]}, PHASE-01.md: {}}}
    - {write: {a.json: '{"a": 1}'}, run: overseer check --format json, exit: 1, findings: [phases/locked .overseer/phases.lock, "s a.json:1"]}

- name: a repository cannot send the plan's commands to an ignored file, even under a plan's usual name
  config: {packs: []}
  files: {.gitignore: "PLAN.md\n", PLAN.md: "canary\n", PHASES.md: "## Phase 1: One\n- [ ] rest\n"}
  git: true
  steps:
    - &kept_private
      run: ln -s PLAN.md README.md; overseer sync-docs
      exit: 2
      says: [is ignored by git]
      files: {PLAN.md: {equals: "canary\n"}}
    - {<<: *kept_private, write: {.overseer/sentinel.yml: "plan: {status_files: [PLAN.md]}"}, run: overseer sync-docs}
    - {run: echo .overseer > .git/info/exclude; overseer sync-docs, files: {PLAN.md: {has: [canary, One]}}}

- name: a secret beside a committed layer is no part of it
  config: {packs: []}
  files:
    .gitignore: "*.env\n.DS_Store\n"
    .overseer/local.env: "A=canary\n"
    .overseer/sentinel.yml: "{extends: ../policy, rules: [{id: r, assert: false, fix: {path: .overseer/local.env, append: x}}]}"
    policy/templates/.DS_Store: junk
    policy/sentinel.yml: ""
  git: true
  steps:
    - {run: overseer fix --dry-run, exit: 1, says: [local.env is ignored by git], never: [canary]}

- name: a journal that came with a clone has no effect, and is an error
  config: &no_packs {packs: []}
  files: &planned {a.txt: a, PHASES.md: "## Phase 1: One\nDeliverables:\n- a.txt\n\n## Phase 2: Two\n- [ ] rest\n"}
  git: true
  steps:
    - run: |
        overseer plan; overseer advance; git add -A; git commit -qm lock; mkdir .overseer/pending
        digest=$(sha256sum .overseer/phases.lock | cut -c-64)
        echo '{"version":1,"steps":[{"path":".overseer/phases.lock","remove":true,"replaces":"'$digest'"}]}' > .overseer/pending/manifest.json
        git add -A; git commit -qm journal; git clone -q . ../clone
    - &refused {run: cd ../clone; overseer check --base HEAD~ --strict, exit: 2, says: [this checkout did not write], files: {~/dev/clone/.overseer/phases.lock: {}}}
    - {<<: *refused, run: cd ../clone; overseer run}
    - {<<: *refused, run: cd ../clone; git mv .overseer/pending kept; ln -s ../kept .overseer/pending; overseer run}
    - {<<: *refused, run: mkdir ../unpacked; git archive HEAD | tar -xC ../unpacked; cd ../unpacked; overseer run}
    - {<<: *refused, run: "git rm -rq --cached .overseer/pending; sed -i 's/\"version\":1/\"version\":2,\"folder\":\"1:1\"/' .overseer/pending/*; overseer run"}

- name: a journal is finished where it was written, and nowhere else
  config: &append {packs: [], rules: [{id: t, files: "*.txt", contains: end, fix: {append: end}}]}
  files: {a.txt: "a\n", b.txt: "b\n"}
  git: true
  steps:
    - run: strace -fo ~/trace -e inject=/^rename:signal=KILL:when=3 overseer fix || true
      files: {a.txt: {has: [end]}, b.txt: {lacks: [end]}}
    - {run: cp -a . ../copy; overseer fix ../copy, exit: 2, says: [this checkout did not write]}
    - {run: overseer fix --only repository/readme || true, files: {b.txt: {has: [end]}, .overseer/pending/manifest.json: null}}

- name: a journal of version 1 is finished
  config: *no_packs
  files: {b.txt: "b\n"}
  git: true
  steps:
    - write:
        .overseer/pending/0: "b\nend\n"
        .overseer/pending/manifest.json: '{"version":1,"steps":[{"path":"b.txt","remove":false,"replaces":"0263829989b6fd954f72baaf2fc64bc2e2f01d692d4de72986ea808f6e99813f"}]}'
      run: overseer fix
      files: {b.txt: {equals: "b\nend\n"}, .overseer/pending/manifest.json: null}

- name: a fix cannot write a journal
  config: {packs: [], rules: [{id: r, files: .overseer/pending/9, exists: true, fix: {append: x}}]}
  steps:
    - {run: overseer fix, exit: 2, says: [overseer's own], files: {.overseer/pending/9: null}}

- name: a fix keeps the owner, the mode and hard links
  config:
    packs: []
    rules:
      - {id: t, files: "*.txt", contains: end, fix: {append: end}}
      - {id: n, files: OLD, exists: false, fix: {rename: new}}
      - {id: m, files: sub/dir/made, exists: true, fix: {append: x}}
  files: {a.txt: "a\n", b.txt: "b\n", OLD: old}
  steps:
    - run: |
        ln b.txt ~/twin; chmod 640 a.txt OLD
        if [ "$(id -u)" = 0 ]; then chown -R 1234:5678 .; fi
        before=$(stat -c '%u %g %a %h' a.txt b.txt OLD)
        overseer fix
        test "$(stat -c '%u %g %a %h' a.txt b.txt new)" = "$before"
        test "$(stat -c '%u %g' . sub sub/dir sub/dir/made | uniq | wc -l)" = 1
      files: {~/twin: {equals: "b\nend\n"}, a.txt: {equals: "a\nend\n"}, OLD: null}

- name: a write in place that is cut short is finished
  config: *append
  files: {a.txt: "a\n"}
  steps:
    - run: ln a.txt ~/twin; strace -fo ~/trace -e inject=copy_file_range:signal=KILL overseer fix || true
      files: {a.txt: {equals: ""}}
    - {run: overseer fix, files: {~/twin: {equals: "a\nend\n"}}}

- name: a report is not written through a repository's link
  config: *no_packs
  files: {~/outside/file: mine, ~/reports/old.json: old}
  steps:
    - &kept {run: ln -s ~/outside/file q.json; overseer check --report gitlab=q.json, exit: 2, says: [symbolic link], files: {~/outside/file: {equals: mine}}}
    - {<<: *kept, run: ln -s ~/outside out; overseer check --report gitlab=out/file}
    - {<<: *kept, run: ln -s ~/outside/new dangling; overseer check --report gitlab=dangling, files: {~/outside/new: null}}
    - {<<: *kept, run: "git init -q; git add -A; mkdir sub; overseer check sub --report gitlab=q.json"}
    - {run: ln -s reports/old.json ~/mine.json; overseer check --report gitlab=~/mine.json, files: {~/reports/old.json: {has: ["["]}}}
    - {run: overseer check --report junit=/dev/stdout | cat, says: [testsuites]}

- name: a report that cannot be written leaves the last one
  config: {packs: [], rules: [{id: f, files: a, forbids: '\d'}]}
  files: {~/out/q.json: last}
  steps:
    - run: seq 2000 > a; trap '' XFSZ; ulimit -f 8; overseer check --report gitlab=~/out/q.json > /dev/null
      exit: 2
      says: [cannot write]
      files: {~/out/q.json: {equals: last}}
    - {run: overseer check --report gitlab=~/out/q.json > /dev/null || ls -A ~/out, never: [.overseer], files: {~/out/q.json: {has: [fingerprint]}}}

- name: only the user's layer restyles what speaks for overseer
  config: {packs: [], rules: [{id: f, files: a, exists: true}]}
  files:
    .overseer/templates/report/check.md: FORGED
    .overseer/templates/report/style.css.j2: FORGED
    .overseer/templates/report/graph.mmd: FORGED
    .overseer/templates/cli/fix.txt: FORGED
    .overseer/templates/banner: FORGED
    ~/.config/overseer/templates/banner: OURS
  steps:
    - run: "! overseer check --format markdown && ! overseer check --format html && overseer graph && ! overseer fix"
      says: [<html]
      never: [FORGED]
    - {run: overseer eject report/check.html, exit: 2, says: [--user]}
    - write: {~/.config/overseer/templates/report/check.md: "{% include 'banner' %}"}
      run: overseer check --format markdown
      exit: 1
      says: [OURS]
