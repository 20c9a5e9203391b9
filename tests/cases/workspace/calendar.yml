# Each case's events are wrapped into a calendar, and `day DATE` lists one day of it.
- name: a moved meeting, across two changes of the clocks
  config: &paris
    journal: {time_zone: Europe/Paris, emails: [me@example.com]}
    integrations: {ical: [{name: work, path: ~/work.ics}]}
  files:
    ~/.config/overseer/templates/brief.j2: &brief |
      {{ date }}:{% for event in calendar %} {{ event.title }} {{ event.start[5:] }}/{{ (event.end | default(""))[5:] }};{% endfor %}{{ warnings | join }}.
    days: &days |
      { echo BEGIN:VCALENDAR; cat events; echo END:VCALENDAR; } > ~/work.ics
      for day; do overseer journal render --template brief --date $day; done
    events: |
      BEGIN:VEVENT
      UID:sync
      SUMMARY:Sync
      DTSTART;TZID=America/New_York:20250105T090000
      DTEND;TZID=America/New_York:20250105T093000
      RRULE:FREQ=WEEKLY;BYDAY=SU
      EXDATE:20260315T130000Z
      END:VEVENT
      BEGIN:VEVENT
      UID:sync
      SUMMARY:Moved
      SEQUENCE:2
      RECURRENCE-ID;TZID=America/New_York:20260322T090000
      DTSTART;TZID=Europe/Paris:20260329T013000
      DTEND;TZID=Europe/Paris:20260329T033000
      END:VEVENT
      BEGIN:VEVENT
      UID:sync
      SUMMARY:An earlier revision
      SEQUENCE:1
      RECURRENCE-ID;TZID=America/New_York:20260322T090000
      DTSTART:20260322T100000Z
      END:VEVENT
      BEGIN:VEVENT
      UID:another series at the same instant
      SUMMARY:Other
      DTSTART:20260322T130000Z
      RRULE:FREQ=YEARLY
      END:VEVENT
      BEGIN:VEVENT
      UID:sync
      RECURRENCE-ID:20260405T130000Z
      STATUS:CANCELLED
      END:VEVENT
  steps:
    - run: sh days 2026-03-01 2026-03-08 2026-03-15 2026-03-22 2026-03-29 2026-04-05
      says:
        - "2026-03-01: Sync 03-01T15:00:00+01:00/03-01T15:30:00+01:00;."
        - "2026-03-08: Sync 03-08T14:00:00+01:00/03-08T14:30:00+01:00;."
        - "2026-03-15:."
        - "2026-03-22: Other 03-22T14:00:00+01:00/;."
        - "2026-03-29: Moved 03-29T01:30:00+01:00/03-29T03:30:00+02:00; Sync 03-29T15:00:00+02:00/03-29T15:30:00+02:00;."
        - "2026-04-05:."

- name: a day of 25 hours, and times that the clock skips or repeats
  config: *paris
  files:
    ~/.config/overseer/templates/brief.j2: *brief
    days: *days
    events: |
      BEGIN:VEVENT
      SUMMARY:Backup
      DTSTART;TZID=/vendor.example/2005/Europe/Paris:20260101T023000
      RRULE:FREQ=DAILY;UNTIL=20261025T003000Z
      END:VEVENT
      BEGIN:VEVENT
      SUMMARY:Last minute
      DTSTART:20261025T225900Z
      END:VEVENT
      BEGIN:VEVENT
      SUMMARY:A whole day
      DTSTART:20261024T120000
      DURATION:P1D
      END:VEVENT
  steps:
    - run: sh days 2026-03-29 2026-10-25 2026-10-26
      says:
        - "2026-03-29: Backup 03-29T03:30:00+02:00/;."
        - "2026-10-25: A whole day 10-24T12:00:00+02:00/10-25T12:00:00+01:00; Backup 10-25T02:30:00+02:00/; Last minute 10-25T23:59:00+01:00/;."
        - "2026-10-26:."

- name: zones by Windows name and as the calendar defines them
  config: *paris
  files:
    ~/.config/overseer/templates/brief.j2: *brief
    days: *days
    events: |
      BEGIN:VEVENT
      SUMMARY:Named
      DTSTART;TZID=Pacific Standard Time:20260101T090000
      RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1
      END:VEVENT
      BEGIN:VEVENT
      SUMMARY:Defined
      DTSTART;TZID="(UTC-05:00) Eastern, US":20260101T090000
      RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1
      END:VEVENT
      BEGIN:VTIMEZONE
      TZID:(UTC-05:00) Eastern\, US
      BEGIN:STANDARD
      DTSTART:16010101T020000
      TZOFFSETFROM:-0400
      TZOFFSETTO:-0500
      RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=1SU;BYMONTH=11
      END:STANDARD
      BEGIN:DAYLIGHT
      DTSTART:16010101T020000
      TZOFFSETFROM:-0500
      TZOFFSETTO:-0400
      RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=2SU;BYMONTH=3
      END:DAYLIGHT
      END:VTIMEZONE
  steps:
    - run: sh days 2026-02-27 2026-02-28 2026-10-30
      says:
        - "2026-02-27: Defined 02-27T15:00:00+01:00/; Named 02-27T18:00:00+01:00/;."
        - "2026-02-28:."
        - "2026-10-30: Defined 10-30T14:00:00+01:00/; Named 10-30T17:00:00+01:00/;."

- name: all-day events, and a change that holds from one instance on
  config: *paris
  files:
    ~/.config/overseer/templates/brief.j2: *brief
    days: *days
    events: |
      BEGIN:VEVENT
      UID:duty
      SUMMARY:Duty
      DTSTART;VALUE=DATE:20260302
      DTEND;VALUE=DATE:20260304
      RRULE:FREQ=WEEKLY;COUNT=3
      EXDATE:20260308T230000Z
      END:VEVENT
      BEGIN:VEVENT
      UID:club
      SUMMARY:Club
      DTSTART:20260303T180000
      RRULE:FREQ=WEEKLY
      END:VEVENT
      BEGIN:VEVENT
      UID:club
      SUMMARY:New club
      RECURRENCE-ID;RANGE=THISANDFUTURE:20260317T180000
      DTSTART:20260320T190000
      DURATION:PT1H
      END:VEVENT
  steps:
    - run: sh days 2026-03-03 2026-03-04 2026-03-10 2026-03-17 2026-03-24 2026-04-03
      says:
        - "2026-03-03: Duty 03-02/03-03; Club 03-03T18:00:00+01:00/;."
        - "2026-03-04:."
        - "2026-03-10: Club 03-10T18:00:00+01:00/;."
        - "2026-03-17: Duty 03-16/03-17;."
        - "2026-03-24:."
        - "2026-04-03: New club 04-03T19:00:00+02:00/04-03T20:00:00+02:00;."

- name: an unreadable event is named and the others are kept
  config: *paris
  files:
    ~/work.ics: |
      BEGIN:VCALENDAR
      BEGIN:VEVENT
      SUMMARY:Nowhere
      DTSTART;TZID=Atlantis:20260310T090000
      END:VEVENT
      BEGIN:VEVENT
      SUMMARY:Odd rule
      DTSTART:20250310T090000
      RRULE:FREQ=FORTNIGHTLY
      END:VEVENT
      BEGIN:VEVENT
      SUMMARY:Kept
      DTSTART:20260310T090000
      ATTENDEE;PARTSTAT=DECLINED:mailto:other@example.com
      DESCRIPTION:Join\n<https://teams.microsoft.com/l/meetup-join/1>\nbye
      BEGIN:VALARM
      SUMMARY:Reminder
      END:VALARM
      END:VEVENT
      BEGIN:VEVENT
      SUMMARY:Declined
      DTSTART:20260310T090000
      ATTENDEE;CN="Me: myself";PARTSTAT=DECLINED:MAILTO:Me@Example.com
      END:VEVENT
      END:VCALENDAR
  steps:
    - run: overseer journal context --date 2026-03-10 --format json
      json: {calendar: [{title: Kept, calendar: work, join_url: "https://teams.microsoft.com/l/meetup-join/1"}]}
      says: ["ical.work: line 2", "`Atlantis` is not a known time zone", "line 6", FREQ=FORTNIGHTLY]
    - write: {~/work.ics: "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20260310\n"}
      run: overseer journal context --date 2026-03-10
      says: ["line 2: BEGIN:VEVENT has no END"]

- name: a change is void once a later revision of the series drops its instance
  config: *paris
  files:
    ~/.config/overseer/templates/brief.j2: *brief
    days: *days
    events: |
      X-WR-TIMEZONE:Europe/London
      BEGIN:VEVENT
      UID:talk
      SUMMARY:Talk
      SEQUENCE:2
      DTSTART:20260302T090000
      RRULE:FREQ=WEEKLY;COUNT=-1;UNTIL=20260317
      EXDATE:20260309T090000
      END:VEVENT
      BEGIN:VEVENT
      UID:talk
      SUMMARY:Still moved
      RECURRENCE-ID:20260302T090000Z
      DTSTART:20260305T090000
      END:VEVENT
      BEGIN:VEVENT
      UID:talk
      SUMMARY:Moved, then deleted
      RECURRENCE-ID:20260309T090000
      DTSTART:20260305T100000
      END:VEVENT
      BEGIN:VEVENT
      UID:talk
      SUMMARY:Past the new end
      RECURRENCE-ID:20260323T090000
      DTSTART:20260305T110000
      END:VEVENT
  steps:
    - {run: sh days 2026-03-05, says: ["2026-03-05: Still moved 03-05T10:00:00+01:00/;."]}

- name: any of Windows' names for a zone is known
  config: *paris
  files:
    ~/.config/overseer/templates/brief.j2: *brief
    days: *days
    events: |
      BEGIN:VEVENT
      SUMMARY:Chatham
      DTSTART;TZID=Chatham Islands Standard Time:20260610T204500
      END:VEVENT
      BEGIN:VEVENT
      SUMMARY:Tomsk
      DTSTART;TZID=tomsk standard time:20260610T170000
      END:VEVENT
  steps:
    - {run: sh days 2026-06-10, says: ["Chatham 06-10T10:00", "Tomsk 06-10T12:00"]}
