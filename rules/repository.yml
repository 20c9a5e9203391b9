description: What every repository needs, and data files that can be read

rules:
  - id: repository/readme
    description: The repository has a README
    severity: warning
    files: [README.md, "(?i){,.github/,docs/}readme{,.*}"]
    where: file.symlink and exists(path) or file.binary or file.text is matching("[^ \t\n]") and "TODO(overseer)" not in file.text
    exists: true
    message: the README is missing, empty or unfinished
    help: say what the project is, and how to install, run and test it
    proves: ['^(an? |the )?readme( file)? (exists|is present|(is )?(created|added))$']
    examples:
      - {files: {readme.rst: A parser.}, expect: pass}
      - {files: {src/README.md: Internals.}, expect: fail, findings: [README.md]}
      - {files: {README.md: "TODO(overseer): describe it"}, expect: fail}

  - id: repository/gitignore
    description: A project that builds something has a .gitignore
    severity: note
    when: facts.stacks
    files: .gitignore
    exists: true
    message: there is no .gitignore
    help: list build output, dependencies and .env there, before they are committed
    proves: ['^(an? |the )?\.gitignore( file)? (exists|is present|(is )?(created|added))$']
    examples:
      - {files: {go.mod: module a, .gitignore: /bin}, expect: pass}
      - {files: {go.mod: module a}, expect: fail}
      - {files: {notes.md: Text.}, expect: skipped}

  - id: repository/json-parses
    description: JSON files parse, comments and trailing commas aside
    severity: warning
    params:
      # `hygiene/large-files` reports what is larger.
      max_kib: 10240
      template_tags: '<%|\{%|(^|\[|":)[ \t]*\{\{'
    files: "**/*.{json,jsonc}"
    exclude: &foreign
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "{{ path_sets.tests }}"
    # Only a small or faulty file is worth a tree.
    where: >-
      0 < file.size <= params.max_kib * 1024 and (file.size < 1024 or file.text is not json)
      and file.text is not matching(params.template_tags)
    read_as: jsonc
    each: $
    assert: true
    help: correct the syntax
    examples:
      - {files: {a.json: '{"a": 1, /* why */}', b.json: '{"a": <%= a %>}'}, expect: pass}
      - {files: {a.json: "{\n\"a\": 1\n\"b\": 2}"}, expect: fail}
      - {files: {a.json: {text: "[\"Hello, {{ name }}\"]\n", repeat: 15000}}, expect: fail, findings: ["a.json:2"]}

  - id: repository/config-parses
    description: YAML and TOML files parse, and repeat no key
    severity: warning
    params: {max_kib: 10240, template_tags: '<%|\{%|(^|[^$])\{\{'}
    files: "**/*.{yml,yaml,toml}"
    exclude: *foreign
    where: 0 < file.size <= params.max_kib * 1024 and file.text is not matching(params.template_tags)
    each: $
    assert: true
    help: correct the syntax
    examples:
      - {files: {a.yml: "a: 1", b.toml: a = 1, chart.yaml: "a: {{ .Values.a }}"}, expect: pass}
      - {files: {a.yml: "a: 1\na: 2\n", b.toml: a =}, expect: fail, findings: ["a.yml:2", "b.toml:1"]}

  - id: repository/submodule-urls
    description: Submodules are fetched over an encrypted connection
    severity: warning
    files: .gitmodules
    forbids: '^[ \t]*url[ \t]*=[ \t]*(?:git|http)://'
    message: the submodule is fetched without encryption
    help: use an https:// or ssh address
    examples:
      - {files: {.gitmodules: "[submodule \"a\"]\n\turl = https://example.com/a\n"}, expect: pass}
      - {files: {.gitmodules: "[submodule \"a\"]\n\turl = git://example.com/a\n"}, expect: fail}

  - id: repository/no-submodules
    description: The repository has no submodules
    severity: "off"
    exhaustive: true
    files: .gitmodules
    dirs: "**"
    where: file.kind != "dir"
    exists: false
    message: the repository uses submodules
    help: depend on a released package instead
    proves: ['^no (git )?submodules$']
    examples:
      - {files: {a.txt: a}, expect: pass}
      - {files: {.gitmodules: '[submodule "a"]'}, expect: fail}
