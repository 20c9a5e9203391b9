description: Mix projects and Elixir sources
when: '"elixir" in facts.stacks'

rules:
  - id: elixir/output-ignored
    description: Mix's output and dependencies are ignored
    severity: warning
    dirs: "{_build,deps}"
    exists: false
    message: "{{ path }}/ is not ignored"
    help: add it to .gitignore, and if it was committed run `git rm -r --cached {{ path }}`
    fix: {path: .gitignore, append: "/{{ path }}/"}
    examples:
      - {files: {mix.exs: &project "defmodule A.MixProject do\nend\n", .gitignore: /deps, deps/a/mix.exs: ""}, expect: pass}
      - {files: {mix.exs: *project, _build/dev/a: ""}, expect: fail, fixed: {.gitignore: "/_build/\n"}}

  - id: elixir/lock-in-step
    description: mix.lock has the dependencies that mix.exs asks for
    severity: warning
    when: exists("mix.lock")
    files: mix.exs
    each_match: '^[ \t]*\{:([a-z][a-z0-9_]*), "[~>=]'
    where: '"path:" not in line'
    assert: value in read("mix.lock") | regex_set('"([a-z0-9_]+)"(?::| =>)')
    message: "{{ value }} is not in mix.lock"
    help: run `mix deps.get`, and commit the lock file
    examples:
      - {files: {mix.exs: &plug '  {:plug, "~> 1.0"}', mix.lock: '%{"plug": {:hex}}'}, expect: pass}
      - {files: {mix.exs: *plug, mix.lock: "%{}"}, expect: fail}

  - id: elixir/test-files
    description: Tests lie in files that `mix test` runs
    severity: warning
    files: "{,apps/*/}test/**/*{_test.ex,_tests.exs}"
    exclude: ["{{ path_sets.fixtures }}", "**/support"]
    forbids: '^[ \t]*use ExUnit\.Case(?-u:\b)'
    message: these tests never run, because the file's name does not end in _test.exs
    help: rename the file
    examples:
      - {files: {mix.exs: *project, test/load_test.ex: defmodule LoadTest}, expect: pass}
      - {files: {mix.exs: *project, test/a_test.ex: "  use ExUnit.Case"}, expect: fail}

  - id: elixir/debugging
    description: No `dbg`, `IEx.pry` or piped `IO.inspect` is left in the code
    severity: warning
    files: "{,apps/*/}lib/**/*.ex"
    forbids: '^[ \t]*(?:\|> (?:dbg|IO\.inspect)(?:\((?:label: .*)?\))?|dbg\(.*\)|(?:require IEx; *)?IEx\.pry(?:\(\))?)[ \t]*$'
    # An odd number of triple quotes before it means that it stands in documentation.
    where: file.text | regex_count('"""', 1, line_number) is even
    message: this looks like a leftover from debugging
    help: delete it, or use Logger
    examples:
      - {files: {mix.exs: *project, lib/a.ex: "@doc \"\"\"\n    |> dbg()\n\"\"\"\n"}, expect: pass}
      - {files: {mix.exs: *project, lib/a.ex: "a\n|> IO.inspect(label: \"a\")\n"}, expect: fail}

  - id: elixir/formatter
    description: The project tells `mix format` which files to format
    severity: note
    when: exists("mix.exs")
    files: .formatter.exs
    exists: true
    message: there is no .formatter.exs, so `mix format` has no files to work on
    help: 'create it with `[inputs: ["{mix,.formatter}.exs", "{config,lib,test}/**/*.{ex,exs}"]]`'
    examples:
      - {files: {mix.exs: *project, .formatter.exs: "[]"}, expect: pass}
      - {files: {mix.exs: *project}, expect: fail}
