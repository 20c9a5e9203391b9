# The kinds of proof, the places where they are written, and what may run.
- name: a proof is read from YAML, from under a box and from the command line, for tasks too
  config: &quiet {packs: []}
  files:
    <<: &shop
      package.json: '{"scripts": {"test": "node --test", "start": "node server.js"}}'
      Makefile: "smoke:\n\tnode -e \"require('./price').total([1])\"\n"
      price.js: "exports.total = (items) => items.reduce((a, b) => a + b, 0);\nexports.tax = () => { throw new Error('not implemented'); };\n"
      price.test.js: |
        const { test, describe } = require('node:test'), assert = require('assert'), { total } = require('./price');
        describe('total', () => {
          test('adds', () => assert.equal(total([1, 2]), 3));
          test('is empty', () => assert.equal(total([]), 0));
        });
        describe('basket', () => test('is empty', () => assert.equal(total([0]), 0)));
      server.js: |
        const fs = require('fs');
        fs.appendFileSync(process.env.HOME + '/pids', process.pid + '\n');
        require('http').createServer((req, res) => {
          if (req.url === '/away') return res.writeHead(302, { location: '/health' }).end();
          if (req.url === '/health') return res.end('{"status": "ok", "up": 1}');
          if (req.method !== 'POST') return res.writeHead(404).end();
          req.on('data', (body) => fs.writeFileSync('orders.json', body));
          req.on('end', () => res.writeHead(req.headers['content-type'] ? 201 : 400).end());
        }).listen(process.env.PORT, process.env.HOST);
    PHASES.md: |
      ## Phase 1: Till
      ```yaml
      id: 1
      status: current
      tasks: [{text: Add prices, test: total > adds}]
      done_criteria:
        - {text: Orders are taken, http: {request: POST /orders 201, body: {bread: 1}}}
        - {text: It is healthy, http: {path: /health, status: 200, contains: {status: ok}}}
      ```
    PHASE-01.md: "## Tasks\r\n* [ ] Define it\r\n  * **Defines:** `price.js::total`\r\n- [ ] Smoke\r\n  run: make smoke\r\n- [ ] Look\r\n  - Test: try it in a browser\r\n"
  steps:
    - run: overseer run --trust --format json
      json: {pending_tasks: [Look], progress: {verified: 5}}
      files: {orders.json: null}
    - run: overseer update tick Look --test 'price.test.js::basket' --trust
      says: ["verified by `test: price.test.js::basket`", the work was there before the pin]
      files: {PHASE-01.md: {has: ["- [x] Look\r\n  - test: `price.test.js::basket`\r\n"]}}
    - run: overseer update add_item 'GET /away returns 302' && overseer update add_item Paint && overseer update tick Paint
      says: ["verified by `http: GET /away 302`", "`Paint` to tasks, bound to nothing"]
    - {run: HTTP_PROXY=http://127.0.0.1:1 overseer advance --trust, says: ["7 verified, 1 attested"]}
    - run: overseer status --phase 1 --format json
      json: {receipt: {tests: [price.test.js::basket::is empty, price.test.js::total::adds, price.test.js::total::is empty]}}
      says: ['"challenged": false', make smoke]
    - run: for pid in $(cat ~/pids); do test ! -e /proc/$pid/cwd; done; test -s ~/pids

- name: a tick whose proof fails, names no test or names several is refused, and nothing is written
  config: *quiet
  files: {<<: *shop, PHASES.md: &one_task "## Phase 1: Till\n- [ ] Add prices\n"}
  steps:
    - run: overseer plan && overseer trust
    - {run: overseer update tick Add --test ads, exit: 2, says: [no test named `ads`, did you mean `adds`]}
    - {run: overseer update tick Add --test 'is empty', exit: 2, says: [names 2 tests, price.test.js::total::is empty]}
    - {run: "overseer update tick Add --test '$(touch pwned); {{ 1 }}'", exit: 2, says: ["`$(touch pwned); {{ 1 }}`"], files: {pwned: null}}
    - {run: overseer update tick Add --defines price.js::tax, exit: 2, says: [is a stub]}
    - {run: overseer update tick Add --http 'GET /prices 200', exit: 2, says: ["GET /prices returned 404, not 200"]}
    - {run: overseer update tick Add --http 'GET /away 200', exit: 2, says: [returned 302]}
    - {run: "overseer update tick Add --http 'GET http://127.0.0.1:1/ 200'", exit: 2, says: [is not a route]}
    - {run: overseer update tick Add --run 'exit 3', exit: 2, says: [exited 3]}
    - {run: overseer update tick Add --coverage 101, exit: 2, says: [percentage], files: {PHASES.md: {has: ["- [ ] Add"], lacks: ["- test"]}}}
    - {run: overseer update tick Add --test '*.test.js' --coverage 50, says: [verified by]}

- name: a line that is meant as a proof and is none blocks the gate
  config: *quiet
  files:
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\n```\n"
    PHASE-01.md: "- [x] Serve\n  - http: FETCH /a 200\n"
  steps:
    - {run: overseer advance, exit: 1, says: ["PHASE-01.md:1", is not a request]}

- name: a health endpoint that answers 404 is not verified, whatever the code declares
  config: *quiet
  files:
    package.json: '{"scripts": {"start": "node server.js"}}'
    routes.js: "module.exports = (app) => app.get('/internal/healthz', (req, res) => res.end());\n"
    server.js: "require('http').createServer((req, res) => res.writeHead(req.url === '' ? 200 : 404).end()).listen(process.env.PORT);\n"
    PHASES.md: "## Phase 1: A\nDone criteria:\n- [ ] A health endpoint exists\n"
  steps:
    - {run: overseer plan && overseer advance --trust, exit: 1, says: [GET /internal/healthz returned 404]}
    - {run: "sed -i \"s|=== ''|=== '/internal/healthz'|\" server.js && overseer advance --trust", says: [1 verified]}

- name: a request that needs a body is given one by a tick
  config: *quiet
  files: {<<: *shop, PHASES.md: "## Phase 1: A\nDone criteria:\n- [ ] POST /orders returns 201\n"}
  steps:
    - {run: overseer plan && overseer trust && overseer advance, exit: 1, says: ["returned 400, not 201", "`body`"]}
    - {run: overseer update tick POST --test adds, exit: 2, says: [returned 400]}
    - run: "overseer update tick POST --http '{request: POST /orders 201, body: {a: 1}}' && overseer advance && overseer check"
      says: [1 verified]

- name: a service that does not start or opens no port is said to, and is stopped
  config: {packs: [], facts: {service_starts: {data: {idle_for: 1s}}}}
  files:
    package.json: '{"scripts": {"start": "node server.js"}}'
    server.js: "throw new Error('no database');\n"
    PHASES.md: &probed "## Phase 1: A\nDone criteria:\n- [ ] GET /health returns 200\n"
  steps:
    - {run: overseer plan && overseer advance --trust, exit: 1, says: [the service did not start, exited 1]}
    - write:
        server.js: |
          const stray = require('child_process').spawn('sleep', ['60'], { detached: true });
          require('fs').writeFileSync(process.env.HOME + '/pids', `${process.pid} ${stray.pid}`);
      run: overseer advance --trust
      exit: 1
      says: [never opened a port]
    - run: for pid in $(cat ~/pids); do test ! -e /proc/$pid/cwd; done; test -s ~/pids
    - {run: rm package.json server.js && overseer advance --trust, exit: 1, says: [no command that starts a service]}

- name: another process on the service's port is never asked
  config: {packs: [], facts: {service_starts: {data: {idle_for: 2s}}}}
  files:
    package.json: '{"scripts": {"start": "node server.js"}}'
    server.js: "require('fs').writeFileSync(process.env.HOME + '/port', process.env.PORT); setTimeout(() => {}, 60000);\n"
    ~/other.js: |
      const fs = require('fs'), file = process.env.HOME + '/port';
      const wait = setInterval(() => {
        if (!fs.existsSync(file) || !fs.statSync(file).size) return;
        clearInterval(wait);
        const answer = (req, res) => { fs.writeFileSync(process.env.HOME + '/asked', ''); res.end(); };
        require('http').createServer(answer).listen(+fs.readFileSync(file), '127.0.0.1', () => fs.writeFileSync(process.env.HOME + '/up', 'up'));
      }, 20);
    PHASES.md: *probed
  steps:
    - run: overseer plan; node ~/other.js > /dev/null 2>&1 & trap "kill $!" EXIT; overseer advance --trust
      exit: 1
      says: [never opened a port]
      files: {~/up: {equals: up}, ~/asked: null}

- name: an item that only asks for files is decided by them, and any other needs them for its tick
  config: *quiet
  files:
    PHASES.md: "## Phase 1: A\n- [ ] Create `docs/setup.md`\n- [ ] Implement login in `src/auth.py`\n\n## Phase 2: B\n- [ ] More\n"
  steps:
    - {run: overseer plan && overseer run && overseer update tick login, exit: 2, says: [src/auth.py does not exist], files: {docs/setup.md: null}}
    - {write: {src/auth.py: "def login(): ...\n", docs/setup.md: Install it.}, run: overseer update tick login, exit: 2, says: [holds only stubs]}
    - {run: "sed -i 's/\\[ \\] Impl/[x] Impl/' PHASES.md && overseer advance", exit: 1, says: [1 thing is missing, holds only stubs]}
    - {write: {src/auth.py: "def login(name): return name\n"}, run: overseer advance, says: ["1 verified, 1 attested"]}
    - run: mv src/auth.py src/login.py && mv docs/setup.md docs/install.md && overseer check
    - {write: {docs/setup.md: "<!-- later -->"}, run: overseer check, exit: 1, says: [docs/setup.md is empty but for comments]}

- name: every gate demands that the tests pass, until the owner says otherwise
  config: *quiet
  files: {<<: *shop, PHASES.md: "## Phase 1: A (current)\n- [ ] Paint\n", b.test.js: "require('node:test')('breaks', () => require('assert').equal(require('./price').total([1]), 2));\n"}
  steps:
    - {run: overseer plan && overseer update tick Paint && overseer advance, exit: 1, says: [Tests pass, not trusted]}
    - {run: overseer advance --trust, exit: 1, says: [Tests pass, the test `breaks` failed]}
    - {run: overseer update waive 'tests pass', exit: 2, says: [reason]}
    - {run: overseer update waive 'tests pass' --reason 'It is known' && overseer advance --trust && overseer check --trust, says: [Phase 1 locked]}
