- name: CODEOWNERS is matched as GitHub does
  config: {packs: []}
  files:
    CODEOWNERS: "* @unread\n"
    .github/CODEOWNERS: "\uFEFF# Owners\r\n* @all\r\n*.js @js # scripts\r\n/build/logs/ @logs\r\ndocs/* a@example.com\r\n\
      apps/ @apps\r\n/apps/free\r\n**/gen @gen @more\r\n/pages/[id].ts @routes\r\nmy\\ notes @notes\r\n!a.js @not\r\n*.c nobody\r\n"
    apps/web/a.txt: ""
    docs/deep/a.md: ""
  steps:
    - run: >-
        overseer rules eval '[owners("a.c"), owners("x/a.js"), owners("build/logs/x/a"), owners("x/build/logs/a"),
        owners("docs/a.md"), owners("docs/deep/a.md"), owners("x/apps/a"), owners("apps/free/a"), owners("x/gen/a.js"),
        owners("pages/[id].ts"), owners("pages/i.ts"), owners("my notes/a"), owners("apps"), owners("."), owners("A.JS")]'
      json: [["@all"], ["@js"], ["@logs"], ["@all"], [a@example.com], ["@all"], ["@apps"], [], ["@gen", "@more"],
             ["@routes"], ["@all"], ["@notes"], ["@apps"], ["@all"], ["@all"]]
    - run: overseer rules eval 'codeowners() | rejectattr("globs")'
      json: [{path: .github/CODEOWNERS, line: 11, pattern: "!a.js"}, {line: 12}]

- name: CODEOWNERS is matched as GitLab does
  config: {packs: []}
  files:
    .gitlab/CODEOWNERS: |
      * @all
      !*.lock
      [Docs][2] @writers
      guide/README.md
      /api/ @api junk
      ^[Data] @data
      /db/*.sql
      /plain @plain
      [DOCS]
      /api/old/ @old
  steps:
    - run: >-
        overseer rules eval '[owners("a.lock"), owners("x/guide/README.md"), owners("api/x/a"), owners("api/old/a"),
        owners("db/a.sql"), owners("db/x/a.sql"), owners("plain/a")]'
      json: [[], ["@all", "@writers"], ["@all", "@api"], ["@all", "@old"], ["@all", "@data"], ["@all"], ["@all"]]

- name: a change to CODEOWNERS alone is checked
  config: {packs: [], rules: [{id: owned, files: "src/*", assert: owners(path)}]}
  files: {CODEOWNERS: "/src/ @web\n", src/a.c: ""}
  git: true
  steps:
    - run: overseer check
    - write: {CODEOWNERS: "/lib/ @web\n"}
      run: overseer check --changed --format json
      exit: 1
      findings: [owned src/a.c]
    - run: rm CODEOWNERS; overseer check --format json
      exit: 1
      findings: [owned src/a.c]
