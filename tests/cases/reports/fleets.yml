- name: each repository gets the verdict that check would give
  config: &config
    packs: []
    rules: [{id: t/todo, files: "*.txt", forbids: TODO}]
  files: &files
    good/a.txt: fine
    bad/a.txt: "TODO\nTODO\n"
    lenient/a.txt: TODO
    lenient/.overseer/sentinel.yml: {rules: [{id: t/todo, severity: warning}]}
  steps:
    - run: overseer fleet lenient good bad --format json
      exit: 1
      json:
        ok: false
        summary: {pass: 2, fail: 1, error: 0}
        repositories:
          - {name: bad, status: fail, rules: {t/todo: {outcome: fail, findings: {count: 2, severity: error}}}}
          - {name: good, status: pass, rules: {t/todo: {outcome: pass}}}
          - {name: lenient, status: pass}
    - {run: overseer fleet good bad, exit: 1, says: ["bad         fail      2\ngood        pass      ✓\n", "#1 t/todo in 1"]}
    - {run: overseer fleet good lenient}
    - {run: overseer fleet good lenient --strict, exit: 1}
    - {run: overseer fleet good absent, exit: 2, says: ["absent is not a directory", "1 passed, 0 failed, 1 not fully checked"]}
    - {run: overseer fleet good --only t/tood, exit: 2, says: ["did you mean `t/todo`?"]}
    - {run: overseer fleet, exit: 2, says: [there is no repository to check, repo_dirs]}

- name: a merge refuses shards that are not one whole run
  config: *config
  files: *files
  steps:
    - run: |
        shard() { out=$1; shift; overseer fleet --format json "$@" > "$out" || test $? = 1; }
        for i in 1 2 3 4; do shard $i.json good bad lenient --shard $i/4; done
        shard half.json good bad lenient --shard 2/2
        shard strict.json good bad lenient --shard 2/4 --strict
        shard fewer.json good bad --shard 2/4
        sed 's/"version": 1/"version": 2/' 2.json > newer.json
        head -c 100 2.json > cut.json
    - {run: overseer fleet merge 4.json 3.json 2.json 1.json, exit: 1, says: ["2 passed, 1 failed"]}
    - {run: overseer fleet merge 1.json 3.json 4.json, exit: 2, says: [shard 2/4 is missing]}
    - {run: overseer fleet merge 1.json 2.json 3.json, exit: 2, says: [shard 4/4 is missing]}
    - {run: overseer fleet merge 1.json 2.json 2.json 3.json 4.json, exit: 2, says: [shard 2/4 is given twice]}
    - {run: overseer fleet merge 1.json half.json, exit: 2, says: [is one of 4]}
    - {run: overseer fleet merge 1.json strict.json 3.json 4.json, exit: 2, says: [different settings]}
    - {run: overseer fleet merge 1.json fewer.json 3.json 4.json, exit: 2, says: [different lists]}
    - {run: overseer fleet merge 1.json newer.json, exit: 2, says: [upgrade overseer]}
    - {run: overseer fleet merge 1.json cut.json, exit: 2, says: ["cut.json:"]}
    - {run: overseer fleet good --shard 0/2, exit: 2, says: [with I from 1 to N]}

- name: a listed repository that is not cloned has not passed
  config:
    packs: []
    repos: [{name: api, url: "https://example.com/api.git"}, {name: web}]
  steps:
    - {run: overseer fleet, exit: 2, says: [is not a git checkout]}
    - {run: overseer fleet list --shard 1/2, says: ["/dev/api\thttps://example.com/api.git\n"], never: [web]}

- name: a folder that cannot be searched stops the run
  config: {repo_dirs: [~/absent]}
  steps:
    - {run: overseer fleet, exit: 2, says: [cannot search]}

- name: a repository's name stays text
  config: *config
  files: {"<script>/<img>.txt": TODO}
  steps:
    - {run: overseer fleet '<script>' --format html, exit: 1, says: ["&lt;script&gt;</th>", "&lt;img&gt;.txt"], never: ["<img>"]}
