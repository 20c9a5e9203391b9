"""Compares the journal's events with dateutil's expansion of the same seeded recurrence rules."""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import takewhile
from pathlib import Path
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr

RULES = 1000
READER = ZoneInfo("Europe/Paris")
HORIZON = datetime(2029, 1, 1, tzinfo=UTC)
WEEKDAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
# Two of the names are known only through the calendar's own definitions.
ZONES = {
    "America/New_York": "America/New_York",
    "Australia/Lord_Howe": "Australia/Lord_Howe",
    "India Standard Time": "Asia/Kolkata",
    "North": "America/Chicago",
    "South": "Pacific/Auckland",
}
DEFINITIONS = {
    "North": [("020000", "-0600", "-0500", "2SU", 3), ("020000", "-0500", "-0600", "1SU", 11)],
    "South": [("020000", "+1200", "+1300", "-1SU", 9), ("030000", "+1300", "+1200", "1SU", 4)],
}
# Changes of the clocks, a leap day and the turn of a year with 53 weeks.
HARD_DAYS = "2026-03-08 2026-03-29 2026-04-04 2026-09-26 2026-10-25 2026-11-01 2026-12-31 2027-01-03 2028-02-29"


@dataclass
class Series:
    zone: str
    rule: str
    starts: list[datetime]


def some(pick: random.Random, values: list[int] | list[str]) -> str:
    return ",".join(str(values[index]) for index in pick.sample(range(len(values)), pick.randint(1, 3)))


def day_filters(pick: random.Random, frequency: str) -> list[str]:
    """Only combinations that keep recurring: dateutil searches an empty rule to the year 9999."""
    weekdays, months = f"BYDAY={some(pick, WEEKDAYS)}", f"BYMONTH={some(pick, list(range(1, 13)))}"
    month_days = f"BYMONTHDAY={some(pick, [1, 8, 15, 28, -1, -3])},31"
    nth = "BYDAY=" + some(pick, [f"{n}{day}" for n in (1, 2, 4, -1, -2) for day in WEEKDAYS])
    positions = f"BYSETPOS={some(pick, [1, 2, 4, -1, -2])}"
    choices = [[], [weekdays]]
    if frequency in ("DAILY", "WEEKLY"):
        choices += [[months], [weekdays, months]]
    if frequency == "WEEKLY":
        choices += [["BYDAY=MO,WE,SA,SU", positions]]
    if frequency in ("MONTHLY", "YEARLY"):
        choices += [[nth], [month_days], [weekdays, positions], [weekdays, month_days]]
    if frequency == "YEARLY":
        weeks = f"BYWEEKNO={some(pick, [1, 2, 13, 43, 52, 53, -1])}"
        choices += [[months], [months, nth], [weeks, weekdays], [f"BYYEARDAY={some(pick, [1, 60, 88, 366, -1])}"]]
    return pick.choice(choices)


def make_series(pick: random.Random) -> Series | None:
    frequency = pick.choice(["HOURLY", "DAILY", "WEEKLY", "WEEKLY", "MONTHLY", "MONTHLY", "YEARLY", "YEARLY"])
    interval = pick.choice([5, 11, 25] if frequency == "HOURLY" else [1, 1, 2, 3])
    parts = [f"FREQ={frequency}", f"INTERVAL={interval}", f"WKST={pick.choice(WEEKDAYS)}"]
    parts += day_filters(pick, frequency)
    if pick.random() < 0.2:
        parts += [f"BYHOUR={some(pick, list(range(24)))}", f"BYMINUTE={some(pick, [0, 15, 30, 59])}"]
    zone = pick.choice(list(ZONES))
    seed = datetime(2025, 1, 1, tzinfo=ZoneInfo(ZONES[zone])) + timedelta(minutes=30 * pick.randrange(25_000))
    # The start of a series must fit its rule, so it is an occurrence of the open-ended one.
    start = rrulestr(";".join(parts), dtstart=seed).after(seed + timedelta(days=7))
    if start is None:
        return None
    until = (start + timedelta(hours=pick.randrange(15_000))).astimezone(UTC)
    parts += pick.choice([[], [], [f"COUNT={pick.randint(1, 200)}"], [f"UNTIL={until:%Y%m%dT%H%M%SZ}"]])
    rule = ";".join(parts)
    # dateutil counts BYSETPOS in a first week from the start, where RFC 5545 takes the whole week.
    if frequency == "WEEKLY" and "BYSETPOS" in rule and f"WKST={WEEKDAYS[start.weekday()]}" not in rule:
        return None
    starts = list(takewhile(lambda it: it < HORIZON, rrulestr(rule, dtstart=start)))
    return Series(zone, rule, starts) if starts else None


def calendar(all_series: list[Series]) -> str:
    lines = ["BEGIN:VCALENDAR"]
    for name, changes in DEFINITIONS.items():
        lines += ["BEGIN:VTIMEZONE", f"TZID:{name}"]
        for kind, (time, before, after, day, month) in zip(["DAYLIGHT", "STANDARD"], changes, strict=True):
            lines += [f"BEGIN:{kind}", f"DTSTART:16010101T{time}", f"TZOFFSETFROM:{before}", f"TZOFFSETTO:{after}"]
            lines += [f"RRULE:FREQ=YEARLY;BYDAY={day};BYMONTH={month}", f"END:{kind}"]
        lines += ["END:VTIMEZONE"]
    for number, series in enumerate(all_series):
        lines += ["BEGIN:VEVENT", f"UID:{number}", f"SUMMARY:{number}", f"RRULE:{series.rule}"]
        lines += [f"DTSTART;TZID={series.zone}:{series.starts[0]:%Y%m%dT%H%M%S}", "END:VEVENT"]
    return "\r\n".join([*lines, "END:VCALENDAR", ""])


def found_on(day: date, home: Path) -> set[tuple[int, str]]:
    command = [os.environ["OVERSEER_BIN"], "--config", str(home / "sentinel.yml"), "journal", "context"]
    command += ["--date", str(day), "--section", "calendar", "--full", "--format", "json"]
    journal = json.loads(subprocess.run(command, env={"HOME": str(home)}, stdout=subprocess.PIPE, check=True).stdout)
    assert not journal["warnings"], journal["warnings"]
    return {(int(event["title"]), event["start"]) for event in journal["calendar"]}


def main() -> None:
    pick = random.Random(int(os.environ.get("SEED", "1")))
    all_series: list[Series] = []
    while len(all_series) < RULES:
        all_series += filter(None, [make_series(pick)])
    expected: defaultdict[date, set[tuple[int, str]]] = defaultdict(set)
    for number, series in enumerate(all_series):
        for start in series.starts:
            local = start.astimezone(READER)
            expected[local.date()].add((number, local.isoformat()))
    days = [date.fromisoformat(day) for day in HARD_DAYS.split()]
    days += [date(2025, 6, 1) + timedelta(days=pick.randrange(1000)) for _ in range(51)]

    differences = 0
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "all.ics").write_text(calendar(all_series), encoding="utf-8")
        sources = {"ical": [{"name": "all", "path": "~/all.ics"}]}
        (home / "sentinel.yml").write_text(json.dumps({"journal": {"time_zone": READER.key}, "integrations": sources}))
        for day in days:
            for number, when in sorted(found_on(day, home) ^ expected[day]):
                series, differences = all_series[number], differences + 1
                side = "missing" if (number, when) in expected[day] else "extra"
                print(f"{side} {when}: {series.rule} from {series.starts[0]} ({series.zone})")
    compared = sum(len(expected[day]) for day in days)
    print(f"{RULES} rules on {len(days)} days: {compared} occurrences, {differences} differences")
    sys.exit(1 if differences or not compared else 0)


if __name__ == "__main__":
    main()
