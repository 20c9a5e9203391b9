- name: rules on presence, contents, headers and schemas carry over
  config: {packs: []}
  files: &tree
    base.yml: |
      version: 2
      axioms: {packagers: packager}
      rules:
        support: {level: error, rule: {type: file-existence, options: {globsAny: [SUPPORT*]}}}
        quiet: {level: error, rule: {type: file-existence, options: {globsAny: [NOTHING]}}}
    repolint.json: |
      {"version": 2, "extends": "./base.yml", "rules": {
        "support": {"level": "warning", "policyInfo": "Say {{ who }} helps", "policyUrl": "https://example.com/a"},
        "quiet": {"level": "off"},
        "readme": {"level": "error", "rule": {"type": "file-existence", "options": {"globsAny": ["README*"], "nocase": true}}},
        "ci": {"level": "error", "rule": {"type": "file-existence", "options": {"globsAny": [".travis.yml", "tools/"]}}},
        "tests": {"level": "error", "rule": {"type": "directory-existence", "options": {"globsAny": ["@(test|spec)"]}}},
        "binaries": {"level": "error", "rule": {"type": "file-type-exclusion", "options": {"type": ["**/*.exe", "!tools/**"]}}},
        "title": {"level": "error", "rule": {"type": "file-contents", "options": {"globsAll": ["docs/*.md"], "content": "^# [\\w-.]+"}}},
        "words": {"level": "error", "rule": {"type": "file-not-contents",
          "options": {"globsAll": ["**/*.md"], "contents": ["^secret", "{name}\\/x"], "flags": "im"}}},
        "notice": {"level": "error", "rule": {"type": "file-contents",
          "options": {"globsAll": ["NOTICE"], "content": "a", "fail-on-non-existent": true}}},
        "header": {"level": "error", "rule": {"type": "file-starts-with", "options": {"globsAll": ["**/*.js"], "lineCount": 2,
          "patterns": ["Copyright", "licen[cs]e"], "flags": "i", "skip-paths-matching": {"patterns": ["^gen/"]}}}},
        "private": {"level": "error", "where": ["packager=npm"], "rule": {"type": "json-schema-passes",
          "options": {"glob": "package.json", "schema": {"required": ["private"]}}}},
        "gem": {"level": "error", "where": ["packager=rubygem"], "rule": {"type": "file-existence", "options": {"globsAny": ["Gemfile"]}}},
        "size": {"level": "error", "rule": {"type": "large-file", "options": {"globsAll": ["data/*"], "size": 3}}}
      }}
    readme.rst: Text.
    spec/a.js: "// copyright\n// License\n"
    spec/b.js: "// Copyright\n\n// License\n"
    gen/c.js: "made\n"
    a.exe: ""
    .cache/b.exe: ""
    tools/c.exe: ""
    docs/good.md: "# a.b\n"
    docs/late.md: "Text\n# Title\nSECRET\n"
    docs/empty.md: ""
    docs/name.md: "# a\nsee {name}/x\n"
    package.json: "{}"
    data/small: abc
    data/large: abcd
  git: true
  steps:
    - {run: overseer import repolint.json, says: [Everything was carried over]}
    - run: overseer check --format json
      exit: 1
      findings: [repolinter/support, repolinter/notice/2 NOTICE, repolinter/binaries a.exe, repolinter/size data/large,
                 repolinter/title docs/late.md, "repolinter/words docs/late.md:3", "repolinter/words/2 docs/name.md:2",
                 "repolinter/private package.json:1", repolinter/header/2 spec/b.js]
      says: ['"help": "Say {{ who }} helps"', '"url": "https://example.com/a"']

- name: repolinter itself finds the same
  needs: [repolinter, imports.py]
  files: *tree
  git: true
  steps: [{run: OVERSEER_BIN=$(command -v overseer) imports.py --exact .}]

- name: version 1 is read, and a fix with its text carries over
  config: {packs: []}
  files:
    old.json: '{"axioms": {"linguist": "language"}, "rules": {"all": {"license:file-existence": ["error", {"files": ["LICENSE"]}]},
      "language=go": {"mod:file-existence": ["error", {"files": ["go.mod"]}]}}}'
    new.yml: |
      version: 2
      rules:
        support:
          level: error
          rule: {type: file-existence, options: {globsAny: [SUPPORT.md]}}
          fix: {type: file-create, options: {file: SUPPORT.md, text: "Ask ${{ us }} {% here %}."}}
    a.go: ""
  steps:
    - {run: overseer import old.json, says: [told by extension]}
    - {run: overseer check --format json, exit: 1, findings: [repolinter/license LICENSE, repolinter/mod go.mod]}
    - run: rm -r .overseer; overseer import new.yml; overseer fix
      files: {SUPPORT.md: {equals: "Ask ${{ us }} {% here %}.\n"}}

- name: what cannot be carried over is listed, and the rest still loads
  config: {packs: []}
  files:
    repolinter.yml: |
      version: 2
      extends: https://example.com/base.json
      rules:
        inherited: {level: error}
        ahead: {level: error, rule: {type: file-contents, options: {globsAll: [a], content: "a(?!b)"}}}
        links: {level: error, rule: {type: file-no-broken-links, options: {globsAll: [a]}}}
        glob: {level: error, rule: {type: file-existence, options: {globsAny: ["a[b"]}}}
        novel: {level: error, rule: {type: file-existence, options: {globsAny: [b], depth: 2}}, fix: {type: file-remove}}
  steps:
    - run: overseer import repolinter.yml --format json
      json:
        carried: [{name: novel}]
        differences: [{name: "extends https://example.com/base.json"}, {name: inherited}, {name: ahead}, {name: links}, {name: glob},
                      {name: novel, kind: differs, why: "`depth` has no counterpart here"}, {name: novel, kind: fix_dropped}]
      files: {.overseer/rules/repolinter.yml: {has: ["# Not carried over:", "#   ahead: "]}}
    - {run: overseer check --format json, exit: 1, findings: [repolinter/novel b]}
