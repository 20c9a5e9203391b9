- name: another repository at a trusted path is not trusted
  config: &command {packs: [], rules: [{id: c, command: [sh, -c, "true"]}]}
  files: {a: a}
  git: true
  steps:
    - &trusted {run: overseer trust > /dev/null; overseer check --format json, json: {rules: [{outcome: pass}]}}
    - {<<: *trusted, run: git commit -qm more --allow-empty; git gc -q; overseer check --format json}
    - &untrusted {run: git clone -q . ../other; rm -rf .git; mv ../other/.git .; overseer check || true, says: [not trusted]}
    - {run: overseer trust --list --format json, json: {grants: [{trusted: false}]}}
    - *trusted
    - {<<: *untrusted, run: rm -rf .git; overseer check || true}

- name: a folder stays trusted through git init, but not through a clone or a new folder
  config: *command
  files: {~/other/a: a}
  steps:
    - {<<: *trusted, run: overseer trust > /dev/null; git init -q; git commit -qm one --allow-empty; overseer check --format json}
    - {<<: *untrusted, run: rm -rf .git; (cd ~/other; git init -q; git add -A; git commit -qm one); git clone -q ~/other .; overseer check || true}
    - {<<: *untrusted, run: cd ..; mv project old; mkdir project; overseer check project || true}

- name: grants are listed, and revoked even when the folder has gone
  files: {~/dev/second/a: a}
  steps:
    - {run: overseer trust --list, says: [No repository is trusted]}
    - {run: overseer trust; overseer trust ../second; rm -r ../second; overseer trust --list, says: ["dev/project\n", "dev/second  (lapsed"]}
    - {run: overseer trust --revoke ~/dev/second/ > /dev/null; overseer trust --list --format json, json: {grants: [{trusted: true}]}}
    - {run: overseer trust --revoke ~/dev/second, exit: 2, says: [no grant]}
    - {run: overseer trust --revoke > /dev/null; overseer trust --list --format json, json: {grants: []}}

- name: a grant of version 1 holds for the repository that was there
  config: *command
  files: {a: a}
  git: true
  steps:
    - <<: *trusted
      run: |
        mkdir -p "$XDG_DATA_HOME/overseer/trusted"
        echo "$PWD" > "$XDG_DATA_HOME/overseer/trusted/$(printf %s "$PWD" | sha256sum | cut -c-64)"
        overseer check --format json
    - {run: overseer trust --list --format json, json: {grants: [{trusted: true}]}}
    - {<<: *untrusted, run: sleep 0.1; rm -rf .git; git init -q; overseer check || true}
