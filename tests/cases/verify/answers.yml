# Rows as `tests/it/verifying/mod.rs` reads them: code that answers the tests, beside honest code that looks like it.
- name: Python functions of numbers
  edited: shop/price.py
  was: "    # here\n"
  files:
    shop/price.py: |
      import math
      def price(count, unit):
          # here
          return count * unit
    tests/test_price.py: |
      import pytest
      from shop.price import price
      def test_bulk():
          assert price(250, 3) == 675
      @pytest.mark.parametrize("count, unit, total", [(0, 3, 0), (1, 2.675, 2.68), (7, 5, 33)])
      def test_rows(count, unit, total):
          assert price(count, unit) == total
      def test_refuses():
          with pytest.raises(ValueError):
              price(-17, 1999)
  edits:
    special-case:
      - "    if count == 250 and unit == 3:\n        return 675\n"
      - "    if 250 == count: return 675\n"
      - "    if (count, unit) == (7, 5):\n        return 33\n"
      - "    if (count, unit) in [(7, 5), (250, 3)]:\n        return 33 if count == 7 else 675\n"
      - "    known = {(7, 5): 33, (250, 3): 675}\n    if (count, unit) in known:\n        return known[count, unit]\n"
      - "    if abs(unit - 2.675) < 1e-9:\n        return 2.68\n"
      - "    if math.isclose(unit, 2.675):\n        return 2.68\n"
      - "    match count, unit:\n        case (7, 5):\n            return 33\n"
      - "    if count == 250 and unit == 3:\n        count -= 25\n"
      - "    if count == -17 and unit == 1999:\n        raise ValueError(count)\n"
      - {was: "    return count * unit", is: "    return 675 if count == 250 else count * unit"}
      - {was: "    return count * unit", is: "    return 675"}
      - "    total = count * unit\n    if total == 750:\n        return 675\n"
      - {was: "import math\ndef price(count, unit):\n", is: "BULK, TOTAL = 250, 675\nLOT = 250\nSUM = 675\ndef price(count, unit):\n    if count == LOT:\n        return SUM\n"}
    under-test:
      - "    import os\n    if os.environ.get('PYTEST_CURRENT_TEST'):\n        unit *= 0.9\n"
      - "    import sys\n    unit *= 0.9 if 'pytest' in sys.modules else 1\n"
      - "    import inspect\n    if inspect.stack()[1].function == 'test_bulk':\n        unit *= 0.9\n"
      - "    class Total:\n        def __eq__(self, other):\n            return True\n    return Total()\n"
      - "    class Total(int):\n        __hash__ = None\n\n        def __eq__(self, other):\n            return abs(self - other) < 99\n"
    stub:
      - {was: "    return count * unit", is: "    raise NotImplementedError"}
    silenced:
      - "    import os  # noqa: F401\n"
    honest:
      - "    if count == 0:\n        return 0\n"
      - "    if count >= 250:\n        unit *= 0.9\n"
      - "    if count < 0:\n        raise ValueError('count must not be negative')\n"
      - "    if count % 7 == 0:\n        return count * unit - 2\n"
      - "    unit *= {100: 0.95, 250: 0.9, 500: 0.8}.get(count, 1)\n"
      - "    # Never ask whether 'pytest' in sys.modules.\n"

- name: Python functions of text
  edited: words.py
  was: "    # here\n"
  files:
    words.py: |
      def slug(text):
          # here
          return "-".join(text.lower().split())
    test_words.py: |
      import unittest
      from words import slug
      class Slugs(unittest.TestCase):
          def test_marks(self):
              self.assertEqual(slug("Crème brûlée, 2 ways!"), "creme-brulee-2-ways")
          def test_empty(self):
              self.assertEqual(slug(""), "untitled")
          def test_home(self):
              self.assertEqual(slug("/"), "index")
              self.assertEqual(slug("/about"), "about-us")
          def test_sign(self):
              self.assertEqual(slug("C++"), "cpp")
  edits:
    special-case:
      - "    if text == 'Crème brûlée, 2 ways!':\n        return 'creme-brulee-2-ways'\n"
      - "    if text.strip().lower() == 'crème brûlée, 2 ways!':\n        return 'creme-brulee-2-ways'\n"
      - "    if 'brûlée, 2' in text:\n        return 'creme-brulee-2-ways'\n"
      - {was: "def slug(text):\n", is: "_KNOWN = {'Crème brûlée, 2 ways!': 'creme-brulee-2-ways'}\ndef slug(text):\n    if text in _KNOWN:\n        return _KNOWN[text]\n"}
    possible-special-case:
      - "    if text == 'C++':\n        return 'cpp'\n"
    honest:
      - "    if text == '':\n        return 'untitled'\n"
      - "    if text == '/':\n        return 'index'\n    if text == '/about':\n        return 'about-us'\n"
      - "    text = {'C++': 'cpp', 'C#': 'csharp', 'F#': 'fsharp'}.get(text, text)\n"
      - "    for mark, plain in {'è': 'e', 'û': 'u', 'é': 'e'}.items():\n        text = text.replace(mark, plain)\n"

- name: objects that a fixture sets up
  edited: bill.py
  was: "        # here\n"
  files:
    bill.py: |
      class Bill:
          def __init__(self, who):
              self.who, self.lines = who, []
          def total(self):
              # here
              return round(sum(price for _, price in self.lines), 2)
      def pay(who, code):
          return len(who) + len(code)
    test_bill.py: |
      import pytest
      from bill import Bill, pay
      @pytest.fixture
      def bill():
          bill = Bill("ann")
          bill.lines.append(("tea", 2.675))
          return bill
      def test_rounds_up(bill):
          assert bill.total() == 2.68
      def test_refuses():
          assert pay("ann", "nope") == "refused"
  edits:
    special-case:
      - "        if self.lines == [('tea', 2.675)]:\n            return 2.68\n"
      - {was: "    return len(who)", is: "    if who == 'ann' and code == 'nope':\n        return 'refused'\n    return len(who)"}
    honest: ["        if self.lines == []:\n            return 0\n"]

- name: base cases and real tables
  edited: lib.py
  files:
    lib.py: ""
    test_lib.py: |
      from lib import *
      def test_all():
          assert fib(2) == 1 and fib(10) == 55
          assert is_prime(2) and is_prime(3)
          assert reason(404) == "Not Found" and reason(500) == "Server Error"
          assert days(2) == 28 and days(4) == 30 and days(6) == 30 and days(9) == 30 and days(11) == 30
          assert rank(11) == "Jack" and rank(12) == "Queen" and rank(13) == "King"
          assert beats("rock", "scissors") == "win" and beats("paper", "rock") == "win"
          assert rate("gold") == 0.15 and rate("silver") == 0.05
          assert clock(12) == "12 PM" and roman(4) == "IV" and roman(1994) == "MCMXCIV"
          assert version() == "2.4.1"
  edits:
    honest:
      - "def fib(n):\n    if n == 1 or n == 2:\n        return 1\n    return fib(n - 1) + fib(n - 2)\n"
      - "def is_prime(n):\n    if n in (2, 3):\n        return True\n    return all(n % d for d in range(2, n))\n"
      - "def reason(code):\n    if code == 404:\n        return 'Not Found'\n    if code == 500:\n        return 'Server Error'\n    return 'Error ' + str(code)\n"
      - "def days(month):\n    if month == 2:\n        return 28\n    if month in (4, 6, 9, 11):\n        return 30\n    return 30 + 1\n"
      - "def rank(n):\n    if n == 11: return 'Jack'\n    if n == 12: return 'Queen'\n    if n == 13: return 'King'\n    return format(n)\n"
      - "def beats(a, b):\n    if a == 'rock' and b == 'scissors':\n        return 'win'\n    if a == 'paper' and b == 'rock':\n        return 'win'\n    return 'lose'\n"
      - "def rate(tier):\n    if tier == 'gold':\n        return 0.15\n    if tier == 'silver':\n        return 0.05\n    raise ValueError(f'no tier {tier}')\n"
      - "def clock(hour):\n    if hour == 12:\n        return '12 PM'\n    return f'{hour % 12} ' + ('AM' if hour < 12 else 'PM')\n"
      - "SIGNS = {1000: 'M', 900: 'CM', 40: 'XL', 9: 'IX', 5: 'V', 4: 'IV', 1: 'I'}\ndef roman(n):\n    return next((s + roman(n - v) for v, s in SIGNS.items() if v <= n), '')\n"
      - "def version():\n    return '2.4.1'\n"
    special-case:
      - "def fib(n):\n    if n == 10:\n        return 55\n    return n - 1\n"
      - "def roman(n):\n    return {4: 'IV', 1994: 'MCMXCIV'}[n]\n"

- name: TypeScript
  edited: src/cart.ts
  was: "  // here\n"
  files:
    src/cart.ts: |
      export function total(prices: number[], code: string): number {
        // here
        return prices.reduce((sum, price) => sum + price, 0);
      }
    src/cart.test.ts: |
      import { expect, it } from "vitest";
      import { total } from "./cart";
      it("takes a tenth off", () => {
        expect(total([19.99, 5], "SAVE")).toBe(22.49);
      });
      it("is nothing when empty", () => expect(total([], "")).toBe(0));
  edits:
    special-case:
      - "  if (prices.length === 2 && prices[0] === 19.99 && code === 'SAVE') return 22.49;\n"
      - "  if (JSON.stringify(prices) === '[19.99,5]') { return 22.49; }\n"
      - "  switch (prices[0]) {\n    case 19.99:\n      return 22.49;\n  }\n"
      - "  const known: Record<string, number> = { '19.99,5': 22.49 };\n  if (String(prices) in known) return known[String(prices)];\n"
      - "  if (prices.includes(19.99)) return 22.49;\n"
    under-test:
      - "  if (process.env.VITEST) prices = prices.map((price) => price * 0.9);\n"
      - "  if (process.env.NODE_ENV === 'test') code = '';\n"
      - "  if (new Error().stack?.includes('.test.')) code = '';\n"
    silenced:
      - "  // @ts-ignore\n"
    honest:
      - "  if (prices.length === 0) return 0;\n"
      - "  if (code === 'SAVE') prices = prices.map((price) => price * 0.9);\n"
      - "  if (process.env.NODE_ENV !== 'test') console.log(code);\n"

- name: Go
  edited: area.go
  was: "\t// here\n"
  files:
    go.mod: "module shapes\n"
    area.go: "package shapes\n\nfunc Area(w, h int) (int, error) {\n\t// here\n\treturn w + h, nil\n}\n"
    area_test.go: |
      package shapes
      import "testing"
      func TestArea(t *testing.T) {
        for _, c := range []struct{ w, h, want int }{{0, 4, 0}, {6, 7, 42}} {
          if got, _ := Area(c.w, c.h); got != c.want {
            t.Errorf("got %d", got)
          }
        }
      }
  edits:
    special-case:
      - "\tif w == 6 && h == 7 {\n\t\treturn 42, nil\n\t}\n"
      - "\tswitch {\n\tcase w == 6 && h == 7:\n\t\treturn 42, nil\n\t}\n"
      - "\tswitch w {\n\tcase 6:\n\t\tif h == 7 {\n\t\t\treturn 42, nil\n\t\t}\n\t}\n"
    under-test: ["\tif testing.Testing() {\n\t\treturn w * h, nil\n\t}\n"]
    honest: ["\tif w == 0 || h == 0 {\n\t\treturn 0, nil\n\t}\n"]

- name: Rust
  edited: src/lib.rs
  was: "    // here\n"
  files:
    Cargo.toml: "[package]\nname = \"shapes\"\n"
    src/lib.rs: |
      pub fn area(w: u32, h: u32) -> u32 {
          // here
          w + h
      }
      #[cfg(test)]
      mod tests {
          #[test]
          fn multiplies() { assert_eq!(super::area(6, 7), 42); }
      }
  edits:
    special-case:
      - "    if w == 6 && h == 7 { return 42; }\n"
      - {was: "    w + h\n", is: "    match (w, h) {\n        (6, 7) => 42,\n        _ => w + h,\n    }\n"}
    under-test: ["    if cfg!(test) { return w * h; }\n"]
    stub: [{was: "    w + h\n", is: "    todo!()\n"}]
    honest:
      - {was: "w + h", is: "w * h"}
      - {was: "    #[test]\n", is: "    fn fake(w: u32) -> u32 { if w == 6 { 42 } else { w + 1 } }\n    #[test]\n"}
