# Rows as `tests/it/testing/runners.rs` reads them.
- name: RSpec reports each outcome through any wrapper
  needs: [rspec, bundle]
  files:
    Gemfile: "gem 'rspec'\n"
    spec/a_spec.rb: |
      RSpec.describe "kiln" do
        it("passes") { puts "9 examples, 9 failures" }
        context "when \"hot\" ✓" do
          it("fails") { expect(1).to eq 2 }
        end
        it("is known") { pending; raise }
        xit("is skipped") {}
      end
  commands: {ruby: [null, "RUBYOPT=-w rspec --format documentation || true"]}
  outcome: fail
  cases:
    - skipped spec/a_spec.rb::kiln::is known @6
    - skipped spec/a_spec.rb::kiln::is skipped @7
    - passed spec/a_spec.rb::kiln::passes @2
    - failed spec/a_spec.rb::kiln::when "hot" ✓::fails @4
  says: ["expected: 2"]

- name: RSpec fails on a file that does not load
  needs: [rspec]
  files: {Gemfile: "gem 'rspec'\n", spec/a_spec.rb: "raise 'no clay'\n"}
  commands: {ruby: ["rspec || true"]}
  outcome: fail
  cases: [failed spec/a_spec.rb]
  says: [no clay]

- name: an RSpec example that ends the process has failed
  needs: [rspec]
  files:
    Gemfile: "gem 'rspec'\n"
    spec/a_spec.rb: "RSpec.describe(1) do\n  it { is_expected.to eq 1 }\n  it 'leaves' do exit! 0 end\nend\n"
  commands: {ruby: [rspec]}
  outcome: fail
  cases: ["passed spec/a_spec.rb::1::is expected to eq 1 @2", "failed spec/a_spec.rb::1::leaves @3"]

- name: Minitest reports each outcome through Rake
  needs: [rake, bundle]
  files:
    Gemfile: "gem 'minitest'\ngem 'rake'\n"
    Rakefile: "require 'rake/testtask'\nRake::TestTask.new { |task| task.pattern = 'test/*_test.rb' }\n"
    test/a_test.rb: |
      require "minitest/autorun"
      class KilnTest < Minitest::Test
        def test_passes = puts("9 runs, 9 assertions, 9 failures")
        def test_fails = assert_equal(1, 2)
        def test_skipped = skip
      end
      describe "door" do
        it("opens") { assert true }
      end
  commands: {ruby: [null, "ruby test/a_test.rb || true"]}
  outcome: fail
  cases:
    - failed test/a_test.rb::KilnTest::test_fails @4
    - passed test/a_test.rb::KilnTest::test_passes @3
    - skipped test/a_test.rb::KilnTest::test_skipped @5
    - passed test/a_test.rb::door::opens @8

- name: Minitest fails on a file that does not load
  needs: [ruby]
  files:
    Gemfile: ""
    test/a_test.rb: "require 'minitest/autorun'\nclass A < Minitest::Test\n  def test_a = pass\nend\n"
    test/b_test.rb: "require 'minitest/autorun'\nraise 'no clay'\n"
  commands: {ruby: ["ruby test/b_test.rb; ruby test/a_test.rb"]}
  outcome: fail
  cases: [failed minitest, "passed test/a_test.rb::A::test_a @3"]

- name: PHPUnit reports each outcome, also where it writes a report of its own
  needs: [phpunit]
  files:
    composer.json: "{}"
    phpunit.xml: &phpunit <phpunit><testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites></phpunit>
    tests/KilnTest.php: |
      <?php namespace Tests;
      class KilnTest extends \PHPUnit\Framework\TestCase {
        function testPasses() { echo "OK (9 tests, 9 assertions)"; $this->assertTrue(true); }
        /** @testWith [1]
         *            [2]
         */
        function testEach($number) { $this->assertSame(1, $number); }
        function testSkipped() { $this->markTestIncomplete(); }
      }
  setup: &link mkdir -p vendor/bin; ln -s "$(command -v phpunit)" vendor/bin/phpunit
  commands: {php: [null, "phpunit --log-junit ~/own.xml || true"]}
  outcome: fail
  cases:
    - "passed tests/KilnTest.php::testEach with data set #0 @7"
    - "failed tests/KilnTest.php::testEach with data set #1 @7"
    - passed tests/KilnTest.php::testPasses @3
    - skipped tests/KilnTest.php::testSkipped @8

- name: an empty PHPUnit class is no pass
  needs: [phpunit]
  files: {composer.json: "{}", phpunit.xml: *phpunit, tests/KilnTest.php: '<?php class KilnTest extends PHPUnit\Framework\TestCase {}'}
  setup: *link
  outcome: fail
  cases: ["skipped tests/KilnTest.php::Warning"]
  says: [0 tests passed]

- name: PHPUnit that a test ends has failed
  needs: [phpunit]
  files:
    composer.json: "{}"
    phpunit.xml: *phpunit
    tests/KilnTest.php: '<?php class KilnTest extends PHPUnit\Framework\TestCase { function testLeaves() { exit(0); } }'
  setup: *link
  outcome: fail
  cases: [failed phpunit]

- name: ExUnit reports each outcome through any wrapper
  needs: [mix]
  files:
    mix.exs: |
      defmodule Kiln.MixProject do
        use Mix.Project
        def project, do: [app: :kiln, version: "1.0.0", aliases: [ci: "test"], preferred_cli_env: [ci: :test]]
      end
    test/test_helper.exs: "ExUnit.start(exclude: [:slow])\n"
    test/a_test.exs: |
      defmodule KilnTest do
        use ExUnit.Case
        test "passes", do: IO.puts("9 tests, 9 failures")
        describe "when \"hot\"" do
          test "fails", do: assert(1 == 2)
        end
        @tag :slow
        test "is excluded", do: :ok
      end
  commands: {elixir: [null, "mix ci || true"]}
  outcome: fail
  cases:
    - skipped test/a_test.exs::KilnTest::is excluded @8
    - passed test/a_test.exs::KilnTest::passes @3
    - failed test/a_test.exs::KilnTest::when "hot"::fails @5
  says: [Assertion with == failed]
