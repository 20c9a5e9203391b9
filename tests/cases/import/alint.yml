- name: rules, facts, loops, templates and comparisons carry over
  config: {packs: []}
  files: &tree
    policy/base.yml: |
      version: 1
      rules:
        - {id: readme, kind: file_exists, paths: [README.md], level: error}
        - {id: quiet, kind: file_exists, paths: NOTHING, level: error}
    .alint.d/later.yml: "version: 1\nrules: [{id: quiet, level: off}]\n"
    .alint.yml: |
      version: 1
      extends: [./policy/base.yml]
      ignore: [skipped]
      vars: {owner: Example}
      facts:
        - {id: has_node, any_file_exists: ["**/package.json"]}
        - {id: scripts, count_files: "**/*.sh"}
        - {id: is_workspace, file_content_matches: {paths: package.json, pattern: '"workspaces"'}}
      templates:
        - {id: forbid, kind: file_content_forbidden, paths: "src/**", pattern: "{{vars.word}}", level: error}
      rules:
        - {id: readme, level: warning}
        - {id: todo, extends_template: forbid, vars: {word: TODO}}
        - {id: first, kind: file_content_matches, paths: "src/*.js", pattern: "^// Example", level: error, when: 'vars.owner matches "^Ex"'}
        - {id: never, kind: file_exists, paths: nothing, level: error, when: facts.scripts > 5 or not facts.has_node}
        - {id: case, kind: filename_case, paths: {include: "src/**", exclude: "src/gen/**"}, case: snake_case, level: error}
        - {id: stem, kind: filename_regex, paths: "*.sh", pattern: "[a-z]+", stem: true, level: error}
        - {id: root, kind: file_absent, paths: "**/NOTES.md", root_only: true, level: error}
        - {id: dist, kind: dir_absent, paths: "**/dist", scope_filter: {has_ancestor: go.mod}, level: error}
        - {id: newline, kind: final_newline, paths: "src/**", level: info, fix: {file_append_final_newline: {}}}
        - {id: indent, kind: indent_style, paths: "src/**", style: spaces, width: 2, level: error}
        - {id: ascii, kind: file_is_ascii, paths: "src/**", level: error}
        - {id: shebang, kind: shebang_has_executable, paths: "*.sh", level: error}
        - {id: depth, kind: max_directory_depth, paths: "packages/**", max_depth: 3, level: error}
        - {id: crowd, kind: max_files_per_directory, paths: "src/**", max_files: 2, level: error}
        - {id: private, kind: json_path_equals, paths: "packages/*/package.json", path: $.private, equals: true, level: error}
        - {id: sdk, kind: xml_path_matches, paths: "*.csproj", path: "$.Project['@Sdk']", matches: ^Microsoft, level: error}
        - {id: pair, kind: pair, primary: "**/*.c", partner: "{dir}/{stem}.h", level: error}
        - {id: has, kind: dir_contains, select: "packages/*", require: ["*.md"], level: error}
        - {id: only, kind: dir_only_contains, select: src, allow: ["*.js"], level: error}
        - {id: keys, kind: git_no_denied_paths, denied: ["*.pem"], level: error}
        - {id: subject, kind: git_commit_subject_matches, matches: "^feat: ", level: error}
        - {id: bins, kind: registry_paths_resolve, source: package.json, extract: {json: "$.bin[*]"}, expect: file, level: error}
        - id: members
          kind: for_each_dir
          select: "packages/*"
          when: facts.is_workspace
          when_iter: iter.has_file("package.json")
          require:
            - {kind: file_exists, paths: "{path}/README.md"}
            - {kind: json_path_matches, paths: "{path}/package.json", path: $.name, matches: ^@ex/}
          level: error
        - id: versions
          kind: cross_file
          source: {file: VERSION, extract: {regex: '^(\S+)'}}
          targets: {files: "packages/*/package.json", extract: {json: $.version}, matches: "^[0-9]"}
          level: error
        - id: words
          kind: cross_file
          relation: subset
          source: {file: words/all, extract: {lines: {}}}
          targets: {files: "words/*.json", extract: {json: "$[*]"}}
          level: error
    package.json: '{"workspaces": [], "bin": ["run.sh", "gone.sh"]}'
    VERSION: "1.2.0\n"
    run.sh: "#!/bin/sh\n"
    Run2.sh: "ls\n"
    NOTES.md: ""
    a.csproj: <Project Sdk="Other"/>
    a.c: ""
    a.h: ""
    lib/b.c: ""
    lib/key.pem: ""
    lib/NOTES.md: ""
    lib/skipped/c.c: ""
    dist/a: ""
    tool/go.mod: ""
    tool/dist/a: ""
    src/good.js: "// Example\n  a\n"
    src/badName.js: "\n// Example TODO\n   a"
    src/Other.test.ts: "café\n"
    src/gen/AnyName.js: "a\n"
    packages/a/package.json: '{"name": "@ex/a", "private": true, "version": "1.2.0"}'
    packages/a/README.md: ""
    packages/b/package.json: '{"name": "b", "version": "1.1.0"}'
    packages/d/package.json: '{"name": "@ex/d", "private": true, "version": "next"}'
    packages/d/README.md: ""
    packages/c/deep/a.txt: ""
    words/all: "# Words\nyes\nno\n"
    words/de.json: '["yes", "no", "ja"]'
    words/fr.json: '["yes"]'
  git: true
  steps:
    - {run: overseer import .alint.yml, says: [Everything was carried over]}
    - run: overseer check --format json
      exit: 1
      findings: [alint/subject, alint/root NOTES.md, alint/readme README.md, alint/stem Run2.sh, "alint/sdk a.csproj:1",
                 alint/pair lib/b.c, alint/keys lib/key.pem, "alint/bins package.json:1",
                 alint/has packages/b, alint/members packages/b,
                 "alint/private/2 packages/b/package.json:1", "alint/members/2 packages/b/package.json:1",
                 "alint/versions packages/b/package.json:1", alint/has packages/c,
                 alint/depth packages/c/deep/a.txt,
                 "alint/versions/2 packages/d/package.json:1", alint/shebang run.sh, alint/crowd src,
                 alint/only src/Other.test.ts, "alint/ascii src/Other.test.ts:1", alint/case src/badName.js,
                 alint/first src/badName.js, "alint/todo src/badName.js:2", "alint/indent src/badName.js:3",
                 "alint/newline src/badName.js:3", alint/dist tool/dist, "alint/words words/fr.json:1"]

- name: alint itself finds the same
  needs: [alint, imports.py]
  files: *tree
  git: true
  steps: [{run: OVERSEER_BIN=$(command -v overseer) imports.py --exact .}]

- name: a bundled rule set is listed, or read from alint's source
  config: {packs: []}
  files:
    .alint.yml: |
      version: 1
      extends: [{url: "alint://bundled/docs/basic@v1", except: [third]}]
      rules:
        - {id: second, level: warning}
        - {id: graph, kind: file_graph, level: error}
        - {id: ci, kind: file_exists, paths: a, when: env.CI == "true", level: error}
    ~/rulesets/v1/docs/basic.yml: |
      version: 1
      rules:
        - {id: first, kind: file_exists, paths: A, level: error}
        - {id: second, kind: file_exists, paths: B, level: error}
        - {id: third, kind: file_exists, paths: C, level: error}
  steps:
    - run: overseer import .alint.yml --dry-run
      says: ["built into alint", "second: it only changes", "`file_graph` is not translated", "`env.CI` in its condition"]
      files: {.overseer/rules/alint.yml: null}
    - run: overseer import .alint.yml --bundled ~/rulesets > /dev/null; overseer check --format json
      exit: 1
      json: {findings: [{rule: alint/first, severity: error}, {rule: alint/second, severity: warning}]}
