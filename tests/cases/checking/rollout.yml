- name: a newer policy passed with --config takes the place of the one that is extended
  config: {packs: []}
  files: &two_versions
    a.txt: "12345"
    legacy/b.txt: "1234567890"
    old.tmp: ""
    ~/v1.yml: |
      packs: []
      exclude: [legacy]
      conventions: {width: 8, banned: tmp}
      overrides: [{paths: a.txt, rules: {org/width: note}}]
      rules:
        - {id: org/width, files: "**/*.txt", exclude: a.txt, text: {max_width: "{{ conventions.width }}"}}
        - {id: org/owners, locked: true, files: a.txt, exists: true}
        - {id: org/gone, locked: false, severity: warning, files: "*.{{ conventions.banned }}", exists: false}
    ~/v2.yml: |
      packs: []
      conventions: {width: 4}
      rules:
        - {id: org/width, files: "**/*.txt", text: {max_width: "{{ conventions.width }}"}}
        - {id: org/owners, locked: true, files: OWNERS, exists: true}
    ~/publish: |
      mkdir ~/policy .overseer
      (cd ~/policy; git init -qb main
       for tag in v1 v2; do cp ~/$tag.yml sentinel.yml; git add -A; git commit -qm $tag; git tag $tag; done)
      echo "extends: {git: 'file://$HOME/policy', ref: v1}" > .overseer/sentinel.yml
      echo "extends: {git: 'file://$HOME/policy/.git', ref: v2}" > ~/ci.yml
  steps:
    - {run: ". ~/publish; overseer check --no-commands", exit: 2, says: [is not trusted, policy_sources]}
    - &at_v2
      run: overseer check --no-commands --config ~/ci.yml --format json
      exit: 1
      findings: [overseer/outranked, org/owners OWNERS, "org/width a.txt:1", "org/width legacy/b.txt:1"]
      json: {summary: {error: 3, note: 1}}
    # A clone of the policy is known by its origin.
    - {<<: *at_v2, run: "rm -r \"$XDG_CACHE_HOME\"; git clone -q \"file://$HOME/policy\" ~/clone; OVERSEER_CONFIG=~/clone overseer check --format json"}
    - {run: overseer check --format json, findings: [org/gone old.tmp]}
    # What the repository says of a rule that the new version lacks is no mistake.
    - {<<: *at_v2, run: "echo 'waivers: [{rule: org/gone, reason: x, expires: 2999-01-01}]' >> .overseer/sentinel.yml; overseer check --config ~/ci.yml --format json"}
    # The repository's own word still comes last.
    - run: "echo 'conventions: {width: 20}' >> .overseer/sentinel.yml; overseer check --config ~/ci.yml --format json"
      exit: 1
      findings: [overseer/outranked, org/owners OWNERS]
    - run: sed -i 's/v1/v2/; /waivers/d' .overseer/sentinel.yml; overseer check --config ~/ci.yml --format json
      exit: 1
      findings: [org/owners OWNERS]

- name: a policy that is not known to be the same gives way wherever both speak
  config: {packs: []}
  files: *two_versions
  steps:
    - run: |
        mkdir .overseer policy; cp ~/v1.yml policy/sentinel.yml; echo 'extends: ../policy' > .overseer/sentinel.yml
        overseer check --config ~/v2.yml --format json
      exit: 1
      findings: [overseer/outranked, org/owners OWNERS, "org/width a.txt:1", org/gone old.tmp]
      says: ["`--config` wins over what `extends` says of `org/width`, `org/owners`, `conventions.width`"]
    - {run: overseer config conventions --config ~/v2.yml --format json, json: {settings: {conventions: {width: 4, banned: tmp}}}}
    - run: |
        echo 'policy: {name: acme, version: 1}' >> policy/sentinel.yml; echo 'policy: {name: acme, version: "1.10"}' >> ~/v2.yml
        overseer check --config ~/v2.yml --format json
      exit: 1
      findings: [overseer/outranked, org/owners OWNERS, "org/width a.txt:1", "org/width legacy/b.txt:1"]

- name: facts, templates, waivers and globs of ids give way too
  files:
    a.txt: "new\n"
    ~/org/sentinel.yml: {packs: [], facts: {words: {data: {new: true}}}}
    ~/org/templates/t.j2: "new\n"
    ~/org/rules/text.yml: |
      facts: {own: {private: true, data: new}}
      rules:
        - {id: org/same, files: a.txt, template: t}
        - {id: org/facts, files: a.txt, assert: "facts.words.old or facts.own != 'new'"}
    team/templates/t.j2: "old\n"
    team/rules/text.yml: |
      facts: {own: {private: true, data: old}}
      rules: [{id: team/own, assert: "facts.own == 'old'"}]
    team/sentinel.yml:
      facts: {words: {data: {old: true}}}
      overrides: [{paths: a.txt, rules: {"*": "off"}}]
      waivers: [{rule: org/facts, reason: x, expires: 2999-01-01}]
    .overseer/sentinel.yml: {extends: ../team}
  steps:
    - {run: overseer check --config ~/org --format json, exit: 1, findings: [overseer/outranked, org/facts a.txt]}

- name: a developer's own layer stays under what the repository extends
  config: {packs: [], conventions: {width: 1}}
  files: *two_versions
  steps:
    - {run: ". ~/publish; overseer check --trust --format json", findings: [org/gone old.tmp]}

- name: a policy that the user's layer lists is fetched without trust, and no other
  files: *two_versions
  steps:
    - run: |
        . ~/publish; cp -r ~/policy ~/other
        echo "policy_sources: ['file://$HOME/policy.git', 'file://$HOME/unused']" > ~/sources.yml; mv ~/policy ~/policy.git
        overseer check --config ~/sources.yml --no-commands --format json
      findings: [org/gone old.tmp]
    - {run: "sed -i s/policy/other/ .overseer/sentinel.yml; overseer check --config ~/sources.yml", exit: 2, says: [is not trusted]}
    - {write: {.overseer/sentinel.yml: "policy_sources: [x]"}, run: overseer check, exit: 2, says: [a repository cannot set]}

- name: a phase that was locked under the inherited policy holds under --config
  config: {packs: []}
  files:
    a.txt: fine
    ~/v2.yml: {packs: [], rules: [{id: org/tidy, files: "*.txt", forbids: "TODO|FIXME", proves: ["Notes are tidy"]}]}
    policy/sentinel.yml: {rules: [{id: org/tidy, files: "*.txt", forbids: TODO, proves: ["Notes are tidy"]}]}
    .overseer/sentinel.yml: {extends: ../policy}
    PHASES.md: "# Plan\n\n## Phase 1: Notes\n\n- [ ] Notes are tidy\n\n## Phase 2: More\n\n- [ ] Something else\n"
  git: true
  steps:
    - {run: (overseer plan && overseer advance) > /dev/null && overseer check --config ~/v2.yml --format json, findings: [overseer/outranked]}

- name: a conflict with a lock cannot be accepted, and is new only once
  config: {packs: [], rules: [{id: l, locked: true, files: a.txt, template: t}]}
  files: {a.txt: "ours\n", ~/.config/overseer/templates/t.j2: "ours\n"}
  git: true
  steps:
    - write: {.overseer/templates/t.j2: "theirs\n"}
      run: overseer baseline > /dev/null; overseer check --format json
      exit: 1
      findings: ["overseer/locks .overseer/templates/t.j2:1"]
    - {run: overseer verify --no-commands, exit: 1, says: [its template cannot be replaced]}
    - {run: "git add -A; git commit -qm more; echo x > b.txt; overseer verify --no-commands"}

- name: a lock covers what its template includes, and the facts that are read there
  config: {packs: [], facts: {team: {data: ours}}, rules: [{id: l, locked: true, files: a.txt, template: t}]}
  files:
    a.txt: "ours\n"
    ~/.config/overseer/templates/t.j2: "{% include 'middle' %}"
    ~/.config/overseer/templates/middle.j2: "{% include 'parts/' ~ path[:1] %}"
    ~/.config/overseer/templates/parts/a.j2: "{{ facts.team }}\n"
    .overseer/templates/unrelated.j2: "theirs\n"
  steps:
    - {run: overseer check --format json, findings: []}
    - write: {.overseer/templates/parts/a.j2: "theirs\n"}
      run: overseer check --format json
      exit: 1
      findings: ["overseer/locks .overseer/templates/parts/a.j2:1"]
    - write: {.overseer/sentinel.yml: "facts: {team: {data: theirs}}\n"}
      run: rm -r .overseer/templates; overseer check --format json
      exit: 1
      findings: ["overseer/locks .overseer/sentinel.yml:1"]

- name: the organisation waives a locked rule for the repositories that it names
  files:
    ~/policy/sentinel.yml: {packs: [], rules: [{id: org/owners, locked: true, files: OWNERS, exists: true}]}
    ~/ci.yml: |
      extends: policy
      waivers: [{rule: org/owners, repos: [acme/Legacy, "https://example.com/x/old.git"], reason: Retired soon, expires: 2999-01-01}]
    a.txt: ""
  git: true
  steps:
    - &fails {run: overseer check --config ~/ci.yml --format json, exit: 1, findings: [org/owners OWNERS]}
    - &waived {run: "git remote add origin git@example.com:acme/legacy.git; overseer check --config ~/ci.yml --format json", json: {findings: [], exempted: {waived: 1}}}
    - {<<: *waived, run: "git remote set-url origin ssh://git@Example.com:2222/x/old/; overseer check --config ~/ci.yml --format json"}
    - {<<: *fails, run: "git remote set-url origin https://example.com/other/acme/legacy; overseer check --config ~/ci.yml --format json"}
    - run: git remote set-url origin https://example.com/acme/legacy; sed -i s/2999/2001/ ~/ci.yml; overseer check --config ~/ci.yml
      exit: 1
      says: [expired on 2001-01-01, org/owners]
    - {run: "sed -i 's/repos: .*git\"]/repos: []/' ~/ci.yml; overseer check --config ~/ci.yml", exit: 2, says: [names no repository]}

- name: nothing that a repository commits gives it another's name
  config:
    packs: []
    repos: [{name: listed, path: ~/elsewhere}]
    rules: [{id: org/owners, locked: true, files: OWNERS, exists: true}]
    waivers: [{rule: org/owners, repos: [legacy, listed], reason: Retired soon, expires: 2999-01-01}]
  files:
    .gitconfig: "[remote \"origin\"]\nurl = https://example.com/acme/legacy\n"
    package.json: '{"name": "legacy"}'
    .overseer/sentinel.yml: {policy: {name: legacy}}
    legacy/.overseer/sentinel.yml: ""
    ~/legacy/a.txt: ""
    ~/elsewhere/a.txt: ""
  git: true
  steps:
    - {run: git config include.path ../.gitconfig; overseer check --format json, exit: 1, findings: [org/owners OWNERS]}
    - {run: overseer check ./legacy --format json, exit: 1, findings: [org/owners OWNERS]}
    - {run: overseer check ~/legacy && overseer check ~/elsewhere, says: [1 waived]}
    - {run: "cd ~/legacy; git init -q; git remote add origin https://example.com/acme/web; overseer check", exit: 1}
