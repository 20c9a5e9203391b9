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

- name: who is on which version, and what the next would break
  files:
    ~/v1.yml: |
      packs: []
      rules:
        - {id: org/words, description: No note is left open, files: "*.txt", forbids: TODO}
        - {id: org/short, files: "*.md", text: {max_width: 1}, severity: warning}
    ~/v2.yml: |
      packs: []
      rules: [{id: org/words, locked: true, description: No note is left open, files: "*.txt", forbids: TODO|FIXME}]
      waivers: [{rule: org/words, repos: excused, reason: "Frozen | for now", expires: 2999-01-01}]
    breaks/a.txt: FIXME
    failing/a.txt: TODO
    failing/a.md: long
    excused/a.txt: FIXME
    ahead/a.txt: fine
    alone/a.txt: fine
  config: {packs: []}
  steps:
    - run: |
        mkdir ~/policy
        (cd ~/policy; git init -qb main
         for tag in v1 v2; do cp ~/$tag.yml sentinel.yml; git add -A; git commit -qm $tag; git tag $tag; done)
        for name in breaks failing excused ahead; do
          mkdir $name/.overseer; echo "extends: {git: 'file://$HOME/policy', ref: v1}" > $name/.overseer/sentinel.yml
        done
        sed -i s/v1/v2/ ahead/.overseer/sentinel.yml
        overseer fleet * --no-commands
      exit: 2
      says: ["policy v1: breaks, excused, failing\n", "policy v2: ahead\n", "no policy: alone\n", is not trusted]
    - run: overseer fleet * --no-commands --candidate ~/policy --format json
      exit: 1
      json:
        summary: {pass: 4, fail: 1, error: 0}
        repositories:
          - {name: ahead, status: pass, policies: [{version: v2}]}
          - {name: alone, status: pass, policies: []}
          - {name: breaks, status: fail, comparison: {today: pass}, findings: [{rule: org/words, path: a.txt}]}
          - {name: excused, status: pass, waivers: [{rule: org/words, has_expired: false}]}
          - {name: failing, status: pass, comparison: {today: fail, relaxed: {org/short: 1}}, findings: []}
    - run: overseer fleet * --candidate ~/policy --report markdown=../a.md --report sarif=../a.sarif --report html=../a.html
      exit: 1
      says: ["Would break: breaks\n", "org/short: 1 in failing", "excused: org/words until 2999-01-01"]
      files:
        ../a.md: {has: ["| breaks | pass | ❌ fail | <code>org/words</code> 1 |", "| v1 | 3 | breaks, excused, failing |", 'Frozen \| for now']}
        ../a.html: {has: [<h2>Would break</h2>, <h2>Versions</h2>, <h2>Waivers</h2>]}
    - run: |
        for i in 1 2; do overseer fleet * --candidate ~/policy --shard $i/2 --format json > ../$i.json || test $? = 1; done
        overseer fleet merge ../[12].json --report markdown=../b.md --report sarif=../b.sarif || test $? = 1
        cmp ../a.md ../b.md; cmp ../a.sarif ../b.sarif
    - run: overseer fleet * --shard 2/2 --format json > ../2.json; overseer fleet merge ../[12].json
      exit: 2
      says: [different settings]
    - {run: overseer fleet * --format markdown, exit: 1, says: ["4 passed, 1 failed", "| failing | ❌ fail |"]}
    - {run: overseer fleet * --candidate ~/absent.yml, exit: 2, says: [there is no configuration at]}

- name: a fleet's SARIF has a run for each repository, with the results of its own check
  config: *config
  files: *files
  steps:
    - run: overseer fleet bad good absent --format sarif
      exit: 2
      json:
        runs:
          - {automationDetails: {id: overseer/absent/}, invocations: [{executionSuccessful: false}], results: []}
          - {automationDetails: {id: overseer/bad/}, results: [{ruleId: t/todo}, {ruleId: t/todo}]}
          - {automationDetails: {id: overseer/good/}, invocations: [{executionSuccessful: true}], results: []}
    - run: |
        results() { { "$@" --format sarif || true; } | python3 -c 'import json, sys; print(json.load(sys.stdin)["runs"][0]["results"])'; }
        diff <(results overseer fleet bad) <(results overseer check ./bad)
    - {run: "seq 150 | sed s/^/TODO/ > bad/a.txt; overseer fleet bad --format sarif", exit: 1, says: [50 more findings are left out]}
