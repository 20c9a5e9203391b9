# What test frameworks call things. A row applies to its languages whether or not the framework is installed.
# `len` is a free name, `.len` a method, `json.dumps` a member of `json`, and `*.expect` is free or imported from anywhere.
facts:
  test_code:
    description: Where test code is kept, besides the files of `test_sources`
    data:
      tests: ["**/*{Test,Tests,Facts,Specs,Should}.cs", "**/{test,tests,Tests,*.Tests,*.UnitTests,*.IntegrationTests}/**/*.cs"]
      support:
        - "**/{test,tests,Tests,__tests__,spec,__mocks__,testdata,test-data,test_data,__fixtures__,e2e,testutil,testutils,test_utils,test-utils}/**"
        - "**/{tests,*_tests,*_test,test_helpers,test_utils}.rs"
        - "**/*.{Tests,UnitTests,IntegrationTests,FunctionalTests,Specs}/**"
      setup:
        - "**/conftest.py"
        - "**/{jest,vitest,mocha,test}{.,-}setup.{js,cjs,mjs,ts,mts,tsx}"
        - "**/{setupTests,setup-tests,setupJest}.{js,cjs,mjs,ts,mts,tsx}"
        - "**/{test,tests,__tests__}/setup.{js,cjs,mjs,ts,mts,tsx}"
      snapshots: ["**/*.{snap,ambr,golden}", "**/*.{approved,verified}.*", "**/{test,tests,testdata,fixtures}/**/{expected*,*{.,_,-}expected.*,golden*,*cases.json}"]
      inert: ["**/*.{md,rst,adoc}", "**/{LICENSE*,CHANGELOG*,CHANGES*,AUTHORS*,.gitignore}", "{docs,.github,.overseer,.changeset}/**"]
      stand_in_variables: ^PATH$|(?:API_?KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$

  test_syntax:
    description: For each test framework, the names with which it defines, skips, asserts and mocks
    data:
      python:
        languages: [python]
        calls:
          suppress: [contextlib.suppress]
          inert: [callable, hasattr, print, id, inspect.getsource, asyncio.iscoroutine, inspect.iscoroutine, inspect.isfunction]
          same: [list, tuple, iter]
          partial: [functools.partial]
          class_of: [type]
          length: [len]
          absolute: [abs, math.fabs]
          range: [range]
          entries: [.items]
          keys: [.keys]
          values: [.values]
          enumerate: [enumerate]
          zip: [zip]
          all: [all]
          any: [any]
          push: [.append]
          least: [min]
          greatest: [max]
          set_variable: [os.putenv, environ.setdefault, environ.update]
        marks:
          property: [property, functools.cached_property]
        asserts:
          truthy: [assert]
          equal: [assert_equal, assert_array_equal]
          near: [assert_allclose]
          near_places: [assert_almost_equal]
        predicates:
          truthy: [bool]
          equal: [operator.eq, operator.is_]
          contains: [operator.contains]
          starts_with: [.startswith]
          ends_with: [.endswith]
          instance_of: [isinstance]
          near: [math.isclose, numpy.isclose, numpy.allclose]
        negated_predicates:
          equal: [operator.ne, operator.is_not]
        words:
          test_prefix: [test]
          class_prefix: [Test]
          platform: &platform [version, platform, windows, win32, macos, darwin, pypy, isbun, isdeno, goos, goarch, runtime.compiler]
          asserter: [self, cls, pytest, testing]
          assertion_prefix: [assert, _assert]
          helper_prefix: [check, verify, _check, _verify, expect, validate, compare]
          catch_all: [AssertionError, Exception, BaseException]
          normaliser: [sorted, set, frozenset, type, bool, int, round, lower, upper, casefold, strip, lstrip, rstrip, replace, keys, sum, Counter]
        assumed:
          sys.platform: linux
          os.name: posix
          platform.system: Linux
          platform.python_implementation: CPython
          sys.version_info: [3, 12, 0]
          typing.TYPE_CHECKING: false
      pytest:
        languages: [python]
        calls:
          fail: [pytest.fail]
          skip: [pytest.skip]
          assume: [pytest.importorskip]
          expect_failure: [pytest.xfail]
          approximate: [pytest.approx]
          mock: [monkeypatch.setattr, monkeypatch.setitem, mocker.patch]
          set_variable: [.setenv]
        marks:
          fixture: ["*.fixture", pytest.yield_fixture]
          use_fixtures: [mark.usefixtures]
          skip: [mark.skip]
          skip_if: [mark.skipif]
          expect_failure: [mark.xfail]
          rows: [mark.parametrize, parameterized.expand]
          marked_row: [pytest.param]
        asserts:
          raises_type: [raises, warns]
        words:
          mark_variable: [pytestmark]
          hook_method: [setup_method, teardown_method, setup_function, teardown_function, setup_class, setup_module]
      unittest:
        languages: [python]
        calls:
          fail: [self.fail]
          skip: [self.skipTest, "*.SkipTest"]
          wildcard: [mock.ANY]
          mock: [mock.patch, patch.object, patch.dict]
        marks:
          skip: [unittest.skip]
          skip_if: [unittest.skipIf]
          only_if: [unittest.skipUnless]
          expect_failure: [unittest.expectedFailure]
        asserts:
          truthy: [assertTrue]
          "null": [assertIsNone]
          equal: [assertEqual, assertEquals, assertIs, assertListEqual, assertDictEqual, assertTupleEqual, assertSetEqual, assertSequenceEqual,
            assertMultiLineEqual]
          less: [assertLess]
          at_most: [assertLessEqual]
          greater: [assertGreater]
          at_least: [assertGreaterEqual]
          within: [assertIn]
          matches: [assertRegex]
          instance_of: [assertIsInstance]
          near_places: [assertAlmostEqual]
          same_items: [assertCountEqual]
          raises_type: [assertRaises, assertWarns]
          raises_matching: [assertRaisesRegex, assertRaisesMessage, assertWarnsRegex]
          called: [assert_called, assert_awaited]
          called_with: [assert_called_with, assert_called_once_with, assert_any_call, assert_awaited_with, assert_awaited_once_with]
          called_times: [assert_called_once, assert_awaited_once]
        denies:
          truthy: [assertFalse]
          "null": [assertIsNotNone]
          equal: [assertNotEqual, assertIsNot]
          within: [assertNotIn]
          matches: [assertNotRegex]
          called: [assert_not_called, assert_not_awaited]
        words:
          hook_method: [setUp, tearDown, setUpClass, setUpTestData, asyncSetUp, asyncTearDown, setUpModule]

      javascript:
        languages: [javascript]
        calls:
          test: ["*.it", "*.test", specify, xit, xtest, fit, t.test, ava, tap, tape]
          group: ["*.describe", "*.suite", context, xdescribe, fdescribe, xcontext, test.describe]
          hook: ["*.beforeEach", "*.afterEach", "*.beforeAll", "*.afterAll", "*.before", "*.after", test.beforeEach, test.afterEach,
            test.beforeAll, test.afterAll, test.before, test.after, ava.beforeEach, ava.afterEach, ava.before, ava.after]
          expect: ["*.expect", t.expect, expect.soft, expectAsync, "*.expectTypeOf", .should]
          fail: [fail, assert.fail, strict.fail, expect.fail, expect.unreachable, t.fail]
          skip: [t.skip, t.todo, self.skip, pending]
          later: [setTimeout, setImmediate, process.nextTick, .then, .finally]
          catch: [.catch]
          inert: [console.log, console.error, console.warn, t.diagnostic, expect.assertions, expect.hasAssertions]
          same: [Object.freeze, structuredClone]
          absolute: [Math.abs]
          entries: [Object.entries]
          keys: [Object.keys]
          values: [Object.values]
          all: [.every]
          any: [.some]
          map: [.map]
          filter: [.filter]
          for_each: [.forEach]
          push: [.push]
          least: [Math.min]
          greatest: [Math.max]
        marks:
          skip: [.skip, .todo, .fixme, xit, xtest, xdescribe, xcontext]
          skip_if: [.skipIf]
          only_if: [.runIf]
          expect_failure: [.fails, .failing, .expectFailure]
          focus: [.only, fit, fdescribe]
          rows: [.each, .for]
        predicates:
          truthy: [Boolean]
          equal: [Object.is, util.isDeepStrictEqual]
          contains: [.includes]
          starts_with: [.startsWith]
          ends_with: [.endsWith]
        words:
          assertion_prefix: [assert, expect]
          helper_prefix: [check, verify, validate, should, getBy, findBy, getAllBy, findAllBy, waitFor, done]
          platform: *platform
          negation: [not]
          resolves: [resolves, eventually]
          rejects: [rejects, throwsAsync]
          catch_all: [Error]
          normaliser: [sort, toSorted, round, floor, ceil, trunc, toFixed, toLowerCase, toUpperCase, trim, replace, replaceAll, slice,
            keys, Set, isArray, isFinite, isNaN, parseInt]
          waits: [done, .plan(, expect.assertions(, FakeTimers, Promise(, advanceTimers, runAllTimers]
        assumed: {process.platform: linux, os.platform: linux, process.arch: x64}
      jest:
        languages: [javascript]
        calls:
          wildcard: [expect.any, expect.anything, expect.objectContaining, expect.arrayContaining, expect.stringContaining,
            expect.stringMatching, expect.closeTo, jasmine.any, jasmine.anything, jasmine.objectContaining]
          mock: [jest.replaceProperty, vi.stubGlobal, spyOn]
          spy: [jest.spyOn, vi.spyOn]
          answer: [.mockReturnValue, .mockReturnValueOnce, .mockResolvedValue, .mockResolvedValueOnce, .mockRejectedValue,
            .mockImplementation, .mockImplementationOnce, .returnValue, .callFake]
          mock_module: [jest.mock, jest.doMock, jest.unstable_mockModule, vi.mock, vi.doMock]
          set_variable: [vi.stubEnv]
        asserts:
          truthy: [toBeTruthy]
          exactly_true: [toBeTrue]
          exactly_false: [toBeFalse]
          "null": [toBeNull, toBeUndefined]
          equal: [toBe, toEqual, toStrictEqual, toBeResolvedTo]
          less: [toBeLessThan]
          at_most: [toBeLessThanOrEqual]
          greater: [toBeGreaterThan]
          at_least: [toBeGreaterThanOrEqual]
          contains: [toContain, toContainEqual]
          within: [toBeOneOf]
          matches: [toMatch]
          instance_of: [toBeInstanceOf, toBeTypeOf]
          near_digits: [toBeCloseTo]
          length: [toHaveLength, toHaveSize]
          subset: [toMatchObject]
          property: [toHaveProperty]
          raises: [toThrow, toThrowError, toBeRejected, toBeRejectedWithError]
          called: [toHaveBeenCalled, toBeCalled]
          called_with: [toHaveBeenCalledWith, toBeCalledWith, toHaveBeenLastCalledWith, toHaveBeenCalledExactlyOnceWith]
          called_times: [toHaveBeenCalledTimes, toBeCalledTimes, toHaveBeenCalledOnce]
          snapshot: [toMatchSnapshot, toMatchInlineSnapshot]
        denies:
          truthy: [toBeFalsy]
          "null": [toBeDefined]
      # Also chai's assert and expect, AVA, tap and Sinon.
      node_assert:
        languages: [javascript]
        calls:
          mock: [mock.method, sinon.stub, sinon.replace, sandbox.stub]
          answer: [.returns, .callsFake]
          mock_module: [mock.module]
          inert: [t.pass, t.plan, t.end]
        asserts:
          truthy: [assert, strict, ok, truthy, isOk]
          exactly_true: ["true", isTrue]
          exactly_false: ["false", isFalse]
          "null": ["null", undefined, isNull, isUndefined, ifError, error]
          equal: [equal, equals, eq, eql, strictEqual, deepEqual, deepStrictEqual, is, same, strictSame]
          less: [below, lessThan, lt, isBelow]
          at_most: [most, lte, isAtMost]
          greater: [above, greaterThan, gt, isAbove]
          at_least: [least, gte, isAtLeast]
          contains: [include, includes, contain, contains, string]
          within: [oneOf]
          matches: [match, regex]
          instance_of: [a, an, instanceof, instanceOf, typeOf]
          near: [closeTo, approximately]
          length: [length, lengthOf]
          same_items: [members, sameMembers]
          subset: [like, partialDeepStrictEqual]
          property: [property]
          raises: [throw, throws, rejects, throwsAsync, rejectedWith, rejected]
          snapshot: [snapshot]
        denies:
          truthy: [notOk, falsy, isNotOk, empty, isEmpty]
          "null": [exist, exists, isNotNull, isDefined]
          equal: [notEqual, notStrictEqual, notDeepEqual, notDeepStrictEqual, not]
          matches: [doesNotMatch, notRegex]
          raises: [doesNotThrow, doesNotReject, notThrows, notThrowsAsync]
        words:
          asserter: [assert, strict, t]
          property: [ok, "true", "false", "null", undefined, exist, empty, rejected]

      go:
        languages: [go]
        calls:
          test: [t.Run, suite.Run, It, XIt, PIt, FIt]
          group: [Describe, Context, When, XDescribe, FDescribe]
          hook: [BeforeEach, AfterEach]
          expect: [Expect]
          fail: [t.Error, t.Errorf, t.Fatal, t.Fatalf, t.Fail, t.FailNow, panic]
          skip: [t.Skip, t.Skipf, t.SkipNow]
          inert: [t.Log, t.Logf, t.Helper, t.Parallel, fmt.Println, fmt.Printf]
          set_variable: [t.Setenv, os.Setenv]
          same: [string, int64, uint64, float64]
          length: [len]
          absolute: [math.Abs]
          append: [append]
          failure: [errors.New, fmt.Errorf]
        marks:
          test: [Output]
          skip: [XIt, PIt, XDescribe]
          focus: [FIt, FDescribe]
          only_if: [build]
        predicates:
          equal: [reflect.DeepEqual, bytes.Equal, slices.Equal, maps.Equal, cmp.Equal, errors.Is, .Equal]
          contains: [strings.Contains, bytes.Contains, slices.Contains]
          starts_with: [strings.HasPrefix]
          ends_with: [strings.HasSuffix]
        negated_predicates:
          equal: [cmp.Diff]
        words:
          test_prefix: [Test, Fuzz]
          not_test: [TestMain]
          platform: *platform
          assertion_prefix: [assert]
          helper_prefix: [check, verify, expect, require, must, Assert, Check, Verify]
          negation: [ToNot, NotTo, ShouldNot]
          normaliser: [ToLower, ToUpper, TrimSpace, Trim, Round, Floor, TypeOf, int, Sorted, ReplaceAll]
        assumed: {runtime.GOOS: linux, runtime.GOARCH: amd64, testing.Short: false, linux: true, unix: true, cgo: true, amd64: true, windows: false,
          darwin: false, plan9: false, js: false, wasm: false, race: false, ignore: false}
      testify:
        languages: [go]
        calls:
          context: [suite.T]
          asserter: [assert.New, require.New, suite.Require, suite.Assert]
          fail: [assert.Fail, assert.FailNow, require.Fail, require.FailNow, suite.Fail]
          wildcard: [mock.Anything]
        asserts:
          truthy: [assert, "True", Truef, NotEmpty, NotZero]
          "null": [Nil, NoError, NoErrorf, NilError]
          equal: [Equal, Equalf, EqualValues, Exactly, Same, DeepEqual, ErrorIs]
          less: [Less]
          at_most: [LessOrEqual]
          greater: [Greater]
          at_least: [GreaterOrEqual]
          contains: [Contains, Containsf, ErrorContains]
          near: [InDelta, InEpsilon]
          length: [Len]
          same_items: [ElementsMatch]
          subset: [Subset]
          raises: [Panics]
          matcher: [To, ToNot, NotTo, Should, ShouldNot]
        denies:
          truthy: ["False", Falsef, Empty, Zero]
          "null": [NotNil, Error, Errorf]
          equal: [NotEqual]
          contains: [NotContains]
          raises: [NotPanics]
        words:
          asserter: [assert, require, suite]

      rust:
        languages: [rust]
        calls:
          fail: [panic!, unreachable!, todo!, unimplemented!, bail!]
          inert: [println!, eprintln!, dbg!]
          same: [Some, Ok, .to_string, .to_owned, .clone, .into, .iter, .into_iter, .as_str, .as_ref, .as_deref, .as_slice, .to_vec,
            .copied, .cloned, .collect, .ok, String.from, Box.new]
          unwrap: [.unwrap, .expect]
          unwrap_error: [.unwrap_err, .expect_err]
          failure: [Err]
          length: [.len, .count]
          absolute: [.abs]
          enumerate: [.enumerate]
          zip: [.zip]
          all: [.all]
          any: [.any]
          for_each: [.for_each]
          push: [.push]
          suppress: ["*.catch_unwind"]
          set_variable: [env.set_var]
        marks:
          test: ["*.test", "*.rstest", "*.wasm_bindgen_test"]
          skip: [ignore]
          only_if: [cfg]
          expect_panic: [should_panic]
          row: [case, "*.test_case"]
        asserts:
          truthy: [assert!, debug_assert!]
          equal: [assert_eq!, debug_assert_eq!, assert_str_eq!]
          near: [assert_approx_eq!, assert_relative_eq!, assert_abs_diff_eq!]
          snapshot: [assert_snapshot!, assert_debug_snapshot!, assert_json_snapshot!, assert_yaml_snapshot!]
        denies:
          equal: [assert_ne!]
        predicates:
          "null": [.is_none]
          equal: [.eq]
          contains: [.contains, .contains_key]
          starts_with: [.starts_with]
          ends_with: [.ends_with]
          raises: [.is_err]
        negated_predicates:
          truthy: [.is_empty]
          "null": [.is_some]
          raises: [.is_ok]
        words:
          assertion_prefix: [assert, prop_assert]
          helper_prefix: [check, verify, expect, success, failure, stdout, stderr]
          normaliser: [round, floor, to_lowercase, to_uppercase, trim, sorted, replace, unwrap_or, unwrap_or_default, discriminant]
        assumed: {unix: true, windows: false, miri: false, debug_assertions: true, target_os: linux, target_family: unix, target_arch: x86_64,
          target_pointer_width: "64", panic: unwind}

      junit:
        languages: [java]
        calls:
          expect: ["*.assertThat", .assertThat, assertThatThrownBy]
          fail: [fail, Assert.fail, Assertions.fail]
          assume: [assumeTrue, Assumptions.assumeTrue, Assume.assumeTrue]
          skip: [Assumptions.abort]
        marks:
          test: [Test, ParameterizedTest, RepeatedTest, TestFactory]
          hook: [BeforeEach, AfterEach, Before, After]
          skip: [Disabled, Ignore]
          only_if: [.enabled]
          expect_panic: [.expected]
        asserts:
          truthy: [assert, assertTrue, isTrue]
          "null": [assertNull, isNull]
          equal: [assertEquals, assertSame, assertArrayEquals, isEqualTo]
          contains: [contains]
          raises_type: [assertThrows]
        denies:
          truthy: [assertFalse, isFalse]
          "null": [assertNotNull, isNotNull]
          equal: [assertNotEquals]
        words:
          asserter: [Assert, Assertions]
          assertion_prefix: [assert, andExpect]
          helper_prefix: [verify, check, expect, then]
          catch_all: [AssertionError, Error, Throwable]
      dotnet:
        languages: [csharp]
        calls:
          expect: [.Should]
          fail: [Assert.Fail]
          skip: [Assert.Ignore, Assert.Inconclusive, Assert.Skip]
        marks:
          test: [Fact, Theory, Test, TestMethod, DataTestMethod]
          hook: [SetUp, TearDown, TestInitialize]
          skip: [Ignore, Explicit, .Skip]
          row: [InlineData, TestCase, DataRow]
        asserts:
          truthy: ["True", IsTrue, BeTrue]
          "null": ["Null", IsNull, BeNull]
          equal: [Equal, AreEqual, Same, Be, ShouldBe]
        denies:
          truthy: ["False", IsFalse, BeFalse]
          "null": [NotNull, IsNotNull, NotBeNull]
        words:
          asserter: [Assert]
          assertion_prefix: [Assert, Should]
          helper_prefix: [Verify, Check, Received]
          catch_all: [Exception]
      ruby:
        languages: [ruby]
        calls:
          test: [it, specify, example, scenario, test, xit, xspecify, xscenario, fit]
          group: [describe, RSpec.describe, context, feature, xdescribe, xcontext, fdescribe, fcontext, shared_examples]
          hook: [before, after, setup]
          expect: [expect, _, is_expected]
          fail: [flunk]
          skip: [skip]
          expect_failure: [pending]
          for_each: [.each]
        marks:
          skip: [.skip, xit, xspecify, xscenario, xdescribe, xcontext]
          expect_failure: [.pending]
          focus: [.focus, fit, fdescribe, fcontext]
        asserts:
          truthy: [assert, be_truthy]
          "null": [assert_nil, be_nil]
          equal: [assert_equal, eq, eql, equal, must_equal]
          contains: [assert_includes, include]
          raises: [raise_error]
          raises_type: [assert_raises, assert_raise]
          matcher: [to, not_to, to_not]
        denies:
          truthy: [refute, assert_not, be_falsey]
          "null": [refute_nil, assert_not_nil]
        words:
          test_prefix: [test_]
          hook_method: [setup, teardown]
          assertion_prefix: [assert, refute, must_, wont_]
          helper_prefix: [verify, check, expect, should, to, not_to]
          negation: [not_to, to_not]
          catch_all: [Exception, "Minitest::Assertion"]
      phpunit:
        languages: [php]
        calls:
          test: [it, test]
          group: [describe]
          expect: [expect]
          fail: [this.fail, self.fail]
          skip: [.markTestSkipped, .markTestIncomplete]
        marks:
          test: [Test, "@test"]
          skip: [.skip, .todo]
          focus: [.only]
        asserts:
          truthy: [assertTrue, toBeTrue]
          "null": [assertNull, toBeNull]
          equal: [assertSame, assertEquals, toBe, toEqual]
        denies:
          truthy: [assertFalse, toBeFalse]
          "null": [assertNotNull]
        words:
          test_prefix: [test]
          hook_method: [setUp, tearDown]
          assertion_prefix: [assert, expectException]
          helper_prefix: [expect, verify, check, should]
          negation: [not]
          catch_all: [Exception, Throwable, AssertionFailedError]
      exunit:
        languages: [elixir]
        calls:
          test: [test, property]
          group: [describe]
          hook: [setup]
          fail: [flunk]
        marks:
          skip: [.skip]
        asserts:
          truthy: [assert]
          near: [assert_in_delta]
          raises_type: [assert_raise]
        denies:
          truthy: [refute]
        words:
          assertion_prefix: [assert, refute]
          helper_prefix: [check, verify]
