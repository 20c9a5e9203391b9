description: Markdown whose links lead somewhere

rules:
  - id: docs/links
    description: Relative links and images in Markdown lead to files of the repository
    severity: warning
    files: &markdown "**/*.{md,markdown}"
    # A changelog records old paths, and a template's links are followed from an issue or a pull request.
    exclude: &not_current
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "**/{CHANGELOG,CHANGES,HISTORY,History}.md"
      - "(?i).github/{issue,pull_request}_template{,.md}"
    each: $['links', 'images'][?@.external == false]
    # Only a generator can resolve /routes, .html pages, placeholders and Rust items, and only a forge ../../issues.
    where: >-
      (value.path is not startingwith("/") or value.path is endingwith(".md"))
      and value.path is not matching("[{}<>$*`@]|::|\.(html?|epub)$|^(\.\.\.|crate|self|Self|super)$")
      and value.path | resolve(file.dir) is not startingwith("..")
    # A site's root can be any folder, and Elixir's ExDoc puts all pages into one.
    assert: >-
      not value.path or exists(value.path | resolve(file.dir) or ".")
      or exists(value.path | resolve(file.dir) ~ ".md") or exists(value.path | resolve(file.dir) ~ ".mdx")
      or (value.path is startingwith("/") or exists("mix.exs")) and exists("**/" ~ value.path | trim("/") | glob_escape)
    message: "{{ value.path }} does not exist"
    help: correct the link; it is relative to this file, and letter case counts
    examples:
      - files:
          README.md: "[a](docs/a%20b.md#top) [b](docs) [c](https://example.com) [d](../../issues) `[e](gone.md)`"
          docs/a b.md: "[up](..) [home](../README) [here](/a%20b.md) [route](/guide)"
        expect: pass
      - {files: {README.md: "[a](/docs/gone.md)"}, expect: fail}
      - {files: {README.md: "Text.\n\n[a](docs/gone.md)\n![b](Logo.png)", logo.png: ""}, expect: fail, findings: ["README.md:3", "README.md:4"]}

  - id: docs/fragments
    description: The `#fragment` of a link names a heading or an anchor of its page
    severity: note
    files: *markdown
    exclude: *not_current
    each: $.links[?@.external == false]
    where: >-
      value.fragment and value.fragment is not matching("^(top|readme|L[0-9].*)$|[/:{]")
      and (not value.path or value.path is matching("^[^/].*\.md$") and exists(value.path | resolve(file.dir)))
    # Site generators treat punctuation in different ways, so only letters and digits are compared.
    assert: >-
      value.fragment in (load(value.path | resolve(file.dir) if value.path else path).headings or []) | map(attribute="slug")
      or value.fragment | lower in (load(value.path | resolve(file.dir) if value.path else path).anchors or []) | map("lower")
      or value.fragment | lower | regex_replace("^user-content-|[^\pL\pN]", "")
         in load(value.path | resolve(file.dir) if value.path else path) | query("$.headings[*]['slug', 'text']")
            | map("regex_replace", "^.*\{ *#", "") | map("lower") | map("regex_replace", "[^\pL\pN]", "")
    message: "{{ value.path or 'this page' }} has no heading or anchor named #{{ value.fragment }}"
    help: a heading's anchor is its text in lower case, with hyphens for spaces and no punctuation
    examples:
      - files:
          a.md: "# Set up\n[a](#set-up) [b](b.md#old) [c](b.md#custom)"
          b.md: "<a id=\"old\"></a>\n\n# Title {#custom}"
        expect: pass
      - {files: {a.md: "# 安装\n[a](#配置)"}, expect: fail}
      - {files: {a.md: "# Set up\n[a](#install)\n[b](b.md#set-up)", b.md: "# Other"}, expect: fail, findings: ["a.md:2", "a.md:3"]}

  - id: docs/no-broken-links
    description: Links between the repository's Markdown files, and their fragments, resolve
    gate_only: true
    all: [docs/links, docs/fragments]
    help: "`overseer check --only docs` shows the links"
    # Addresses on the web are not fetched, so a criterion must say that it means the others.
    proves:
      - '^no broken (internal|relative|local) links( in (the )?(docs|documentation|markdown))?$'
      - '^(all )?(internal|relative|local) links( in (the )?(docs|documentation|markdown))? (resolve|work|are valid)$'
    examples:
      - {files: {a.md: "# A\n[a](a.md#a)"}, expect: pass}
      - {files: {a.md: "[b](b.md)"}, expect: fail}

  - id: docs/front-matter
    description: The front matter of a Markdown file parses
    severity: warning
    files: *markdown
    exclude: *not_current
    each: $.front_matter_error
    assert: value is none
    message: "the front matter does not parse: {{ value }}"
    help: put quotes around a value that holds a colon or starts with punctuation
    examples:
      - {files: {a.md: "---\ntitle: 'A: b'\n---\n"}, expect: pass}
      - {files: {a.md: "---\ntitle: A: b\n---\n"}, expect: fail}

  - id: docs/image-alt
    description: Images have alternative text
    severity: "off"
    files: *markdown
    exclude: &foreign
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
    each: $.images[*]
    assert: value.text | trim
    message: the image has no alternative text
    help: describe it between the brackets, for readers who cannot see it
    examples:
      - {files: {a.md: "![The login page](a.png)"}, expect: pass}
      - {files: {a.md: "![](a.png)"}, expect: fail}

  - id: docs/unique-headings
    description: No two headings of a page have the same text
    severity: "off"
    files: ["**/*.{md,markdown}", "!(?i)**/{changelog,changes,history}.md"]
    exclude: *foreign
    each: $.headings[*]
    unique: "[path, value.text | lower]"
    message: the heading repeats the one at {{ other }}
    help: reword it, since a link by that name leads to the first
    examples:
      - {files: {a.md: "# A\n## B", b.md: "# A"}, expect: pass}
      - {files: {a.md: "# A\n## Use\n## use"}, expect: fail, findings: ["a.md:3"]}

  - id: docs/code-languages
    description: Fenced code blocks name their language
    severity: "off"
    files: *markdown
    exclude: *foreign
    each: $.code_blocks[?@.fenced == true]
    assert: value.language
    message: the code block names no language
    help: write one after the opening fence, or `text`
    examples:
      - {files: {a.md: "```sh\nls\n```"}, expect: pass}
      - {files: {a.md: "```\nls\n```"}, expect: fail}

  - id: docs/mentioned-paths
    description: Paths that instructions for people and agents mention in backticks exist
    severity: "off"
    files: "**/{README,CONTRIBUTING,AGENTS,CLAUDE,GEMINI}.md"
    exclude: *foreign
    each: $.code_spans[*]
    # Text is taken for a path when its first part is a folder at the root.
    where: value is matching("^[A-Za-z0-9_.-]+(/[A-Za-z0-9_.-]+)+/?$") and value | split("/") | first in dirs("*")
    assert: exists(value | resolve) or exists(value | resolve(file.dir))
    message: "{{ value }} does not exist"
    help: update the text to where it is now
    examples:
      - {files: {AGENTS.md: "See `src/main.rs` on `origin/main`.", src/main.rs: ""}, expect: pass}
      - {files: {AGENTS.md: "See `src/lib.rs`.", src/main.rs: ""}, expect: fail}
