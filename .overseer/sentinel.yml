rules:
  # The rows of the table in docs/architecture.md.
  - id: local/layering
    description: A module uses only modules in lower layers
    params:
      layers:
        cli: 20
        mcp: 19
        lsp: 19
        hooks: 18
        tools: 17
        report: 16
        clients: 16
        workspace: 16
        gate: 15
        plan: 14
        learning: 14
        scaffold: 13
        replay: 13
        engine: 12
        import: 12
        rules: 11
        proofs: 10
        integrity: 9
        packs: 8
        testing: 8
        symbols: 7
        stack: 6
        config: 5
        template: 4
        code: 3
        document: 3
        repo: 3
        pattern: 2
        process: 2
        paths: 2
        error: 1
        clock: 0
        text: 0
    files: ["src/**/*.rs", "!src/{lib,main}.rs"]
    # `crate::a` and `crate::{a, b::{c}}` both name modules; what follows a further `::` does not.
    each_item: >-
      file.text | regex_findall('\bcrate::(\{[^;]*\}|[a-z_]+)') | join(',')
      | regex_replace('::(\{[^}]*\}|\w+)', '') | regex_findall('[a-z_]+') | unique
    where: value != path | regex_find('^src/([a-z_]+)')
    assert: params.layers[value] < params.layers[path | regex_find('^src/([a-z_]+)')]
    message: uses `{{ value }}`, which is not in a lower layer
    help: move the shared code down, or pass the value in
    examples:
      - {files: {src/engine/a.rs: "use crate::{repo::{Kind, git}, text};\nuse crate::engine::b;"}, expect: pass}
      - {files: {src/engine/a.rs: "use crate::{text, tools};"}, expect: fail, says: tools}
      - {files: {src/repo/a.rs: "fn f() { crate::document::parse() }"}, expect: fail, says: document}

  - id: local/no-async-below-mcp
    description: Only the MCP adapter uses the async runtime
    files: ["src/**/*.rs", "!src/mcp/"]
    forbids: '\btokio::'
    examples:
      - {files: {src/engine/a.rs: "use tokio::fs;"}, expect: fail}
      - {files: {src/mcp/a.rs: "use tokio::fs;", src/text.rs: ""}, expect: pass}

  - id: local/short-files
    description: A source file does one job
    files: ["src/**/*.rs", "tests/**/*.rs"]
    text: {max_lines: 500}
    examples:
      - {files: {src/a.rs: {text: "\n", repeat: 501}}, expect: fail}
      - {files: {src/a.rs: "\n"}, expect: pass}

  - id: local/tests-are-registered
    description: The test binary has a harness of its own, which never sees a plain test attribute
    files: "{src,tests/it}/**/*.rs"
    forbids: '^\s*#\[(tokio::)?test\]'
    help: write `#[apply(test!)]`
    examples:
      - {files: {tests/it/a.rs: "#[test]\nfn a() {}"}, expect: fail}
      - {files: {tests/it/a.rs: "#[apply(test!)]\nfn a() {}"}, expect: pass}

  - id: local/no-panics
    description: Bad input gives an error, never a panic
    files: "src/**/*.rs"
    forbids: '\.unwrap\(\)|\b(todo|unimplemented|dbg)!'
    examples:
      - {files: {src/a.rs: "x.unwrap()"}, expect: fail}
      - {files: {src/a.rs: "x.unwrap_or(1)"}, expect: pass}
