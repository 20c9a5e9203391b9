description: White space and encoding. `overseer fix` mends most of it.

facts:
  editorconfig:
    description: The sections of every .editorconfig, as pairs of a glob from the root and its properties
    value: facts.editorconfig_sections | sort(attribute="depth") | map(attribute="section")
  editorconfig_sections:
    description: The same sections with the depth of their file; `root = true` unsets what lies above
    private: true
    files: "**/.editorconfig"
    exclude: "{{ path_sets.vendored }}"
    each: $.*
    where: value is mapping or key == "root" and value | lower == "true"
    collect: >-
      {"depth": file.depth,
       "section": [file.dir | glob_escape ~ "/" ~ (key | editorconfig_glob if value is mapping else "**"),
                   value if value is mapping else facts.editorconfig_unset]}
  editorconfig_unset:
    private: true
    data: {end_of_line: "", indent_style: "", insert_final_newline: "", trim_trailing_whitespace: ""}

rules:
  - id: style/trailing-whitespace
    description: No line ends in a space or a tab
    severity: warning
    exhaustive: true
    files: ["**", "!**/*.{pdf,PDF,ps,eps,ai,rtf}"]
    # In Markdown two spaces break a line, and in a patch they are content.
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "**/*.{md,markdown,patch,diff,snap,tsv}"]
    # Data with no zero byte in it passes for text, and a fix would corrupt it.
    where: &is_text file.text is not matching("[[:cntrl:]--[:space:]]")
    text: {trailing_whitespace: false}
    help: &run_fix run `overseer fix`
    proves: ['^no trailing white ?space$']
    examples:
      - {files: {a.c: "a\n", a.md: "a  \nb\n"}, expect: pass}
      - {files: {a.c: "a \n"}, expect: fail, fixed: {a.c: "a\n"}}

  - id: style/final-newline
    description: Text files end with a line break
    severity: warning
    files: ["**", "!**/*.{svg,map,min.js,min.css,snap}"]
    exclude: &foreign ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "**/*.{pdf,PDF,ps,eps,ai,rtf}"]
    where: *is_text
    text: {final_newline: true}
    help: *run_fix
    examples:
      - {files: {a.c: "a\n", a.br: {bytes: [161, 2, 200]}}, expect: pass}
      - {files: {a.c: a}, expect: fail, fixed: {a.c: "a\n"}}

  - id: style/line-endings
    description: A file has one kind of line ending
    severity: warning
    params: {endings: consistent}
    files: ["**", "!**/*.{bat,cmd,patch,diff}"]
    exclude: *foreign
    where: *is_text
    text: {line_endings: "{{ params.endings }}"}
    help: *run_fix
    examples:
      - {files: {a.c: "a\r\nb\r\n"}, expect: pass}
      - {files: {a.c: "a\nb\r\nc\n"}, expect: fail}
      - {params: {endings: lf}, files: {a.c: "a\r\n"}, expect: fail, fixed: {a.c: "a\n"}}

  - id: style/encoding
    description: Source code is UTF-8, with no byte-order mark
    severity: warning
    files: &source "{{ path_sets.source }}"
    exclude: *foreign
    text: {utf8: true, bom: false}
    help: save the file as UTF-8 without a mark
    examples:
      - {files: {a.c: "// é\n"}, expect: pass}
      - {files: {a.c: "\uFEFFa\n"}, expect: fail, fixed: {a.c: "a\n"}}
      - {files: {a.c: {text: "// caf", bytes: [233, 10]}}, expect: fail}

  - id: style/blank-lines
    description: Source code has few blank lines in a row
    severity: warning
    params: {max: 2}
    files: *source
    exclude: *foreign
    text: {max_blank_lines: "{{ params.max }}"}
    help: *run_fix
    examples:
      - {files: {a.py: "a\n\n\nb\n"}, expect: pass}
      - {files: {a.py: "a\n\n\n\nb\n"}, expect: fail, fixed: {a.py: "a\n\n\nb\n"}}

  - id: style/editorconfig
    description: Files follow .editorconfig on indentation, final newlines and trailing white space
    severity: warning
    when: facts.editorconfig
    files: "**"
    exclude: *foreign
    where: file.text
    each_item: facts.editorconfig | for_path(path)
    assert: >-
      file.text is not matching(params.faults[key ~ " = " ~ value | lower] or "[^\s\S]")
    params:
      faults:
        trim_trailing_whitespace = true: '[ \t]$'
        insert_final_newline = true: '[^\n]\z'
        insert_final_newline = false: '\n\z'
        indent_style = space: '^\t'
        indent_style = tab: '^  +[^ *\n]'
    message: the file does not follow `{{ key }} = {{ value }}`
    help: save it again from an editor that reads .editorconfig
    examples:
      - files: {.editorconfig: "[*]\nindent_style = space\n[{Makefile,*.go}]\nindent_style = tab\n", a/b.go: "\tx\n", a.py: "  x\n"}
        expect: pass
      - files: {.editorconfig: "[*.py]\ninsert_final_newline = true\n", a.py: x, b/.editorconfig: "root = true\n", b/b.py: x}
        expect: fail
        findings: [a.py]

  - id: style/editorconfig-lf
    description: Files have LF line endings where .editorconfig asks for them
    severity: warning
    when: facts.editorconfig
    files: "**"
    exclude: *foreign
    where: >-
      (facts.editorconfig | for_path(path)).end_of_line | lower == params.endings
      and file.text is not matching("[[:cntrl:]--[:space:]]")
    params: {endings: lf}
    text: {line_endings: "{{ params.endings }}"}
    help: *run_fix
    examples:
      - {files: {.editorconfig: &endings "[*]\nend_of_line = lf\n[*.bat]\nend_of_line = crlf\n", a.bat: "a\r\n"}, expect: pass}
      - {files: {.editorconfig: *endings, a.c: "a\r\n"}, expect: fail, fixed: {a.c: "a\n"}}

  - id: style/editorconfig-crlf
    use: style/editorconfig-lf
    severity: warning
    description: Files have CRLF line endings where .editorconfig asks for them
    params: {endings: crlf}
    examples:
      - {files: {.editorconfig: *endings, a.bat: "a\r\n"}, expect: pass}
      - {files: {.editorconfig: *endings, a.bat: "a\n"}, expect: fail}

  - id: style/line-width
    description: Lines of source code are not too wide
    severity: "off"
    params: {max: 120}
    files: *source
    exclude: *foreign
    text: {max_width: "{{ params.max }}"}
    help: break the line
    examples:
      - {files: {a.c: "abc\n"}, expect: pass}
      - {params: {max: 2}, files: {a.c: "abc\n"}, expect: fail}

  - id: style/file-length
    description: Source files are not too long
    severity: "off"
    exhaustive: true
    params: {max: 1000}
    files: *source
    exclude: *foreign
    text: {max_lines: "{{ params.max }}"}
    help: split the file by what its parts do
    proves: ['^no source file (is longer than|exceeds|has more than|is over) (?<max>[0-9]+) lines$']
    examples:
      - {files: {a.c: "a\nb\n"}, expect: pass}
      - {params: {max: 1}, files: {a.c: "a\nb\n"}, expect: fail}

  - id: style/commented-out-code
    description: No block of code is kept in comments
    severity: "off"
    params: {lines: 3}
    files: *source
    exclude: *foreign
    # A line is taken for code if it ends as a statement or a block does, or is an assignment or a call.
    forbids: '(?:^[ \t]*(?://|#)[ \t](?:.*[;{}]|[ \t]*[A-Za-z_.]+(?: = .+|\(.*\)))\r?\n){{ "{" ~ params.lines }},}'
    message: these comments look like code
    help: delete them; history keeps the old version
    examples:
      - {files: {a.js: "// Retries twice;\n// the server is slow\n// to start.\n"}, expect: pass}
      - {files: {a.js: "// if (a) {\n//   b();\n// }\n"}, expect: fail, findings: ["a.js:1"]}
