- name: a new entry is private, and first due tomorrow
  steps:
    - run: overseer learning add "Drop order" -d "Reverse of declaration." -q "Which first?" -q "And fields?"
      says: ["Added 1: Drop order. First review in 1 day."]
    - run: overseer learning due
      says: [Nothing is due]
    - run: overseer learning status
      says: ["1 active, 0 due today", "Drop order  in 1 day"]
    - run: ls -l ~/.local/share/overseer
      says: [-rw-------]
      never: [journal]

- name: reading and drafting create nothing
  steps:
    - run: |
        overseer learning status; overseer learning due; overseer learning search anything
        overseer learning draft Topic -d Text -q Why -s here && overseer learning draft Topic -d Text -q Why
      says: [Add an entry with, No active entry matches, "Source: here", Nothing was saved]
      files: {"~/.local/share/overseer": null}

- name: an edit replaces only what it names, and the index follows
  steps:
    - run: overseer learning add Sorting -d "Quicksort is stable." -q One -q Two -s "a blog"
    - run: overseer learning edit 1 -d "Mergesort is stable." -s "" -q Three --format json
      json: {topic: Sorting, source: $absent, quiz: [{position: 1, question: Three}], corrected_since_review: true}
    - run: overseer learning search quicksort --format json
      json: {total: 0}
    - run: overseer learning search stable mergesort
      says: [Sorting]

- name: notes that the learner has not seen are all kept, and seen ones are not repeated
  steps:
    - run: |
        overseer learning add T -d a -q q; overseer learning edit 1 -d b -r first
        overseer learning edit 1 -d c && overseer learning edit 1 -d d -r second
    - run: overseer learning review 1 good --format json
      json: {revision_note: "first\nsecond", entry: {corrected_since_review: false}}
    - run: overseer learning edit 1 -d e --format json
      json: {revision_note: $absent, corrected_since_review: true}

- name: archiving frees the topic, and restoring needs it back
  steps:
    - run: overseer learning add Pin -d old -q q && overseer learning archive 1
    - run: overseer learning review 1 good
      exit: 2
      says: [is archived, overseer learning restore 1]
    - run: overseer learning add pin -d new -q q && overseer learning restore 1
      exit: 2
      says: [entry 2 already has the topic]
    - run: overseer learning archive 2 && overseer learning restore 1 && overseer learning search pin
      says: [Restored 1, old]
      never: [new]

- name: an entry cannot steer the terminal
  steps:
    - run: overseer learning add T -d "$(printf 'a\033]0;title\007b {{ 7 * 7 }}')" -q "--force?" && overseer learning get 1
      says: ["b {{ 7 * 7 }}", "1. --force?"]
      never: ["\e"]

- name: the database can be moved, but not by a repository
  config: {learning: {database: ~/sync/my deck.db}}
  steps:
    - run: overseer learning add T -d d -q q
      files: {"~/sync/my deck.db": {has: [SQLite]}}
    - write: {.overseer/sentinel.yml: {learning: {database: /elsewhere.db}}}
      run: overseer learning status --format json
      json: {active_entries: 1}

- name: impossible settings are refused
  config: "learning:\n  desired_retention: 90\n"
  steps:
    - run: overseer learning due
      exit: 2
      says: ["sentinel.yml:2", from 0.7 to 0.99]
    - write: {"~/.config/overseer/sentinel.yml": {learning: {parameters: [1, 2]}}}
      run: overseer learning due
      exit: 2
      says: [21 numbers]

- name: archiving or restoring twice is no error
  steps:
    - run: overseer learning add Pin -d old -q q && overseer learning archive 1
    - {run: overseer learning archive 1 --format json, json: {status: archived}}
    - {run: overseer learning restore 1 >&2 && overseer learning restore 1 --format json, json: {status: active}}
