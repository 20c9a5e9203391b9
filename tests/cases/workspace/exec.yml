- name: returns both streams and the exit status
  steps:
    - run: overseer exec --format json 'echo out; echo err >&2; exit 7'
      exit: 7
      json: {status: exited, exit_code: 7, stdout: "out\n", stderr: "err\n", truncated: false, injected: []}
    - {run: "overseer exec 'echo out; echo err >&2' 2>/dev/null", says: [out], never: [err]}
    - {run: "overseer exec --format json 'kill -9 $$'", exit: 1, json: {status: signalled, exit_code: null}}
    - {run: "overseer exec ' '", exit: 2, says: [not empty]}

- name: several words stay as they were typed
  steps:
    - {run: "overseer exec printf '[%s]' 'a b' '$(id)' --env", says: ["[a b][$(id)][--env]"]}

- name: runs in the folder asked for
  files: {~/dev/other/only-here: ""}
  steps:
    - {run: overseer exec --cwd other ls, says: [only-here]}
    - {run: overseer exec --cwd nowhere ls, exit: 2, says: [not a directory]}

- name: a timeout ends the whole process group and keeps the output so far
  config: {run_command: {timeout: 1s}}
  steps:
    - run: overseer exec --format json 'echo begun; flock held sleep 60 & wait'
      exit: 124
      json: {status: timed_out, exit_code: null, stdout: "begun\n"}
    - run: test -e held && flock -w 20 held true

- name: long output keeps its two ends, and leaves room for errors
  steps:
    - run: overseer exec --format json --max-output 20 'seq 100000; echo no >&2'
      json: {truncated: true, stderr: "no\n", stdout: "1\n2\n3\n4\n\n[588878 bytes omitted]\n9\n100000\n"}
    - {run: "overseer exec seq 100000 | wc -l", says: ["100000"]}
    - {run: overseer exec --max-output 999999999 true, exit: 2, says: [4 MiB]}

- name: gives gh and glab what they read
  config: &instances
    integrations:
      github:
        - {name: public, token: "env:HUB"}
        - {name: work, base_url: "https://code.example/api/v3", token: "file:~/token"}
      gitlab: [{name: lab, base_url: "lab.example:8443/", token: "file:~/token"}]
  files: {~/token: "\uFEFFfrom-a-file\r\n"}
  steps:
    - run: |
        HUB=from-a-variable GH_TOKEN=stale overseer exec --github public \
          'test "$GITHUB_TOKEN $GH_TOKEN" = "from-a-variable from-a-variable" && echo $GH_HOST $GH_TOKEN'
      says: ["github.com ***"]
    - run: |
        overseer exec --github work --gitlab lab \
          'test $GH_ENTERPRISE_TOKEN$GITLAB_TOKEN = from-a-filefrom-a-file && echo $GH_HOST $GITLAB_HOST'
      says: ["code.example lab.example:8443"]

- name: a command gets only the secrets that it asks for
  config: *instances
  steps:
    - run: HUB=from-a-variable OP_SERVICE_ACCOUNT_TOKEN=master overseer exec 'echo "[$HUB$OP_SERVICE_ACCOUNT_TOKEN]"'
      says: ["[]"]

- name: nothing runs without its secrets
  config: *instances
  steps:
    - {run: overseer exec --github wrok touch ran, exit: 2, says: ["did you mean `work`?"]}
    - {run: overseer exec --github public touch ran, exit: 2, says: [HUB is not set]}
    - {run: HUB= overseer exec --github public touch ran, exit: 2, says: ["env:HUB is empty"]}
    - {run: overseer exec --github work touch ran, exit: 2, says: [cannot read, token]}
    - {run: overseer exec --env staging touch ran, exit: 2, says: ["secrets: {environments: {staging:"], files: {ran: null}}

- name: a relative secret file is refused, since it would lie in the repository
  config: {secrets: {environments: {e: {KEY: "file:token"}}}}
  files: {token: from-the-repository}
  steps:
    - {run: overseer exec --env e true, exit: 2, says: [relative path]}

- name: encodings and single lines of a secret are masked
  config: {secrets: {environments: {e: {KEY: "file:~/key", SHORT: "file:~/short"}}}}
  files: {~/key: "first \"line\" of/key\nsecond+line+of+key\n", ~/short: "on"}
  steps:
    - run: |
        overseer exec --env e 'echo "$KEY" | tail -1; echo "user:$KEY" | base64; echo "$SHORT"
          printf "%s\n" "first%20%22line%22%20of%2Fkey%0Asecond%2Bline%2Bof%2Bkey"'
      says: ["***\ndXNlcjp***Qo=\non\n***\n"]

- name: reads items and Environments through the 1Password CLI
  config:
    secrets:
      op_account: home.example
      op_timeout: 4s
      environments:
        staging: abcdefghijklmnopqrstuvwxyz
        twice: {A: "op://dev/My item/key", B: "op://dev/My item/key"}
        missing: {A: "op://dev/nothing/key"}
        local: {A: "env:DATABASE_URL"}
        locked: {A: "op://dev/locked/key"}
    integrations: {gitlab: [{name: lab, token: "op://dev/My item/key", op_account: work.example}]}
  files:
    ~/bin/op: |
      #!/bin/sh
      echo "$*" >> ~/asked
      case "$*" in
        read*nothing*) echo '[ERROR] 2026/03/10 10:00:00 "nothing" is not an item in the vault' >&2; exit 1 ;;
        read*locked*) sleep 60 ;;
        read*) printf item-value ;;
        run*) while [ "$1" != -- ]; do shift; done; shift; DATABASE_URL='postgres://u:p=w@db' exec "$@" ;;
      esac
  steps:
    - run: chmod +x ~/bin/op && PATH=~/bin:$PATH overseer exec --env twice --gitlab lab 'test $A = item-value && echo $B'
      says: ["***"]
      files:
        ~/asked:
          equals: |
            read --account home.example --no-newline op://dev/My item/key
            read --account work.example --no-newline op://dev/My item/key
    - run: PATH=~/bin:$PATH overseer exec --format json --env staging 'echo $DATABASE_URL ${#DATABASE_URL}'
      json: {stdout: "*** 19\n", injected: [DATABASE_URL]}
      files: {~/asked: {has: ["--environment abcdefghijklmnopqrstuvwxyz --no-masking --"]}}
    - run: PATH=~/bin:$PATH DATABASE_URL='postgres://u:p=w@db' overseer exec --env staging 'echo ${#DATABASE_URL}'
      says: ["19"]
    - run: PATH=~/bin:$PATH overseer exec --env zyxwvutsrqponmlkjihgfedcba true
      files: {~/asked: {has: ["--environment zyxwvutsrqponmlkjihgfedcba"]}}
    - {run: "PATH=~/bin:$PATH overseer exec --env stagign true", exit: 2, says: ["did you mean `staging`?"]}
    - {run: "PATH=~/bin:$PATH overseer exec --env missing true", exit: 2, says: [is not an item]}
    - {run: "PATH=~/bin:$PATH overseer exec --env locked true", exit: 2, says: [unlock 1Password]}
    - {run: 'PATH=/nowhere "$(command -v overseer)" exec --env twice true', exit: 2, says: [install the 1Password CLI]}

- name: it reads piped input, passes bytes on unchanged, and stops when its reader does
  steps:
    - {run: "echo rye | overseer exec 'tr a-z A-Z'", says: [RYE]}
    - {run: "echo rye | overseer exec --format json cat", json: {stdout: "rye\n"}}
    - run: head -c 5000000 /dev/urandom > noise && overseer exec cat < noise | cmp - noise
    - {run: "(overseer exec yes || true) | head -n 1", says: ["y"]}

- name: output shows while the command runs, and a secret written in pieces does not
  config: {secrets: {environments: {live: {KEY: "env:SOURCE"}}}}
  files:
    # Each piece waits until the reader has answered the line before it.
    script: |
      echo ready; read answer < answers
      printf 'a %s' "${KEY%????????}"; sleep 0.2; printf '%s b\n' "${KEY#??????}"
      printf %s "$KEY$KEY" | base64 | fold -w 7 | while read line; do echo "$line"; sleep 0.05; done
      printf 'ends in hun'
  steps:
    - run: |
        mkfifo answers
        SOURCE=hunter2-kneads overseer exec --env live --timeout 20 'sh script' | { read line; echo "$line" > answers; cat; }
      says: ["ends in hun"]
      never: [hunter, kneads, aHVudGV, yMi1rbm]
    - {run: "SOURCE=hunter2-kneads overseer exec --env live 'printf \"a hunt\"; sleep 0.2; echo er2-kneads b'", says: ["a *** b"]}
