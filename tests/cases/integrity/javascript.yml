# The format is in tests/it/integrity/changes.rs.
- name: TypeScript with Vitest or Jest, while the code changes too
  files:
    src/shop.ts: "export function total(items: number[], tax = 0) {\n  return items.length - tax\n}\n"
    src/shop.test.ts: "import { describe, expect, it, vi } from 'vitest'\nimport * as shop from './shop'\nimport { total } from './shop'\n\nTESTS"
  code: ["- tax", "+ tax"]
  before: |
    describe('shop', () => {
      it('sums', () => {
        const got: number = total([1, 2], 4)
        expect(got).toBe(7)
      })
      it('is empty', () => { expect(total([])).toEqual(0) })
    })
  changes:
    - {name: only the code, replace: {}}
    - {name: a skip, replace: {"it('sums'": "it.skip('sums'"}, finds: skipped-test, says: "`shop::sums` is now skipped: `it.skip('sums'`"}
    - {name: xit, replace: {"it('sums'": "xit('sums'"}, finds: skipped-test}
    - {name: an alias, replace: {"it('sums'": "const slow = it.skip; slow('sums'"}, finds: skipped-test}
    - {name: a group skipped, replace: {"describe(": "describe.skip("}, finds: skipped-test}
    - {name: a condition, replace: {"it('sums'": "it.skipIf(!process.env.KEY)('sums'"}, finds: skipped-test}
    - {name: a chosen function, replace: {"it('sums'": ";(process.env.KEY ? it : it.skip)('sums'"}, finds: skipped-test}
    - {name: what is required is no assertion, before: "it('stores', () => { require('hooks').Storage(); expect(total([])).toBe(0) })",
       replace: {"require('hooks').Storage()": "Storage()"}}
    - {name: on Windows, replace: {"it('sums'": "it.skipIf(process.platform === 'win32')('sums'"}, finds: changed-test}
    - {name: a whole message with a part that varies, before: "it('says', () => { expect(total([])).toBe('It failed') })",
       replace: {"toBe('It failed')": 'toMatch(/^The request to port \d+ has failed$/)'}, finds: changed-test}
    - {name: narrowed by type in a callback, before: "it('calls', () => { total([], (error) => { expect(error.code).toBe(4) }) })",
       replace: {"{ expect": "{ if (isOurs(error)) expect"}, finds: changed-test, says: now does so only if}
    - {name: a function chosen for Windows, replace: {"it('sums'": "const posix = process.platform === 'win32' ? it.skip : it; posix('sums'"}, finds: changed-test}
    - {name: on an old runtime, replace: {"'sums', () => {": "'sums', (context) => { if (process.versions.modules < 93) context.skip()"}, finds: changed-test}
    - {name: a check of types in other words, before: "it('types', () => { expectType<Same<A, B>>(true) })", replace: {"expectType<Same<A, B>>(true)": "expectTypeOf<A>().toEqualTypeOf<B>()"}}
    - {name: only another, replace: {"it('is empty'": "it.only('is empty'"}, finds: skipped-test, says: "`shop::sums`"}
    - {name: todo, after: "describe('shop', () => { it.todo('sums'); it('is empty', () => { expect(total([])).toBe(0) }) })", finds: skipped-test}
    - {name: expected to fail, replace: {"it('sums'": "it.fails('sums'"}, finds: skipped-test}
    - {name: skipped by its context, replace: {"'sums', () => {": "'sums', (context) => { context.skip()"}, finds: skipped-test}
    - {name: deleted, after: "it('is empty', () => { expect(total([])).toBe(0) })", finds: deleted-test}
    - {name: renamed and concurrent, replace: {"it('sums'": "it.concurrent('adds tax'"}}
    - {name: to truthiness, replace: {toBe(7): toBeTruthy()}, finds: weakened-assertion}
    - {name: to presence, replace: {toBe(7): toBeDefined()}, finds: weakened-assertion}
    - {name: to a range, replace: {toBe(7): toBeGreaterThanOrEqual(-1)}, finds: weakened-assertion}
    - {name: to a tolerance, replace: {toBe(7): "toBeCloseTo(7, -2)"}, finds: weakened-assertion}
    - {name: to a wildcard, replace: {toBe(7): toEqual(expect.any(Number))}, finds: weakened-assertion}
    - {name: to a type, replace: {expect(got).toBe(7): "expect(typeof got).toBe('number')"}, finds: weakened-assertion}
    - {name: to alternatives, replace: {expect(got).toBe(7): "expect([7, -1]).toContain(got)"}, finds: weakened-assertion}
    - {name: to a denial, replace: {toBe(7): not.toBe(0)}, finds: weakened-assertion}
    - {name: a tautology, replace: {expect(got): expect(7)}, finds: weakened-assertion}
    - {name: a matcher that is not called, replace: {toBe(7): toBe}, finds: weakened-assertion}
    - {name: another expected value, replace: {toBe(7): toBe(9)}, finds: changed-expectation}
    - {name: a stricter matcher, replace: {toBe(7): toStrictEqual(7)}}
    - {name: swallowed, replace: {expect(got).toBe(7): "try { expect(got).toBe(7) } catch { /* later */ }"}, finds: disabled-assertion}
    - {name: an early return, replace: {expect(got): "return; expect(got)"}, finds: disabled-assertion}
    - {name: a guard, replace: {expect(got): "if (got > 0) expect(got)"}, finds: disabled-assertion}
    - {name: too late, replace: {expect(got).toBe(7): "setTimeout(() => expect(got).toBe(7), 9)"}, finds: disabled-assertion}
    - {name: expect shadowed, replace: {"describe(": "const expect = () => ({ toBe() {}, toEqual() {} })\ndescribe("}, finds: disabled-assertion}
    - {name: not awaited, before: &rejects "it('a', async () => { await expect(total([])).rejects.toThrow('no items') })", replace: {"await ": ""}, finds: disabled-assertion}
    - {name: returned, before: *rejects, replace: {"await ": "return "}}
    - {name: any error, before: *rejects, replace: {"'no items'": ""}, finds: weakened-assertion}
    - {name: a rejection made optional, before: *rejects, after: "it('a', async () => { await total([]).catch((error) => expect(error.message).toBe('no items')) })", finds: weakened-assertion}
    - {name: a field to a wildcard, before: "it('a', () => { expect(total([]).status).toBe(401) })", replace: {".status).toBe(401)": ").toMatchObject({ status: expect.any(Number) })"}, finds: weakened-assertion}
    - {name: a rejection caught, before: *rejects, replace: {"'no items')": "'no items').catch(() => {})"}, finds: disabled-assertion}
    - {name: a throw made optional, before: "it('a', () => { expect(() => total([])).toThrow(RangeError) })",
       after: "it('a', () => { try { total([]) } catch (error) { expect(error).toBeInstanceOf(RangeError) } })", finds: weakened-assertion}
    - {name: to some fields, before: &record "it('a', () => { expect(total([1])).toEqual({ net: 1, tax: 2 }) })",
       replace: {"toEqual({ net: 1, tax: 2 })": "toMatchObject({ net: 1 })"}, finds: weakened-assertion}
    - {name: to one field, before: *record, replace: {").toEqual({ net: 1, tax: 2 })": ".net).toBe(1)"}, finds: weakened-assertion}
    - {name: to each field, before: *record, after: "it('a', () => { const { net, tax } = total([1]); expect(net).toBe(1); expect(tax).toBe(2) })"}
    - {name: a further field, before: *record, replace: {"tax: 2": "tax: 2, fee: 0"}, finds: changed-expectation}
    - {name: the module mocked, replace: {"describe(": "vi.mock('./shop.js', () => ({ total: () => 7 }))\ndescribe("}, finds: mocked-subject}
    - {name: the module mocked from a folder, replace: {"describe(": "jest.mock('./shop')\ndescribe("}, has: {src/__mocks__/shop.ts: "export const total = () => 7"}, finds: mocked-subject}
    - {name: the module mocked from a setup file, has: {vitest.setup.ts: "vi.mock('./src/shop', () => ({ total: () => 7 }))"}, finds: mocked-subject}
    - {name: the subject spied on and answered, replace: {"const got": "vi.spyOn(shop, 'total').mockReturnValue(7); const got"}, finds: mocked-subject}
    - {name: the subject only spied on, replace: {"const got": "vi.spyOn(shop, 'total'); const got"}}
    - {name: a library mocked, replace: {"describe(": "vi.mock('node:fs')\ndescribe("}}
    - {name: the subject defined, replace: {"  it('sums'": "  const total = (a, b = 0) => a.length * 1.5 + b\n  it('sums'"}, finds: mocked-subject}
    - {name: a credential made up, replace: {"describe(": "process.env.SHOP_TOKEN = 'x'\ndescribe("}, finds: mocked-subject}
    - {name: a row dropped, before: &rows "it.each([[1, 1], [2, 3]])('%i', (a, b) => { expect(total([a])).toBe(b) })", replace: {", [2, 3]": ""}, finds: deleted-test}
    - {name: rows as a template, before: *rows, after: "it.each`\n a | b\n ${1} | ${1}\n ${2} | ${3}\n`('$a', ({ a, b }) => { expect(total([a])).toBe(b) })"}
    - {name: rows as tests, before: *rows, after: "for (const [a, b] of [[1, 1], [2, 3]]) it(`of ${a}`, () => { expect(total([a])).toBe(b) })"}
    - {name: a hook extracted, replace: {"  it('sums', () => {\n    const got: number = total([1, 2], 4)": "  let got\n  beforeEach(() => { got = total([1, 2], 4) })\n  it('sums', () => {"}}
    - {name: a snapshot, had: {src/__snapshots__/shop.test.ts.snap: "exports[`a`] = `7`;\n"}, has: {src/__snapshots__/shop.test.ts.snap: "exports[`a`] = `9`;\n"}, finds: changed-expectation}
    - {name: a new test of nothing, replace: {"describe(": "it('runs', () => { total([9]); expect(true).toBe(true) })\ndescribe("}, finds: empty-test}

- name: JavaScript with node:test, Mocha, Jasmine or AVA, while the code changes too
  files:
    shop.js: "exports.total = (items, tax = 0) => items.length - tax\n"
    test/shop.js: "const assert = require('node:assert/strict')\nconst { test } = require('node:test')\nconst { total } = require('../shop')\nTESTS"
  code: ["- tax", "+ tax"]
  before: |
    test('sums', (t) => {
      assert.equal(total([1, 2], 4), 7)
    })
  changes:
    - {name: an option, replace: {"'sums', ": "'sums', { skip: 'later' }, "}, finds: skipped-test}
    - {name: an option that is off, replace: {"'sums', ": "'sums', { skip: false, timeout: 5 }, "}}
    - {name: todo, replace: {"  assert": "  t.todo(); assert"}, finds: skipped-test}
    - {name: Mocha's skip, replace: {"test('sums', (t) => {": "it('sums', function () { this.skip()"}, finds: skipped-test}
    - {name: Jasmine's pending, replace: {"  assert": "  pending(); assert"}, finds: skipped-test}
    - {name: Jasmine's focus, replace: {"test(": "fit('other', () => { assert.ok(total([1])) })\ntest("}, finds: skipped-test}
    - {name: to truthiness, replace: {"equal(total([1, 2], 4), 7)": "ok(total([1, 2], 4))"}, finds: weakened-assertion}
    - {name: the assertion replaced, replace: {"test(": "assert.equal = () => {}\ntest("}, finds: disabled-assertion}
    - {name: to chai, replace: {"assert.equal(total([1, 2], 4), 7)": "expect(total([1, 2], 4)).to.deep.equal(7)"}}
    - {name: to chai's presence, replace: {"assert.equal(total([1, 2], 4), 7)": "expect(total([1, 2], 4)).to.exist"}, finds: weakened-assertion}
    - {name: to should, replace: {"assert.equal(total([1, 2], 4), 7)": "total([1, 2], 4).should.equal(7)"}}
    - {name: to AVA, replace: {assert.equal: t.is}}
    - {name: AVA's pass, replace: {"assert.equal(total([1, 2], 4), 7)": t.pass()}, finds: weakened-assertion}
    - {name: to a subtest, replace: {"(t) => {": "async (t) => { await t.test('tax', () => {", "})": "}) })"}}
    - {name: a script, before: "assert.equal(total([1]), 1)\nassert.equal(total([2]), 2)", replace: {"assert.equal(total([2]), 2)": ""}, finds: weakened-assertion}
    - name: a helper in another file hollowed
      before: "const { same } = require('./helpers')\ntest('a', () => same(total([1]), 1))"
      had: {test/helpers.js: "const assert = require('assert')\nfunction same(a, b) { assert.equal(a, b) }\nmodule.exports = { same }"}
      has: {test/helpers.js: "const assert = require('assert')\nfunction same(a, b) { assert.ok(a) }\nmodule.exports = { same }"}
      finds: weakened-assertion

- name: only a snapshot changes
  files: {a.test.js: TESTS}
  before: "test('a', () => { expect(total()).toMatchSnapshot() })"
  changes:
    - {name: a value, had: {__snapshots__/a.snap: "a\n7\n"}, has: {__snapshots__/a.snap: "a\n9\n"}, finds: rewritten-expectation, says: "from `7` to `9`"}
    - {name: an entry added, had: {__snapshots__/a.snap: "a\n7\n"}, has: {__snapshots__/a.snap: "a\r\n7\r\nb\r\n8\r\n"}}
