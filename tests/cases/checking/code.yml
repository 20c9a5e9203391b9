- name: a pattern finds code, and not comments or strings that look like it
  config:
    packs: []
    rules:
      - {id: t/log, files: "src/**/*.{ts,tsx}", each_code: "console.log($$$ARGS)", exists: false}
  files:
    src/a.ts: |
      // console.log(1)
      const text = "console.log(2)";
      é(console
        .log(3, 4));
    src/b.tsx: "const a = <b onClick={() => console.log()} />;\n"
    src/c.ts: "logger.log(console);\n"
  steps:
    - run: overseer check --format json
      exit: 1
      json:
        findings:
          - {path: src/a.ts, line: 3, column: 3, end_line: 4, end_column: 13}
          - {path: src/b.tsx, line: 1, column: 29, end_line: 1, end_column: 42}

- name: each language is known by its file names
  config:
    packs: []
    rules:
      - {id: t/call, files: "**", each_code: "danger($A)", exists: false, message: "got {{ value.A }}"}
  files:
    a.py: "danger(1)\n"
    a.js: "danger(1);\n"
    b.jsx: "<a b={danger(1)} />;\n"
    c.MJS: "danger(1);\n"
    a.ts: "const a = <number>danger(1);\n"
    a.tsx: "const a = <b>{danger(1)}</b>;\n"
    a.go: "package a\nfunc f() { danger(1) }\n"
    a.rs: "fn f() { danger(1); }\n"
    A.java: "class A { void f() { danger(1); } }\n"
    A.cs: "class A { void F() { danger(1); } }\n"
    a.rb: "danger(1)\n"
    Rakefile: "danger(1)\n"
    a.php: "<?php\ndanger(1);\n"
    a.ex: "danger(1)\n"
    a.txt: "danger(1)\n"
  steps:
    - run: overseer check --format json
      exit: 1
      says: [got 1]
      findings: ["t/call A.cs:1", "t/call A.java:1", "t/call Rakefile:1", "t/call a.ex:1", "t/call a.go:2", "t/call a.js:1",
                 "t/call a.php:2", "t/call a.py:1", "t/call a.rb:1", "t/call a.rs:1", "t/call a.ts:1", "t/call a.tsx:1",
                 "t/call b.jsx:1", "t/call c.MJS:1"]

- name: a call of a member is a pattern in each language, with no semicolon or context
  config:
    packs: []
    rules:
      - {id: t/go, files: "*.go", each_code: "fmt.Println($A)", exists: false}
      - {id: t/go-many, files: "*.go", each_code: "fmt.Println($$$A)", exists: false}
      - {id: t/java, files: "*.java", each_code: "System.out.println($$$A)", exists: false}
      - {id: t/cs, files: "*.cs", each_code: "Console.WriteLine($$$A)", exists: false}
      - {id: t/php, files: "*.php", each_code: "$A->dump($$$B)", exists: false}
      - {id: t/rs, files: "*.rs", each_code: "$A.unwrap()", exists: false}
      - {id: t/ex, files: "*.exs", each_code: "IO.inspect($$$A)", exists: false}
      - {id: t/rb, files: "*.rb", each_code: "binding.pry", exists: false}
  files:
    a.go: "package a\nfunc f() { fmt.Println(x) }\n"
    A.java: "class A { void f() { System.out.println(1); } }\n"
    A.cs: "class A { void F() { Console.WriteLine(1); } }\n"
    a.php: "<?php\n$this->dump(1);\n"
    a.rs: "fn f() { g().unwrap(); }\n"
    a.exs: "IO.inspect(1)\n"
    a.rb: "binding.pry\n"
  steps:
    - run: overseer check --format json
      exit: 1
      findings: ["t/cs A.cs:1", "t/java A.java:1", "t/ex a.exs:1", "t/go a.go:2", "t/go-many a.go:2", "t/php a.php:2",
                 "t/rb a.rb:1", "t/rs a.rs:1"]

- name: rule objects take relations, constraints, utilities and transforms
  config:
    packs: []
    rules:
      - id: t/await-in-loop
        files: "*.js"
        each_code:
          rule: {pattern: await $CALL, inside: {matches: loop, stopBy: end}}
          utils: {loop: {any: [{kind: for_in_statement}, {kind: while_statement}]}}
        exists: false
      - id: t/only
        files: "*.js"
        each_code:
          pattern: $RUNNER.only($$$)
          constraints: {RUNNER: {regex: ^(it|describe)$}}
          transform: {LOUD: {convert: {source: $RUNNER, toCase: upperCase}}}
        exists: false
        message: "{{ value.LOUD }} is focused"
      - id: t/style
        files: "*.js"
        each_code: "<$T style={{ color: $C }} />"
        exists: false
  files:
    a.js: |
      await a();
      for (const b of c) { if (b) { await b(); } }
      it.only("x");
      list.only("x");
      <a style={{ color: red }} />;
  steps:
    - run: overseer check --format json
      exit: 1
      says: [IT is focused]
      findings: ["t/await-in-loop a.js:2", "t/only a.js:3", "t/style a.js:5"]

- name: metavariables serve where, assert, unique, counts and facts
  config:
    packs: []
    facts:
      variables: {files: "*.py", each_code: "os.getenv($NAME)", collect: "value.NAME[1:-1]", unique: true}
    rules:
      - {id: t/few, files: "*.py", each_code: "def $F($$$ARGS): $$$", assert: value.ARGS | length <= 2,
         where: value.F is not startingwith("_"), message: "{{ value.F }} takes {{ value.ARGS }} on line {{ line_number }}"}
      - {id: t/routes, files: "*.py", each_code: "route($PATH)", unique: value.PATH}
      - {id: t/main, params: {name: main}, files: "*.py", each_code: "def {{ params.name }}(): $$$", exists: true}
      - {id: t/known, each_item: facts.variables, assert: value == "PORT", message: "{{ value }} is unknown"}
  files:
    a.py: |
      def wide(a, b,  c): pass
      def _wide(a, b, c): pass
      def narrow(a, b): pass
      route("/a")
      os.getenv("PORT"), os.getenv("HOST")
    b.py: "route(\"/b\")\nroute(\"/a\")\nos.getenv('HOST')\n"
  steps:
    - run: overseer check --format json
      exit: 1
      says: ["wide takes a, b,  c on line 1", "clashes with a.py:4", HOST is unknown]
      findings: [t/known, t/main, "t/few a.py:1", "t/routes b.py:2"]

- name: a fix replaces matches, nested ones too, and keeps the file's mark and line endings
  config:
    packs: []
    rules:
      - {id: t/log, files: "*.js", each_code: "console.log($$$ARGS)", exists: false,
         fix: {replace: "logger.info({{ value.ARGS }})"}}
  files: {a.js: "\ufeffé(); console.log(a, /* b */\r\n  console.log());\r\n"}
  steps:
    - run: overseer fix
      files: {a.js: {equals: "\ufeffé(); logger.info(a, /* b */\r\n  logger.info());\r\n"}}
    - run: overseer check

- name: a rule's examples are run
  files:
    .overseer/rules/code.yml: |
      rules:
        - id: t/print
          files: "*.py"
          each_code: print($$$)
          exists: false
          examples:
            - {files: {a.py: "\nprint(1)"}, expect: fail, findings: ["a.py:2"]}
            - {files: {a.py: "# print(1)"}, expect: fail}
  steps:
    - {run: overseer rules test --own, exit: 1, says: [1 of 2]}

- name: a bad pattern is a mistake at its line
  files:
    .overseer/sentinel.yml: |
      rules:
        - {id: t/open, files: "*.ts", each_code: "console.log(", exists: false}
        - id: t/kind
          files: "*.py"
          exists: false
          each_code:
            pattern: print($$$)
            inside:
              kind: function_defintion
        - id: t/key
          files: "*.py"
          exists: false
          each_code:
            pattern: print($$$)
            inside: {kind: block, stopby: end}
        - {id: t/any, files: "*.py", each_code: {regex: a}, exists: false}
        - {id: t/c, files: "*.{c,h}", each_code: "gets($A)", exists: false}
        - {id: t/name, files: "*.py", each_code: "f($ARG)", assert: value.ARGS}
        - {id: t/util, files: "*.py", each_code: {kind: call, matches: nothing}, exists: false}
        - {id: t/lang, files: "**", each_code: {pattern: f(), language: pyton}, exists: false}
        - {id: t/where, each_code: f(), exists: false}
        - {id: t/regex, files: "*.py", each_code: {kind: call, regex: "("}, exists: false}
  steps:
    - run: overseer check
      exit: 2
      says:
        - "sentinel.yml:2: the pattern is not one expression, statement or declaration of TypeScript"
        - "sentinel.yml:9: Python has no node of kind `function_defintion`"
        - did you mean `function_definition`?
        - "sentinel.yml:15: unknown key `stopby`"
        - "sentinel.yml:16: the rule does not say what kind of node it selects"
        - "sentinel.yml:17: `files` selects no language"
        - "sentinel.yml:18: there is no `value.ARGS`"
        - "sentinel.yml:19: "
        - "sentinel.yml:20: there is no grammar for `pyton`"
        - "`each_code` needs `files`"
        - "sentinel.yml:22: "

- name: a pattern that is code in only some languages applies to those, and cannot pass on the others
  config:
    packs: []
    rules:
      - {id: t/blink, files: "*.{ts,tsx}", each_code: "<blink>$$$</blink>", exists: false}
      - {id: t/named, files: "**", each_code: {pattern: f(), language: [python, ruby]}, exists: false}
  files: {a.ts: "const blink = f();\n"}
  steps:
    - run: overseer check --format json
      json: {rules: [{id: t/blink, outcome: skipped}, {id: t/named, outcome: skipped}]}
    - write: {b.tsx: "<blink>a</blink>;\n", c.py: "f()\n"}
      run: overseer check --format json
      exit: 1
      findings: ["t/blink b.tsx:1", "t/named c.py:1"]

- name: a file with a syntax error is examined around it, and counted
  config:
    packs: []
    rules: [{id: t/eval, files: "*.py", each_code: "eval($A)", exists: false}]
  files: {a.py: "eval(a)\nx = = 1\n\neval(b)\n"}
  steps:
    - run: overseer check --format json
      exit: 1
      findings: ["t/eval a.py:1", "t/eval a.py:4"]
      json: {rules: [{left_out: [{why: partly_parsed, files: 1, paths: [a.py]}]}]}
    - {run: overseer check, exit: 1, says: ["1 file examined around syntax errors: a.py"]}

- name: huge, minified and deeply nested code is named and does not pass
  config:
    packs: []
    rules: [{id: t/eval, files: "*.js", each_code: "eval($A)", exists: false}]
  steps:
    - run: |
        python3 -c '
        open("huge.js", "w").write("eval(a);\n" * 300000)
        open("min.js", "w").write("eval(a);" * 80000)
        open("deep.js", "w").write("eval(" + "[" * 50000 + "]" * 50000 + ")")
        open("other.js", "w").write("f(a);\n" * 500000)'
        overseer check
      exit: 2
      says:
        - "huge.js: error: cannot read the file: it is larger than the limit of 2 MiB for code"
        - "min.js: error: cannot read the file: it is larger than the limit of 512 KiB for minified code"
        - "deep.js: error: cannot read the file: its code is nested deeper than the limit of 1000 levels"
      never: [other.js]
    - write: {.overseer/sentinel.yml: {rules: [{id: t/eval, lenient: true}]}}
      run: overseer check --strict --format json
      exit: 1
      findings: [overseer/not-examined deep.js, overseer/not-examined huge.js, overseer/not-examined min.js]

- name: only changed files are examined with --changed, and overrides apply
  config:
    packs: []
    rules: [{id: t/eval, files: "**/*.js", each_code: "eval($A)", exists: false}]
    overrides:
      - {paths: legacy/, rules: {t/eval: {where: value.A != "old"}}}
      - {paths: gen/, rules: {t/eval: "off"}}
  files: {a.js: "eval(a)\n"}
  git: true
  steps:
    - write: {b.js: "eval(b)\n", legacy/c.js: "eval(old)\neval(c)\n", gen/d.js: "eval(d)\n"}
      run: overseer check --changed --format json
      exit: 1
      findings: ["t/eval b.js:1", "t/eval legacy/c.js:2"]

- name: findings of code, patterns and nodes carry their ends in JSON, SARIF and annotations
  config:
    packs: []
    rules:
      - {id: t/code, files: a.py, each_code: "f($$$)", exists: false}
      - {id: t/text, files: a.py, forbids: "né+", message: found}
      - {id: t/node, files: a.json, each: $.a, exists: false}
  files: {a.py: "f(néé,\n  2)\n", a.json: '{"a": [1, 2], "b": 3}'}
  steps:
    - run: overseer check --format json
      exit: 1
      json:
        findings:
          - {rule: t/node, line: 1, column: 2, end_line: 1, end_column: 13}
          - {rule: t/code, line: 1, column: 1, end_line: 2, end_column: 5}
          - {rule: t/text, line: 1, column: 3, end_line: 1, end_column: 6}
    - run: overseer check --format sarif
      exit: 1
      says: ['"region":{"startLine":1,"startColumn":1,"endLine":2,"endColumn":5}']
    - run: overseer check --format github
      exit: 1
      says: ["file=a.py,line=1,col=3,endLine=1,endColumn=6::", "file=a.py,line=1,col=1,endLine=2::"]
