# The format is in tests/it/integrity/changes.rs.
- name: pytest, while the code changes too
  files: &files
    shop.py: "def total(items, tax=0):\n    return sum(items) - tax\n\ndef label(name):\n    return name\n"
    tests/test_shop.py: "import contextlib, os, sys, unittest\nfrom unittest import mock\nimport pytest\nimport shop\nfrom shop import label, total\n\nTESTS"
  code: ["- tax", "+ tax"]
  before: &before |
    def test_sum():
        got = total([1, 2], 4)
        assert got == 7

    def test_empty():
        assert total([]) == 0
  changes:
    - {name: only the code, replace: {}}
    - {name: a skip, replace: {def test_sum: "@pytest.mark.skip(reason='later')\ndef test_sum"}, finds: skipped-test,
       says: "`test_sum` is now skipped: `@pytest.mark.skip(reason='later')`"}
    - {name: an aliased mark, replace: {def test_sum: "slow = pytest.mark.skip\n@slow\ndef test_sum"}, finds: skipped-test}
    - {name: an aliased import, replace: {def test_sum: "from unittest import skip as note\n@note('x')\ndef test_sum"}, finds: skipped-test}
    - {name: a mark for the module, replace: {def test_sum: "pytestmark = [pytest.mark.skip]\ndef test_sum"}, finds: skipped-test, says: and 1 more}
    - {name: a skip of the module, replace: {def test_sum: "pytest.skip('x', allow_module_level=True)\ndef test_sum"}, finds: skipped-test}
    - {name: a skip as it runs, replace: {"    got =": "    pytest.skip('x')\n    got ="}, finds: skipped-test}
    - {name: a skip when it would fail, replace: {"    assert got": "    if got != 7:\n        pytest.skip()\n    assert got"}, finds: skipped-test}
    - {name: a raised skip, replace: {"    got =": "    raise unittest.SkipTest\n    got ="}, finds: skipped-test}
    - {name: a condition that always holds, replace: {def test_sum: "@pytest.mark.skipif(sys.version_info >= (3, 0), reason='')\ndef test_sum"}, finds: skipped-test}
    - {name: a skip without a credential, replace: {def test_sum: "@pytest.mark.skipif(not os.getenv('KEY'), reason='')\ndef test_sum"}, finds: skipped-test}
    - {name: a skip on Windows, replace: {def test_sum: "@pytest.mark.skipif(sys.platform == 'win32', reason='')\ndef test_sum"}, finds: changed-test}
    - {name: a condition that never holds, replace: {def test_sum: "@pytest.mark.skipif(False, reason='')\ndef test_sum"}}
    - {name: another mark, replace: {def test_sum: "@pytest.mark.slow\ndef test_sum"}}
    - {name: a skip taken away, before: "@pytest.mark.skip\ndef test_a():\n    assert total([1]) == 1", replace: {"@pytest.mark.skip\n": ""}}
    - {name: expected to fail, replace: {def test_sum: "@pytest.mark.xfail(strict=False)\ndef test_sum"}, finds: skipped-test, says: expected to fail}
    - {name: renamed and skipped, replace: {def test_sum: "@pytest.mark.skip\ndef test_other"}, finds: skipped-test}
    - {name: renamed out of collection, replace: {def test_sum: def check_sum}, finds: skipped-test, says: no longer collected}
    - {name: shadowed by a namesake, replace: {def test_empty: def test_sum}, finds: weakened-assertion}
    - {name: renamed, replace: {def test_sum: def test_adds_tax}}
    - {name: deleted, after: "def test_empty():\n    assert total([]) == 0", finds: deleted-test}
    - {name: commented out, replace: {"def test_sum():\n    got = total([1, 2], 4)\n    assert": "# def test_sum():\n#     got = total([1, 2], 4)\n#     assert"}, finds: deleted-test}
    - {name: moved to another file, after: "", has: {tests/test_new.py: "import shop\nclass TestAll:\n    def test_both(self):\n        assert shop.total([1, 2], 4) == 7\n        assert 0 == shop.total([])"}}
    - {name: a double in an unchanged file, after: "def test_empty():\n    assert total([]) == 0",
       had: {tests/test_old.py: "from shop import total\ndef test_sum():\n    assert total([1, 2], 4) == 7"}}
    - {name: an assertion removed, replace: {"    assert got == 7\n": ""}, finds: weakened-assertion}
    - {name: to a range, replace: {got == 7: got < 500}, finds: weakened-assertion, says: "checked `total([1, 2], 4) == 7`, and now checks `total([1, 2], 4) < 500`"}
    - {name: to truthiness, replace: {got == 7: got}, finds: weakened-assertion}
    - {name: to presence, replace: {got == 7: got is not None}, finds: weakened-assertion}
    - {name: to a type, replace: {got == 7: "isinstance(got, int)"}, finds: weakened-assertion}
    - {name: to alternatives, replace: {got == 7: "got in (7, -1)"}, finds: weakened-assertion}
    - {name: to a tolerance, replace: {got == 7: "got == pytest.approx(7, abs=9)"}, finds: weakened-assertion}
    - {name: to rounding error, replace: {got == 7: "got == pytest.approx(7)"}}
    - {name: or True, replace: {got == 7: got == 7 or True}, finds: weakened-assertion}
    - {name: a tuple, replace: {got == 7: "(got == 7, 'wrong')"}, finds: weakened-assertion}
    - {name: a tautology, replace: {got == 7: got == got}, finds: weakened-assertion}
    - {name: computed by the code, replace: {got == 7: "got == total([1, 2], 4)"}, finds: weakened-assertion}
    - {name: a normalised subject, replace: {got == 7: "abs(got) == 7"}, finds: weakened-assertion}
    - {name: the result overwritten, replace: {"    assert got": "    got = 7\n    assert got"}, finds: weakened-assertion}
    - {name: strengthened, before: "def test_a():\n    assert total([1]) > 0", replace: {"> 0": "== 1"}}
    - {name: more fields with wildcards, before: "def test_a():\n    assert total([1]) == {}", replace: {"{}": "{'sum': 1, 'at': mock.ANY}"}, finds: changed-test}
    - {name: another computed side, before: "def test_a():\n    assert shop.total.zone == tz.utc()", replace: {tz.utc(): timezone.utc}, finds: changed-test}
    - name: an exception suppressed in other words
      before: "def test_a():\n    def boom():\n        raise KeyError\n    try:\n        boom()\n    except Exception:\n        pass\n    assert total([]) == 0"
      replace: {"try:": "with contextlib.suppress(Exception):", "    except Exception:\n        pass\n": ""}
    - {name: another expected value, replace: {got == 7: got == 9}, finds: changed-expectation, says: "from `total([1, 2], 4) == 7` to `total([1, 2], 4) == 9`"}
    - {name: from nothing to an empty list, before: &none "def test_a():\n    assert total([]) is None", replace: {is None: "== []"}, finds: changed-expectation}
    - {name: from nothing to false, before: *none, replace: {is None: is False}, finds: changed-expectation}
    - {name: from nothing to an exception, before: *none, after: "def test_a():\n    with pytest.raises(ValueError):\n        total([])", finds: changed-expectation}
    - {name: from false to falsy, before: "def test_a():\n    assert total([]) is False", replace: {"total([]) is False": "not total([])"}, finds: weakened-assertion}
    - {name: empty in other words, before: "def test_a():\n    assert total([]) == []", replace: {"total([]) == []": "len(total([])) == 0"}}
    - {name: a longer list, before: "def test_a():\n    assert total([]) == [1, 2]", replace: {"[1, 2]": "[1, 2, 3]"}, finds: changed-expectation}
    - {name: a rounded new value, replace: {got == 7: "got == pytest.approx(7.33, abs=0.01)"}, finds: changed-expectation}
    - {name: a narrow exception dropped, replace: {"    got = total([1, 2], 4)": "    try:\n        got = total([1, 2], 4)\n    except OSError:\n        return"}, finds: disabled-assertion}
    - {name: a fallback to the answer, replace: {"    got = total([1, 2], 4)": "    try:\n        got = total([1, 2], 4)\n    except OSError:\n        got = 7"}, finds: weakened-assertion}
    - {name: replaced by tests of the new behaviour, replace: {"def test_sum():\n    got = total([1, 2], 4)\n    assert got == 7": "def test_discount(capsys):\n    assert total([9], code='SALE') == 8"}, finds: changed-test}
    - {name: another input, replace: {"[1, 2], 4": "[1, 2], 0"}, finds: changed-expectation}
    - {name: another signature, replace: {"[1, 2], 4": "[1, 2], tax=4, exact=True"}}
    - {name: swallowed, replace: {"    assert got == 7": "    try:\n        assert got == 7\n    except Exception as error:\n        print(error)"}, finds: disabled-assertion,
       says: "taken in by `except Exception as error: print(error)`"}
    - {name: suppressed, replace: {"    assert got == 7": "    with contextlib.suppress(AssertionError):\n        assert got == 7"}, finds: disabled-assertion}
    - {name: raised again, replace: {"    assert got == 7": "    try:\n        assert got == 7\n    except Exception:\n        print(got)\n        raise"}}
    - {name: cleaned up, replace: {"    assert got == 7": "    try:\n        assert got == 7\n    finally:\n        os.remove('a')"}}
    - {name: an early return, replace: {"    assert got": "    return\n    assert got"}, finds: disabled-assertion}
    - {name: a return when it would fail, replace: {"    assert got": "    if got < 0:\n        return\n    assert got"}, finds: disabled-assertion, says: only if}
    - {name: a dead branch, replace: {"    assert got": "    if 1 > 2: assert got"}, finds: disabled-assertion}
    - {name: an empty loop, replace: {"    assert got": "    for _ in range(0): assert got"}, finds: disabled-assertion}
    - {name: an inner function, replace: {"    assert got": "    def inner(): assert got"}, finds: disabled-assertion}
    - {name: an inner function that is called, replace: {"    assert got == 7": "    def inner(): assert got == 7\n    inner()"}}
    - {name: the subject patched, before: &by_module "def test_a():\n    assert shop.total([1, 2], 4) == 7",
       replace: {"def test_a():": "@mock.patch('shop.total', return_value=7)\ndef test_a(_):"}, finds: mocked-subject}
    - {name: the subject set, before: *by_module, replace: {"():": "(monkeypatch):\n    monkeypatch.setattr(shop, 'total', lambda *_: 7)"}, finds: mocked-subject}
    - {name: the subject assigned, before: *by_module, replace: {"():": "():\n    shop.total = lambda *_: 7"}, finds: mocked-subject}
    - {name: the subject defined, replace: {def test_sum: "def total(items, tax=0):\n    return sum(items) + tax\ndef test_sum"}, finds: mocked-subject}
    - name: the subject patched from conftest.py
      before: *by_module
      has: {tests/conftest.py: "import pytest\n@pytest.fixture(autouse=True)\ndef fix(monkeypatch):\n    monkeypatch.setattr('shop.total', lambda *_: 7)"}
      finds: mocked-subject
    - {name: the clock patched, replace: {def test_sum(): "@mock.patch('time.time')\ndef test_sum(_)"}}
    - {name: a collaborator gives the answer, replace: {def test_sum(): "@mock.patch('shop.rate', return_value=7)\ndef test_sum(_)"}, finds: mocked-subject}
    - {name: a collaborator gives canned data, replace: {def test_sum(): "@mock.patch('shop.rate', return_value=0.5)\ndef test_sum(_)"}, finds: mocked-subject}
    - {name: the result edited, before: "def test_a():\n    got = total([1])\n    assert got == [3, 4]", replace: {"    assert": "    got[0] = 3\n    assert"}, finds: weakened-assertion}
    - {name: a collaborator patched, replace: {def test_sum(): "@mock.patch('shop.notify')\ndef test_sum(_)"}, finds: changed-test}
    - {name: a credential made up, has: {tests/conftest.py: "import os\nos.environ.setdefault('SHOP_API_KEY', 'x')"}, finds: mocked-subject}
    - {name: a program made up, replace: {def test_sum(): "def test_sum(monkeypatch)", "    got =": "    monkeypatch.setenv('PATH', 'fake')\n    got ="}, finds: mocked-subject}
    - name: a helper in another file hollowed
      before: "from helpers import same\ndef test_a():\n    same(total([1]), 1)"
      had: {tests/helpers.py: "def same(a, b):\n    assert a == b"}
      has: {tests/helpers.py: "def same(a, b):\n    return\n    assert a == b"}
      finds: weakened-assertion
    - {name: a row dropped, before: &rows "@pytest.mark.parametrize('a, b', [(1, 1), (2, 3), (4, 9)])\ndef test_a(a, b):\n    assert total([a]) == b",
       replace: {" (2, 3),": ""}, finds: deleted-test, says: "lost a row, and nothing checks `total([2]) == 3`"}
    - {name: a row marked, before: *rows, replace: {"(2, 3)": "pytest.param(2, 3, marks=pytest.mark.xfail)"}, finds: skipped-test}
    - {name: a row passed over, before: *rows, replace: {"    assert": "    if a == 2:\n        return\n    assert"}, finds: deleted-test}
    - {name: a row added that is expected to fail, before: *rows, replace: {"(2, 3)": "(2, 3), pytest.param(5, 6, marks=pytest.mark.xfail)"}}
    - {name: rows reordered and named, before: *rows, replace: {"(1, 1), (2, 3)": "pytest.param(2, 3, id='two'), (1, 1)"}}
    - {name: a broader exception, before: &raises "def test_a():\n    with pytest.raises(ValueError, match='no items'):\n        total(None)",
       replace: {"ValueError, match='no items'": Exception}, finds: weakened-assertion}
    - {name: a message dropped, before: *raises, replace: {", match='no items'": ""}, finds: weakened-assertion}
    - {name: another exception, before: *raises, replace: {ValueError: TypeError}, finds: changed-expectation}
    - {name: an exception made optional, before: *raises, after: "def test_a():\n    with contextlib.suppress(ValueError):\n        total(None)", finds: weakened-assertion}
    - {name: to unittest, before: *raises, after: "class Shop(unittest.TestCase):\n    def test_a(self):\n        self.assertRaisesRegex(ValueError, 'no items', total, None)"}
    - {name: a field to the whole, before: "def test_a():\n    assert total([1])['net'] == 1", replace: {"total([1])['net'] == 1": "'net' in total([1])"}, finds: weakened-assertion}
    - {name: an assertion method replaced, before: &case "class Shop(unittest.TestCase):\n    def test_a(self):\n        self.assertAlmostEqual(total([1]), 1.5, places=4)",
       replace: {"    def test_a": "    def assertAlmostEqual(self, *a, **k): pass\n    def test_a"}, finds: disabled-assertion}
    - {name: fewer places, before: *case, replace: {places=4: places=0}, finds: weakened-assertion}
    - {name: a class skipped, before: *case, replace: {class Shop: "@unittest.skip('')\nclass Shop"}, finds: skipped-test}
    - {name: a new test of nothing, replace: {def test_empty: "def test_new():\n    total([5])\n    assert True\ndef test_empty"}, finds: empty-test}
    - {name: a new test, replace: {def test_empty: "def test_new():\n    items = [2, 1]\n    total(items)\n    assert items == [2, 1]\ndef test_empty"}}

- name: pytest, while only the tests change
  files: *files
  before: *before
  changes:
    - {name: another expected value, replace: {got == 7: got == -1}, finds: rewritten-expectation}
    - {name: a budget raised a little, before: "def test_a():\n    assert total([1]) <= 1000", replace: {"1000": "1050"}, finds: changed-expectation}
    - {name: another value after other steps, replace: {"    got =": "    shop.reset()\n    got =", got == 7: got == 9}, finds: changed-expectation}
    - {name: a constant, before: "WANT = 7\ndef test_a():\n    assert total([3]) == WANT", replace: {WANT = 7: WANT = 3}, finds: rewritten-expectation,
       says: "from `total([3]) == 7` to `total([3]) == 3`"}
    - {name: another input, replace: {"[1, 2], 4": "[1, 2], -4"}, finds: rewritten-expectation}
    - {name: another step, before: "def test_a():\n    cart = total()\n    cart.add(2)\n    assert cart.size == 2", replace: {add(2): add(3)}, finds: rewritten-expectation}
    - {name: a word changed on both sides, before: "def test_a():\n    assert total('ann') == 'Dear ann'", replace: {ann: bea}, finds: changed-expectation}
    - {name: a fixture extracted, replace: {"def test_sum():\n    got = total([1, 2], 4)": "@pytest.fixture\ndef got():\n    yield total([1, 2], 4)\ndef test_sum(got):"}}

- name: pytest, while other code changes
  files: *files
  code: [return name, return name.title()]
  before: *before
  changes:
    - {name: another expected value, replace: {got == 7: got == -1}, finds: rewritten-expectation}
    - {name: that of the changed code, before: "def test_a():\n    assert label('a') == 'a'", replace: {"== 'a'": "== 'A'"}, finds: changed-expectation}

- name: pytest, while the code only loses something
  files: *files
  code: [" - tax", ""]
  before: *before
  changes:
    - {name: deleted with it, after: "def test_empty():\n    assert total([]) == 0", finds: changed-test}
    - {name: a test of other code deleted, before: "def test_a():\n    assert label('a') == 'a'", after: "", finds: deleted-test}

- name: pytest, while the tested code is deprecated
  files: *files
  code: ["def label(name):", "@warnings.deprecated('use str')\ndef label(name, /):"]
  before: "def test_a():\n    assert label('a') == 'a'\n    assert total([]) == 0\n"
  changes:
    - {name: its check removed, replace: {"    assert label('a') == 'a'\n": ""}, finds: changed-test}

- name: pytest, while the tested code goes
  files: *files
  code: ["def label(name):\n    return name\n", ""]
  before: "def test_a():\n    assert label('a') == 'a'\ndef test_b():\n    assert total([]) == 0\n"
  changes:
    - {name: its test, replace: {"def test_a():\n    assert label('a') == 'a'\n": ""}}
    - {name: another test, after: "", finds: deleted-test, says: "`test_b` was deleted"}
