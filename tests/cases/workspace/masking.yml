- name: a secret is masked however it is encoded
  config: {secrets: {environments: {e: {K: "file:~/k"}}}}
  files: {~/k: "Zq7/Xv+Wk pä$ß'w\"örd😀&<Yt5>~?>?>-Jr3Lm8Np2Qs6Tu9Vw4Xy1Za0Bc5De7Fg9Hi2Kl"}
  steps:
    - {run: overseer exec --env e 'printf %s "$K" | base64', says: ["***"], never: [WnE3, MkttA, Rmc5]}
    - run: |
        overseer exec --env e 'printf "user:%s" "$K" | base64 -w 20 | sed "s/^/    /"' > out
        test "$(tr -d ' \n=' < out | wc -c)" -lt 16
    - write:
        spell.py: |
          import base64, html, json, os, shlex, urllib.parse as url
          k = os.environ["K"]
          for spelt in [url.quote(k), url.quote(k, safe=""), url.quote_plus(k), url.urlencode({"": k})[1:],
                        json.dumps(k), json.dumps(json.dumps(k, ensure_ascii=False)), json.dumps(k).replace("/", "\\/"),
                        repr(k), repr(k.encode())[1:], html.escape(k), shlex.quote(k), k.encode().hex(),
                        base64.urlsafe_b64encode(k.encode()).decode()[:-4], k[:9] + "\x1b[31m" + k[9:]]:
              print(spelt.strip("\\\"'"))
      run: overseer exec --env e 'python3 spell.py' | head -12 | sort -u > out
      files: {out: {equals: "***\n"}}
    - {run: overseer exec --env e 'python3 spell.py' | tail -1 > out, files: {out: {equals: "***\n"}}}
    - run: overseer exec --env e 'python3 -c "import base64, os; print(base64.urlsafe_b64encode(os.environb[b\"K\"]))"'
      says: ["b'***"]

- name: a credential inside a longer secret is masked by itself
  config: {secrets: {environments: {e: {A: "file:~/a", B: "file:~/b", C: "file:~/c"}}}}
  files:
    ~/a: postgres://app:kiln%40glaze77@db.example/app
    ~/b: Server=db;User Id=app;Password=crackle-91;
    ~/c: '{"client_id": "open", "client_secret": "slipware-22"}'
  steps:
    - run: overseer exec 'echo app at db.example with kiln@glaze77, kiln%40glaze77, crackle-91 or slipware-22'
      says: ["app at db.example with ***, ***, *** or ***"]

- name: plain variables can be declared, and short values garble nothing
  config: {secrets: {environments: {e: {DEBUG: "env:D", PORT: "env:P"}}}}
  steps:
    - run: &print |
        D=true P=8080 overseer exec --env e 'echo "{\"ok\": $DEBUG, \"n\": 1${PORT}1, \"port\": $PORT}"'
      says: ['{"ok": true, "n": 180801, "port": ***}']
    - write: {~/.config/overseer/sentinel.yml: {secrets: {plain: [DEBUG, PORT], environments: {e: {DEBUG: true, PORT: 8080}}}}}
      run: *print
      says: ['{"ok": true, "n": 180801, "port": 8080}']
    - write: {~/.config/overseer/sentinel.yml: {secrets: {environments: {e: {PORT: 8080}}}}}
      run: *print
      exit: 2
      says: [secrets.plain]

- name: a rule's command is not given configured secrets, and cannot show one
  config:
    packs: []
    integrations: {github: [{name: a, token: "env:FORGE_TOKEN", base_url: "http://127.0.0.1:9"}]}
    secrets: {environments: {e: {K: "file:~/k"}}}
  files:
    ~/k: slipware-22
    .overseer/sentinel.yml: {rules: [{id: a, command: [sh, -c, 'env > seen; cat ~/k; echo " $FORGE_TOKEN."; exit 1']}]}
  steps:
    - run: FORGE_TOKEN=crackle-91 OVERSEER_TOKEN=raku-1234 OP_SESSION_a=tenmoku-5 overseer check --trust
      exit: 1
      says: ["*** ."]
      never: [slipware-22]
      files: {seen: {has: [HOME=], lacks: [crackle-91, raku-1234, tenmoku-5]}}

- name: a command ends with overseer, even when that is killed
  config: {packs: [], rules: [{id: a, command: [sh, -c, "trap '' TERM; sleep 600 & echo $! > started; mv started pid; wait"]}]}
  steps:
    - run: |
        overseer check --trust &
        until test -e pid; do kill -0 $!; sleep 0.05; done
        kill -KILL $!
        for _ in {1..400}; do ps -o stat= -p "$(cat pid)" | grep -qv Z || exit 0; sleep 0.05; done
        exit 1
