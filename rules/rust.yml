description: Cargo manifests and Rust sources
when: '"rust" in facts.stacks'

rules:
  - id: rust/manifest
    description: Cargo.toml parses, and declares a named package or a workspace
    files: &manifests "**/Cargo.toml"
    exclude: &not_shipped
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "{{ path_sets.tests }}"
    assert: document.package.name or document.workspace is defined
    message: the manifest has neither a package with a name nor a workspace
    help: add `[package]` with a `name`
    examples:
      - {files: {Cargo.toml: &package "[package]\nname = 'a'\nedition = '2024'\n"}, expect: pass}
      - {files: {Cargo.toml: "[dependencies]"}, expect: fail}

  - id: rust/workspace-members
    description: The members of the workspace exist
    files: Cargo.toml
    lenient: true
    each: $.workspace.members[*]
    where: value is string and value is matching("^[^*?\[]+$") and value is not startingwith("..")
    # A submodule that is not checked out is an empty folder.
    assert: exists((value ~ "/Cargo.toml") | resolve) or value | split("/") | first in (read(".gitmodules") or "")
    message: "{{ value }}/Cargo.toml does not exist"
    help: correct the path, or remove the member
    examples:
      - {files: {Cargo.toml: &workspace "workspace.members = ['core', 'crates/*']", core/Cargo.toml: *package}, expect: pass}
      - {files: {Cargo.toml: *workspace}, expect: fail, says: core}

  - id: rust/path-dependencies
    description: Dependencies by path lie in the repository
    severity: warning
    files: *manifests
    exclude: *not_shipped
    lenient: true
    each: $..['dependencies', 'dev-dependencies', 'build-dependencies'].*.path
    assert: value is string and value is not startingwith("/") and exists((value ~ "/Cargo.toml") | resolve(file.dir))
    message: there is no crate at {{ value }} in a fresh clone
    help: correct the path, or depend on a published version
    examples:
      - {files: {Cargo.toml: "dependencies.b.path = 'b'", b/Cargo.toml: *package}, expect: pass}
      - {files: {Cargo.toml: "dependencies.b.path = '../b'"}, expect: fail}

  - id: rust/wildcard-versions
    description: Dependencies have a version requirement
    severity: warning
    files: *manifests
    exclude: *not_shipped
    lenient: true
    each: $..dependencies[?@ == '*' || @.version == '*' && !@.path && !@.git]
    exists: false
    message: any version of {{ key }} is accepted, and crates.io refuses to publish that
    help: run `cargo add {{ key }}`, or write the version in use
    examples:
      - {files: {Cargo.toml: "dependencies.serde = '1'"}, expect: pass}
      - {files: {Cargo.toml: "dependencies.serde.version = '*'"}, expect: fail, says: serde}

  - id: rust/edition
    description: Packages state their edition
    severity: warning
    files: *manifests
    exclude: *not_shipped
    lenient: true
    each: $.package
    assert: value.edition
    message: without `edition`, Cargo compiles the package as Rust 2015
    help: set `edition`, or `edition.workspace = true`
    examples:
      - {files: {Cargo.toml: *package}, expect: pass}
      - {files: {Cargo.toml: "package.name = 'a'"}, expect: fail}

  - id: rust/target-ignored
    description: Cargo's output is ignored
    severity: warning
    files: "{,*/}target/{.rustc_info.json,CACHEDIR.TAG}"
    where: file.name == ".rustc_info.json" or not exists(file.dir ~ "/.rustc_info.json")
    exists: false
    message: "{{ file.dir }}/ is not ignored"
    help: add it to .gitignore, and if it was committed run `git rm -r --cached {{ file.dir | shell }}`
    fix: {path: .gitignore, append: "/{{ file.dir }}/"}
    examples:
      - {files: {Cargo.toml: *package, .gitignore: /target, target/.rustc_info.json: ""}, expect: pass}
      - {files: {Cargo.toml: *package, target/.rustc_info.json: ""}, expect: fail, fixed: {.gitignore: "/target/\n"}}

  - id: rust/debugging
    description: No `dbg!` is left in the code
    severity: warning
    files: &sources "**/*.rs"
    exclude: *not_shipped
    forbids: '(?-u:\b)dbg!\('
    params: &code
      # What can precede code on its line: no comment, and no string that is still open.
      before_code: '\A\s*(?:[^*"/\s](?:[^"/]|/[^/]|"(?:[^"\\]|\\.)*")*|\*[^ ].*)?\z'
    where: >-
      line | split(match) | first is matching(params.before_code)
      and not file.text | regex_count("^mod tests? \{|^#\[test\]", 1, line_number)
    message: "`dbg!` prints in release builds too"
    help: delete it, or log instead
    examples:
      - {files: {Cargo.toml: *package, src/lib.rs: "/// Try `dbg!(a)`."}, expect: pass}
      - {files: {Cargo.toml: *package, src/lib.rs: "let a = dbg!(b);"}, expect: fail}

  - id: rust/unfinished
    description: No `todo!` is left in the code
    severity: note
    exhaustive: true
    files: *sources
    exclude: *not_shipped
    forbids: '(?-u:\b)todo![(\[{]'
    params: *code
    where: line | split(match) | first is matching(params.before_code)
    message: this panics when it is reached
    help: write the missing code, or return an error
    proves: ['^no todo!(\(\))?( macros| calls)?( remain| are left| left)?$']
    examples:
      - {files: {Cargo.toml: *package, src/lib.rs: "fn a() {} // was todo!()"}, expect: pass}
      - {files: {Cargo.toml: *package, src/lib.rs: "fn a() { todo!() }"}, expect: fail}

  - id: rust/no-unsafe
    description: There is no unsafe code
    severity: "off"
    exhaustive: true
    files: *sources
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}"]
    forbids: '(?-u:\b)unsafe[ \t\r\n]*(?:[{(/]|fn |impl|trait |extern |auto |static )'
    where: line | split("unsafe") | first is not matching("^\s*//")
    message: this is unsafe code
    help: use a safe interface, and add `#![forbid(unsafe_code)]` to keep it so
    proves: ['^no unsafe (code|blocks|rust)$']
    examples:
      - {files: {Cargo.toml: *package, src/lib.rs: "#![forbid(unsafe_code)]"}, expect: pass}
      - {files: {Cargo.toml: *package, src/lib.rs: "let a = unsafe { *b };"}, expect: fail}

  - id: rust/lock-file
    description: Cargo.lock is in the repository
    severity: "off"
    files: Cargo.lock
    exists: true
    message: there is no Cargo.lock, so builds can differ
    help: run `cargo generate-lockfile`, and take it out of .gitignore
    examples:
      - {files: {Cargo.toml: *package, Cargo.lock: version = 4}, expect: pass}
      - {files: {Cargo.toml: *package}, expect: fail}

  - id: rust/publishable
    description: Packages that may be published have what crates.io asks for
    severity: "off"
    files: *manifests
    exclude: *not_shipped
    each: $.package
    where: value.publish is not false
    assert: value.description and (value.license or value["license-file"])
    message: the package has no {{ "licence" if value.description else "description" }}
    help: set `description` and `license`, or `publish = false`
    examples:
      - {files: {Cargo.toml: "package = {name = 'a', description = 'A parser', license = 'MIT'}"}, expect: pass}
      - {files: {Cargo.toml: *package}, expect: fail}
