description: Markdown whose links lead somewhere

facts:
  site_generators:
    description: How each documentation generator is recognised, and what it does with links beyond what a forge does
    data:
      MkDocs:
        markers: ["{mkdocs,properdocs}{,.*}.{yml,yaml}", zensical.toml]
        includes: [--8<--, "\n::: ", "{%", "{!", "{*", "{{"]
      Docusaurus:
        markers: [docusaurus.config.*]
        pages: [., ../docs]
        search: [., static]
        includes: ["\nimport ", <APITable]
      VitePress:
        markers: [".{vitepress,vuepress}/config.*", ".{vitepress,vuepress}/config/index.*"]
        search: [public, .vuepress/public]
        includes: ["@include:", <script]
      Hugo:
        markers: ["{hugo,config}.{toml,yaml,yml}", "config/_default/*"]
        pages: [content]
        search: [., static, assets]
        includes: ["{{<", "{{%"]
      Jekyll: {markers: [_config.yml], search: [.], includes: ["{%"]}
      mdBook: {markers: [book.toml], includes: ["{{#", "{{ #"]}
      Sphinx:
        markers: [conf.py, _toc.yml, myst.yml]
        labels: true
        includes: ["{include}", "{eval-rst}", "{auto"]
      Docsify: {markers: [_sidebar.md, _navbar.md, .nojekyll], search: [.], includes: [":include"]}
      GitBook: {markers: [.gitbook.yaml, book.json], includes: ["{% include"]}
      DocFX: {markers: [docfx.json], includes: ["[!INCLUDE", "[!include"]}
      Quarto: {markers: [_quarto.yml], includes: ["{{< include"]}
      Documenter: {markers: [docs/make.jl], pages: [docs/src], includes: ["```@"]}
      ExDoc: {markers: [mix.exs], flat: true}
      rustdoc: {markers: [Cargo.toml], pages: [src]}
      web frameworks:
        markers: ["{astro,next,nuxt,svelte,eleventy}.config.*", gatsby-config.*, .eleventy.js]
        pages: [src, content, pages, posts, _posts]
        search: [public, static]
        includes: ["\nimport ", "{%"]
      others:
        markers: [rspress.config.*, .dumirc.*, mint.json, docs.json, retype.yml]
        search: [., public]
        includes: ["\nimport "]
  sites:
    description: The folders that a generator turns into a site, for `follow_link`
    computed: true

rules:
  - id: docs/links
    description: Relative links and images in Markdown lead to files of the repository
    severity: warning
    params:
      # Not a path: a template's blank, a Rust item, or a word that stands for an address.
      placeholders: '[{}<>$*`@]|::|^(\.\.\.|…|crate|self|Self|super|(?i-u:[a-z_]*url|link|path|todo|tbd))$|^(\./)?path/to/'
    files: &markdown "**/*.{md,markdown}"
    # A changelog or an archive records old paths, a template's links are followed from elsewhere, and a test's pages are its inputs.
    exclude: &not_current
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "**/{CHANGELOG,CHANGES,HISTORY,History}.md"
      - "**/{archive,archived}"
      - "(?i).github/{issue,pull_request}_template{,.md}"
      - "**/{test,tests,__tests__}/*/*"
    each: &local $['links', 'images'][?@.external == false]
    assert: follow_link(facts.sites, path, value.path) != "no_file" or value.path is matching(params.placeholders)
    message: "{{ value.path }} does not exist"
    help: correct the link; it is relative to this file, and letter case counts
    examples:
      - files:
          README.md: "[a](docs/a%20b.md#top) [b](docs) [c](https://example.com) [d](../../issues) `[e](gone.md)`"
          docs/a b.md: "[up](..) [home](../README) [here](/a%20b.md) [route](/guide)"
        expect: pass
      - {files: {mkdocs.yml: "", docs/a.md: "[b](../b/)", docs/b.md: ""}, expect: pass}
      - {files: {README.md: "[a](/docs/gone.md)"}, expect: fail}
      - {files: {README.md: "Text.\n\n[a](docs/gone.md)\n![b](Logo.png)", logo.png: ""}, expect: fail, findings: ["README.md:3", "README.md:4"]}

  - id: docs/fragments
    description: The `#fragment` of a link names a heading or an anchor of its page
    severity: note
    files: *markdown
    exclude: *not_current
    each: $.links[?@.external == false && @.fragment != '']
    # A table of contributors has links that only carry a tooltip.
    where: not (value.kind == "html" and value.title)
    assert: follow_link(facts.sites, path, value.path, value.fragment) != "no_anchor"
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
    exhaustive: true
    params:
      faults:
        no_file: leads to no file
        no_anchor: names no heading or anchor of its page
        undecided: cannot be followed without building the site
    files: "(?i)**/*.{md,markdown,mdx}"
    each: *local
    assert: follow_link(facts.sites, path, value.path, value.fragment) == "found"
    message: "{{ value.url }} {{ params.faults[follow_link(facts.sites, path, value.path, value.fragment)] }}"
    help: link to a file of the repository, and to a heading that it has
    # Addresses on the web are not fetched, so a criterion must say that it means the others.
    proves:
      - '^no broken (internal|relative|local) links( in (the )?(docs|documentation|markdown))?$'
      - '^(all )?(internal|relative|local) links( in (the )?(docs|documentation|markdown))? (resolve|work|are valid)$'
    examples:
      - {files: {a.md: "# A\n[a](a.md#a)"}, expect: pass}
      - {files: {CHANGELOG.md: "[b](b.md)"}, expect: fail}
      - {files: {a.md: "[b](/guide)"}, expect: fail, says: without building the site}

  - id: docs/front-matter
    description: The front matter of a Markdown file parses
    severity: warning
    files: *markdown
    exclude: *not_current
    each: $.front_matter_error
    # A template's blanks are filled before it is read.
    assert: value is none or file.text | regex_count("\{[{%]|<%", line_number - 1, line_number + 1)
    message: "the front matter does not parse: {{ value }}"
    help: put quotes around a value that holds a colon or starts with punctuation
    examples:
      - {files: {a.md: "---\ntitle: 'A: b'\n---\n"}, expect: pass}
      - {files: {a.md: "---\ntitle: \"{{ upper \"a\" }}\"\n---\n"}, expect: pass}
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
