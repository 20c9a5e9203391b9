# What each language defines, and what is a stub. `list FILE` prints `Parent.name kind`, then `+` if it is exported.
- name: every language gives its definitions and its stubs
  config: &quiet {packs: []}
  files:
    ~/list: |
      overseer rules eval "symbols('$1')" | python3 -c '
      import json, sys
      for s in json.load(sys.stdin):
          print(".".join(s["parents"] + [s["name"]]), s["kind"] + "+" * s["is_exported"], s["stub"] or "", end="; ")'
    a.py: |
      LIMIT = 3
      def real(a):
          return a + LIMIT
      def _later():
          """Soon."""
          raise NotImplementedError
      def marked():
          # TODO: ask the database
          return []
      def none(): return []
      def idle(): ...
      class Empty: pass
      class Gone(Exception): pass
      class Port(Protocol):
          def send(self): ...
      class Store:
          @abstractmethod
          def load(self): raise NotImplementedError
          def save(self): pass
    a.ts: |
      export const limit = 3;
      export const real = (a: number) => a + limit;
      function later(): void { throw new Error("Not implemented"); }
      function fails(): void { throw new Error("no such user"); }
      export class Store { constructor(private db: Db) {} private save() {} }
      export interface Link { url: string }
      export { later };
    a.js: "function a() { return 1; }\nexports.b = function () {};\nmodule.exports.c = 2;\n"
    a.go: |
      package a
      const Limit = 3
      type Store struct{}
      func (s *Store) Add(a int) int { return a + Limit }
      func later() error { return errors.New("not implemented") }
      func Idle() (*Store, error) { return nil, nil }
    a.rs: |
      pub struct Store;
      impl Store { pub fn add(&self, a: u8) -> u8 { a + 1 } fn later(&self) { todo!() } }
      pub trait Port { fn send(&self); }
      fn idle() -> Result<()> { Ok(()) }
    A.java: |
      public class A {
        private A() {}
        int add(int a) { return a + 1; }
        private void later() { throw new UnsupportedOperationException("Not implemented yet"); }
      }
    A.cs: "class A { public int Add(int a) => a + 1; public int Later() => throw new NotImplementedException(); void Idle() { } }"
    a.rb: "class Store\n  def add(a) = a + 1\n  def idle\n  end\n  def self.later\n    raise NotImplementedError\n  end\nend\nclass Empty\nend\n"
    a.php: "<?php\nclass Store { function add($a) { return $a + 1; } private function later() { /* TODO */ } }\n"
    a.ex: "defmodule App.Store do\n  def add(a) when a > 0, do: a + 1\n  defp later do\n    raise \"not implemented\"\n  end\nend\n"
  steps:
    - run: bash ~/list a.py
      says:
        - "LIMIT value+ ; real function+ ; _later function declared; marked function+ declared; none function+ ; idle function+ idle; "
        - "Empty type+ idle; Gone type+ ; Port type+ ; Port.send method+ ; Store type+ ; Store.load method+ ; Store.save method+ idle; "
    - run: bash ~/list a.ts
      says:
        - "limit value+ ; real function+ ; later function+ declared; fails function ; "
        - "Store type+ ; Store.constructor method+ ; Store.save method idle; Link type+ ; "
    - {run: bash ~/list a.js, says: ["a function ; b function+ idle; c value+ ; "]}
    - {run: bash ~/list a.go, says: ["Limit value+ ; Store type+ ; Store.Add method+ ; later function declared; Idle function+ idle; "]}
    - run: bash ~/list a.rs
      says: ["Store type+ ; Store.add method+ ; Store.later method declared; Port type+ ; Port.send method+ ; idle function idle; "]
    - {run: bash ~/list A.java, says: ["A type+ ; A.A method ; A.add method+ ; A.later method declared; "]}
    - {run: bash ~/list A.cs, says: ["A.Add method+ ; A.Later method+ declared; A.Idle method+ idle; "]}
    - {run: bash ~/list a.rb, says: ["Store type+ ; Store.add method+ ; Store.idle method+ idle; Store.later method+ declared; Empty type+ idle; "]}
    - {run: bash ~/list a.php, says: ["Store type+ ; Store.add method+ ; Store.later method declared; "]}
    - {run: bash ~/list a.ex, says: ["App.Store type+ ; App.Store.add method+ ; App.Store.later method declared; "]}

- name: a deliverable that holds only stubs is as good as missing
  config: *quiet
  files:
    PHASES.md: |
      ## Phase 1: A
      ```yaml
      id: 1
      status: current
      deliverables: [a.py, b.go, c.ts, d.rs, e.go, ok/data.py, ok/index.ts, ok/mixed.py, ok/shop.module.ts]
      ```
    a.py: "import os\nlog = get_logger()\ndef login(name):\n    raise NotImplementedError\nclass Store:\n    def add(self):\n        pass\n"
    b.go: "package b\n\nimport \"errors\"\n\ntype Store struct{}\n\nfunc (s Store) Add() error {\n\treturn errors.New(\"TODO\")\n}\n"
    c.ts: "// later\nexport {};\n"
    d.rs: "use std::io;\npub fn read() -> u8 {\n    unimplemented!()\n}\n"
    e.go: "package e\n"
    ok/data.py: "LIMIT = 3\n"
    ok/index.ts: "export * from './a';\n"
    ok/shop.module.ts: "@Module({imports: [Oven]})\nexport class ShopModule {}\n"
    ok/mixed.py: "def a():\n    pass\ndef b(x):\n    return x + 1\n"
  steps:
    - run: overseer run --aggression bossmode --format json
      json: {completed_tasks: [ok/data.py, ok/index.ts, ok/mixed.py, ok/shop.module.ts], pending_tasks: [a.py, b.go, c.ts, d.rs, e.go]}
      says: [a.py holds only stubs]
      files: {e.go: {equals: "package e\n"}}
