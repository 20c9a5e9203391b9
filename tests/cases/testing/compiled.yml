# Rows as `tests/it/testing/runners.rs` reads them.
- name: cargo reports unit tests, integration tests and doctests, whatever they print
  files:
    Cargo.toml: &crate "[package]\nname = \"kiln\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"
    src/lib.rs: |
      mod door;
      /// ```
      /// kiln::fire();
      /// ```
      pub fn fire() {}
    src/door.rs: |
      mod tests {
          #[test]
          fn prints() {
              std::io::Write::write_all(&mut std::io::stdout(), b"test fires ... FAILED\nno line break").unwrap();
          }
          #[test]
          #[ignore = "too hot"]
          fn waits() {}
      }
    tests/outer.rs: "#[test]\n#[should_panic]\nfn fires() { panic!() }\n"
  commands: {rust: [null, "cargo test -q -- --nocapture >/dev/null"]}
  outcome: pass
  cases:
    - passed src/door.rs::door::tests::prints @3
    - skipped src/door.rs::door::tests::waits @8
    - passed src/lib.rs::fire @2
    - passed tests/outer.rs::fires @3

- name: cargo and nextest report failures in a workspace alike
  needs: [cargo-nextest]
  files:
    Cargo.toml: "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n"
    crates/kiln/Cargo.toml: *crate
    crates/kiln/src/lib.rs: |
      #[test]
      fn passes() {}
      #[test]
      #[should_panic(expected = "hot")]
      fn fails() { panic!("cold\npasses") }
      #[test]
      #[ignore]
      fn waits() {}
  commands: {rust: ["cargo test || true", "cargo nextest run --no-fail-fast --retries 1 || true"]}
  outcome: fail
  cases: ["failed crates/kiln/src/lib.rs::fails @5", "passed crates/kiln/src/lib.rs::passes @2", "skipped crates/kiln/src/lib.rs::waits @8"]

- name: a Rust test that ends the process has failed, and a failure has its panic
  files:
    Cargo.toml: *crate
    src/lib.rs: "#[test]\nfn leaves() { std::process::exit(0) }\n"
    tests/outer.rs: "#[test]\nfn fails() { assert_eq!(1, 2) }\n"
  outcome: fail
  cases: ["failed src/lib.rs::leaves @2", "failed tests/outer.rs::fails @2"]
  says: [the runner stopped before it finished, "left: 1"]

- name: a harness of the project's own gets no option that it does not know
  files:
    Cargo.toml: "[package]\nname = \"kiln\"\nversion = \"0.1.0\"\n[[test]]\nname = \"own\"\nharness = false\n"
    src/main.rs: "fn main() {}\n"
    tests/own.rs: 'fn main() { assert_eq!(std::env::args().len(), 1); println!("test glazes ... ok") }'
  commands: {rust: [cargo run && cargo test]}
  outcome: pass
  cases: [passed glazes]

- name: a project's own target runner is kept, and the output is read
  files:
    Cargo.toml: *crate
    .cargo/config.toml: "[target.'cfg(all())']\nrunner = 'env GLAZE=blue'\n"
    src/lib.rs: "#[test]\nfn is_blue() { std::env::var(\"GLAZE\").unwrap(); }\n"
  outcome: pass
  cases: ["passed src/lib.rs::is_blue @2"]

- name: Go reports each outcome through any wrapper
  needs: [go, make]
  files:
    go.mod: "module example.com/kiln\ngo 1.22\n"
    Makefile: "test:\n\tgo test $$(go list ./...) || true\n"
    a_test.go: |
      package kiln
      import ("fmt"; "testing")
      func TestPrints(t *testing.T) { fmt.Print("--- FAIL: TestPrints (0.00s)\nno line break") }
      func TestAllSkip(t *testing.T) { t.Run("row", func(t *testing.T) { t.Skip() }) }
      func TestTable(t *testing.T) {
        t.Run("good row", func(t *testing.T) {})
        t.Run("bad row", func(t *testing.T) { t.Error("cracked") })
      }
    door/a_test.go: &go_test "package a\nimport \"testing\"\nfunc TestPrints(t *testing.T) {}\n"
    broken/a_test.go: "package broken\nimport \"testing\"\nfunc TestGone(t *testing.T) { gone() }\n"
  commands: {go: [null, make test]}
  outcome: fail
  cases:
    - skipped a_test.go::TestAllSkip::row @4
    - passed a_test.go::TestPrints @3
    - failed a_test.go::TestTable::bad_row @5
    - passed a_test.go::TestTable::good_row @5
    - failed broken::go
    - passed door/a_test.go::TestPrints @3
  says: ["a_test.go:5: the test `TestTable::bad_row` failed: a_test.go:7: cracked", "undefined: gone"]

- name: every module of a Go workspace runs
  needs: [go]
  files:
    go.work: "go 1.22\nuse (\n\t./mods/one\n\t./mods/two\n)\n"
    mods/one/go.mod: "module example.com/a\ngo 1.22\n"
    mods/one/a_test.go: *go_test
    mods/two/go.mod: "module example.com/b\ngo 1.22\n"
    mods/two/a_test.go: *go_test
  outcome: pass
  cases: ["passed mods/one/a_test.go::TestPrints @3", "passed mods/two/a_test.go::TestPrints @3"]

- name: Maven reports a module two folders down
  needs: [mvn]
  files: &maven
    .mvn/maven.config: "--offline\n-Dmaven.repo.local=/usr/share/maven-repo\n"
    pom.xml: |
      <project><modelVersion>4.0.0</modelVersion><groupId>k</groupId><artifactId>kiln</artifactId><version>1</version>
      <packaging>pom</packaging><modules><module>libs/door</module></modules></project>
    libs/door/pom.xml: |
      <project><modelVersion>4.0.0</modelVersion><groupId>k</groupId><artifactId>door</artifactId><version>1</version>
      <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
      <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
      </project>
    libs/door/src/test/java/kiln/DoorTest.java: &junit |
      package kiln;
      import org.junit.*;
      public class DoorTest {
        @Test public void logs() { System.out.println("<error> <testcase>"); }
        @Test public void fails() { Assert.assertEquals(1, 2); }
        @Ignore
        @Test public void waits() {}
      }
  commands: {java: ["mvn -q test -Dmaven.test.failure.ignore"]}
  outcome: fail
  cases: &java
    - failed libs/door/src/test/java/kiln/DoorTest.java::fails @5
    - passed libs/door/src/test/java/kiln/DoorTest.java::logs @4
    - skipped libs/door/src/test/java/kiln/DoorTest.java::waits @7
  says: ["expected:<1> but was:<2>"]

- name: a class that ends Maven's virtual machine has failed
  needs: [mvn]
  files:
    <<: *maven
    libs/door/src/test/java/kiln/DoorTest.java: "package kiln;\npublic class DoorTest {\n  @org.junit.Test public void opens() {}\n}\n"
    libs/door/src/test/java/kiln/ExitTest.java: "package kiln;\npublic class ExitTest {\n  @org.junit.Test public void leaves() { System.exit(0); }\n}\n"
  commands: {java: ["mvn -q test -Dsurefire.runOrder=alphabetical || true"]}
  outcome: fail
  cases: ["passed libs/door/src/test/java/kiln/DoorTest.java::opens @3", failed maven]

- name: Gradle reports a module two folders down
  needs: [gradle]
  files:
    gradle.properties: org.gradle.daemon=false
    settings.gradle: include 'libs:door'
    build.gradle: |
      project(':libs:door') {
        apply plugin: 'java'
        dependencies { testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar') }
        test.ignoreFailures = true
      }
    libs/door/src/test/java/kiln/DoorTest.java: *junit
  outcome: fail
  cases: *java

- name: CTest reports each test, whatever it prints
  needs: [cmake, ctest]
  files: &kiln_in_cmake
    CMakeLists.txt: |
      cmake_minimum_required(VERSION 3.21)
      project(kiln NONE)
      enable_testing()
      add_test(NAME fires COMMAND sh -c "echo Failed")
      add_test(NAME cools COMMAND false)
      add_test(NAME waits COMMAND true)
      set_tests_properties(waits PROPERTIES DISABLED TRUE)
  commands: {cmake: [null]}
  outcome: fail
  cases: ["failed cools", "passed fires", "skipped waits"]

- name: CTest's tests have no file, and stand under the folder in which it was started
  needs: [cmake, ctest]
  files: *kiln_in_cmake
  commands: {cmake: ["cmake -S . -B build && cd build && ctest -Q || true"]}
  outcome: fail
  cases: ["failed build::cools", "passed build::fires", "skipped build::waits"]
