- format: yaml
  text: "id: 1\nstatus: current   # or locked\nnamé: 'a'\nowner:\n"
  set: {/status: locked, /namé: "it's", /owner: "no", /extra/deep: [1]}
  gives: "id: 1\nstatus: locked   # or locked\nnamé: 'it''s'\nowner: \"no\"\nextra:\n  deep:\n    - 1\n"
- format: yaml
  text: "a:\n- one # first\n- two\n\n# about b\nb: [x, y] # short\nc: [] # later"
  set: {/a/-: {text: t, rule: r}, /b/-: "p, q", /c/-: z}
  remove: [/a/1, /b/0]
  gives: "a:\n- one # first\n- text: t\n  rule: r\n\n# about b\nb: [y, \"p, q\"] # short\nc: [z] # later"
- format: yaml
  text: "a: [] # why\nb:\n    - x\nc:\n  d: 1\n"
  set: {/a: [one], /b: [two, three]}
  remove: [/c/d, /absent]
  gives: "a: # why\n  - one\nb:\n    - two\n    - three\nc: {}\n"
- format: yaml
  text: "- a: 1\n  b: 2\n- [\n    x, # ex\n  ]\n"
  set: {/1/-: z}
  remove: [/0/a]
  gives: "- b: 2\n- [\n    x, # ex\n    z,\n  ]\n"
- format: yaml
  text: "base: &b\n  env: {A: 1}\n  init: true\nweb:\n  <<: *b\njob: *b\n"
  set: {/web/env/B: 2, /job/init: false}
  gives: "base: &b\n  env: {A: 1}\n  init: true\nweb:\n  <<: *b\n  env:\n    A: 1\n    B: 2\njob:\n  env:\n    A: 1\n  init: false\n"
- {format: yaml, text: "a: &a {b: 1}\nc: *a\n", set: {/a/b: 2}, gives: other values would change too}
- {format: yaml, text: "a: 1\n---\na: 1\n", document: 1, set: {/a: 2}, gives: "a: 1\n---\na: 2\n"}
- {format: yaml, text: "# empty\n", set: {/a/b: c}, gives: "# empty\na:\n  b: c\n"}
- {format: yaml, text: "a: !Ref old\n", set: {/a: new}, gives: "a: !Ref new\n"}
- {format: yaml, text: "a: 1\n", set: {/a/b: 2}, gives: neither a map nor a list}
- {format: yaml, text: "a: [1]\n", set: {/a/5: 2}, gives: past the end}
- {format: yaml, text: "a: 1\nb: [\n", set: {/a: 2}, gives: mistake at line 3}
- {format: yaml, text: "a: 1\n", set: {a: 2}, gives: not a JSON pointer}

- format: jsonc
  text: "{\n\t// why\n\t\"a\":   1, // one\n\t\"b\": [1, 2],\n\t\"gone\": 0\n}\n"
  set: {/a: two, /c/d: true}
  remove: [/gone, /b/0]
  gives: "{\n\t// why\n\t\"a\":   \"two\", // one\n\t\"b\": [2],\n\t\"c\": {\n\t\t\"d\": true\n\t}\n}\n"
- {format: json, text: "", set: {/a: 1}, gives: "{\n  \"a\": 1\n}\n"}

- format: toml
  text: "[package]\nname   = 'a' # why\nold = 1\nlist = [\n  1, # one\n]\n\n[other]\nx = 1"
  set: {/package/name: b, /package/edition: "2024", /package/list/-: 2, /other/x: 2}
  remove: [/package/old]
  gives: "[package]\nname   = \"b\" # why\nlist = [\n  1, # one\n  2,\n]\nedition = \"2024\"\n\n[other]\nx = 2"
- {format: toml, text: "a = 1\n", set: {/lints/rust/unsafe: deny}, gives: "a = 1\n\n[lints.rust]\nunsafe = \"deny\"\n"}
- {format: toml, text: "a = 1\n", set: {/a: null}, gives: cannot take this change}

- format: dotenv
  text: "export A=1 # one\nB=\"x\"\nGONE=1\n# C=0\nGONE=2\nD"
  set: {/A: 2, /B: $y, /C: two words, /D: ""}
  remove: [/GONE]
  gives: "export A=2 # one\nB=\"\\$y\"\n# C=0\nD=\nC='two words'\n"
- {format: dotenv, text: "A=1\n", set: {"/B\nC": x}, gives: cannot take this change}
- {format: xml, text: "<a/>", set: {/a: b}, gives: "only YAML, JSON, TOML and env files"}
