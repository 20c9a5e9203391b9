description: The files that state a toolchain's or a release's version agree

facts:
  toolchain_sources:
    description: >-
      For each toolchain, where a folder states the version that it `uses`, that it `requires`, and that it is built or
      tested on `elsewhere`. A pattern's one group is a version or a range.
    data:
      Node.js:
        uses:
          "{.nvmrc,.node-version}": '\Av?([0-9][0-9.x]*)\s*$'
          .tool-versions: '^node(?:js)? +([0-9][0-9.]*) *$'
          "{,.}mise.toml": '^node *= *"([0-9][0-9.]*)"'
          package.json: '"volta": *\{[^}]*"node": *"([0-9][0-9.]*)"'
        requires:
          package.json: '"engines": *\{[^}]*"node": *"([^"]+)"'
        elsewhere:
          Dockerfile: '^FROM +(?:--\S+ +)?(?:docker\.io/)?(?:library/)?node:([0-9]+(?:\.[0-9]+)*)(?:[-@ ]|$)'
      Python:
        uses:
          .python-version: '\A([0-9]\.[0-9][0-9.]*)\s*\z'
          .tool-versions: '^python +([0-9][0-9.]*) *$'
          "{,.}mise.toml": '^python *= *"([0-9][0-9.]*)"'
          runtime.txt: '^python-([0-9][0-9.]*)$'
        requires:
          pyproject.toml: '^(?:requires-)?python *= *"([<>=~^][^"]+)"'
          "setup.{py,cfg}": '^\s*python_requires *= *["'']?([<>=~][^"''\r\n]+)'
        elsewhere:
          Dockerfile: '^FROM +(?:--\S+ +)?(?:docker\.io/)?(?:library/)?python:([0-9]+(?:\.[0-9]+)*)(?:[-@ ]|$)'
      Rust:
        uses:
          rust-toolchain{,.toml}: '^(?:channel *= *")?(1\.[0-9][0-9.]*)(?:"|$)'
          .tool-versions: '^rust +([0-9][0-9.]*) *$'
        requires_at_least:
          Cargo.toml: '^rust-version *= *"([0-9.]+)"'
      Go:
        uses:
          .go-version: '\A([0-9][0-9.]*)\s*\z'
          .tool-versions: '^golang +([0-9][0-9.]*) *$'
        requires_at_least:
          go.mod: '^go +([0-9.]+) *$'
        elsewhere:
          Dockerfile: '^FROM +(?:--\S+ +)?(?:docker\.io/)?(?:library/)?golang:([0-9]+(?:\.[0-9]+)*)(?:[-@ ]|$)'
      Ruby:
        uses:
          .ruby-version: '\A(?:ruby-)?([0-9][0-9.]*)\s*\z'
          .tool-versions: '^ruby +([0-9][0-9.]*) *$'
        requires:
          "*.gemspec": 'required_ruby_version *= *["'']([<>~][^"'']+)'
        elsewhere:
          Dockerfile: '^FROM +(?:--\S+ +)?(?:docker\.io/)?(?:library/)?ruby:([0-9]+(?:\.[0-9]+)*)(?:[-@ ]|$)'
      Elixir:
        uses:
          .tool-versions: '^elixir +([0-9][0-9.]*)'
        requires:
          mix.exs: '^ +elixir: "([<>~]=? ?>? ?[0-9.]+)"'
      Terraform:
        uses:
          .terraform-version: '\A([0-9][0-9.]*)\s*\z'
          .tool-versions: '^terraform +([0-9][0-9.]*) *$'
        requires:
          "*.tf": '^\s*required_version *= *"([^"]+)"'
      .NET:
        uses:
          global.json: '"sdk": *\{[^}]*"version": *"([0-9]+\.[0-9]+)\.[^}]*"rollForward": *"(?:disable|patch|latestPatch|feature|latestFeature)"'
        elsewhere:
          Dockerfile: '^FROM +(?:--\S+ +)?mcr\.microsoft\.com/dotnet/sdk:([0-9]+\.[0-9]+)'
  toolchains: {computed: true, private: true}
  release_versions:
    private: true
    files: "{Cargo.toml,pyproject.toml,package.json}"
    lenient: true
    collect: document.package.version or document.project.version or not document.private and document.version or none
  release_version:
    description: The version in the root's manifest, unless a release job writes it in
    value: facts.release_versions | select("string") | select("matching", "^(0\.[1-9]|[1-9])[0-9.]*$") | first if facts.release_versions | length == 1

rules:
  - id: versions/toolchain-required
    description: The toolchain that a project uses, or builds its image with, is one that its manifest allows
    severity: warning
    each_item: facts.toolchains.required
    where: value.version | range("npm") and value.other.version | range
    assert: value.version | range("npm") is overlapping(value.other.version)
    message: "{{ value.tool }} {{ value.version }} is outside `{{ value.other.version }}`, which {{ value.other.path }} requires"
    help: change one of them
    examples:
      - {files: {.nvmrc: "v20\n", package.json: &engines '{"engines": {"node": ">=20.11"}}'}, expect: pass}
      - {files: {.nvmrc: "18.19.0\n", package.json: *engines}, expect: fail, findings: [".nvmrc:1"]}
      - {files: {api/Dockerfile: "FROM golang:1.21-alpine", api/go.mod: "module a\ngo 1.23.1\n"}, expect: fail, says: ">=1.23.1"}
      - {files: {.python-version: "3.12\n", pyproject.toml: "[project]\nrequires-python = \">=3.12.2\""}, expect: pass}

  - id: versions/toolchain-files
    description: The files that choose a toolchain choose the same one
    severity: warning
    each_item: facts.toolchains.repeated
    where: value.version | range("npm") and value.other.version | range("npm")
    assert: value.version | range("npm") is overlapping(value.other.version | range("npm"))
    message: this is {{ value.tool }} {{ value.version }}, and {{ value.other.path }} has {{ value.other.version }}
    help: change one of them, or keep only one
    examples:
      - {files: {.nvmrc: "20\n", .tool-versions: "nodejs 20.11.1\n", Dockerfile: "FROM node:20.18-slim"}, expect: pass}
      - {files: {.nvmrc: "20\n", .tool-versions: "nodejs 22.1.0\n"}, expect: fail}
      - {files: {.ruby-version: "3.3.1\n", Dockerfile: "FROM ruby:3.2"}, expect: fail, findings: ["Dockerfile:1"]}

  - id: versions/cargo-lock
    description: Cargo.lock has the version that Cargo.toml gives its package
    severity: warning
    when: exists("Cargo.lock")
    files: Cargo.toml
    lenient: true
    each: $.package.version
    where: value is string
    assert: ('name = "' ~ document.package.name ~ '"\nversion = "' ~ value ~ '"') in file_at("Cargo.lock").text
    message: Cargo.lock does not have this package at {{ value }}, so `--locked` fails
    help: run `cargo update --workspace`, and commit Cargo.lock
    examples:
      - {files: {Cargo.toml: &crate "[package]\nname = 'a'\nversion = '1.1.0'", Cargo.lock: "[[package]]\nname = \"a\"\nversion = \"1.1.0\""}, expect: pass}
      - {files: {Cargo.toml: *crate, Cargo.lock: "[[package]]\nname = \"a\"\nversion = \"1.0.0\""}, expect: fail}

  - id: versions/python-module
    description: A package's `__version__` is the one in pyproject.toml
    severity: warning
    when: exists("pyproject.toml")
    files: "{,src/}*/{__init__,_version,__version__,version,__about__}.py"
    each_match: '^__version__ *= *["'']([0-9][^"'']*)["'']'
    where: read("pyproject.toml") is matching('(?i)^name *= *["\x27]' ~ file.dir | basename | regex_escape | replace("_", "[-_.]") ~ '["\x27]')
    assert: (read("pyproject.toml") | regex_find('^version *= *["\x27]([^"\x27]+)') or value) == value
    message: this says {{ value }}, and pyproject.toml gives another version
    help: read it with `importlib.metadata.version`, or make `version` dynamic
    examples:
      - {files: {pyproject.toml: &project "[project]\nname = 'my-oven'\nversion = '1.1.0'", my_oven/__init__.py: "__version__ = '1.1.0'"}, expect: pass}
      - {files: {pyproject.toml: *project, src/my_oven/__init__.py: "__version__ = '1.0.0'"}, expect: fail}

  - id: versions/changelog
    description: The changelog's newest release is not ahead of the manifest's version
    severity: warning
    when: exists("{CHANGELOG,CHANGES,HISTORY}.md") and facts.release_version
    files: "{CHANGELOG,CHANGES,HISTORY}.md"
    # A heading with no date may be of the release to come.
    each_match: '\A(?:[^#]|#[^#]|##+[^#0-9\n]*\n)*?##+ +\[?v?([0-9]+\.[0-9]+\.[0-9]+)[\] ][^\n]*20[0-9]{2}-[0-9]{2}-[0-9]{2}'
    assert: value | version <= facts.release_version
    message: the changelog has released {{ value }}, and the manifest is still at {{ facts.release_version }}
    help: raise the manifest's version
    examples:
      - {files: {Cargo.toml: *crate, CHANGELOG.md: "# Changes\n## Unreleased\n## [1.1.0] - 2026-01-02\n"}, expect: pass}
      - {files: {Cargo.toml: *crate, CHANGELOG.md: "# Changes\n## Unreleased\n## [1.2.0] - 2026-01-02\n"}, expect: fail, says: 1.2.0}
