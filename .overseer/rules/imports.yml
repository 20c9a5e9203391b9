description: Imports go one way inside a module too

facts:
  # From each file to the siblings that it imports. Seen from outside, a folder is one file.
  siblings:
    private: true
    files: ["src/{code,engine,gate,plan,rules}/**/*.rs", "!**/mod.rs"]
    each_match: '^use super::(\{[^;]*\}|\w+)'
    collect: '[file.dir ~ "/" ~ file.stem, value | regex_findall("\\w+") | map("resolve", file.dir) | list]'
  from_folders:
    private: true
    files: "src/engine/*/*.rs"
    each_match: '^use (?<from>crate::engine|super)::(?<names>\{[^;]*\}|\w+)'
    where: value.from != "super" or file.stem == "mod"
    collect: '[file.dir, value.names | regex_findall("\\w+") | map("resolve", "src/engine") | list]'

rules:
  - id: local/no-import-cycles
    description: The files of a module do not import each other in a circle
    each_item: (facts.siblings + facts.from_folders) | cycles
    exists: false
    message: "these import each other in a circle: {{ value | join(', ') }}"
    help: move what both need into a file below them
    examples:
      - {files: {src/rules/a.rs: "use super::b::B;", src/rules/b.rs: "use super::{c, d};"}, expect: pass}
      - {files: {src/rules/a.rs: "use super::b::B;", src/rules/b.rs: "use super::{a, d};"}, expect: fail}
      - {files: {src/engine/a.rs: "use super::b;", src/engine/b/c.rs: "use crate::engine::a::A;"}, expect: fail}

  - id: local/no-imports-from-the-top
    description: A file names the sibling that defines a type, since `mod.rs` stands above them all
    files: ["src/{code,engine,gate,plan,rules}/**/*.rs", "!**/mod.rs"]
    forbids: '^use super::(\{([^;]*,)?\s*)?[A-Z]'
    examples:
      - {files: {src/engine/a.rs: "use super::report::{Finding, Verdict};"}, expect: pass}
      - {files: {src/engine/a.rs: "use super::{scope, Finding};"}, expect: fail}
