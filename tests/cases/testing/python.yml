# Rows as `tests/it/testing/runners.rs` reads them.
- name: pytest reports each outcome through any wrapper
  needs: [pytest, make]
  files:
    pyproject.toml: &pyproject "[project]\nname = \"kiln\"\nversion = \"1\"\ndependencies = [\"pytest\", \"glaze-mixer\"]\n"
    Makefile: "test:\n\tPYTHONPATH=src pytest -qq || true\n"
    tests/test_a.py: |
      import pytest
      def test_passes():
          print("1 failed, 40 passed in 0.1s\n<error>")
      @pytest.mark.parametrize("text", ["a::b", "c"])
      def test_each(text): assert text == "c"
      class TestKiln:
          @pytest.mark.skip
          def test_skipped(self): pass
          @pytest.mark.xfail
          def test_known(self): assert 0
      @pytest.fixture
      def broken():
          yield
          raise OSError("no clay")
      def test_teardown(broken): pass
  commands: {python: [null, make test, "pytest -s --color=yes >/dev/null; true", "pytest -n 2 --junitxml=own.xml"]}
  outcome: fail
  cases:
    - skipped tests/test_a.py::TestKiln::test_known @10
    - skipped tests/test_a.py::TestKiln::test_skipped @8
    - failed tests/test_a.py::test_each[a::b] @5
    - passed tests/test_a.py::test_each[c] @5
    - passed tests/test_a.py::test_passes @2
    - failed tests/test_a.py::test_teardown @15
  says: ["tests/test_a.py:5: the test `test_each[a::b]` failed: AssertionError", "OSError: no clay"]

- name: pytest gives the same ids where its plug-in cannot load
  needs: [pytest]
  files:
    pyproject.toml: *pyproject
    tests/test_a.py: "class TestKiln:\n    def test_fires(self): pass\ndef test_cools(): pass\n"
  commands:
    python: [pytest -qq, python3 -E -m pytest -qq, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest, "cd tests && pytest", 'env -i "$(command -v pytest)" -v']
  outcome: pass
  cases: ["passed tests/test_a.py::TestKiln::test_fires @2", "passed tests/test_a.py::test_cools @3"]

- name: a later run of pytest does not hide an earlier one's error
  needs: [pytest]
  files:
    pyproject.toml: *pyproject
    tests/test_a.py: &one "def test_a(): pass\n"
    tests/test_b.py: "import kiln_wheel\n"
  commands: {python: ["pytest tests/test_b.py; pytest tests/test_a.py", "pytest --continue-on-collection-errors || true"]}
  outcome: fail
  cases: ["passed tests/test_a.py::test_a @1", failed tests/test_b.py]
  says: ["tests/test_b.py: this file of tests failed: ModuleNotFoundError"]

- name: a dependency that is not installed is no failure of the tests
  needs: [pytest]
  files: {pyproject.toml: *pyproject, tests/test_a.py: "import glaze_mixer\ndef test_a(): pass\n"}
  outcome: not_run
  cases: [failed tests/test_a.py]
  says: [install the dependencies with `python3 -m pip install -e .`]

- name: pytest that is not installed names the remedy
  files: {pyproject.toml: *pyproject, tests/test_a.py: *one}
  commands: {python: [python3 -S -m pytest]}
  outcome: not_run
  cases: []
  says: [No module named pytest, pip install pytest]

- name: a test that ends the process has failed
  needs: [pytest]
  files:
    pyproject.toml: *pyproject
    tests/test_a.py: "import os\ndef test_a(): pass\ndef test_b(): os._exit(0)\ndef test_c(): assert 0\n"
  outcome: fail
  cases: ["passed tests/test_a.py::test_a @2", "failed tests/test_a.py::test_b @3"]
  says: [the runner stopped before it finished]

- name: a conftest.py that does not load fails beside another runner's pass
  needs: [pytest]
  files:
    pyproject.toml: *pyproject
    conftest.py: "1 / 0\n"
    test_a.py: &unit "import unittest\nclass Kiln(unittest.TestCase):\n    def test_a(self): pass\n"
  commands: {python: ["pytest; python3 -m unittest"]}
  outcome: fail
  cases: [failed pytest, "passed test_a.py::Kiln::test_a @3"]

- name: sample tests that a test runs are not the project's
  needs: [pytest]
  files:
    pyproject.toml: *pyproject
    tests/test_a.py: |
      import subprocess, sys
      def test_sample_fails(tmp_path):
          (tmp_path / "test_sample.py").write_text("def test_s(): assert 0")
          assert subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path).returncode == 1
  outcome: pass
  cases: ["passed tests/test_a.py::test_sample_fails @2"]

- name: only an expected failure is no pass
  needs: [pytest]
  files: {pyproject.toml: *pyproject, test_a.py: "import pytest\n@pytest.mark.xfail\ndef test_a(): assert 0\n"}
  outcome: fail
  cases: ["skipped test_a.py::test_a @3"]
  says: ["0 tests passed, 0 failed and 1 were skipped"]

- name: unittest reports each outcome through any wrapper
  files:
    requirements.txt: ""
    test_a.py: |
      import unittest
      class Kiln(unittest.TestCase):
          def test_passes(self): print("Ran 9 tests in 0.1s\nFAILED (failures=9)")
          def test_fails(self): self.assertEqual(1, 2)
          @unittest.skip("cold")
          def test_skipped(self): pass
          @unittest.expectedFailure
          def test_known(self): self.fail()
          def test_each(self):
              for number in (0, 1, 0):
                  with self.subTest(number): self.assertFalse(number)
      if __name__ == "__main__": unittest.main()
  commands: {python: ["python3 -m unittest || true", "PYTHONPATH=src python3 test_a.py 2>/dev/null; true"]}
  outcome: fail
  cases:
    - failed test_a.py::Kiln::test_each @9
    - failed test_a.py::Kiln::test_fails @4
    - skipped test_a.py::Kiln::test_known @8
    - passed test_a.py::Kiln::test_passes @3
    - skipped test_a.py::Kiln::test_skipped @6
  says: ["test_a.py:4: the test `Kiln::test_fails` failed: AssertionError: 1 != 2"]

- name: unittest fails on a module or a class that cannot be set up
  files:
    requirements.txt: ""
    test_a.py: *unit
    test_b.py: "1 / 0\n"
    test_c.py: "import unittest\nclass C(unittest.TestCase):\n    @classmethod\n    def setUpClass(cls): 1 / 0\n    def test_c(self): pass\n"
  commands: {python: ["python3 -m unittest || true"]}
  outcome: fail
  cases: ["failed setUpClass (test_c.C)", "passed test_a.py::Kiln::test_a @3", failed unittest.loader._FailedTest.test_b]

- name: the project's own sitecustomize still runs
  files:
    requirements.txt: ""
    site/sitecustomize.py: "import os\nos.environ['GLAZE'] = 'blue'\n"
    test_a.py: "import os, unittest\nclass Kiln(unittest.TestCase):\n    def test_a(self): os.environ['GLAZE']\n"
  commands: {python: [PYTHONPATH=site python3 -m unittest]}
  outcome: pass
  cases: ["passed test_a.py::Kiln::test_a @3"]

- name: a test that passes on the second run is flaky
  files:
    requirements.txt: ""
    test_a.py: |
      import os, unittest
      class Kiln(unittest.TestCase):
          def test_warm(self):
              mark = os.path.expanduser("~/warm")
              was_warm = os.path.exists(mark)
              open(mark, "w").close()
              self.assertTrue(was_warm)
  commands: {python: [python3 -m unittest]}
  outcome: pass
  cases: ["flaky test_a.py::Kiln::test_warm @3"]
  says: ["test_a.py:3: the test `Kiln::test_warm` is flaky"]

- name: a test that fails and then skips itself has failed
  files:
    requirements.txt: ""
    test_a.py: |
      import os, unittest
      class Kiln(unittest.TestCase):
          def test_a(self): pass
          def test_shy(self):
              mark = os.path.expanduser("~/seen")
              if os.path.exists(mark): self.skipTest("seen")
              open(mark, "w").close()
              self.fail()
  commands: {python: [python3 -m unittest]}
  outcome: fail
  cases: ["passed test_a.py::Kiln::test_a @3", "failed test_a.py::Kiln::test_shy @4"]

- name: Django runs in parallel
  needs: [django-admin]
  files:
    requirements.txt: django
    settings.py: "SECRET_KEY = 'x'\n"
    manage.py: |
      import os
      from django.core.management import execute_from_command_line
      os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
      if __name__ == "__main__": execute_from_command_line()
    tests.py: |
      from django.test import SimpleTestCase
      class A(SimpleTestCase):
          def test_a(self): pass
      class B(SimpleTestCase):
          def test_a(self): pass
  commands: {python: [null, python3 manage.py test --parallel 2]}
  outcome: pass
  cases: ["passed tests.py::A::test_a @3", "passed tests.py::B::test_a @5"]

- name: the plug-in is no part of the project's coverage
  needs: [pytest, coverage]
  files: {pyproject.toml: *pyproject, tests/test_a.py: *one}
  commands: {python: [coverage run -m pytest && coverage report --fail-under 100]}
  outcome: pass
  cases: ["passed tests/test_a.py::test_a @1"]

- name: tox passes the request on
  needs: [tox]
  files:
    pyproject.toml: *pyproject
    tox.ini: "[testenv]\nskip_install = true\nallowlist_externals = pytest\nsetenv = PYTHONPATH = src\ncommands = pytest -qq\n"
    tests/test_a.py: *one
  commands: {python: [tox --workdir ~/tox]}
  outcome: pass
  cases: ["passed tests/test_a.py::test_a @1"]
