- name: a session asks, reveals, records, skips and quits
  config: &due_at_once {learning: {first_review_days: 0}}
  steps:
    - run: |
        for topic in One Two Three Four; do overseer learning add $topic -d "About $topic." -q "What is $topic?"; done
        overseer learning edit 1 -s docs -r "named the source"
    - run: printf 'my answer\nperhaps\nG needed a hint\ns\n\r\n4\r\nq\n' | overseer learning review
      says:
        - "1/4 One\nCorrected since you last saw it: named the source\n  1. What is One?"
        - "About One.\nSource: docs"
        - "One: good. Next review in 2 days."
        - "Three: easy. Next review in 8 days."
        - Reviewed 2 entries; 2 left for today.
      never: [About Two, About Four]
    - run: overseer learning get 1
      says: ["good    2 days  needed a hint"]

- name: the end of input records nothing
  config: *due_at_once
  steps:
    - run: overseer learning add One -d d -q q && echo | overseer learning review
      says: [Reviewed 0 entries; 1 left]
    - run: printf '\nm\n' | overseer learning review 1
      says: ["missed. Next review in 1 day.", The next falls due in 1 day]

- name: the longest overdue comes first, and due means by tonight on the learner's clock
  config: {journal: {time_zone: Pacific/Kiritimati}}
  steps:
    - run: |
        at() { TZ='<+14>-14' date -d "$1" +%FT%T+14:00; }
        entry() { echo "- {topic: $1, description: d, quiz: [q], first_review_days: 0, created_at: '$(at "$2")'}"; }
        { echo entries:; entry Tonight 'today 23:59:59'; entry Later '2 days 00:00'; entry Old '9 days ago'; } |
          overseer learning import -
    - run: overseer learning due --format json
      json: {total: 2, entries: [{topic: Old}, {topic: Tonight}]}
    - run: overseer learning status --format json
      json: {active_entries: 3, due_count: 2, upcoming_reviews: [{topic: Later}]}

- name: a night counts as a day, and a change of clocks keeps the hour
  config: {journal: {time_zone: Europe/Berlin}}
  files:
    deck.yml: |
      entries:
        - {topic: Overnight, description: d, quiz: [q], reviews: [
            {reviewed_at: "2025-03-27T22:00:00+01:00", rating: good},
            {reviewed_at: "2025-03-28T08:00:00+01:00", rating: good}]}
        - {topic: Same day, description: d, quiz: [q], reviews: [
            {reviewed_at: "2025-03-28T00:30:00+01:00", rating: good},
            {reviewed_at: "2025-03-28T23:30:00+01:00", rating: good}]}
  steps:
    - run: overseer learning import deck.yml >&2 && overseer learning due --format json
      json:
        entries:
          - {topic: Same day, interval_days: 2, next_due_at: "2025-03-30T21:30:00Z"}
          - {topic: Overnight, interval_days: 7, next_due_at: "2025-04-04T06:00:00Z"}

- name: retention and the longest interval are settings
  config: {learning: {desired_retention: 0.97}}
  steps:
    - run: overseer learning add A -d d -q q && overseer learning add B -d d -q q && overseer learning review 1 easy
      says: [in 2 days]
    - write: {"~/.config/overseer/sentinel.yml": {learning: {maximum_interval_days: 5}}}
      run: overseer learning review 2 easy
      says: [in 5 days]

- name: an entry that will not stick is flagged
  steps:
    - run: overseer learning add T -d d -q q && for rating in good hard missed hard; do overseer learning review 1 $rating; done
    - run: overseer learning get 1 --format json
      json: {review_summary: {total_reviews: 4, hard_count: 2, consecutive_missed: 0, consecutive_struggled: 3, leech_candidate: false}}
    - run: overseer learning review 1 hard && overseer learning get 1
      says: [not sticking]
