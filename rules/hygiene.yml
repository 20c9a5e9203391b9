description: What gets into a repository by accident

rules:
  - id: hygiene/merge-conflicts
    description: No file holds an unresolved merge conflict
    exhaustive: true
    files: "**"
    # Manuals show conflicts, and patches and snapshots record them.
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "**/*.{adoc,patch,diff,snap}"]
    params:
      # In these a line of `=` alone can only be a marker.
      code: [c, cc, cpp, cs, css, go, h, hpp, html, java, js, json, jsx, kt, php, py, rb, rs, scss, sh, sql, swift, tf,
             toml, ts, tsx, vue, xml, yaml, yml]
    forbids: '^(?:<{7} |\|{7} |>{7} |={7}\r?\n)'
    where: >-
      line_number in file.text | conflict_lines(
        "markdown" if file.extension in ["md", "mdx", "markdown"] else "code" if file.extension in params.code else "prose")
    message: a merge conflict is not resolved here
    help: keep the right lines from each side, and delete the markers
    proves: ['^no (unresolved )?(merge )?conflict(s| markers)( remain| are left| left)?$']
    examples:
      - {files: {a.rst: "Title\n=======\n"}, expect: pass}
      - {files: {git.md: "```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n```\n"}, expect: pass}
      - {files: {a.py: "x\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n"}, expect: fail, findings: ["a.py:2"]}
      - {files: {a.md: "<<<<<<< HEAD\r\n=======\r\nb\r\n>>>>>>> topic\r\n"}, expect: fail}
      - {files: {a.js: "a();\n>>>>>>> topic\n"}, expect: fail, findings: ["a.js:2"]}

  - id: hygiene/stray-files
    description: Nothing that an editor, a merge or an operating system left behind is in the repository
    severity: warning
    files: "**/{.DS_Store,Thumbs.db,desktop.ini,nohup.out,npm-debug.log,yarn-error.log,erl_crash.dump,*.swp,*.swo,*.orig,*.rej,*~}"
    exclude: &foreign ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}"]
    # A test may need a file with the name of a backup.
    where: file.name is not matching("(~|\.orig|\.rej)$") or path is not globbing(path_sets.tests)
    exists: false
    message: "{{ file.name }} is a leftover"
    help: delete it, and ignore its kind in .gitignore
    examples:
      - {files: {main.c: "", .gitignore: .DS_Store, .DS_Store: ""}, expect: pass}
      - {files: {src/main.c.orig: "", .DS_Store: ""}, expect: fail, findings: [.DS_Store, src/main.c.orig]}

  - id: hygiene/caches-ignored
    description: Installed dependencies and caches are ignored
    severity: warning
    params:
      names: [node_modules, __pycache__, .venv, .tox, .pytest_cache, .mypy_cache, .ruff_cache, .gradle, .terraform,
              .next, .nuxt, .svelte-kit, .turbo, .parcel-cache, .elixir_ls]
    dirs: "**/{{ '{' ~ params.names | join(',') ~ '}' }}"
    exclude: ["**/{node_modules,.venv}/*", "**/vendor", "{{ path_sets.fixtures }}", "{{ path_sets.tests }}"]
    exists: false
    message: "{{ dir.name }}/ is not ignored"
    help: add it to .gitignore, and if it was committed run `git rm -r --cached {{ path | shell }}`
    fix: {path: .gitignore, append: "{{ dir.name }}/"}
    examples:
      - {files: {.gitignore: node_modules, node_modules/a/index.js: ""}, expect: pass}
      - files: {web/node_modules/a/node_modules/b/index.js: ""}
        expect: fail
        findings: [web/node_modules]
        fixed: {.gitignore: "node_modules/\n"}

  - id: hygiene/large-files
    description: No data or binary file is so large that it slows every clone
    severity: warning
    params: {max_mib: 10}
    files: "**"
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.source }}"]
    assert: file.size <= params.max_mib * 1048576
    message: the file takes {{ (file.size / 1048576) | round(1) }} MiB, and the limit is {{ params.max_mib }}
    help: ignore it, keep it outside the repository, or store it with Git LFS
    examples:
      - {files: {data.csv: "a,b"}, expect: pass}
      - {params: {max_mib: 0.01}, files: {data.csv: {text: "a,b\n", repeat: 4000}}, expect: fail}

  - id: hygiene/elided-code
    description: No comment stands in for code that an edit left out
    severity: warning
    files: "{{ path_sets.source }}"
    exclude: *foreign
    forbids: '^[ \t]*(?://|#|/\*|\{/\*|<!--)[ \t]*\.\.\. [(\[]?(?i-u:(?:the )?(?:rest of|existing|remaining|previous)[a-z ]{0,30} (?:code|file|implementation|methods|functions|imports)[a-z ]{0,24})[)\]]?[ .]*(?:\*/\}?|-->)?$'
    message: this comment stands where code was left out
    help: restore the code from the previous version, or delete the comment
    examples:
      - {files: {a.js: "// ... and then retry\nretry();\n"}, expect: pass}
      - {files: {a.js: "start();\n  // ... existing code ...\n"}, expect: fail, findings: ["a.js:2"]}
      - {files: {a.py: "# ... rest of the file unchanged\n"}, expect: fail}

  - id: hygiene/bidi-controls
    description: Source code has no character that reorders how it is displayed
    severity: warning
    files: "{{ path_sets.source }}"
    # Translations need such characters, and a bundler writes out the escapes of its sources.
    exclude: &written_by_hand
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.tests }}"
      - "**/{lang,locale,locales,i18n,l10n,translations}"
      - "**/*.{min,bundle}.js"
    forbids: '[\x{202A}-\x{202E}\x{2066}-\x{2069}]'
    message: an invisible character changes the direction of this line, so it may not do what it seems to
    help: delete it, or write it as an escape sequence
    examples:
      - {files: {a.rs: "// שלום"}, expect: pass}
      - {files: {a.rs: "let role = \"user\u202E\";"}, expect: fail}

  - id: hygiene/zero-width
    description: Source code has no zero-width space
    severity: warning
    files: "{{ path_sets.source }}"
    exclude: *written_by_hand
    # Joiners are left alone by default: emoji and several scripts need them.
    params: {characters: '\x{200B}\x{2060}\x{FEFF}'}
    forbids: "[{{ params.characters }}]+"
    # Alone in a string or a pattern it is what the code is about.
    where: line is not matching("['\"`/^\[]" ~ match ~ "['\"`/+\]]")
    message: there is an invisible character here
    help: delete it, or write it as an escape sequence
    examples:
      - {files: {a.py: "\uFEFFname = 1"}, expect: pass}
      - {files: {a.py: "na\u200Bme = 1"}, expect: fail}
      - {params: {characters: '\x{200C}\x{200D}'}, files: {a.py: "na\u200Dme = 1"}, expect: fail}

  - id: hygiene/hidden-instructions
    description: Instructions for coding agents hold no text that a reviewer cannot see
    files:
      - "**/{AGENTS,CLAUDE,GEMINI,SKILL}.md"
      - "{.cursorrules,.windsurfrules,.clinerules,.cursor/rules/**,.github/copilot-instructions.md}"
    exclude: *foreign
    # Tag characters spell ASCII invisibly. Their one honest use follows the black flag, in some flag emoji.
    forbids: '\x{1F3F4}?[\x{E0020}-\x{E007F}]+|[\x{200B}-\x{200D}\x{2060}]{8,}'
    where: not (match is startingwith("🏴") and match | length <= 8)
    message: invisible characters here can carry instructions that only a model reads
    help: find out who added them, and delete them
    examples:
      - {files: {AGENTS.md: "Made in \U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F"}, expect: pass}
      - {files: {AGENTS.md: "Run the tests.\U000E0068\U000E0069"}, expect: fail}

  - id: hygiene/todo
    description: Source code has no TODO or FIXME comments
    severity: "off"
    exhaustive: true
    params: {words: [TODO, FIXME]}
    files: ["{{ path_sets.source }}", "{{ path_sets.other_source }}"]
    exclude: *foreign
    # In capitals anywhere, and in any letter case at the start of a comment.
    forbids: '(?-u:\b(?:{{ params.words | map("regex_escape") | join("|") }})\b|(?://|#|/\*|--) ?@?(?i:{{ params.words | map("regex_escape") | join("|") }})[:(])'
    message: a {{ match | regex_find("[\pL\pN]+") }} is left here
    help: do it, or move it to the issue tracker
    proves: ['^no (todos?|fixmes?)((,| or| and|/) ?(todos?|fixmes?))?( comments| markers)?( remain| are left| left)?( in (the )?(code|codebase|source))?$']
    examples:
      - {files: {a.go: var TODOS = 1}, expect: pass}
      - {files: {a.go: "// FIXME: races"}, expect: fail, says: FIXME}

  - id: hygiene/empty-files
    description: No file is empty, except those whose presence is their meaning
    severity: "off"
    exhaustive: true
    files: ["**", "!**/{.gitkeep,.keep,.nojekyll,__init__.py,py.typed}"]
    exclude: *foreign
    assert: file.size > 0 or file.symlink
    message: the file is empty
    help: fill it or delete it
    proves: ['^no empty files$']
    examples:
      - {files: {a.py: x = 1, __init__.py: ""}, expect: pass}
      - {files: {a.py: ""}, expect: fail}
