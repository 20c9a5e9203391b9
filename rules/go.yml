description: Go modules and sources
when: '"go" in facts.stacks'

rules:
  - id: go/module
    description: go.mod names its module
    # An empty go.mod further down is the usual way to keep a folder out of a module.
    files: go.mod
    contains: '^module[ \t(]'
    message: there is no `module` line
    help: run `go mod init` with the module's path
    examples:
      - {files: {go.mod: &module "module example.com/a\n"}, expect: pass}
      - {files: {go.mod: "go 1.23\n"}, expect: fail}

  - id: go/checksums
    description: go.sum has each module that go.mod requires
    severity: warning
    files: &modules "**/go.mod"
    exclude: &not_shipped
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "{{ path_sets.tests }}"
    each_match: '^(?:require |\t)([a-z0-9-]+\.[^ \r\n]+ v[0-9][^ \r\n]*)$'
    # Replaced and excluded modules need no checksum, and a workspace can keep them elsewhere.
    where: value and not file.text | regex_count("^(replace|exclude)") and not exists("go.work")
    assert: value in read(file.dir ~ "/go.sum") | regex_set("^[^ \n]+ [^ /\n]+")
    message: go.sum has no checksum for {{ value }}
    help: run `go mod tidy`, and commit go.sum
    examples:
      - {files: {go.mod: &requires "module a\nrequire (\n\texample.com/b v1.2.0\n)\n", go.sum: "example.com/b v1.2.0 h1:a="}, expect: pass}
      - {files: {go.mod: *requires}, expect: fail, findings: ["go.mod:3"]}

  - id: go/local-replacements
    description: Modules are replaced only by folders of the repository
    severity: warning
    files: *modules
    exclude: *not_shipped
    each_match: '^[^/\r\n][^\r\n]*?=> *([./][^ \r\n]*)'
    where: line is not matching("^\s*//")
    assert: value is not startingwith("/") and exists((value ~ "/go.mod") | resolve(file.dir))
    message: there is no module at {{ value }} in a fresh clone
    help: remove the replacement, or move it to an ignored go.work
    examples:
      - {files: {go.mod: "module a\nreplace b => ./b\n", b/go.mod: *module}, expect: pass}
      - {files: {go.mod: "module a\nreplace b => ../b\n"}, expect: fail}

  - id: go/test-files
    description: Tests lie in files that `go test` runs
    severity: warning
    files: ["**/{test_*,*_tests,*.test,*-test,*Test}.go", "!**/*_test.go"]
    exclude: &foreign ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}"]
    forbids: '^func Test[A-Z_][A-Za-z0-9_]*\([a-z]+ \*testing\.T\)'
    message: this test never runs, because the file's name does not end in _test.go
    help: rename the file
    examples:
      - {files: {go.mod: *module, test_helpers.go: "func Start(t *testing.T) {}"}, expect: pass}
      - {files: {go.mod: *module, test_parser.go: "func TestParse(t *testing.T) {}"}, expect: fail}

  - id: go/focused-tests
    description: No Ginkgo test is marked to run alone
    severity: warning
    files: "**/*_test.go"
    exclude: *foreign
    forbids: '^[ \t]*(?:var _ = )?F(?:Describe|Context|When|It|Entry)\("'
    message: with this focus, the other tests are skipped
    help: run `ginkgo unfocus`
    examples:
      - {files: {go.mod: *module, a_test.go: 'It("adds", f)'}, expect: pass}
      - {files: {go.mod: *module, a_test.go: 'FIt("adds", f)'}, expect: fail}

  - id: go/no-ioutil
    description: The deprecated package io/ioutil is not imported
    severity: "off"
    files: "**/*.go"
    exclude: *foreign
    forbids: '^(?:import )?[ \t]*"io/ioutil"'
    message: io/ioutil is deprecated
    help: its functions are in the packages io and os
    examples:
      - {files: {go.mod: *module, a.go: import "os"}, expect: pass}
      - {files: {go.mod: *module, a.go: import "io/ioutil"}, expect: fail}
