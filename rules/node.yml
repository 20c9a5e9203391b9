description: package.json, lock files, and JavaScript and TypeScript sources
when: '"node" in facts.stacks'

facts:
  tsconfigs:
    description: For each tsconfig file, whether it compiles anything, and the options that are on and off there
    private: true
    computed: true

rules:
  - id: node/manifest
    description: package.json parses, and its scripts and dependencies are maps of text
    files: &manifests "**/package.json"
    exclude: &not_shipped
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "{{ path_sets.tests }}"
    each: $['scripts', 'dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies']
    where: value and value is not mapping or key != "scripts" and value | values | reject("string") | list
    exists: false
    message: "`{{ key }}` must map names to text"
    help: 'write it as in `{"name": "^1.0.0"}`'
    examples:
      - {files: {package.json: &package '{"dependencies": {"a": "^1.0.0"}}'}, expect: pass}
      - {files: {package.json: '{"dependencies": ["a"]}'}, expect: fail}
      - {files: {package.json: '{"name": "a",}'}, expect: fail}

  - id: node/one-lock-file
    description: A package has the lock file of one package manager
    severity: warning
    files: "**/{package-lock.json,yarn.lock,pnpm-lock.yaml,bun.lock}"
    exclude: *not_shipped
    unique: file.dir
    message: "{{ other }} locks the same package, and the two will drift apart"
    help: keep the lock file of the package manager that the project uses
    examples:
      - {files: {package.json: *package, yarn.lock: "", site/package-lock.json: "{}"}, expect: pass}
      - {files: {package.json: *package, yarn.lock: "", package-lock.json: "{}"}, expect: fail}

  - id: node/lock-in-step
    description: package-lock.json has the dependencies that package.json asks for
    severity: warning
    files: "{,*/}package.json"
    exclude: *not_shipped
    lenient: true
    each: $['dependencies', 'devDependencies'].*
    where: exists(file.dir ~ "/package-lock.json") and key is string
    assert: >-
      key in read(file.dir ~ "/package-lock.json") | regex_set('node_modules/((?:@[^/"]+/)?[^/"]+)"')
      or read(file.dir ~ "/package-lock.json") | regex_count('"lockfileVersion": *1')
    message: "{{ key }} is not in package-lock.json, so `npm ci` fails"
    help: run `npm install`, and commit the lock file
    examples:
      - {files: {package.json: *package, package-lock.json: '{"packages": {"node_modules/a": {}}}'}, expect: pass}
      - {files: {package.json: *package, package-lock.json: '{"packages": {"": {}}}'}, expect: fail, says: a is not}

  - id: node/floating-versions
    description: No dependency follows the tag `latest`
    severity: warning
    files: *manifests
    exclude: *not_shipped
    lenient: true
    each: $.dependencies[?@ == 'latest']
    exists: false
    message: "{{ key }} can jump to a new major version at any installation"
    help: write the version in use, as in `^1.2.0`
    examples:
      - {files: {package.json: *package}, expect: pass}
      - {files: {package.json: '{"dependencies": {"a": "latest"}}'}, expect: fail}

  - id: node/listed-once
    description: No package is both a dependency and a development dependency
    severity: warning
    files: *manifests
    exclude: *not_shipped
    lenient: true
    each: $.devDependencies.*
    assert: document.dependencies[key] is undefined
    message: "{{ key }} is in `dependencies` too"
    help: keep it there if the package needs it to run, and otherwise only here
    examples:
      - {files: {package.json: '{"dependencies": {"a": "1"}, "devDependencies": {"b": "1"}}'}, expect: pass}
      - {files: {package.json: '{"dependencies": {"a": "1"}, "devDependencies": {"a": "2"}}'}, expect: fail}

  - id: node/local-dependencies
    description: Dependencies by path lie in the repository
    severity: warning
    files: *manifests
    exclude: *not_shipped
    lenient: true
    each: $['dependencies', 'devDependencies'].*
    where: value is string and value[:5] in ["file:", "link:"]
    assert: value is not matching(":/") and value | regex_replace("^[a-z]+:", "") | resolve(file.dir) is not startingwith("..")
    message: "{{ key }} comes from outside the repository, so a fresh clone cannot install it"
    help: depend on a published version, or move the package into a workspace
    examples:
      - {files: {package.json: '{"dependencies": {"a": "file:./a"}}'}, expect: pass}
      - {files: {package.json: '{"dependencies": {"a": "link:../a"}}'}, expect: fail}

  - id: node/debugging
    description: No `debugger` statement is left in the code
    severity: warning
    files: &sources "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}"
    exclude: *not_shipped
    forbids: '^[ \t]*debugger;?[ \t]*$'
    where: match and not file.text | regex_count("no-debugger")
    message: this stops the program whenever developer tools are open
    help: delete it
    examples:
      - {files: {package.json: *package, a.js: "// Attach a debugger\n"}, expect: pass}
      - {files: {package.json: *package, a.ts: "  debugger;\n"}, expect: fail}

  - id: node/focused-tests
    description: No test is marked to run alone
    severity: warning
    files: "**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
    exclude: &foreign ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}"]
    forbids: '^[ \t]*(?:describe|it|test|suite|context|test\.describe)\.only\('
    message: with `.only`, the other tests are silently skipped
    help: delete `.only`
    examples:
      - {files: {package.json: *package, a.test.js: "it('adds', f)\n"}, expect: pass}
      - {files: {package.json: *package, a.test.js: "  it.only('adds', f)\n"}, expect: fail}

  - id: node/no-console-log
    description: The code does not call `console.log`
    severity: "off"
    exhaustive: true
    # Any text here leaves out tests, even for a gate.
    params: {production: ""}
    files: [*sources, "**/*.{html,astro}"]
    exclude: *not_shipped
    forbids: '(?-u:\b)console[ \t\r\n]*(?:\??\.log(?-u:\b)|\[["'']log["'']\])'
    where: line is not matching("^\s*(//|\* )") and not (params.production and path is globbing(path_sets.tests))
    message: this writes to the console
    help: delete it, or use the project's logger
    proves: ['^no console\.logs?(\(\))?( statements| calls)?( remain| are left| left)?( in (the )?(?<production>production )?(code|codebase|source))?$']
    examples:
      - {files: {package.json: *package, a.js: log.info(a)}, expect: pass}
      - {files: {package.json: *package, a.js: console.log(a)}, expect: fail}

  - id: node/strict-typescript
    description: TypeScript runs in strict mode
    severity: "off"
    exhaustive: true
    params:
      # The checks that `strict` turns on, each of which can be turned off again.
      checks: [alwaysStrict, noImplicitAny, noImplicitThis, strictBindCallApply, strictBuiltinIteratorReturn,
               strictFunctionTypes, strictNullChecks, strictPropertyInitialization, useUnknownInCatchVariables]
    files: "**/tsconfig{,.*}.json"
    exclude: *not_shipped
    where: facts.tsconfigs[path].compiles is not false
    assert: '"strict" in facts.tsconfigs[path].on and not facts.tsconfigs[path].off | intersect(params.checks)'
    message: >-
      {% if "strict" in facts.tsconfigs[path].on %}{{ facts.tsconfigs[path].off | intersect(params.checks) | first }} is turned
      off{% else %}neither this file nor one in the repository that it extends turns on `strict`{% endif %}
    help: 'set `"strict": true` under `compilerOptions`'
    proves: ['^typescript strict mode (is )?(enabled|on)$', '^strict mode (is )?(enabled|on) in tsconfig(\.json)?$']
    examples:
      - {files: {package.json: *package, tsconfig.json: '{"extends": "./base.json"}', base.json: '{"compilerOptions": {"strict": true}}'}, expect: pass}
      - {files: {package.json: *package, tsconfig.json: '{"compilerOptions": {}}'}, expect: fail}

  - id: node/lock-file
    description: A lock file is in the repository
    severity: "off"
    files: "{package-lock.json,npm-shrinkwrap.json,yarn.lock,pnpm-lock.yaml,bun.lock,bun.lockb}"
    exists: true
    message: there is no lock file, so installations can differ
    help: install the dependencies, and commit the lock file
    examples:
      - {files: {package.json: *package, pnpm-lock.yaml: ""}, expect: pass}
      - {files: {package.json: *package}, expect: fail}
