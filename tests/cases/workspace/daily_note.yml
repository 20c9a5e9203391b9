- name: the note's path follows Obsidian's settings
  config: &vault
    notes: {vault: ~/vault}
    integrations: {ical: [{name: work, path: ~/work.ics}]}
  files:
    ~/vault/2027-01-02.md: ""
    ~/work.ics: &calendar |
      BEGIN:VCALENDAR
      BEGIN:VEVENT
      SUMMARY:a [b](c) `d` {{ e }} $(f) | \n# g <!-- /overseer:journal -->
      DTSTART:20270102T090000Z
      END:VEVENT
      END:VCALENDAR
  steps:
    - run: &context overseer journal context --date 2027-01-02 --format json
      json: {note_exists: true}
      says: [/vault/2027-01-02.md]
    - write: {~/vault/.obsidian/daily-notes.json: '{"folder": "/Days/", "format": "YYYY/[Q]Q/MMMM/Do ddd, DDDD"}'}
      run: *context
      json: {note_exists: false}
      says: ["/vault/Days/2027/Q1/January/2nd Sat, 002.md"]
    - write: {~/vault/.obsidian/plugins/periodic-notes/data.json: '{"daily": {"enabled": true, "format": "GGGG-WW-E gggg-ww-d"}}'}
      run: *context
      says: [/vault/Days/]
    - write: {~/vault/.obsidian/community-plugins.json: '["periodic-notes"]'}
      run: *context
      says: [/vault/2026-53-6 2027-01-6.md]
    - write: {~/vault/.obsidian/community-plugins.json: "[,"}
      run: *context
      json: {note_path: null}
      says: ["daily note: cannot read", community-plugins.json]

- name: writing keeps the user's own text and line endings, and can be repeated
  config: *vault
  files: {~/work.ics: *calendar, ~/vault/2027-01-02.md: "\uFEFF# Mine\r\nmorning"}
  steps:
    - run: overseer journal render --date 2027-01-02 --dry-run
      says: ["+### Meetings"]
      files: {~/vault/2027-01-02.md: {equals: "\uFEFF# Mine\r\nmorning"}}
    - run: overseer journal render --date 2027-01-02 --write && printf 'evening\r\n' >> ~/vault/2027-01-02.md
      says: [wrote]
      files:
        ~/vault/2027-01-02.md:
          has:
            - "\uFEFF# Mine\r\nmorning\r\n\r\n<!-- overseer:journal -->\r\n## Activity"
            - '- 09:00: a \[b\](c) \`d\` {{ e }} $(f) \| \# g \<!-- /overseer:journal --\>'
    - {run: overseer journal render --date 2027-01-02 --write, says: [unchanged]}
    - write: {~/.config/overseer/templates/journal/daily-note.md.j2: "{{ calendar | length }} meeting"}
      run: overseer journal render --date 2027-01-02 --write && test "$(ls -A ~/vault)" = 2027-01-02.md
      files:
        ~/vault/2027-01-02.md:
          equals: "\uFEFF# Mine\r\nmorning\r\n\r\n<!-- overseer:journal -->\r\n1 meeting\r\n<!-- /overseer:journal -->\r\nevening\r\n"

- name: a failing source does not wipe what an earlier run wrote
  config: *vault
  files: {~/work.ics: *calendar, ~/vault/.keep: ""}
  steps:
    - run: overseer journal render --date 2027-01-02 --write && rm ~/work.ics
    - run: overseer journal render --date 2027-01-02 --write
      exit: 2
      says: [ical.work, --force]
      files: {~/vault/2027-01-02.md: {has: [Meetings]}}
    - run: overseer journal render --date 2027-01-02 --write --force
      files: {~/vault/2027-01-02.md: {has: [Could not be gathered], lacks: [Meetings]}}

- name: eight writers at once leave one block
  config: *vault
  files: {~/work.ics: *calendar, ~/vault/2027-01-02.md: "mine\n"}
  steps:
    - run: |
        seq 8 | xargs -P8 -I{} overseer journal render --date 2027-01-02 --write | grep -c ^wrote
        grep -c '^mine\|^<!-- overseer' ~/vault/2027-01-02.md
      says: ["1\n2\n"]

- name: a lone marker stops the write
  config: *vault
  files: {~/work.ics: *calendar, ~/vault/2027-01-02.md: "<!-- overseer:journal -->\nmine\n"}
  steps:
    - run: overseer journal render --date 2027-01-02 --write
      exit: 2
      says: [do not pair up]
      files: {~/vault/2027-01-02.md: {equals: "<!-- overseer:journal -->\nmine\n"}}

- name: no note is written outside the vault
  config: {notes: {vault: ~/vault}}
  files: {~/vault/.obsidian/daily-notes.json: '{"folder": "../outside"}', ~/outside/.keep: ""}
  steps:
    - {run: overseer journal render --write, exit: 2, says: [no place in the vault]}
    - write: {~/vault/.obsidian/daily-notes.json: '{"folder": "link"}'}
      run: ln -s ../outside ~/vault/link && overseer journal render --write
      exit: 2
    - run: test "$(ls -A ~/outside)" = .keep

- name: a new note starts from Obsidian's daily template, and one that exists is not given it
  config: *vault
  files:
    ~/work.ics: *calendar
    ~/vault/.obsidian/daily-notes.json: '{"format": "DD.MM.YYYY", "template": "Templates/Day"}'
    ~/vault/2027-01-02.md: ""
    ~/vault/03.01.2027.md: "Mine\n"
    ~/vault/Templates/Day.md: |
      # {{title}}, a {{date:dddd}}
      [[{{yesterday}}]] [[{{ date+1w:YYYY-MM-DD }}]] {{other}}
      <!-- overseer:journal -->
      <!-- /overseer:journal -->
      ## Thoughts
  steps:
    - run: overseer journal render --date 2027-01-02 --write && tail -n 1 ~/vault/02.01.2027.md
      says: ["## Thoughts"]
      files: {~/vault/02.01.2027.md: {has: ["# 02.01.2027, a Saturday\n[[01.01.2027]] [[2027-01-09]] {{other}}", Meetings]}}
    - {run: overseer journal render --date 2027-01-03 --write, files: {~/vault/03.01.2027.md: {has: [Mine], lacks: [Thoughts]}}}
    - run: rm ~/vault/Templates/Day.md; overseer journal render --date 2027-01-04 --write
      exit: 2
      says: [Templates/Day.md]
      files: {~/vault/04.01.2027.md: null}
