- name: ids that are written out
  only: [docs/links, docs/fragments]
  found:
    gone.md: "# Title {#custom}\n[a](#title)\n"
    repeat.md: "# Use\n# Use\n[a](#use-2)\n"
    numbered.md: "# 1. Install\n[a](#install)\n"
  silent:
    pandoc.md: "# Title {#a .wide}\n[a](#a)\n"
    kramdown.md: "# Title\n{: .no_toc #b}\n\nText.\n{:#c}\n\n[b](#b) [c](#c)\n"
    attr-list.md: "# Title { #d }\n# Other {: #e data-x='1' }\n# Plain {.wide}\n[d](#d) [e](#e) [f](#plain)\n"
    mdx.md: "# Title {/* #f */}\n# Other \\{#g}\n# Third <!-- #h -->\n# Fourth [#i]\n[f](#f) [g](#g) [h](#h) [i](#i)\n"
    hugo.md: "# Title {id=\"j\"}\n# Other :id=k\n[j](#j) [k](#k)\n"
    myst.md: "(my-label)=\n# Title\n\n```{note}\n:name: a-note\n```\n\n[l](#my-label) [m](#a-note)\n"
    folded.md: "# Café crème\n# :rocket: Launch\n# Use\n# Use\n[a](#cafe-creme) [b](#launch) [c](#use_1) [d](#rocket-launch)\n"
    term.md: "Apple\n: A fruit.\n\n[a](#apple) [b](#L10) [c](folder/#inside)\n"
    option.md: "#### [`A=<bool>`](#A) {#A}\n\n: Turns it on.\n"
    folder/README.md: "# Inside\n"

- name: MkDocs
  only: [docs/links, docs/fragments]
  found:
    README.md: "[licence](LICENSE)\n"
    docs/file.md: "[a](guide/gone.md)\n"
    docs/heading.md: "[a](../guide/setup/#gone)\n"
    docs/image.md: "![a](img/gone.png)\n"
  silent:
    mkdocs.yml: "site_name: A\n"
    .gitignore: "docs/reference/\n"
    docs/guide/setup.md: "# Setup\n# 安装\n![a](../../img/a.png) [b](#_1)\n"
    docs/img/a.png: ""
    docs/routes.md: "[a](../guide/setup/#setup) [b](guide/setup.html) [c](reference/api.md) [d](/guide/setup/)\n"
    docs/api.md: "# API\n\n::: app.Client\n\n[a](#send)\n"
    docs/snippet.md: "--8<-- \"README.md\"\n\n[a](#usage)\n"

- name: Docusaurus, VitePress and Hugo
  only: [docs/links, docs/fragments]
  found:
    docs/deep/gone.md: "[a](api/gone.md)\n"
    blog/content/gone.md: "![a](gone.png)\n"
    manual/gone.md: "# 2. Start\n[a](#_3-start)\n"
  silent:
    website/docusaurus.config.js: ""
    docs/api/store.md: "---\ntitle: The store\n---\n## `get()`\n"
    docs/deep/page.md: "[a](api/store.md#get) [b](../api/store#the-store) [c](./by-slug)\n"
    manual/.vitepress/config.ts: ""
    manual/public/logo.svg: ""
    manual/start.md: "# 2. Start <Badge text=\"new\" />\n# Q & A\n[a](#_2-start) [b](#q-a) ![c](/logo.svg)\n"
    blog/hugo.toml: ""
    blog/static/images/a.png: ""
    blog/content/_index.md: "![a](images/a.png) [b](posts/one/#one)\n"
    blog/content/posts/one.md: "# One\n"

- name: mdBook, Sphinx and ExDoc
  only: [docs/links, docs/fragments]
  found:
    book/src/gone.md: "[a](chapter.html#gone)\n"
    doc/gone.md: "[a](#no-label)\n"
    lib/guides/gone.md: "[a](absent.md)\n"
  silent:
    book/book.toml: ""
    book/src/chapter.md: "# Chapter\n[a](chapter.html#chapter) [b](included.md#anything)\n"
    book/src/included.md: "{{#include ../../README.md}}\n"
    doc/conf.py: ""
    doc/syntax.md: "(syntax/roles)=\n# 3. Roles\n[a](#roles)\n"
    doc/old.rst: ".. _old-label:\n\nOld\n===\n"
    doc/index.md: "[a](syntax/roles) [b](#old-label) [c](old) [d](#app.Client)\n"
    lib/mix.exs: ""
    lib/guides/a/one.md: "[a](./two.md)\n"
    lib/guides/b/two.md: ""
