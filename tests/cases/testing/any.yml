# Rows as `tests/it/testing/runners.rs` reads them: runners that the table does not know, and reports that real ones wrote.
- name: JUnit XML that the command writes is read, and one that was there before is not
  files:
    package.json: &package '{"scripts": {"test": "true"}}'
    results.xml: &report <testsuite><testcase classname="Kiln" name="fires"/></testsuite>
    reports/junit-old.xml: <testsuite><testcase name="old"><failure/></testcase></testsuite>
  commands: {node: [cp results.xml junit.xml, 'cp results.xml "$OVERSEER_TEST_REPORTS"']}
  outcome: pass
  cases: ["passed Kiln::fires"]

- name: a report that was there before proves nothing
  files: {package.json: *package, junit.xml: *report}
  outcome: not_run
  cases: []

- name: a report that is broken off is named
  files: {package.json: *package, results.xml: "<testsuite><testcase name='a'/>"}
  commands: {node: [cp results.xml junit.xml]}
  outcome: not_run
  cases: []
  says: ["cannot be read: junit.xml"]

- name: a suite with an error and no case has failed
  files:
    package.json: *package
    results.xml: <testsuites><testsuite><testcase name="a"/></testsuite><testsuite name="b" errors="1"/></testsuites>
  commands: {node: [cp results.xml junit.xml]}
  outcome: fail
  cases: [passed a, failed b]

- name: passing tests do not make up for the command's exit code
  files: {package.json: *package, results.xml: *report}
  commands: {node: ["cp results.xml junit.xml; echo coverage is low; exit 3"]}
  outcome: fail
  cases: ["passed Kiln::fires"]
  says: [exited 3, coverage is low]

- name: TAP has subtests, directives and a plan
  files:
    package.json: *package
    results.tap: "1..5\r\n    ok 1 - inner\r\n    not ok 2 - known # TODO later\r\nok 1 - outer\r\nok 2 issue \\#7 # skip cold\r\nnot ok 3 - fails\r\n  ---\r\n  ok: no point\r\n  ...\r\n"
  commands: {node: ['cp results.tap "$OVERSEER_TEST_REPORTS"']}
  outcome: fail
  cases: [failed fails, "skipped issue #7", "passed outer::inner", "skipped outer::known", failed tap]
  says: ["5 tests were planned, and 3 ran", "ok: no point"]

- name: TAP in the output counts where a test's source has the name
  files:
    package.json: '{"scripts": {"test": "sh tests/run.sh; echo ok 2 - invented"}}'
    tests/run.sh: "test 2 -eq $((1 + 1)) && echo 'ok 1 - adds'\n"
  outcome: pass
  cases: [passed adds]

- name: a user's counts are read where no test is named
  files: {package.json: *package}
  commands: {node: [echo 7 checks and 2 idle]}
  facts: &counts {test_counts: {data: {kiln: {total: '^(\d+) checks', not_passed: '(\d+) idle', failed: '(\d+) broke'}}}}
  outcome: pass
  cases: []

- name: a user's count of failures fails
  files: {package.json: *package}
  commands: {node: [echo 7 checks and 1 broke]}
  facts: *counts
  outcome: fail
  cases: []
  says: ["6 tests passed, 1 failed"]

- name: beside cases, a user's counts tell only of failures
  files: {package.json: *package, results.xml: *report}
  facts: *counts
  commands: {node: [cp results.xml junit.xml; echo 7 checks and 1 broke]}
  outcome: fail
  cases: ["passed Kiln::fires"]
  says: ["1 tests passed, 1 failed"]

- name: a user's runner gets its arguments through a wrapper
  files:
    package.json: '{"scripts": {"test": "kiln check || true"}}'
    ~/bin/kiln: "#!/bin/sh\nprintf 'ok 1 - fires\\nnot ok 2 - cools\\n' > \"${2#--tap=}\"\n"
    .overseer/sentinel.yml: 'rules: [{id: tests/pass, env: {PATH: "../../bin:/usr/local/bin:/usr/bin:/bin"}}]'
  setup: chmod +x ~/bin/kiln
  facts: {test_runners: {data: {kiln: {format: tap, launch: {programs: kiln, when: check, arguments: ["--tap={report}"]}}}}}
  commands: {node: ["kiln check || true"]}
  outcome: fail
  cases: [failed cools, passed fires]

- name: a report that Maven wrote
  files:
    package.json: *package
    src/test/java/kiln/DoorTest.java: "class DoorTest {\n  @Test void logs() {}\n  @Test void fails() {}\n}\n"
  setup: cp "$fixtures/maven.xml" results.xml
  commands: {node: [mkdir -p target/surefire-reports; cp results.xml target/surefire-reports/TEST-a.xml]}
  outcome: fail
  cases:
    - failed src/test/java/kiln/DoorTest.java::fails @3
    - passed src/test/java/kiln/DoorTest.java::logs @2
    - skipped src/test/java/kiln/DoorTest.java::waits

- name: reports that PHPUnit, pytest and Bun wrote in a container
  files: {package.json: *package, tests/KilnTest.php: "", tests/test_a.py: "", a.test.ts: ""}
  setup: cp "$fixtures"/{phpunit,pytest,bun}.xml .
  commands: {node: ['cp *.xml "$OVERSEER_TEST_REPORTS"']}
  outcome: fail
  cases:
    - passed a.test.ts::kiln::door::passes @4
    - skipped a.test.ts::kiln::is skipped @6
    - "passed tests/KilnTest.php::testEach with data set #0 @7"
    - "failed tests/KilnTest.php::testEach with data set #1 @7"
    - passed tests/KilnTest.php::testPasses @3
    - skipped tests/KilnTest.php::testSkipped @8
    - skipped tests/test_a.py::TestKiln::test_known
    - skipped tests/test_a.py::TestKiln::test_skipped
    - failed tests/test_a.py::test_each[a::b]
    - passed tests/test_a.py::test_each[c]
    - passed tests/test_a.py::test_passes
    - failed tests/test_a.py::test_teardown

- name: reports that Go and AVA wrote
  files: {package.json: *package}
  setup: cp "$fixtures"/{go.jsonl,ava.tap} .
  commands: {node: ['cp go.jsonl "$GOTESTSUM_JSONFILE"; cp ava.tap "$OVERSEER_TEST_REPORTS"']}
  outcome: fail
  cases:
    - skipped TestAllSkip::row
    - passed TestPrints
    - "passed TestPrints #2"
    - failed TestTable::bad_row
    - passed TestTable::good_row
    - passed a › is known
    - skipped a › is skipped
    - passed a › passes
    - passed b › passes
    - failed go

- name: a report in the form that `dotnet test` writes
  files:
    package.json: *package
    tests/DoorTests.cs: "class DoorTests {\n  [Fact]\n  public void Opens() {}\n  [Theory]\n  public async Task Shuts(int a) {}\n}\n"
    run.trx: |
      <TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010">
        <Results>
          <UnitTestResult testId="1" testName="Kiln.DoorTests.Opens" outcome="Passed"/>
          <UnitTestResult testId="2" testName="Shuts(1)" outcome="Failed"><Output><ErrorInfo><Message>it sticks</Message></ErrorInfo></Output></UnitTestResult>
          <UnitTestResult testId="2" testName="Shuts(2)" outcome="NotExecuted"/>
        </Results>
        <TestDefinitions>
          <UnitTest id="1"><TestMethod className="Kiln.DoorTests" name="Opens"/></UnitTest>
          <UnitTest id="2"><TestMethod className="Kiln.DoorTests" name="Shuts"/></UnitTest>
        </TestDefinitions>
        <ResultSummary outcome="Failed"/>
      </TestRun>
  commands: {node: ['mkdir -p "$VSTestResultsDirectory"; cp run.trx "$VSTestResultsDirectory"']}
  outcome: fail
  cases: ["passed tests/DoorTests.cs::Opens @3", "failed tests/DoorTests.cs::Shuts(1) @5", "skipped tests/DoorTests.cs::Shuts(2) @5"]
  says: [it sticks]

- name: events in the form that `dart test` writes, with an error after a test's end
  files:
    package.json: *package
    test/door_test.dart: ""
    events: |
      {"type": "suite", "suite": {"id": 0, "path": "test/door_test.dart"}}
      {"type": "testStart", "test": {"id": 1, "name": "loading test/door_test.dart", "suiteID": 0, "line": null}}
      {"type": "testDone", "testID": 1, "result": "success", "hidden": true, "skipped": false}
      {"type": "testStart", "test": {"id": 2, "name": "opens", "suiteID": 0, "line": 170, "root_line": 4}}
      {"type": "print", "testID": 2, "message": "failed"}
      {"type": "testDone", "testID": 2, "result": "success", "hidden": false, "skipped": false}
      {"type": "testStart", "test": {"id": 3, "name": "shuts", "suiteID": 0, "line": 5}}
      {"type": "testDone", "testID": 3, "result": "success", "hidden": false, "skipped": false}
      {"type": "error", "testID": 3, "error": "it sticks"}
      {"type": "testStart", "test": {"id": 4, "name": "waits", "suiteID": 0, "line": 6}}
      {"type": "testDone", "testID": 4, "result": "success", "hidden": false, "skipped": true}
      {"type": "testStart", "test": {"id": 5, "name": "never ends", "suiteID": 0, "line": 7}}
  facts: {test_runners: {data: {dart: {reports: "{reports}/dart.jsonl"}}}}
  commands: {node: ['cp events "$OVERSEER_TEST_REPORTS/dart.jsonl"']}
  outcome: fail
  cases:
    - failed test/door_test.dart::never ends @7
    - passed test/door_test.dart::opens @4
    - failed test/door_test.dart::shuts @5
    - skipped test/door_test.dart::waits @6
  says: [it sticks]
