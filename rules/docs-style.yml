description: Markdown follows `coding_standards.docs_style`
rules:
  - id: docs-style/headings
    description: Headings are written as `docs_style.headings` says
    severity: warning
    when: coding_standards.docs_style.headings
    files: &files "**/*.{md,markdown}"
    # overseer lays out the plan's files itself.
    exclude: &others
      - "**/{node_modules,vendor,third_party}"
      - "**/{{ project_defaults.phases_file | basename | glob_escape }}"
      - "**/{{ project_defaults.phase_file_pattern | basename | glob_escape | regex_replace('%[0-9]*d', '*') }}"
    each: $.headings.*
    where: value.style != 'html' and value.level <= 2
    assert: value.style == coding_standards.docs_style.headings | lower
    message: write this heading in {{ coding_standards.docs_style.headings }} style
    help: "{{ 'underline it with = or -' if value.style == 'atx' else 'start it with ' ~ '#' * value.level ~ ' and drop the underline' }}"
    examples:
      - {config: &atx {coding_standards: {docs_style: {headings: ATX}}}, files: {a.md: "# Title"}, expect: pass}
      - {config: *atx, files: {a.md: "Title\n====="}, expect: fail}

  - id: docs-style/line-width
    description: Lines of prose fit in `docs_style.line_width`
    severity: warning
    when: coding_standards.docs_style.line_width
    params: {unbreakable: '^ *([|#<]|\[[^\]]+\]: )'}
    files: *files
    exclude: *others
    each_match: "^[^\r\n]{{ '{' ~ ((coding_standards.docs_style.line_width or 100) + 1) ~ ',}' }}"
    # Tables, headings, code and a long last word, such as a link, cannot be wrapped.
    assert: >-
      line is matching(params.unbreakable) or line_number in file.text | code_block_lines
      or ' ' not in (line | trim)[coding_standards.docs_style.line_width:] and line is matching('[^ ]{30} *$')
    message: this line has {{ line | length }} characters, where {{ coding_standards.docs_style.line_width }} are allowed
    examples:
      - config: &narrow {coding_standards: {docs_style: {line_width: 20}}}
        files: {a.md: "Short.\n\n| a table is as wide as it must be |\n\n```\nand so is a line of code, always\n```"}
        expect: pass
      - {config: *narrow, files: {a.md: "Short.\nThis line of prose goes on too long."}, expect: fail, findings: ["a.md:2"]}
