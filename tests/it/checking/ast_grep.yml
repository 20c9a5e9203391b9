# For each language: pieces of code to shuffle, in which `~` stands for any gap, and rules to match in them.
- language: typescript
  file: a.ts
  gaps: ["", " ", "\n  ", " /* as any */ ", " // only\n", "\n// a\n\n", "\u00a0"]
  pieces:
    - "console~.~log~(~a, 'é'~);"
    - "myconsole.log(1); console.logs(2); 'console.log(3)';"
    - "const o = (p as ~any), q: any = r as ~readonly any[]; r?.only(1); r! ~.~only(2); export ~default ~async function s() {}"
    - "const b = (c as ~any~).d~ as unknown;"
    - "for (const e of f) { await ~g(console.log()); }"
    - "describe~.~only('x', () => { it.only('y', () => { debugger; }); list.only(1); });"
    - "if (h ~== ~null) throw new ~Error(`${eval(i)}`);"
    - "// @ts-ignore\nlet j = <any>k; let l: any = m?.n!;"
  rules:
    - rule: {pattern: console.log($$$ARGS)}
    - rule: {pattern: $A as any}
    - rule: {pattern: $A.only($$$)}
    - rule: {pattern: "export default function $F() {}"}
    - rule: {pattern: $A == null}
    - rule: {kind: debugger_statement}
    - rule: {kind: comment, regex: "^// @ts-(ignore|nocheck)$"}
    - rule: {pattern: $R.only($$$)}
      constraints: {R: {regex: ^(it|describe)$}}
    - rule: {any: [{pattern: eval($A)}, {pattern: throw new Error($$$)}]}
    - rule: {pattern: await $A, inside: {matches: loop, stopBy: end}}
      utils: {loop: {kind: for_in_statement}}
    - rule: {kind: call_expression, has: {pattern: it.only($$$), stopBy: end}, not: {regex: zebra}}
    - rule: {pattern: {context: "console.log(x, 'y')", strictness: signature}}
    - rule: {pattern: {context: "let $A = $B", strictness: ast}}
    - rule: {kind: expression_statement, follows: {pattern: myconsole.log($A);}}
- language: tsx
  file: a.tsx
  gaps: ["", " ", "\n"]
  pieces: ["const a = <img ~src={b} ~/>;", "const c = <p>console.log(1){console~.log(2)}</p>;"]
  rules:
    - rule: {pattern: "<img src={$A} />"}
    - rule: {pattern: console.log($A)}
- language: javascript
  file: a.js
  gaps: ["", " ", "\n", "/**/"]
  pieces: ["var a = require~(~'b');", "const {C} = process~.~env;", "with (d) { e?.f(); }", "new ~Function('g');"]
  rules:
    - rule: {pattern: var $A = require($B)}
    - rule: {pattern: process.env}
    - rule: {kind: with_statement}
    - rule: {pattern: new Function($$$)}
- language: python
  file: a.py
  gaps: ["", " ", " \\\n "]
  pieces:
    - "print~(~os~.~environ[~'A'])"
    - "b = 1if ~c else ~2"
    - "def d(e=[]):\n    assert ~e is ~not ~None"
    - "try:\n    pprint(f'{print(1)}')\nexcept:\n    raise"
  rules:
    - rule: {pattern: print($$$)}
    - rule: {pattern: "os.environ[$A]"}
    - rule: {pattern: $A if $B else $C}
    - rule: {pattern: $A is not None}
    - rule: {kind: default_parameter, has: {field: value, kind: list}}
    - rule: {kind: raise_statement, inside: {kind: except_clause, stopBy: end}}
- language: go
  file: a.go
  gaps: ["", " ", "/**/"]
  pieces: ["func a() { t.~Skip(~\"b\"); panic~(1) }", "func c() { if err ~!= nil { defer ~d(); return } }"]
  rules:
    - rule: {pattern: {context: "func f() { t.Skip($$$) }", selector: call_expression}}
    - rule: {pattern: "if err != nil { $$$ }"}
    - rule: {kind: defer_statement}
- language: rust
  file: a.rs
  gaps: ["", " ", "\n", "/* é */"]
  pieces: ["fn a() { b~.~unwrap~(~).unwrap_or(1); }", "#[~ignore] fn c() { unsafe ~{ todo~!() } }"]
  rules:
    - rule: {pattern: $A.unwrap()}
    - rule: {pattern: "todo!($$$)"}
    - rule: {pattern: "unsafe { $$$ }"}
    - rule: {kind: function_item, follows: {pattern: "#[ignore]"}}
- language: java
  file: A.java
  gaps: ["", " ", "\n", "/**/"]
  pieces: ["class A { @~Disabled void b() { System~.~out.println(~1); } }", "class C { int d() { return ~null; } }"]
  rules:
    - rule: {pattern: System.out.println($$$)}
    - rule: {pattern: return null;}
    - rule: {kind: marker_annotation, regex: Disabled$}
- language: csharp
  file: A.cs
  gaps: ["", " ", "\n", "/**/"]
  pieces: ["class A { void B() { Console~.~WriteLine(~1); } }", "class C { void D() { throw ~new ~Exception(); } }"]
  rules:
    - rule: {pattern: Console.WriteLine($$$)}
    - rule: {pattern: new Exception($$$)}
- language: ruby
  file: a.rb
  gaps: ["", " "]
  pieces: ["binding.~pry", "puts ~ENV[~'A'] unless ~b", "c = %w(d e); f = %r{g}; h = /g/"]
  rules:
    - rule: {pattern: binding.pry}
    - rule: {pattern: "ENV[$A]"}
    - rule: {pattern: $A unless $B}
    - rule: {pattern: /g/}
- language: php
  file: a.php
  start: "<?php\n"
  gaps: ["", " ", "\n", "/**/"]
  pieces: ["var_dump~(~$a);", "ECHO ~$b; echo ~1;", "$c~->~dump(NEW ~D());"]
  rules:
    - rule: {pattern: var_dump($$$)}
    - rule: {pattern: echo $A;}
    - rule: {pattern: new $A()}
- language: elixir
  file: a.exs
  gaps: ["", " "]
  pieces: ["IO.~inspect(~1)", "a ~|> ~dbg()", "test \"b\" do\n  assert ~true\nend"]
  rules:
    - rule: {pattern: IO.inspect($$$)}
    - rule: {pattern: $A |> dbg()}
    - rule: {pattern: assert true}
