- name: every report gives a rule's url
  config:
    packs: []
    conventions: {wiki: https://wiki.example.com}
    rules: [{id: t/bad, files: "*.txt", forbids: BAD, url: "{{ conventions.wiki }}/bad(1)"}]
  git: true
  files: {keep.md: ""}
  steps:
    - write: {a.txt: BAD}
      run: |
        for command in check verify; do
          for format in human json sarif github gitlab junit markdown html; do
            overseer $command --format $format > ../report || test $? = 1
            sed 's/&#x2f;/\//g' ../report | grep -cF 'https://wiki.example.com/bad(1)'
          done
        done
    - {run: overseer check --format sarif, exit: 1, says: ['"helpUri":"https://wiki.example.com/bad(1)"']}
    - {run: overseer check --format markdown, exit: 1, says: ["[t/bad](<https://wiki.example.com/bad(1)>)"]}
    - {run: overseer explain t/bad, says: ["see: https://wiki.example.com/bad(1)"]}

- name: a url that is no web address is a mistake
  files:
    .overseer/sentinel.yml: |
      rules:
        - {id: t/script, files: a, exists: true, url: "javascript:alert(1)"}
        - {id: t/tag, files: a, exists: true, url: "https://a.test/>)<img"}
  steps:
    - {run: overseer check, exit: 2, says: [not a web address, "sentinel.yml:2", "sentinel.yml:3"]}
