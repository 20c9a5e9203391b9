//! Calendars as other programs save them, damaged, and too large.

use overseer::internals::Cancel;
use overseer::internals::Connector;
use overseer::internals::Day;
use overseer::internals::ICal;
use overseer::internals::ical;
use overseer::internals::{Config, Layers};
use serde_json::{Value, json};

use super::{assert_says, column, configured};

const SAMPLE: &str = "BEGIN:VCALENDAR
BEGIN:VTIMEZONE
TZID:Head office
BEGIN:STANDARD
DTSTART:16010101T030000
TZOFFSETFROM:+0200
TZOFFSETTO:+0100
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
END:STANDARD
END:VTIMEZONE
BEGIN:VEVENT
UID:a
SUMMARY;ALTREP=\"cid:a;b\":Café\\, équipe
DTSTART;TZID=Head office:20260105T090000
DURATION:PT30M
RRULE:FREQ=WEEKLY;INTERVAL=1;BYDAY=MO,TU;COUNT=99;WKST=SU
EXDATE;TZID=Head office:20260309T090000
RDATE;VALUE=PERIOD:20260310T150000Z/PT1H
END:VEVENT
BEGIN:VEVENT
UID:a
SUMMARY:Later
RECURRENCE-ID;RANGE=THISANDFUTURE:20260316T080000Z
DTSTART;TZID=Europe/Paris:20260316T100000
DTEND;TZID=Europe/Paris:20260316T110000
END:VEVENT
END:VCALENDAR
";

fn day_of(bytes: impl AsRef<[u8]>) -> Value {
    let sandbox = configured(&json!({"integrations": {"ical": [{"name": "c", "path": "~/c.ics"}]}}));
    sandbox
        .write("~/c.ics", bytes)
        .run(&["journal", "context", "--date", "2026-03-10", "--format", "json"])
        .expect(0)
        .json()
}

#[apply(test!)]
fn every_way_of_saving_gives_the_same_events() {
    let clean = day_of(SAMPLE);
    assert_eq!(
        column(&clean["calendar"], "start"),
        ["2026-03-10T08:00:00+00:00", "2026-03-10T15:00:00+00:00"]
    );
    assert_eq!(clean["calendar"][0]["title"], "Café, équipe");
    let folded_everywhere = SAMPLE.lines().flat_map(|line| {
        [line.as_bytes().chunks(1).collect::<Vec<_>>().join(&b"\r\n\t"[..]), b"\r\n".into()]
    });
    let variants: [Vec<u8>; 8] = [
        SAMPLE.replace('\n', "\r\n").into(),
        SAMPLE.replace('\n', "\r").into(),
        SAMPLE.replace('\n', " \r\r\n\n").into(),
        format!("\u{feff}{}", SAMPLE.trim_end()).into(),
        format!("Exported: today\n\n{SAMPLE}{SAMPLE}").into(),
        ["BEGIN:VEVENT", "DTSTART;TZID", "FREQ=WEEKLY"]
            .iter()
            .fold(SAMPLE.to_owned(), |text, word| text.replace(word, &word.to_lowercase()))
            .into(),
        format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        folded_everywhere.flatten().collect(),
    ];
    for variant in variants {
        assert_eq!(day_of(&variant), clean, "{}", String::from_utf8_lossy(&variant));
    }
}

#[apply(test!)]
fn limits_are_refused_clearly() {
    assert_says(
        &day_of("BEGIN:VCALENDAR\n".repeat(100))["warnings"],
        &["line 17", "nested more than 16 deep"],
    );
    let endless =
        SAMPLE.replace("FREQ=WEEKLY;INTERVAL=1;BYDAY=MO,TU;COUNT=99", "FREQ=SECONDLY;COUNT=4000000000");
    assert_says(&day_of(endless)["warnings"], &["line 11", "limit of 500000 steps"]);

    let sandbox = configured(&json!({"integrations": {"ical": [{"name": "c", "path": "~/c.ics"}]}}));
    std::fs::File::create(sandbox.path("~/c.ics")).unwrap().set_len(65 << 20).unwrap();
    assert!(sandbox.run(&["journal", "context"]).expect(0).stdout.contains("limit of 64 MiB"));
}

#[apply(test!)]
fn damaged_calendars_never_panic() {
    let words: Vec<&str> = "0 1 -1 366 -32768 4294967295 99991231T235959Z 00000101 -009999-01-01 20260310 P7304484D -P1043497W \
        PT175307616H YEARLY MONTHLY DAILY BYSETPOS BYWEEKNO BYYEARDAY BYMONTHDAY BYHOUR UNTIL COUNT INTERVAL 53SU é \" -9959 \
        RDATE EXDATE EXRULE RRULE DTEND DTSTART RECURRENCE-ID"
        .split(' ')
        .collect();
    let pieces: Vec<&str> = regex::Regex::new(r"[:;=,/\n]|[^:;=,/\n]+")
        .unwrap()
        .find_iter(SAMPLE)
        .map(|piece| piece.as_str())
        .collect();
    let (config, cancel, dir) =
        (Config::load(Layers::default()).unwrap(), Cancel::default(), tempfile::tempdir().unwrap());
    let connector = Connector::new(&config.settings, &cancel);
    let path = dir.path().join("c.ics");
    let calendar = ICal { name: "c".into(), path: Some(path.clone()), url: None, op_account: None };
    let (mut random, mut with_events) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..crate::support::rounds(500) {
        let mut damaged = pieces.clone();
        for _ in 0..random.usize(1..5) {
            // Pieces at even places are names and values; the others are what separates them.
            let at = random.usize(..damaged.len()) & if random.u8(..8) == 0 { !0 } else { !1 };
            damaged[at] = if random.u8(..8) == 0 {
                pieces[random.usize(..pieces.len())]
            } else {
                words[random.usize(..words.len())]
            };
        }
        std::fs::write(&path, damaged.concat()).unwrap();
        let day = Day::parse(
            random.choice(["2026-03-10", "2026-03-10", "2026-03-17", "1970-01-01", "8999-12-31"]),
            jiff::tz::TimeZone::UTC,
        )
        .unwrap();
        let mut events = Vec::new();
        let read = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            ical::events(&connector, &calendar, &day, &mut events)
        }));
        assert!(read.is_ok(), "{}", damaged.concat());
        with_events += usize::from(!events.is_empty());
    }
    assert!(with_events > 25, "the damage rarely got past the syntax");
}
