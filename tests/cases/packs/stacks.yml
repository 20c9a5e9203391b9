- name: a lock file must name the dependency itself
  only: [go/checksums, node/lock-in-step, ruby/lock-in-step]
  found:
    go.mod: "module a\nrequire (\n\texample.com/b v1.2.0\n\texample.com/c v1.2.0\n)\n"
    package.json: '{"dependencies": {"core": "1", "@acme/core": "1"}}'
    Gemfile: "gem 'rake'\ngem 'rspec'\n"
  silent:
    go.sum: "example.com/b v1.2.0/go.mod h1:a=\nexample.com/c v1.2.0-rc1 h1:a=\n"
    package-lock.json: '{"packages":{"node_modules/@acme/core":{}}}'
    app.rb: ""
    Gemfile.lock: "DEPENDENCIES\n  rake\n  rspec-core\n"

- name: strict mode is followed through what a tsconfig extends
  only: [node/strict-typescript]
  found:
    lax/tsconfig.json: '{"extends": "../config/tsconfig.base.json", "compilerOptions": {"strict": false}}'
    partly/tsconfig.json: '{"compilerOptions": {"strict": true, "strictNullChecks": false}}'
    circle/tsconfig.json: '{"extends": "./tsconfig.json"}'
  silent:
    package.json: "{}"
    tsconfig.json: '{"files": [], "references": [{"path": "./tsconfig.app.json"}]}'
    tsconfig.app.json: '{"extends": ["./config/tsconfig.loose.json", "./config/middle"]}'
    config/tsconfig.loose.json: '{"compilerOptions": {"strict": false}}'
    config/middle.json: '{"extends": "./tsconfig.base.json"}'
    config/tsconfig.base.json: '{"compilerOptions": {"strict": true, /* why */}}'

- name: tests and deliberate characters are no accidents
  only: [hygiene, portability]
  found:
    src/load.rs: "let data = \"/Users/kim/data\";\n"
    src/load.rs.orig: ""
    src/name.js: "const na\u200B\u200Bme = 1;\n"
  silent:
    src/tested.rs: "#[cfg(test)]\nmod tests {\n    const HOME: &str = \"/Users/kim/src\";\n}\n"
    src/windows.py: "home = r'C:\\Users\\User\\app'\n"
    tests/inputs/a.rs.orig: ""
    src/mark.js: "text.replace(/^\uFEFF/, '') === '\u200B';\n"
    locales/de.js: "export default 'Kon\u200Bto';\n"

- name: macros count in code, and not in comments or strings
  only: [rust/unfinished, rust/debugging]
  found:
    src/after-text.rs: "fn a() { b(\"c\", todo!()) }\n"
    src/pointer.rs: "*a = dbg!(b);\n"
  silent:
    Cargo.toml: "[package]\nname = 'a'\n"
    src/quoted.rs: "let a = \"todo!()\"; // dbg!(a)\n/*\n * todo!()\n */\n"
    src/tested.rs: "mod tests {\n    fn a() { dbg!(1); }\n}\n"
