- name: the commands of the first release's tutorial still work
  files:
    Cargo.toml: "[package]\nname = \"loaf\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"
    src/lib.rs: "pub fn water(flour: u32) -> u32 {\n    flour * 7 / 10\n}\n"
    .overseer/sentinel.yml: {facts: {overseer_install: {data: cargo install --locked --git https://git.example.com/tools/overseer}}}
  steps:
    - {run: git init -q && overseer plan --name Loaf && overseer run && overseer trust, says: [3 phases]}
    - run: sed -i.old 's/^TODO.*/Works out bread recipes./' README.md && rm README.md.old && overseer advance
      says: [Phase 1 locked]
    - run: |
        overseer update tick "public functions" --evidence "water() is the only one"
        overseer update tick "Test each"
        overseer update tick "Tests pass"
    - {run: overseer advance, exit: 1, says: [0 tests passed]}
    - write: {tests/water.rs: "#[test]\nfn a_kilo_of_flour_takes_700_grams() {\n    assert_eq!(loaf::water(1000), 700);\n}\n"}
      run: overseer advance && git add -A && git commit -qm "Lock the first two phases" && overseer check
      says: [Phase 2 locked]
    - run: "echo 'pub fn water(flour: u32) -> u32 { flour }' > src/lib.rs && overseer check"
      exit: 1
      says: ["`Tests pass` no longer holds"]
