# The kinds of proof, and the sentences that bind to them. `test: a` in a plan is `proofs/test` with the parameter `test`.
# A pattern that holds a backtick sees an item's own backticks.
facts:
  project_commands:
    description: The commands that a plan may run without the owner's approval, because the repository says all that they do
    data:
      make:
        command: 'make(?: -s)? (?<name>\w[\w./-]*)'
        files: ["./{GNUm,M,m}akefile", "**/*.mk"]
        defines: '^(?:[^\s:#=]+ +)*NAME(?: +[^\s:=]+)* *::?(?:[^=]|$)'
      just: {command: 'just (?<name>\w[\w-]*)', files: "./{,.}{J,j}ustfile", defines: '^@?NAME\b[^:\n]*:(?:[^=]|$)'}
      task: {command: 'task (?<name>\w[\w:-]*)', files: "./{T,t}askfile.{yml,yaml}", pointer: /tasks}
      rake: {command: '(?:bundle exec )?rake (?<name>\w+)', files: ./Rakefile, defines: '(?:task|Task\.new)[ (]+["'':]?NAME\b'}
      package_script: {command: '(?:npm|pnpm) run (?<name>\w[\w:.-]*)', files: ./package.json, pointer: /scripts}
      script_or_program: {command: '(?:yarn|bun) run (?<name>\w[\w:.-]*)', files: ./package.json, pointer: /scripts, falls_back: true}
      # Without `run`, most other words are the package manager's own commands.
      short_script:
        command: '(?:npm|pnpm|yarn) (?<name>test(?::[\w:-]+)?|lint|build|typecheck|type-check|smoke|e2e)'
        files: ./package.json
        pointer: /scripts
      composer: {command: 'composer run(?:-script)? (?<name>\w[\w:-]*)', files: ./composer.json, pointer: /scripts}
      script: {command: '(?:(?:(?:ba)?sh|(?:(?:uv|poetry) run )?python3?|node|ruby|php) |\./)(?<file>(?:\./)?\w[\w./-]*)$', falls_back: true}
      script_in_folder: {command: '(?<file>\w[\w.-]*/[\w./-]+)$', falls_back: true}
      python_tools:
        command: >-
          (?:(?:uv|poetry|pipenv) run )?(?:python3? -m )?(?:pytest|unittest|mypy|pyright|flake8|pylint|ruff check|(?:ruff format|black|isort) --check)(?: (?:-[qvx]+|--strict|[\w.][\w./:-]*))*
        files: "**/*.py"
      node_tools:
        command: >-
          (?:node_modules/\.bin/)?(?:tsc --noEmit|eslint|oxlint|prettier --check|biome (?:check|ci|lint)|vitest run|jest|node --test)(?: (?:--strict|[\w.][\w./-]*))*
        files: ./package.json
      # For a name that the project does not depend on, npx would download a package.
      npx:
        command: 'npx (?:(?<name>eslint|oxlint|jest|vitest|prettier)(?: run| --check)?)(?: [\w.][\w./-]*)*'
        files: ./package.json
        pointer: /devDependencies
        falls_back: true
      npx_tsc: {command: 'npx (?<name>tsc) --noEmit', files: ./package.json, defines: '"typescript" *:', falls_back: true}
      go_tools:
        command: '(?:go (?:test|vet|build)|golangci-lint run|staticcheck)(?: (?:-v|-race|-short|-count=1|\.[\w./-]*))*'
        files: "./go.{mod,work}"
      cargo:
        command: 'cargo (?:test|check|build|clippy|fmt(?: --all)?(?: --)? --check)(?: (?:--(?:workspace|all-targets|all-features|locked|release)|-- -D warnings))*'
        files: ./Cargo.toml
      mix: {command: 'mix (?:test|credo|dialyzer|compile(?: --warnings-as-errors)?|format --check-formatted)', files: ./mix.exs}
      ruby_tools: {command: '(?:bundle exec )?(?:rspec|rubocop|standardrb)(?: [\w.][\w./:-]*)*', files: ./Gemfile}
      jvm: {command: '(?:mvn(?: -[Bq])*|\./mvnw|gradle|\./gradlew) (?:test|verify|check|build|compile)', files: "./{pom.xml,build.gradle,build.gradle.kts}"}
      dotnet: {command: 'dotnet (?:test|build)', files: "**/*.csproj"}

  service_starts:
    description: How the project's service is started for a probe
    data:
      env: {PORT: "{port}", HOST: 127.0.0.1, PYTHONDONTWRITEBYTECODE: "1", PYTHONUNBUFFERED: "1", BROWSER: none}
      built_first: [node]
      idle_for: 15s
      start_within: 5m
      answer_within: 10s
      procfile: {files: ./Procfile, holding: '^web:(.+)', run: "{found}"}
      fallbacks:
        python_package:
          files: "./*/__main__.py"
          holding: '(?i)serve|http|\.run\('
          run: python3 -m {module}
        python_source_package: {files: "./src/*/__main__.py", holding: '(?i)serve|http|\.run\(', run: "PYTHONPATH=src python3 -m {module}"}
        python_script: {files: ["./*.py", "!./{test_*,conftest}.py"], holding: &python_server '(?s)(?:serve_forever|uvicorn\.run|run_app|app\.run)\(', run: "python3 {path}"}
        python_module: {files: ["./*/*.py", "!./{tests,test,scripts}/*"], holding: *python_server, run: "PYTHONPATH=src python3 -m {module}"}
        python_source_module: {files: "./src/*/*.py", holding: *python_server, run: "PYTHONPATH=src python3 -m {module}"}
        asgi: {files: &python_apps "./{,*/}{app,main,api,server}.py", holding: '^(\w+) = FastAPI\(', run: "python3 -m uvicorn {module}:{found} --port {port}"}
        flask: {files: *python_apps, holding: '= Flask\(', run: "python3 -m flask --app {path} run --port {port}"}
        node: {files: "./{,src/}{server,index,app,main}.{js,mjs,cjs}", holding: '\.listen\(', run: "node {path}"}
        go: {files: "./{,cmd/*/}*.go", holding: '(?s)^func main\(\)', run: "go run {dir}"}
        make: {files: "./{M,m}akefile", holding: '^(run|serve|start):', run: "make {found}"}
  service_commands:
    description: For each of the project's services, the command that starts it for a probe
    computed: true
  health_paths:
    description: Where services usually report their health
    data: [/health, /healthz, /api/health, /api/v1/health, /v1/health, /actuator/health, /q/health, /up]
  declared_health_paths:
    private: true
    value: >-
      (read(facts.health_routes[0]) or '') | regex_findall(facts.health_signs.route)
      | map('regex_replace', '^.(?:GET |\^)?/?|[$]?.$', '') | reject('matching', '[{$]') | list if facts.health_routes else []

  coverage_runners:
    description: How each runner is made to report coverage. Those that fit are tried in order, until one gives a report.
    data:
      pytest_cov:
        find: '\bpytest\b'
        run: "{before}{found} --cov=. --cov-report=xml:{reports}/coverage.xml{after}"
        env: &python_coverage {COVERAGE_FILE: "{reports}/.coverage", PYTHONDONTWRITEBYTECODE: "1"}
        help: &python_help install `coverage` or `pytest-cov`
      coverage_module:
        find: '(?:python3? -m )?\b(pytest|unittest)\b'
        run: ["{before}python3 -m coverage run --source=. -m {group}{after}", &python_report "{before}python3 -m coverage xml -i -o {reports}/coverage.xml"]
        env: *python_coverage
        help: *python_help
      django: {find: 'python3? manage\.py', run: ["{before}python3 -m coverage run --source=. manage.py{after}", *python_report], env: *python_coverage, help: *python_help}
      go: {find: '\bgo test\b', run: "{before}{found} -coverpkg=./... -coverprofile={reports}/go.out{after}", help: make the tests build}
      cargo: {find: '\bcargo test\b', run: "{before}cargo llvm-cov --lcov --output-path {reports}/lcov.info{after}", help: install `cargo-llvm-cov`}
      vitest:
        find: '\bvitest\b(?: run)?'
        run: "{before}vitest run --coverage.enabled --coverage.reporter=lcovonly --coverage.reportsDirectory={reports}{after}"
        help: add `@vitest/coverage-v8` to devDependencies
      jest:
        find: '\bjest\b(?:\.js)?'
        run: "{before}{found} --coverage --coverageReporters=lcovonly --coverageDirectory={reports}{after}"
        help: make `jest --coverage` work
      bun: {find: '\bbun test\b', run: "{before}{found} --coverage --coverage-reporter=lcov --coverage-dir={reports}{after}", help: make `bun test --coverage` work}
      node:
        find: ' --test\b'
        run: "{before} --enable-source-maps --experimental-test-coverage --test-reporter=lcov --test-reporter-destination={reports}/lcov.info{found}{after}"
        help: use Node.js 20.11 or later
      c8: {find: '\b(?:mocha|ava|jasmine|tape)\b', run: "{before}c8 --reporter=lcovonly -o {reports} --temp-directory {reports}/.raw {found}{after}", help: add `c8` to devDependencies}
      phpunit: {find: '\b(?:phpunit|pest)\b', run: "{before}{found} --coverage-cobertura {reports}/coverage.xml{after}", env: {XDEBUG_MODE: coverage}, help: install Xdebug or PCOV}
      own_report:
        find: ^
        run: "{after}"
        reports: ["*coverage*.xml", "cobertura*.xml", lcov.info, "cover*.out", "coverage.lcov", coverage/lcov.info, "coverage/*.xml", "coverage/lcov/*", cover/lcov.info,
          target/site/jacoco/jacoco.xml, build/reports/jacoco/test/*.xml]
        help: have the test command write lcov.info, or coverage.xml in Cobertura's format
  challenge:
    description: How a proof is run with its phase's work taken away
    data:
      timeout: 5m
      did_not_run: >-
        \b(?:ImportError|ModuleNotFoundError|NameError|SyntaxError|IndentationError|ReferenceError|LoadError|UndefinedFunctionError|CompileError)\b|(?:module|type object) '[^']+' has no attribute|No module named|Cannot find (?:module|package)|does not provide an export|Call to undefined|error TS[0-9]+|error\[E[0-9]+\]|could not compile|COMPILATION ERROR|\[(?:build|setup) failed\]|\.go:[0-9]+:[0-9]+: |no Go files|go\.mod file not found|can't open file|(?:exited|Error) 12[67]\b|timed out after|not a git repository|the project does not define|Missing script|No rule to make target '[\w-]+'\.
      compiled: ["**/*.{ts,tsx,mts,cts}"]
      build_folders: [dist, build, out, lib]
      prose: ["**/*.{md,mdx,rst,adoc}", "**/{LICENSE,LICENCE,.gitignore,.editorconfig}"]
  stubs:
    description: The functions of the project's own code that are not written, each with its `path`, `line` and `name`
    computed: true

rules:
  - id: proofs/test
    description: The tests with this id, name, file or glob ran and passed
    use: tests/pass
    gate_only: true
    params: {test: ""}
    tests: {named: "{{ params.test }}"}
    proves:
      - '^(?:all |the )*(?:(?:unit |integration |e2e |contract )?tests? (?:in |of )?)?(?<test>[\w./*-]*(?-i:test|Test|spec)[\w./*-]*\.(?:py|[cm]?[jt]sx?|go|rs|rb|php|exs|java|cs)(?:::[\w:\[\]./-]+)?)(?: tests?)? (?:all |still )?(?:pass(?:es)?|succeeds?|(?:is|are) (?:green|passing))$'
      - '^(?:the )?(?:tests? )?(?<test>(?:\w+::)*(?-i:test_[\w*]+|Test[A-Z_][\w*]*)(?:(?:::|/)[\w*-]+)*(?:\[[^\]]+\])?)(?: tests?)? (?:still )?(?:pass(?:es)?|succeeds?|(?:is|are) (?:green|passing))$'
      - '^(?:all |the )*tests (?:in|under) (?<test>[\w.*-]+/[\w./*-]*) (?:all |still )?(?:pass|are (?:green|passing))$'
      - '^(?:the )?tests? [`"“](?<test>[^`"”]+)[`"”] (?:still )?(?:pass(?:es)?|succeeds?|(?:is|are) (?:green|passing))$'
      - '^`(?<test>[\w./-]+\.\w+::[^`]+)` (?:still )?(?:pass(?:es)?|is (?:green|passing))$'
    examples:
      - name: another test may fail
        params: {test: a}
        files: &two_tests
          package.json: '{"scripts": {"test": "x"}}'
          results.xml: <testsuite><testcase name="a"/><testcase name="b"><failure/></testcase><testcase name="c"><skipped/></testcase></testsuite>
        programs: &copy {npm: cp results.xml junit.xml}
        expect: pass
      - {params: {test: b}, files: *two_tests, programs: *copy, expect: fail, says: the test `b` failed}
      - {params: {test: c}, files: *two_tests, programs: *copy, expect: fail, says: was skipped}
      - {params: {test: d}, files: *two_tests, programs: *copy, expect: fail, says: no test named `d`}

  - id: proofs/none-skipped
    description: Every test runs and passes
    use: tests/pass
    gate_only: true
    tests: {none_skipped: true}
    proves:
      - '^(?:there are )?(?:no|zero|0) (?:tests? (?:is |are |was |were |gets? )?skipped|skipped tests(?: remain| are left| left)?)$'
      - '^(?:all )?(?:the )?tests pass(?:,| and| with)+ (?:none (?:is |are )?skipped|no skips|no skipped tests|nothing (?:is )?skipped)$'
    examples:
      - {files: {<<: *two_tests, results.xml: '<testsuite><testcase name="a"/></testsuite>'}, programs: *copy, expect: pass}
      - files: {<<: *two_tests, results.xml: '<testsuite><testcase name="a"/><testcase name="c"><skipped/></testcase></testsuite>'}
        programs: *copy
        expect: fail
        says: "`c` was skipped"

  - id: proofs/run
    description: The command exits 0
    gate_only: true
    params: {run: ""}
    command: ["{{ params.run }}"]
    from_plan: true
    env: {CI: "true", NO_COLOR: "1", PYTHONDONTWRITEBYTECODE: "1"}
    timeout: 30m
    help: make it succeed
    proves:
      - '^(?:running |the command )?`(?<run>[^`]+)` (?:exits|returns|ends|finishes) (?:with )?(?:(?:an? )?(?:exit )?(?:code|status) (?:of )?(?:0|zero))$'
      - '^(?:running |the command )?`(?<run>[^`]+)` exits (?:with )?(?:0|zero|successfully|cleanly)$'
      - '^(?:running |the command )?`(?<run>(?:\./|(?:scripts?|bin|tools)/|(?:make|just|task|rake|npm|npx|pnpm|yarn|bun|deno|node|python3?|uv|poetry|pytest|tox|nox|ruff|mypy|pyright|flake8|black|isort|pylint|go|golangci-lint|staticcheck|cargo|mix|mvn|gradle|dotnet|bundle|composer|php|ruby|bash|sh|tsc|eslint|prettier|biome|vitest|jest|docker|terraform|helm|shellcheck|pre-commit|cmake|ctest|flutter|dart|swift) )[^`]+)` (?:still )?(?:pass(?:e[sd])?|succeed(?:s|ed)|(?:is )?(?:green|clean)|(?:runs|completes|passes) (?:clean(?:ly)?|successfully|with(?:out| no) errors))$'
      - '^(?:the )?(?:project|code|app|application) (?:builds|compiles) (?:successfully |cleanly )?(?:with|via|using) `(?<run>[^`]+)`$'
      - '^(?<run>(?-i:make (?:smoke|check|lint|build|ci|e2e|verify|test[\w-]*)|(?:npm|pnpm|yarn|bun) run [\w:-]+|ruff (?:check|format --check) \.|go (?:vet|build) \./\.\.\.|tsc --noEmit)) (?:passes|succeeds|exits (?:with )?0|is (?:green|clean))$'
    examples:
      - {params: {run: make smoke}, files: &makefile {Makefile: "smoke:\n"}, programs: {make: 'test "$1" = smoke'}, expect: pass}
      - {params: {run: make smoke}, files: *makefile, programs: {make: exit 2}, expect: fail, says: exited 2}
      - {name: not defined yet, params: {run: make other}, files: *makefile, programs: {make: exit 0}, expect: fail, says: does not define}
      - {name: not the project's, params: {run: fetch-it}, programs: {fetch-it: exit 0}, expect: not_run}

  - id: proofs/http
    description: The project's own service answers a request so
    gate_only: true
    params: {http: "", method: GET, path: /, status: "200", contains: null}
    http: "params.http or {'method': params.method, 'path': params.path, 'status': params.status, 'contains': params.contains}"
    proves:
      - '^(?:an? |the )?(?<method>(?-i:GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE)) (?:(?:request )?(?:to|on) )?(?<path>/(?:[\w.~%-][\w./~%-]*)?(?:\?[^\s{<]*)?)(?: endpoint| route)? (?:returns|responds(?: with)?|answers(?: with)?|gives|replies(?: with)?|->|→|=>) (?:an? )?(?:HTTP )?(?:status )?(?:code )?(?<status>[2-5][0-9][0-9])(?: \(?(?:OK|Created|Accepted|No Content|Found|Moved Permanently|Bad Request|Unauthorized|Forbidden|Not Found|Method Not Allowed|Conflict)\)?)?(?: status(?: code)?| response)?(?: (?:with|and)(?: the)?(?: JSON)?(?: body)? (?<contains>\{\s*".*\}))?$'
      - '^(?:the )?(?<path>/[\w.~%-][\w./~%-]*)(?: endpoint| route| page)? (?:returns|responds(?: with)?|answers(?: with)?) (?:an? )?(?:HTTP )?(?:status )?(?<status>200)(?: OK)?$'
    examples:
      - {params: {http: GET /a 200}, files: &service {app.py: &server "import http.server as s, os\ns.HTTPServer(('127.0.0.1', int(os.environ['PORT'])), s.SimpleHTTPRequestHandler).serve_forever()", a: text}, expect: pass}
      - {params: {http: GET /b 200}, files: *service, expect: fail, says: returned 404}
      - {params: {http: GET /a 200}, expect: fail, says: no command that starts a service}

  - id: proofs/health
    description: The service answers on the route that its code declares for its health
    gate_only: true
    needs: [delivery/health-route]
    http: facts.declared_health_paths | map('regex_replace', '^', '/') | list + facts.health_paths
    proves:
      - '^(?:an? |the )?(?:health|health.?check) (?:endpoint|route) (?:exists|works|responds|answers|is (?:available|up|reachable|implemented)|returns (?:200|OK)(?: OK)?)$'
      - '^(?:the )?(?:service|app|application|api|server) (?:has|exposes|serves|provides) an? (?:health|health.?check) (?:endpoint|route)$'
    examples:
      - {files: &declared {app.py: *server, routes.py: "@app.get('/health')\ndef health(): return 1"}, expect: fail, says: GET /health returned 404}
      - {files: {<<: *declared, health: ok}, expect: pass}

  - id: proofs/defines
    description: The symbol exists and is no stub
    gate_only: true
    params: {defines: "", file: "", symbol: ""}
    each_item: "definitions(params.defines or params.file ~ '::' ~ params.symbol) or [{'is_missing': true}]"
    assert: not value.is_missing and not value.stub
    message: "{% if value.stub %}`{{ value.name }}` is a stub{% else %}`{{ params.defines or params.file ~ '::' ~ params.symbol }}` is not defined{% endif %}"
    help: write it
    proves:
      - '^`?(?<file>[\w./-]+\.(?:py|[cm]?[jt]sx?|go|rs|rb|php|exs?|java|cs))`? defines (?:an? |the )?(?:function |class |method |type |constant )?`(?<symbol>[\w.:]+)(?:\(\))?`(?: function| class| method| type| constant)?$'
      - '^(?:the )?(?:function |class |method |type |constant )?`(?<symbol>[\w.:]+)(?:\(\))?`(?: function| class| method| type| constant)? (?:is defined|exists) in `?(?<file>[\w./-]+\.(?:py|[cm]?[jt]sx?|go|rs|rb|php|exs?|java|cs))`?$'
      - '^(?<defines>[\w./-]+\.(?:py|[cm]?[jt]sx?|go|rs|rb|php|exs?|java|cs)::[\w.:]+) (?:exists|is defined)$'
    examples:
      - {params: {defines: "a.py::login"}, files: &code {a.py: "def login(a): return a\ndef later(): pass"}, expect: pass}
      - {params: {defines: later}, files: *code, expect: fail, findings: ["a.py:2"], says: is a stub}
      - {params: {defines: "a.py::logout"}, files: *code, expect: fail, says: is not defined}

  - id: proofs/coverage
    description: The tests run at least so much of the project's own code, in percent
    gate_only: true
    params: {coverage: 80, above: -1}
    needs: [tests/pass]
    coverage: params.coverage if params.above < 0 else params.above + 0.01
    proves:
      - '^(?:the )?(?:overall |total )?(?:test |code |line |statement )?coverage(?: is| of| stays| remains| reaches|:)? ?(?:at least|at or above|no less than|>=|≥) ?(?<coverage>[0-9]{1,3}(?:\.[0-9]+)?) ?(?:%|percent)$'
      - '^(?:the )?(?:overall |total )?(?:test |code |line |statement )?coverage(?: is| of| stays| remains| reaches|:)? (?<coverage>[0-9]{1,3}(?:\.[0-9]+)?) ?%(?:\+| or (?:more|higher|better|above))$'
      - '^(?:at least |>= ?|≥ ?)?(?<coverage>[0-9]{1,3}(?:\.[0-9]+)?) ?%\+? (?:test |code |line |statement )?coverage$'
      - '^(?:the )?tests cover at least (?<coverage>[0-9]{1,3}(?:\.[0-9]+)?) ?%(?: of (?:the )?(?:code|lines))?$'
      - '^(?:the )?(?:overall |total )?(?:test |code |line |statement )?coverage (?:(?:is |stays )?(?:above|over|greater than|more than|>)|exceeds) ?(?<above>[0-9]{1,2}(?:\.[0-9]+)?) ?%$'
    examples:
      - params: {coverage: 50}
        files: &covered {<<: *two_tests, results.xml: '<testsuite><testcase name="a"/></testsuite>', a.js: "a()\nb()", lcov: "SF:a.js\nDA:1,1\nDA:2,0\n"}
        programs: &cover {npm: cp results.xml junit.xml, x: cp lcov lcov.info}
        expect: pass
        measures: {coverage: 50}
      - {files: *covered, programs: *cover, expect: fail, says: cover 50%}
      - {name: no report, files: *covered, programs: {<<: *cover, x: exit 0}, expect: not_run}

  - id: proofs/no-stubs
    description: No function of the project's own code is a stub
    gate_only: true
    needs: [delivery/code]
    each_item: facts.stubs
    exists: false
    message: "{{ '`' ~ value.name ~ '`' if value.name else 'this function' }} is a stub"
    help: write it
    proves:
      - '^(?:there are )?no (?:stubs|(?:stub|stubbed|unimplemented) (?:functions|methods|code|implementations))(?: remain| are left| left)?(?: in the (?:code|codebase|source))?$'
      - '^nothing is (?:stubbed|left unimplemented)$'
    examples:
      - {files: {a.py: "def a(b): return b"}, expect: pass}
      - {files: *code, expect: fail, findings: ["a.py:2"]}
      - name: a base class may leave a method to its subclasses
        files: {a.py: "class A:\n  def a(self): raise NotImplementedError\nclass B(A):\n  def a(self): return b()"}
        expect: pass

  - id: proofs/mentions
    description: The file has these words, outside comments of HTML
    gate_only: true
    params: {path: README.md, words: ""}
    each_item: "[{'path': (glob('(?i)./readme{,.*}') | first or 'README.md') if params.path | lower == 'readme' else params.path | resolve}]"
    assert: >-
      (read(value.path) or '') | regex_replace('(?s)<!--.*?-->', '')
      is matching(('(?i)' if params.words is matching('^[A-Z]?[a-z ]+$') else '') ~ '(^|\W)' ~ params.words | regex_escape ~ '(\W|$)')
    message: "{{ value.path }} {{ 'does not mention `' ~ params.words ~ '`' if exists(value.path) else 'does not exist' }}"
    help: write about it there
    proves:
      - '^(?:the )?`?(?<path>readme|[\w./-]*\.\w+|dockerfile|makefile)`?(?: file)? (?:mentions|names|references|contains|lists|includes) (?:the )?[`"“](?<words>[^`"”]+)[`"”](?: variable| setting| option| command| flag)?$'
      - '^(?:the )?(?<path>readme|[\w./-]*\.\w+|dockerfile|makefile)(?: file)? (?:mentions|names|references|contains|lists|includes) (?:the )?(?<words>(?-i:[A-Z][A-Z0-9]*_[A-Z0-9_]+))(?: (?:env |environment )?variable| setting)?$'
      - '^(?:the )?(?<path>readme|[\w./-]*\.\w+) mentions (?<words>(?-i:[A-Z]|/|--|[a-z]+_)[\w./-]*)$'
      - '^(?<words>(?-i:[A-Z][A-Z0-9]*_[A-Z0-9_]+)) is (?:mentioned|listed|named) in (?:the )?(?<path>readme|[\w./-]*\.\w+)$'
    examples:
      - {params: {path: README, words: API_TOKEN}, files: {README.md: Set `API_TOKEN`.}, expect: pass}
      - {params: {words: API_TOKEN}, files: {README.md: "Set MY_API_TOKEN. <!-- API_TOKEN -->"}, expect: fail, says: does not mention}

  - id: proofs/has-tool
    description: The tool has code to check
    gate_only: true
    params: {tool: types}
    assert: facts.tool_commands[params.tool | lower]
    message: "there is no code {{ 'with a type checker' if params.tool == 'types' else 'for ' ~ params.tool }} yet"
    help: add the code, and the tool's configuration or dependency
    examples:
      - {files: {go.mod: module a}, expect: pass}
      - {params: {tool: mypy}, files: {go.mod: module a}, expect: fail}

  - id: proofs/tool
    description: The named linter or type checker finds nothing; `types` stands for each part's type checker
    gate_only: true
    params: {tool: types}
    needs: [proofs/has-tool]
    each_item: facts.tool_commands[params.tool | lower] or []
    command: ["{{ value.command }}"]
    cwd: "{{ value.dir }}"
    install: "{{ value.install or '' }}"
    timeout: 30m
    help: mend what it reports
    proves:
      - '^(?<tool>mypy|pyright|ruff|flake8|pylint|black|isort|tsc|eslint|prettier|biome|clippy|cargo clippy|rustfmt|cargo fmt|gofmt|go vet|golangci-lint|staticcheck|rubocop|phpstan|credo)(?: checks?)? (?:pass(?:es)?|succeeds|is (?:clean|green|happy)|(?:reports|finds|shows) (?:no|zero|0) (?:errors|issues|problems))$'
      - '^(?:no|zero) (?<tool>mypy|pyright|ruff|flake8|tsc|eslint|clippy|rubocop) errors$'
      - '^(?:all |the )?(?:static )?type.?check(?:s|ing|er)? (?:pass(?:es)?|succeeds?|(?:is|are) (?:clean|green))$'
      - '^(?:there are )?(?:no|zero) type errors$'
      - '^(?:the )?(?:code|project) type.?checks$'
    examples:
      - {params: {tool: mypy}, files: {pyproject.toml: "", a.py: ""}, programs: {mypy: 'test "$1" = .'}, expect: pass}
      - {files: {package.json: "{}", tsconfig.json: "{}"}, programs: {tsc: "echo a.ts; exit 2"}, expect: fail, says: a.ts}
