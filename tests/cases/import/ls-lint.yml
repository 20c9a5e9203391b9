- name: cases, patterns, nested sections and counts carry over
  config: {packs: []}
  files: &tree
    .ls-lint.yml: |
      ls:
        .dir: kebab-case | regex:\.[a-z]+
        .js: kebab-case
        .ts: kebab-case
        .test.js: snake_case
        .*.ts: camelCase
        .d.ts: PascalCase
        .png: regex:![0-9]+
        .md: SCREAMING_SNAKE_CASE | regex:^[a-z]+$
        src:
          .js: camelCase | PascalCase
          legacy:
            .css: lowercase
        packages/*:
          .json: exists:1
          .txt: exists:0
        components/**:
          .vue: regex:${0}
        components/flat:
          .vue: kebab-case
        docs:
          .dir: exists
      ignore: [.git, vendor, "**/*.min.js"]
    good-name.js: ""
    Bad_Name.js: ""
    名前.js: ""
    .eslintrc.js: ""
    a_b.test.js: ""
    a-b.test.js: ""
    Any.other.js: ""
    userApi.spec.ts: ""
    userAPIs.spec.ts: ""
    Types.d.ts: ""
    types.d.ts: ""
    img/12.png: ""
    img/a12.png: ""
    READ_ME.md: ""
    notes2.md: ""
    .github/a.yml: ""
    Bad_Dir/a.min.js: ""
    vendor/Any_Thing.js: ""
    src/ssrVFor.js: ""
    src/Deep_Dir/not-camel.js: ""
    src/legacy/Not_Checked.js: ""
    src/legacy/Upper.css: ""
    packages/a/package.json: ""
    packages/b/a.txt: ""
    components/card/card.vue: ""
    components/card/other.vue: ""
    components/flat/any-name.vue: ""
    components/flat/deep/any-name.vue: ""
  git: true
  steps:
    - run: overseer import .ls-lint.yml
      says: [Created .overseer/rules/ls-lint.yml, Everything was carried over]
      files: {.overseer/rules/ls-lint.yml: {has: ["**/*.{js,ts}", "message: the name must be camelCase or PascalCase"]}}
    - run: overseer check --format json | python3 -c 'import json, sys; print(json.dumps(sorted({f["path"] for f in json.load(sys.stdin)["findings"]})))'
      exit: 1
      json: [Bad_Dir, Bad_Name.js, a-b.test.js, components/card/other.vue, components/flat/deep/any-name.vue, docs, img/12.png,
             notes2.md, packages/b, src/Deep_Dir/not-camel.js, src/legacy/Upper.css, types.d.ts, userAPIs.spec.ts, 名前.js]

- name: ls-lint itself finds the same
  needs: [ls-lint, imports.py]
  files: *tree
  git: true
  steps: [{run: OVERSEER_BIN=$(command -v overseer) imports.py --exact .}]

- name: what ls-lint would not apply is listed
  files:
    .ls-lint.yml: "\uFEFFls:\r\n  .js: Train-Case\r\n  .{ts,tsx}: kebab-case\r\n  src/: {.js: camelCase}\r\nignore: [dist/]\r\n"
  steps:
    - run: overseer import .ls-lint.yml --format json
      json: {carried: [], differences: [{name: src/, kind: dropped}, {name: ignore dist/}, {name: .js}, {name: ".{ts,tsx}"}]}
    - run: overseer check --only secrets
