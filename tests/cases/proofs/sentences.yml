# What sentences bind to. A wrong binding is worse than none, so each row also has near misses.
- name: requests
  bind:
    "http: POST /links 201": [POST /links returns 201, "`POST /links` returns `201 Created`.", A POST to /links responds with HTTP 201, POST /links → 201]
    "http: GET /health 200": [GET /health returns 200 OK, The /health endpoint returns 200, "**GET /health** answers with status 200"]
    "http: GET /links?page=2 404": ["GET /links?page=2 returns a 404"]
    'http: {"request":"GET /up 200","contains":"{\"ok\": true}"}': ['GET /up returns 200 with `{"ok": true}`']
    proofs/health: [A health endpoint exists, The service exposes a health check endpoint]
    delivery/health-route: [A health route is declared]
    nothing:
      - POST /links returns 400 for a bad URL
      - "GET /links/{id} returns 200"
      - GET /:code returns 302
      - GET /health returns 200 in production
      - GET https://example.com/health returns 200
      - /links returns 201
      - GET /health never returns 500

- name: tests
  bind:
    "test: tests/test_links.py::test_create": ["`tests/test_links.py::test_create` passes"]
    "test: test_login": ["`test_login` passes", The test test_login is green]
    "test: TestCreate/empty": [TestCreate/empty passes]
    "test: src/links.test.ts": ["All tests in `src/links.test.ts` pass", src/links.test.ts passes]
    "test: tests/api/": [The tests under tests/api/ pass]
    "test: rejects a bad URL": ['The test "rejects a bad URL" passes']
    "test: a.test.js::links::is created": ["`a.test.js::links::is created` passes"]
    proofs/none-skipped: [No tests are skipped, There are no skipped tests, "All tests pass, and none are skipped"]
    tests/pass: [Tests pass]
    tests/named-command: ["`npm test` passes"]
    nothing: [Testing passes, "`test_login` fails", "`test_login` passes on Windows", Login tests pass, No test is skipped without a reason, "`login` succeeds"]

- name: commands and tools
  bind:
    "run: ruff check .": ["`ruff check .` passes", ruff check . is clean]
    "run: make smoke": ["`make smoke` exits 0", "`make smoke` succeeds", make smoke passes, "Running `make smoke` exits with code 0"]
    "run: ./scripts/check.sh --all": ["`./scripts/check.sh --all` runs without errors"]
    "run: links --help": ["`links --help` exits 0"]
    proofs/tool: [mypy passes, Type checks pass, Type-checking is clean, No type errors, "`eslint` reports no errors", go vet passes]
    nothing: [Make sure it passes, Go live succeeds, "`make smoke` exits 1", "`make smoke` passes in CI", "`adds two numbers` passes", "`count()` returns 0", mypy passes in strict mode]

- name: coverage, stubs, words and symbols
  bind:
    "coverage: 80": [Coverage is at least 80%, Test coverage ≥ 80%, "Coverage: 80% or more", At least 80% line coverage, Tests cover at least 80% of the code]
    "coverage: 92.5": [Code coverage >= 92.5%]
    proofs/coverage: [Coverage is above 80%]
    proofs/no-stubs: [No stubs remain, No unimplemented functions are left]
    proofs/mentions: [README.md mentions API_TOKEN, "The README mentions `make smoke`", .env.example lists API_TOKEN, API_TOKEN is listed in docs/setup.md]
    "defines: src/a.py::login": ["`src/a.py` defines `login`", "`login()` is defined in `src/a.py`", "`src/a.py::login` exists"]
    nothing:
      - Branch coverage is at least 80%
      - Coverage of the parser is at least 80%
      - Coverage is at most 80%
      - README.md mentions how to deploy
      - README.md never mentions API_TOKEN
      - No stubs remain in the tests
