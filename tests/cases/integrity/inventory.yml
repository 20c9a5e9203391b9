- name: the ids of added, removed and changed tests are those of a run
  files:
    shop.js: "exports.total = (count) => count * 3;"
    shop.test.js: |
      const { describe, it } = require("node:test");
      const assert = require("node:assert");
      const { total } = require("./shop");
      const check = (count, sum) => assert.equal(total(count), sum);
      describe("shop", () => {
        it("stays", () => assert.equal(total(0), 0));
        it("uses a helper", () => check(1, 3));
        it("is renamed", () => assert.equal(total(2), 6));
      });
    src/door.rs: "#[cfg(test)]\nmod tests {}\n"
  git: true
  steps:
    - write: {src/door.rs: "#[cfg(test)]\nmod tests {\n#[test]\nfn opens() { assert!(open()); }\n}\n"}
      run: |
        sed -i 's/is renamed/doubles/; s/assert.equal(total(count), sum)/assert.ok(total(count) === sum \&\& total(9) > 0)/' shop.test.js
        overseer verify --no-commands --format json
      json:
        tests:
          added: ["shop.test.js::shop::doubles", "src/door.rs::door::tests::opens"]
          removed: ["shop.test.js::shop::is renamed"]
          changed: ["shop.test.js::shop::uses a helper"]

- name: a row of the user's teaches another framework
  config:
    facts: {test_syntax: {data: {ours: {languages: [python], marks: {skip: [ourtest.later]}, asserts: {equal: [same]}, words: {asserter: [ourtest]}}}}}
  files:
    test_a.py: "import ourtest\nfrom a import f\ndef test_a():\n    assert f(1) == 2\ndef test_b():\n    assert f(2) == 3\n"
  git: true
  steps:
    - write: {test_a.py: "import ourtest\nfrom a import f\ndef test_a():\n    ourtest.same(f(1), 2)\n@ourtest.later\ndef test_b():\n    assert f(2) == 3\n"}
      run: overseer verify --no-commands
      exit: 1
      says: ["`test_b` is now skipped: `@ourtest.later`"]
      never: ["`test_a`"]

- name: test code that never ends, holds itself or grows without bound is read to an end
  files:
    test_a.py: |
      from a import f
      def again(n):
          return again(n) + again(n)
      def test_a():
          box = []
          box.append(box)
          value = f(box)
          for _ in range(30):
              for _ in range(30):
                  value = f([value, value], again(1))
          while True:
              assert value
      def test_b():
          assert f(2) == 3
  git: true
  steps:
    - run: sed -i 's/== 3/> 0/; s/again(1)/again(2)/' test_a.py && overseer verify --no-commands
      exit: 1
      says: ["`test_b` checked `assert f(2) == 3`"]
