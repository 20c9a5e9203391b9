- name: an export restores every field, whatever the new settings
  steps:
    - run: |
        overseer learning add "C++" -d "$(printf 'Two\nlines: "é"')" -q One -q Two -s book
        overseer learning review 1 good -n slowly
        overseer learning edit 1 -q Three -r reworded
        overseer learning review 1 easy
        overseer learning edit 1 -s talk -r "not seen yet"
        overseer learning add Old -d d -q q
        overseer learning archive 2
        overseer learning add Old -d again -q q
        show() { for id in 1 2 3; do overseer learning get $id --format json; done; }
        show > before && overseer learning export > deck.json
        echo 'learning: {database: other.db, desired_retention: 0.8, first_review_days: 5}' > other.yml
        export OVERSEER_CONFIG=other.yml
        overseer learning import deck.json
        show | cmp - before
        overseer learning export | cmp - deck.json
        overseer learning import deck.json
      says: [Added 3 entries with 2 reviews; skipped 0, Added 0 entries with 0 reviews; skipped 3]

- name: an import never changes what is there, and says what it left out
  files:
    deck.yml: |
      entries:
        - {topic: Unnumbered, description: d, quiz: [q]}
        - {id: 1, topic: Displaced, description: d, quiz: [q]}
        - {id: 2, topic: Numbered, description: d, quiz: [q]}
        - {topic: mine, description: theirs, quiz: [q]}
  steps:
    - run: overseer learning import deck.yml --dry-run
      says: [Would add 4 entries]
      files: {"~/.local/share/overseer": null}
    - run: overseer learning add Mine -d original -q q && overseer learning import deck.yml --dry-run
      says: [Would add 3 entries]
    - run: overseer learning import deck.yml --format json
      json: {entries: 3, skipped: [{topic: mine, existing_id: 1, differs: true}]}
    - run: overseer learning export
      json: {entries: [{id: 1, description: original}, {id: 2, topic: Numbered}, {id: 3, topic: Unnumbered}, {id: 4, topic: Displaced}]}

- name: one bad entry stops the import, and each is named by line
  files:
    deck.yml: |
      entries:
        - {topic: Good, description: d, quiz: [q]}
        - {topic: Empty, description: d, quiz: []}
        - {topic: good., description: d, quiz: [q]}
    slip.yml: "entries:\n  - {topic: T, descripton: d, quiz: [q]}\n"
    newer.json: '{"version": 2, "cards": []}'
  steps:
    - run: overseer learning import deck.yml
      exit: 2
      says: ["deck.yml:3", holds no question, "deck.yml:4", an earlier entry has the topic]
      files: {"~/.local/share/overseer": null}
    - run: overseer learning import slip.yml
      exit: 2
      says: ["slip.yml:2", "did you mean `description`?"]
    - run: overseer learning import newer.json
      exit: 2
      says: [format version 2, upgrade overseer]

- name: a file saved on Windows reads the same, and one in a legacy encoding is refused
  files:
    deck.yml: "entries:\r\n  - topic: Café\r\n    description: |\r\n      one\r\n      two\r\n    quiz: [q]\r\n"
  steps:
    - run: iconv -f UTF-8 -t LATIN1 deck.yml | overseer learning import -
      exit: 2
      says: [save it as UTF-8]
    - run: iconv -f UTF-8 -t UTF-16 deck.yml | overseer learning import - >&2 && overseer learning get 1 --format json
      json: {entry: {topic: Café, description: "one\ntwo"}}
