# The format is in tests/it/integrity/changes.rs.
- name: inline tests, while the code changes too
  files: &files
    src/lib.rs: "pub fn total(a: i32, tax: i32) -> Result<i32, Error> {\n    Ok(a - tax)\n}\n\nTESTS"
  code: ["- tax", "+ tax"]
  before: &before |
    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn sums() {
            let got = total(3, 4).unwrap();
            assert_eq!(got, 7);
        }

        #[test]
        fn refuses() {
            assert_eq!(total(-1, 0), Err(Error::Negative));
        }
    }
  changes:
    - {name: only the code, replace: {}}
    - {name: ignored, replace: {fn sums: "#[ignore = \"later\"]\nfn sums"}, finds: skipped-test, says: "`tests::sums` is now skipped"}
    - {name: in a module named as the attribute, replace: {mod tests: mod test}}
    - {name: ignored beside a helper so named, before: "#[cfg(test)]\nfn test(n: i32) { assert_eq!(total(n, 0), Ok(n)); }\n#[test]\nfn one() { test(1) }",
       replace: {fn one: "#[ignore]\nfn one"}, finds: skipped-test}
    - {name: ignored by cfg_attr, replace: {fn sums: "#[cfg_attr(test, ignore)]\nfn sums"}, finds: skipped-test}
    - {name: compiled out, replace: {fn sums: "#[cfg(any())]\nfn sums"}, finds: skipped-test}
    - {name: behind a feature, replace: {cfg(test): 'cfg(all(test, feature = "slow"))'}, finds: skipped-test}
    - {name: not on Windows, replace: {fn sums: "#[cfg(not(windows))]\nfn sums"}, finds: changed-test}
    - name: a variable moved into its format
      before: "#[test]\nfn shows() { let sum = total(3, 4); let width = 2; assert_eq!(format!(\"{:?} {}\", sum, width), \"7 2\"); }"
      replace: {'"{:?} {}", sum,': '"{sum:?} {}",'}
    - {name: expected to panic, replace: {fn sums: "#[should_panic]\nfn sums"}, finds: skipped-test}
    - {name: no longer marked, replace: {"#[test]\n    fn sums": "fn sums"}, finds: skipped-test}
    - {name: the module deleted, after: "", finds: deleted-test}
    - {name: moved to a file, after: "", has: {tests/shop.rs: "use shop::*;\n#[tokio::test]\nasync fn all() -> Result<()> {\nassert!(7 == total(3, 4)?);\nassert_eq!(total(-1, 0), Err(Error::Negative));\nOk(())\n}"}}
    - {name: to a range, replace: {"assert_eq!(got, 7)": "assert!(got < 500, \"{got}\")"}, finds: weakened-assertion}
    - {name: to success, replace: {"assert_eq!(got, 7)": "assert!(total(3, 4).is_ok())"}, finds: weakened-assertion}
    - {name: to any error, replace: {"assert_eq!(total(-1, 0), Err(Error::Negative))": "assert!(total(-1, 0).is_err())"}, finds: weakened-assertion}
    - {name: a tautology, replace: {"(got, 7)": "(got, got)"}, finds: weakened-assertion}
    - {name: to a print, replace: {"assert_eq!(got, 7)": "println!(\"{got}\")"}, finds: weakened-assertion}
    - {name: an early return, replace: {"assert_eq!(got": "return; assert_eq!(got"}, finds: disabled-assertion}
    - {name: only on success, replace: {"let got = total(3, 4).unwrap();": "let Ok(got) = total(3, 4) else { return };"}, finds: disabled-assertion}
    - {name: a panic otherwise, replace: {"let got = total(3, 4).unwrap();": "let Ok(got) = total(3, 4) else { panic!() };"}}
    - {name: swallowed, replace: {"assert_eq!(got, 7);": "let _ = std::panic::catch_unwind(|| assert_eq!(got, 7));"}, finds: disabled-assertion}
    - {name: the macro shadowed, replace: {"use super::*;": "use super::*;\nmacro_rules! assert_eq { ($($any:tt)*) => {}; }"}, finds: disabled-assertion}
    - {name: the subject defined, replace: {"use super::*;": "fn total(a: i32, b: i32) -> Result<i32, Error> { if a < 0 { Err(Error::Negative) } else { Ok(7) } }"}, finds: mocked-subject}
    - {name: another expected value, replace: {"(got, 7)": "(got, 9)"}, finds: changed-expectation}
    - {name: compared whole, replace: {".unwrap()": "", "(got, 7)": "(got, Ok(7))"}}
    - {name: a case dropped, before: "#[rstest]\n#[case(1, 1)]\n#[case(2, 3)]\nfn a(#[case] a: i32, #[case] b: i32) { assert_eq!(total(a, 0), Ok(b)); }",
       replace: {"#[case(2, 3)]\n": ""}, finds: deleted-test}
    - {name: a new test of nothing, replace: {"use super::*;": "use super::*;\n#[test]\nfn runs() { let _ = total(1, 1); }"}, finds: empty-test}

- name: only the inline tests change
  files: *files
  before: *before
  changes:
    - {name: another expected value, replace: {"(got, 7)": "(got, -1)"}, finds: rewritten-expectation}
    - {name: a constant extracted, replace: {"(got, 7)": "(got, SEVEN)", "use super::*;": "use super::*;\nconst SEVEN: i32 = 3 + 4;"}}
