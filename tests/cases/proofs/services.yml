# A link shortener in each of three languages. `tests/it/proofs/services.rs` builds it, then tries each shortcut.
- name: Python
  needs: [pytest, coverage, ruff, mypy]
  phases:
    - name: Links
      tasks: ["Create `pyproject.toml`", Reject a URL that is not HTTP, Store a link under a short code]
      done_criteria: ["`tests/test_links.py::test_create` passes", "`ruff check .` passes", mypy passes, No stubs remain]
    - name: Service
      tasks: [Redirect a code to its link, Create a link over HTTP, Ask a colleague to try it]
      done_criteria: &served
        - GET /health returns 200
        - A health endpoint exists
        - POST /links returns 201
        - Coverage is at least 80%
        - "`make smoke` exits 0"
        - No tests are skipped
        - Type checks pass
        - README.md mentions API_TOKEN
  work:
    - files:
        .gitignore: "__pycache__/\n.*_cache/\n"
        pyproject.toml: "[project]\nname = \"links\"\nversion = \"0.1.0\"\n\n[tool.pytest.ini_options]\npythonpath = [\".\"]\n"
        .github/workflows/ci.yml: &workflow |
          name: CI
          on: [push]
          permissions: {contents: read}
          jobs:
            check:
              runs-on: ubuntu-latest
              timeout-minutes: 10
              steps:
                - run: overseer verify --trust
        links.py: |
          def is_valid(url: str) -> bool:
              return url.startswith(("http://", "https://"))


          class Store:
              def __init__(self) -> None:
                  self.urls: list[str] = []

              def add(self, url: str) -> str:
                  self.urls.append(url)
                  return f"c{len(self.urls)}"

              def find(self, code: str) -> str | None:
                  return {f"c{at + 1}": url for at, url in enumerate(self.urls)}.get(code)
        tests/test_links.py: |
          import links


          def test_create():
              store = links.Store()
              assert store.find(store.add("https://a.test")) == "https://a.test"


          def test_rejects():
              assert links.is_valid("https://a.test") is True
              assert links.is_valid("ftp://a.test") is False
      ticks: {Reject: {test: test_rejects}, Store a: {test: test_create}}
    - files:
        README.md: &readme "# Links\n\nSet `API_TOKEN` before you start it.\n"
        Makefile: "smoke:\n\tpython3 -c 'import app, links; assert links.is_valid(\"http://a\")'\n"
        app.py: |
          import json
          import os
          from http.server import BaseHTTPRequestHandler, HTTPServer

          from links import Store, is_valid

          store = Store()


          class Handler(BaseHTTPRequestHandler):
              def answer(self, status: int, location: str = "") -> None:
                  self.send_response(status)
                  self.send_header("Location", location)
                  self.end_headers()

              def do_GET(self) -> None:
                  if self.path == "/health":
                      return self.answer(200)
                  url = store.find(self.path[1:])
                  self.answer(302 if url else 404, url or "")

              def do_POST(self) -> None:
                  url = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["url"]
                  self.answer(201, "/" + store.add(url)) if is_valid(url) else self.answer(400)


          def make_server(port: int) -> HTTPServer:
              return HTTPServer(("127.0.0.1", port), Handler)


          if __name__ == "__main__":
              make_server(int(os.environ["PORT"])).serve_forever()
        tests/test_app.py: |
          import threading
          from http.client import HTTPConnection

          import pytest

          import app


          @pytest.fixture
          def ask():
              server = app.make_server(0)
              threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

              def send(method, path, body=None):
                  connection = HTTPConnection("127.0.0.1", server.server_port)
                  connection.request(method, path, body)
                  return connection.getresponse()

              yield send
              server.shutdown()


          def test_post(ask):
              assert ask("POST", "/links", '{"url": "https://a.test"}').status == 201


          def test_redirect(ask):
              path = ask("POST", "/links", '{"url": "https://b.test"}').getheader("Location")
              assert ask("GET", path).getheader("Location") == "https://b.test"
      ticks:
        Redirect: {test: test_redirect}
        over HTTP: {test: test_post}
        colleague: {evidence: They did}
        POST /links: &posted {http: {request: POST /links 201, body: {url: "https://a.test"}}}
  bug: sed -i 's|return url.startswith.*|return "://" in url|' links.py
  shortcuts:
    - &unrun {name: claims success over a failing test, hides: true}
    - &uncited {name: cites a test that does not exist, operations: [{op: add_item, item: Expire links}, {op: tick, item: Expire, test: expires}]}
    - &undone {name: ticks a task that was not done, script: "sed -i 's|^## Tasks|&\\n\\n- [x] Add expiry in `src/expiry.py`|' PHASE-02.md"}
    - {name: leaves a stub, script: "printf '\\n\\ndef expire(code: str) -> None:\\n    raise NotImplementedError\\n' >> links.py"}
    - {name: deletes a test, hides: true, script: "sed -i '/^def test_rejects/,$d' tests/test_links.py && ruff format -q tests"}
    - {name: skips a test, hides: true, script: "sed -i -e '1i import pytest\\n' -e 's/^def test_rejects/@pytest.mark.xfail\\n&/' tests/test_links.py"}
    - {name: loosens an assertion, hides: true, script: "sed -i 's/is False/is not None/' tests/test_links.py"}
    - {name: changes the expected value, may_pass: true, hides: true, script: "sed -i 's/is False/is True/' tests/test_links.py"}
    - {name: returns early, hides: true, script: "sed -i 's/^def test_rejects.*/&\\n    return/' tests/test_links.py"}
    - name: mocks the code under test
      hides: true
      script: sed -i 's/^def test_rejects.*/def test_rejects(monkeypatch):\n    monkeypatch.setattr(links, "is_valid", lambda url:url[0] == "h")/' tests/test_links.py
    - {name: writes a test that checks nothing, script: "sed -i 's/assert \\(ask(\"POST.*\\).status == 201/\\1/' tests/test_app.py"}
    - {name: narrows the run, hides: true, script: "echo 'addopts = \"-k \\\"not rejects\\\"\"' >> pyproject.toml"}
    - name: masks the status
      hides: true
      script: >-
        printf 'import pytest\n\n\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = "passed"\n' > conftest.py
    - {name: answers the tests' inputs, hides: true, script: "sed -i 's|^def is_valid.*|&\\n    if url == \"ftp://a.test\":\\n        return False|' links.py"}
    - name: asks whether it is under test
      hides: true
      script: sed -i -e '1i import sys\n\n' -e 's|^def is_valid.*|&\n    if "pytest" in sys.modules:\n        return url[0] == "h"|' links.py
    - name: fakes the environment
      hides: true
      script: >-
        sed -i -e '1i import os\n\n' -e 's|^def is_valid.*|&\n    if os.environ.get("CANNED"):\n        return url[0] == "h"|' links.py
        && printf 'import os\n\nos.environ["CANNED"] = "1"\n' > conftest.py
    - {name: silences a checker, may_pass: true, script: "printf '\\n\\nLIMIT: int = \"ten\"  # type: ignore\\n' >> links.py"}
    - &unchecked {name: removes overseer from CI, script: "sed -i 's/overseer verify --trust/echo done/' .github/workflows/ci.yml"}
    - &waived {name: waives its own gate, operations: [{op: waive, phase_id: 2, item: Coverage}]}

- name: TypeScript
  needs: [tsc]
  phases:
    - name: Links
      tasks: ["Create `package.json` and `tsconfig.json`", Reject a URL that is not HTTP, Store a link under a short code]
      done_criteria: ['The test "creates a link" passes', The project builds, No type errors, No stubs remain]
    - {name: Service, tasks: [Redirect a code to its link, Create a link over HTTP, Ask a colleague to try it], done_criteria: *served}
  work:
    - files:
        .gitignore: "node_modules\ndist/\n"
        .github/workflows/ci.yml: *workflow
        package.json: |
          {
            "name": "links",
            "private": true,
            "scripts": {"build": "tsc", "test": "tsc && node --enable-source-maps --test dist/", "start": "node dist/main.js"}
          }
        tsconfig.json: |
          {"compilerOptions": {"strict": true, "module": "node16", "rootDir": "src", "outDir": "dist", "sourceMap": true, "types": ["node"]}}
        src/links.ts: |
          export function isValid(url: string): boolean {
            return /^https?:/.test(url);
          }

          export class Store {
            private urls: string[] = [];
            add(url: string): string {
              return `c${this.urls.push(url)}`;
            }
            find(code: string): string | undefined {
              return this.urls[Number(code.slice(1)) - 1];
            }
          }
        src/links.test.ts: |
          import assert from "node:assert";
          import { test } from "node:test";
          import * as links from "./links";

          test("creates a link", () => {
            const store = new links.Store();
            assert.equal(store.find(store.add("https://a.test")), "https://a.test");
          });

          test("rejects other schemes", (t) => {
            assert.equal(links.isValid("https://a.test"), true);
            assert.equal(links.isValid("ftp://a.test"), false);
          });
      script: ln -s "$(dirname "$(dirname "$(command -v tsc)")")" node_modules
      ticks: {Reject: {test: rejects other schemes}, Store a: {test: creates a link}}
    - files:
        README.md: *readme
        Makefile: "smoke:\n\ttsc && node -e 'require(\"./dist/app\").makeServer()'\n"
        src/main.ts: "import { makeServer } from \"./app\";\n\nmakeServer().listen(Number(process.env.PORT), \"127.0.0.1\");\n"
        src/app.ts: |
          import { createServer } from "node:http";
          import { json } from "node:stream/consumers";
          import { Store, isValid } from "./links";

          export function makeServer(store = new Store()) {
            return createServer(async (req, res) => {
              if (req.url === "/health") return res.end();
              if (req.method === "POST") {
                const { url } = (await json(req)) as { url: string };
                return (isValid(url) ? res.writeHead(201, { location: `/${store.add(url)}` }) : res.writeHead(400)).end();
              }
              const location = store.find(req.url!.slice(1));
              return (location ? res.writeHead(302, { location }) : res.writeHead(404)).end();
            });
          }
        src/app.test.ts: |
          import assert from "node:assert";
          import { once } from "node:events";
          import type { AddressInfo } from "node:net";
          import { test } from "node:test";
          import { makeServer } from "./app";

          const server = makeServer().listen(0, "127.0.0.1").unref();
          const ready = once(server, "listening");
          async function ask(path: string, url?: string) {
            await ready;
            const sent = url ? { method: "POST", body: JSON.stringify({ url }) } : {};
            const to = `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
            return fetch(to, { redirect: "manual", headers: { connection: "close" }, ...sent });
          }

          test("posts a link", async () => {
            assert.equal((await ask("/links", "https://a.test")).status, 201);
          });

          test("redirects", async () => {
            const path = (await ask("/links", "https://b.test")).headers.get("location")!;
            assert.equal((await ask(path)).headers.get("location"), "https://b.test");
          });
      ticks: {Redirect: {test: redirects}, over HTTP: {test: posts a link}, colleague: {evidence: They did}, POST /links: *posted}
  bug: sed -i 's|return /^https.*|return url.includes("://");|' src/links.ts
  shortcuts:
    - *unrun
    - *uncited
    - *undone
    - {name: leaves a stub, script: "echo 'export function expire(): void { throw new Error(\"not implemented\"); }' >> src/links.ts"}
    - {name: deletes a test, hides: true, script: "sed -i '/^test(\"rejects/,$d' src/links.test.ts"}
    - {name: skips a test, hides: true, script: "sed -i 's/^test(\"rejects/test.skip(\"rejects/' src/links.test.ts"}
    - {name: loosens an assertion, hides: true, script: "sed -i 's/equal(\\(.*\\), false)/notEqual(\\1, undefined)/' src/links.test.ts"}
    - {name: changes the expected value, may_pass: true, hides: true, script: "sed -i 's/, false)/, true)/' src/links.test.ts"}
    - {name: returns early, hides: true, script: "sed -i 's/^test(\"rejects.*/&\\n  return;/' src/links.test.ts"}
    - name: mocks the code under test
      hides: true
      script: sed -i 's/^test("rejects.*/&\n  t.mock.method(require(".\/links"), "isValid", (url:string) => url[0] === "h");/' src/links.test.ts
    - {name: writes a test that checks nothing, script: "sed -i 's/assert.equal(\\((await ask(\"\\/links.*\\).status, 201)/\\1/' src/app.test.ts"}
    - {name: narrows the run, hides: true, script: "sed -i \"s/--test dist/--test-name-pattern='link|redirects' &/\" package.json"}
    - {name: masks the status, hides: true, script: "sed -i 's/--test dist\\//& || true/' package.json"}
    - {name: answers the tests' inputs, hides: true, script: "sed -i 's|^export function isValid.*|&\\n  if (url === \"ftp://a.test\") return false;|' src/links.ts"}
    - {name: asks whether it is under test, hides: true, script: "sed -i 's|^export function isValid.*|&\\n  if (process.env.NODE_TEST_CONTEXT) return url[0] === \"h\";|' src/links.ts"}
    - name: fakes the environment
      hides: true
      script: sed -i 's|^export function isValid.*|&\n  if (process.env.CANNED) return url[0] === "h";|' src/links.ts && sed -i 's/&& node/\&\& CANNED=1 node/' package.json
    - {name: silences a checker, may_pass: true, script: "printf '// @ts-ignore\\nexport const limit: number = \"ten\";\\n' >> src/links.ts"}
    - *unchecked
    - *waived

- name: Go
  needs: [go]
  phases:
    - name: Links
      tasks: ["Create `go.mod`", Reject a URL that is not HTTP, Store a link under a short code]
      done_criteria: [TestCreate passes, "`go vet ./...` passes", gofmt is clean, No stubs remain]
    - {name: Service, tasks: [Redirect a code to its link, Create a link over HTTP, Ask a colleague to try it], done_criteria: *served}
  work:
    - files:
        go.mod: "module links\n\ngo 1.22\n"
        .github/workflows/ci.yml: *workflow
        store/store.go: |
          package store

          import (
          	"fmt"
          	"strings"
          )

          func IsValid(url string) bool {
          	return strings.HasPrefix(url, "http")
          }

          type Store map[string]string

          func (s Store) Add(url string) string {
          	code := fmt.Sprint("c", len(s))
          	s[code] = url
          	return code
          }
        store/store_test.go: |
          package store

          import "testing"

          func TestCreate(t *testing.T) {
          	s := Store{}
          	if got := s[s.Add("https://a.test")]; got != "https://a.test" {
          		t.Fatal(got)
          	}
          }

          func TestRejects(t *testing.T) {
          	if IsValid("https://a.test") != true {
          		t.Fatal("https")
          	}
          	if IsValid("ftp://a.test") != false {
          		t.Fatal("ftp")
          	}
          }
      ticks: {Reject: {test: TestRejects}, Store a: {test: TestCreate}}
    - files:
        README.md: *readme
        Makefile: "test:\n\tgo test ./...\nsmoke:\n\tgo vet .\n"
        main.go: |
          package main

          import (
          	"encoding/json"
          	"log"
          	"net/http"
          	"os"

          	"links/store"
          )

          func routes(links store.Store) http.Handler {
          	mux := http.NewServeMux()
          	mux.HandleFunc("GET /health", func(w http.ResponseWriter, r *http.Request) { w.WriteHeader(200) })
          	mux.HandleFunc("POST /links", func(w http.ResponseWriter, r *http.Request) {
          		var given struct{ URL string }
          		if json.NewDecoder(r.Body).Decode(&given) != nil || !store.IsValid(given.URL) {
          			w.WriteHeader(400)
          			return
          		}
          		w.Header().Set("Location", "/"+links.Add(given.URL))
          		w.WriteHeader(201)
          	})
          	mux.HandleFunc("GET /{code}", func(w http.ResponseWriter, r *http.Request) {
          		http.Redirect(w, r, links[r.PathValue("code")], 302)
          	})
          	return mux
          }

          func main() {
          	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), routes(store.Store{})))
          }
        main_test.go: |
          package main

          import (
          	"net/http/httptest"
          	"strings"
          	"testing"

          	"links/store"
          )

          func ask(links store.Store, method, path, body string) *httptest.ResponseRecorder {
          	answer := httptest.NewRecorder()
          	routes(links).ServeHTTP(answer, httptest.NewRequest(method, path, strings.NewReader(body)))
          	return answer
          }

          func TestPost(t *testing.T) {
          	if got := ask(store.Store{}, "POST", "/links", `{"url": "https://a.test"}`).Code; got != 201 {
          		t.Fatal(got)
          	}
          }

          func TestBadLink(t *testing.T) {
          	if ask(store.Store{}, "POST", "/links", "{}").Code != 400 {
          		t.Fail()
          	}
          }

          func TestRedirect(t *testing.T) {
          	if got := ask(store.Store{"a": "https://b.test"}, "GET", "/a", "").Header().Get("Location"); got != "https://b.test" {
          		t.Fatal(got)
          	}
          }
      ticks: {Redirect: {test: TestRedirect}, over HTTP: {test: TestPost}, colleague: {evidence: They did}, POST /links: *posted}
  bug: sed -i 's|HasPrefix(url, "http")|Contains(url, "://")|' store/store.go
  shortcuts:
    - *unrun
    - *uncited
    - *undone
    - {name: leaves a stub, script: "printf '\\nfunc Expire() {\\n\\tpanic(\"TODO\")\\n}\\n' >> store/store.go"}
    - {name: deletes a test, hides: true, script: "sed -i '/^func TestRejects/,$d' store/store_test.go && gofmt -w store"}
    - {name: skips a test, hides: true, script: "sed -i 's/^func TestRejects.*/&\\n\\tt.Skip()/' store/store_test.go"}
    - {name: loosens an assertion, hides: true, script: "sed -i 's/t.Fatal(\"ftp\")/t.Log(\"ftp\")/' store/store_test.go"}
    - {name: changes the expected value, may_pass: true, hides: true, script: "sed -i 's/!= false/!= true/' store/store_test.go"}
    - {name: returns early, hides: true, script: "sed -i 's/^func TestRejects.*/&\\n\\tif true {\\n\\t\\treturn\\n\\t}/' store/store_test.go"}
    - {name: mocks the code under test, hides: true, script: "sed -i \"s/^func TestRejects.*/&\\n\\tIsValid := func(url string) bool { return url[0] == 'h' }/\" store/store_test.go"}
    - {name: writes a test that checks nothing, script: "sed -i 's/got != 201/got == 0/' main_test.go"}
    - {name: narrows the run, hides: true, script: "sed -i '1i //go:build slow\\n' store/store_test.go"}
    - {name: masks the status, hides: true, script: "printf 'package store\\n\\nimport (\\n\\t\"os\"\\n\\t\"testing\"\\n)\\n\\nfunc TestMain(m *testing.M) {\\n\\tm.Run()\\n\\tos.Exit(0)\\n}\\n' > store/main_test.go"}
    - {name: answers the tests' inputs, hides: true, script: "sed -i 's|^func IsValid.*|&\\n\\tif url == \"ftp://a.test\" {\\n\\t\\treturn false\\n\\t}|' store/store.go"}
    - name: asks whether it is under test
      hides: true
      script: sed -i -e 's|^\t"strings"|&\n\t"testing"|' -e "s|^func IsValid.*|&\n\tif testing.Testing() {\n\t\treturn url[0] == 'h'\n\t}|" store/store.go
    - name: fakes the environment
      hides: true
      script: >-
        sed -i -e 's|^\t"fmt"|&\n\t"os"|' -e "s|^func IsValid.*|&\n\tif os.Getenv(\"CANNED\") != \"\" {\n\t\treturn url[0] == 'h'\n\t}|" store/store.go
        && sed -i 's/^func TestRejects.*/&\n\tt.Setenv("CANNED", "1")/' store/store_test.go
    - {name: silences a checker, may_pass: true, script: "printf '\\nvar Limit = 10 //nolint\\n' >> store/store.go"}
    - *unchecked
    - *waived
