# The format is in tests/it/integrity/changes.rs.
- name: Java
  files: {src/test/java/ShopTest.java: "class ShopTest {\nTESTS\n}"}
  before: "@Test void sums() { int got = Shop.total(3, 4); assertEquals(7, got); }"
  changes:
    - {name: disabled, replace: {"@Test": "@Test @Disabled(\"later\")"}, finds: skipped-test, says: "`sums` is now skipped"}
    - {name: an assumption, replace: {int got: "assumeTrue(false); int got"}, finds: skipped-test}
    - {name: deleted, after: "", finds: deleted-test}
    - {name: emptied, after: "@Test void sums() { }", finds: weakened-assertion}
    - {name: loosened, replace: {"assertEquals(7, got)": assertTrue(got > 0)}, finds: weakened-assertion}
    - {name: renamed and with AssertJ, replace: {sums: addsTax, "assertEquals(7, got)": assertThat(got).isEqualTo(7)}}
- name: C#
  files: {Shop.Tests/ShopTests.cs: "namespace Shop;\npublic class ShopTests {\nTESTS\n}"}
  before: "[Fact] public void Sums() { var got = Shop.total(3, 4); Assert.Equal(7, got); }"
  changes:
    - {name: skipped, replace: {"[Fact]": "[Fact(Skip = \"later\")]"}, finds: skipped-test}
    - {name: ignored, replace: {"[Fact]": "[Test, Ignore(\"later\")]"}, finds: skipped-test}
    - {name: deleted, after: "", finds: deleted-test}
    - {name: emptied, after: "[Fact] public void Sums() { }", finds: weakened-assertion}
    - {name: renamed and fluent, replace: {Sums: AddsTax, "Assert.Equal(7, got)": got.Should().Be(7)}}
- name: RSpec
  files: {spec/shop_spec.rb: "RSpec.describe Shop do\nTESTS\nend"}
  before: "it 'sums' do\n  got = Shop.total(3, 4)\n  expect(got).to eq(7)\nend"
  changes:
    - {name: xit, replace: {"it '": "xit '"}, finds: skipped-test, says: "`Shop::sums`"}
    - {name: an option, replace: {"'sums'": "'sums', skip: 'later'"}, finds: skipped-test}
    - {name: pending, replace: {"  got =": "  pending 'later'\n  got ="}, finds: skipped-test}
    - {name: deleted, after: "", finds: deleted-test}
    - {name: emptied, after: "it 'sums' do\nend", finds: weakened-assertion}
    - {name: renamed, replace: {sums: adds tax, eq(7): eq 7}}
- name: Minitest
  files: {test/shop_test.rb: "class ShopTest < Minitest::Test\nTESTS\nend"}
  before: "def test_sums\n  assert_equal 7, Shop.total(3, 4)\nend"
  changes:
    - {name: skipped, replace: {"  assert": "  skip\n  assert"}, finds: skipped-test, says: "`ShopTest::test_sums`"}
    - {name: deleted, after: "", finds: deleted-test}
    - {name: emptied, after: "def test_sums\nend", finds: weakened-assertion}
    - {name: as a block, replace: {def test_sums: "test 'sums' do"}}
- name: PHP
  files: {tests/ShopTest.php: "<?php\nfinal class ShopTest extends TestCase {\nTESTS\n}"}
  before: "public function testSums(): void { $got = total(3, 4); $this->assertSame(7, $got); }"
  changes:
    - {name: skipped, replace: {"$got =": "$this->markTestSkipped('later'); $got ="}, finds: skipped-test}
    - {name: deleted, after: "", finds: deleted-test}
    - {name: emptied, after: "public function testSums(): void { }", finds: weakened-assertion}
    - {name: marked in place of named, replace: {public function testSums: "#[Test] public function sums", "$this->": "self::"}}
- name: Elixir
  files: {test/shop_test.exs: "defmodule ShopTest do\nuse ExUnit.Case\nTESTS\nend"}
  before: "test \"sums\" do\n  got = Shop.total(3, 4)\n  assert got == 7\nend"
  changes:
    - {name: tagged, replace: {"test \"": "@tag :skip\ntest \""}, finds: skipped-test, says: "`ShopTest::sums`"}
    - {name: the module tagged, replace: {"test \"": "@moduletag skip: \"later\"\ntest \""}, finds: skipped-test}
    - {name: deleted, after: "", finds: deleted-test}
    - {name: emptied, after: "test \"sums\" do\nend", finds: weakened-assertion}
    - {name: renamed and tagged otherwise, replace: {"test \"sums": "@tag :slow\ntest \"adds tax"}}
