# YAML
- format: yaml
  text: |
    größe: "漢字 🙂" # naïve
    base: &base
      image: 'it''s'
    other: &other {image: second, user: app}
    web:
      <<: [*base, *other]
      copy: *base
      script: >- # folded
        one
        two

      ports: !override
      - 80
      -
      - {a/b: ~}
      none:
    # trailing
  select:
    $.web.image: ["it's"]
    $.web.user: [app]
    $.web.ports: [[80, null, {a/b: null}]]
  locate:
    /größe: '"漢字 🙂"'
    /web/image: "'it''s'"
    /web/copy: "*base"
    /web/copy/image: "'it''s'"
    /other: "{image: second, user: app}"
    /web/script: ">- # folded\n    one\n    two"
    /web/ports: "- 80\n  -\n  - {a/b: ~}"
    /web/ports/2/a~1b: "~"
    /web/ports/2/absent: "{a/b: ~}"
    /web/none: ""
- format: yaml
  text: "a: 1\n---\n---\n- b\n- c\n"
  select: {"$.documents": [[{a: 1}, null, [b, c]]]}
  locate: {/1: c}
- format: yaml
  text: "a: &x 1\nb: *x\nc: &x 0x10\nd: &y true\ne: [*x, *y, '1', 1.5, ~, 1-2]\n"
  select: {$.b: [1], $.e: [[16, true, "1", 1.5, null, 1-2]]}
- format: yaml
  text: "1: a\ntrue: b\n~: c\nd: .inf\ne: 123456789012345678901234567890\nf: !!python/name:x.y ''\n"
  select: {$: [{"1": a, "true": b, "~": c, d: inf, e: "123456789012345678901234567890", f: ""}]}
- {format: yaml, text: "# nothing\n", select: {$: [null]}}
- {format: yaml, text: "a:\n  b: [\n    'é'\n  ]\n  c: last\n", locate: {/a/b: "[\n    'é'\n  ]", /a/c: last}}
- {format: yaml, text: "a: &x 1\nb: &x 2\nc: [*x, -, d]\n", select: {$.c: [[2, "-", d]]}}
- format: yaml
  text: "k: &k key\na: [x, -, _, \"y, -, z\"]\nb: |\n  q\n  \t[-, \"q\"#r *s: t\nc: [\n\t1, 'é'#c\n]\nd: a]#b\ne:\n  *k: last\n"
  select: {$.a: [[x, "-", _, "y, -, z"]], $.b: ["q\n\t[-, \"q\"#r *s: t\n"], $.c: [[1, é]], $.d: ["a]#b"], $.e.key: [last]}
  locate: {/a/1: "-", /c/1: "'é'", /e/key: last}
- {format: yaml, text: "a: [-]\nb:\n\tc: 1\n", error: "3: YAML cannot be indented with tabs"}
- format: yaml-tagged
  text: "a: !override [b]\n"
  locate: {/a/!override/0: b}
- {format: yaml, text: "é: 1\na:\n  b: 1\n  b: 2\n", error: "4: a: duplicate key `b`"}
- {format: yaml, text: "é: 漢字漢字漢字\nowner: [@me]\n", error: "2: found character that cannot start any token"}
- {format: yaml, text: "a:\n\tb: 1\n", error: "2: YAML cannot be indented with tabs"}
- {format: yaml, text: "a: 1\nb: {{ name }}\n", error: "2: b: invalid type: map, expected a key"}
- {format: yaml, text: "a: 1\nb: \a\n", error: "2: control characters"}
- {format: yaml, text: "a: 1\nb: *missing\n", error: "2: unknown anchor"}
- {format: yaml, text: "a: 1\n---\nb: [\n", error: "4: did not find expected"}
- {format: yaml, text: "a:\n  <<: 1\n", error: "2: a: `<<` takes a map"}

# JSON and TOML
- format: json
  text: "{\"é\": \"漢\",\n \"a~b\": [1.5, {\"c\": null}]}"
  locate: {/a~0b/0: "1.5", /a~0b/1: '{"c": null}'}
- {format: json, text: "{\"é\": 1,\n}", error: "2: trailing comma"}
- {format: json, text: "", error: "1: EOF"}
- {format: jsonc, text: "{\n\"a\": 1\n\"b\": 2}", error: "2: Expected comma"}
- format: toml
  text: "'é' = 'ü'\n[a.b]\nc = [1, {d = 2}]\n[[e]]\n[[e]]\nf.g = true\n"
  locate: {/a/b/c/1/d: "2", /e/1/f/g: "true", /a/b: "[a.b]"}
- {format: toml, text: "a = 1\na = 2\n", error: "2: duplicate key"}

# Env files
- format: dotenv
  text: |
    A=1
      A = two words  # the last wins
    export=x
    HASH=a#b
    BLANK= # nothing
    COLON: yes
    ESCAPED="a\"b\n\$c \d" # remark
    LITERAL='a\nb'
  select:
    $: [{A: two words, export: x, HASH: "a#b", BLANK: "", COLON: "yes", ESCAPED: "a\"b\n$c \\d", LITERAL: 'a\nb'}]
  locate: {/A: two words, /LITERAL: "'a\\nb'"}
- format: dotenv-entries
  text: "# Note: prose\n# set A=1 here\n## export B=\"2\"\n#C=\n# D='open\nE=x'\n"
  select: {"$[*].key": [B, C, E]}
- {format: dotenv, text: "A=1\nsome words\n", error: "2: expected `KEY=value`"}
- {format: dotenv, text: "A=1\nB=\"open\nC=3\n", error: '2: this " is never closed'}

# Markdown
- format: markdown
  text: |
    <h1 align="center"><img src="logo.png" alt="Logo"> My App</h1>

    Café & `code`: 100%
    ---

    ### Deep

        indented

    ## Deep
    ## Deep-1

    ```
    # not a heading
    - [ ] not a task
    ```
  select:
    $.headings[*].slug: [my-app, café--code-100, deep, deep-1, deep-1-1]
    $.headings[*].style: [html, setext, atx, atx, atx]
    $.headings[1].code_blocks[*].text: ["indented\n"]
    $.headings[3].body: [""]
    $.tasks: [[]]
  locate: {/headings/2: "### Deep"}
- format: markdown
  text: |
    [![Build](b.svg)][ci] <https://example.com> <me@example.com> [up](../a.md?raw#L1 "Title") `[no](link)`

    <!-- <a href="hidden"> -->
    <p><A HREF='//cdn.example.com/x' name=old>x</A></p><h3 name="faq">Q</h3>

    | a |
    |---|
    | [cell](#top) |

    [ci]: ci.md
  select:
    $.links[*].path: [ci.md, "", "", ../a.md, "", ""]
    $.links[*].external: [false, true, true, false, true, false]
    $.links[*].kind: [reference, autolink, autolink, inline, html, inline]
    $.links[0].text: [Build]
    $.images[*].url: [b.svg]
    $.anchors: [[old, faq]]
  locate: {/links/5: "[cell](#top)"}
- format: markdown
  text: |
    - [X] done
      still done
      1. [ ] nested
    + [-] dropped

      more prose
    + [] bare
    + [1] citation
    + [x](link.md)
    > * [ ] quoted
  select:
    $.tasks[*].text: [done still done, nested, dropped, bare, quoted]
    $.tasks[*].done: [true, false, false, false, false]
  locate: {/tasks/1: "1. [ ] nested"}
- format: markdown
  text: "+++\ntitle = 'é'\n+++\n# A\n"
  locate: {/front_matter/title: "'é'", /headings/0: "# A"}
- format: markdown
  text: "---\ntitle: a: b\n---\n# A\n"
  select: {$.front_matter: [null], $.front_matter_error: [mapping values are not allowed in this context], "$.headings[*].text": [A]}
- {format: markdown, text: "---\nJust prose\n---\n", select: {$.front_matter: [null], "$.headings[*].text": [Just prose]}}

# The rest
- format: xml
  text: "<?xml version=\"1.0\"?>\n<!DOCTYPE a [<!ENTITY e 'é'>]>\n<a><b c='1'/><b>&e;<![CDATA[<]]></b></a>"
  select: {$.a.b: [[{"@c": "1"}, "é<"]]}
  locate: {/a/b/0/@c: "c='1'"}
- format: xml
  text: "<p><ds><d><id>one</id></d></ds></p>"
  select: {"$.p.ds..[?@.id].id": [one]}
- {format: xml, text: "<a>\n<b>\n</a>", error: "3: expected 'b' tag"}
- format: ini
  text: "[*.{js,py}]\n\tsize = 2\n\turl = http://a/#b\n; remark\n[x]\nalone\n[*.{js,py}]\nsize = 4\n"
  select: {$: [{"*.{js,py}": {size: "4", url: "http://a/#b"}, x: {alone: null}}]}
  locate: {"/*.{js,py}/size": "4"}
- {format: ini, text: "a=1\n[open\n", error: "2: this [ is never closed"}
- format: properties
  text: "! remark \\\na\\ b\\=c d\nempty\nface=\\ud83d\\ude42\n"
  select: {$: [{"a b=c": d, empty: "", face: 🙂}]}
  locate: {/a b=c: d}
- {format: properties, text: "a=1\nb=c:\\users\n", error: '2: `\u` needs four hex digits'}
- format: hcl
  text: "rule { port = -1.5 }\nrule { port = 2 }\nnote = <<EOT\nhi ${name}\nEOT\nmap = { \"a b\" = [f(1), null] }\n"
  select: {"$.rule[*].port": [-1.5, 2], $.note: ["hi ${name}\n"], $.map: [{a b: ["${f(1)}", null]}]}
  locate: {/rule/1/port: "2", /map/a b/0: f(1)}
- {format: hcl, text: "a = 1\nb = = 2\n", error: "2: "}
- format: dockerfile
  text: |
    # syntax=docker/dockerfile:1
    ARG BASE=debian
    FROM registry.example.com:5000/app@sha256:abc AS One
    RUN --mount=type=cache --mount=type=ssh apt-get update \
      # a remark
      && apt-get install curl

    # about the next one
    RUN <<EOF
    echo hi
    EOF
    FROM one
    FROM ${BASE:-debian}
  select:
    $.syntax: ["docker/dockerfile:1"]
    $.instructions[*].stage: [null, 0, 0, 0, 1, 2]
    $.instructions[2].flags.mount: [type=cache type=ssh]
    "$.instructions[2,3].value": ["apt-get update   && apt-get install curl", "<<EOF\necho hi\nEOF"]
    $.stages[*].tag: [null, null, null]
    $.stages[*].from_stage: [false, true, false]
  locate: {/stages/1/image: FROM one, /stages/0/instructions/2/value: "RUN <<EOF\necho hi\nEOF"}
- {format: dockerfile, text: "FROM a\nFETCH b\n", error: "2: unknown instruction"}
- format: dockerfile
  text: "# escape=`\nFROM a\nRUN dir c:\\ `\n  /b\nRUN cat <<-\"A\" > f && cat << B\n\tFROM x\n\tA\n# y\nB\nRUN echo \"a <<C\" $((1 << 2)) <<< d\nUSER app `"
  select:
    $.instructions[*].name: [FROM, RUN, RUN, RUN, USER]
    $.instructions[1].value: ['dir c:\   /b']
- {format: dockerfile, text: "FROM a\nRUN <<EOF\nb\n", error: "2: no line `EOF` ends"}
- {format: dockerfile, text: "ARG a\nRUN b\n", error: "2: only ARG"}
- {format: dockerfile, text: "FROM a b\n", error: "1: expected `FROM image"}
- {format: toml, text: "a = 1\nb =\_2\n", error: "2: string values must be quoted, expected literal string; a non-breaking space"}
