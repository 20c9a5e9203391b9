"""The journal's local sources, each at two sizes."""

import json
import random
import subprocess
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from harness import Home, binary, conclude, home, medians

DAY = datetime(2026, 3, 10)


def calendar(place: Home, events: int) -> None:
    """Five years of invitations, of which one in ten recurs."""
    pick = random.Random(1)
    rules = ["FREQ=WEEKLY;BYDAY=TU,TH;COUNT=40", "FREQ=MONTHLY;BYDAY=2TU", "FREQ=DAILY;UNTIL=20250601T000000Z"]
    lines = ["BEGIN:VCALENDAR"]
    for number in range(events):
        start = DAY - timedelta(hours=pick.randrange(5 * 365 * 24))
        lines += ["BEGIN:VEVENT", f"UID:{number}", f"SUMMARY:Meeting {number}", "DURATION:PT30M"]
        lines += [f"DTSTART;TZID=America/Chicago:{start:%Y%m%dT%H%M%S}", "DESCRIPTION:" + "agenda " * 9]
        lines += [" " + "agenda " * 10] * 3
        lines += [f"ATTENDEE;PARTSTAT=ACCEPTED:mailto:guest{guest}@example.com" for guest in range(6)]
        lines += [f"RRULE:{pick.choice(rules)}"] if number % 10 == 0 else []
        lines += ["END:VEVENT"]
    place.write("work.ics", "\r\n".join([*lines, "END:VCALENDAR"]))
    place.configure({"integrations": {"ical": [{"name": "work", "path": "~/work.ics"}]}})


def worklog(place: Home, megabytes: int) -> None:
    """A megabyte to a session, of which one in ten falls on the day."""
    for number in range(megabytes):
        stamp = f"{DAY + timedelta(days=number % 10, hours=12):%Y-%m-%dT%H:%M:%SZ}"
        result = {"type": "tool_result", "content": "a line of output\n" * 270}
        line = json.dumps({"type": "user", "message": {"content": [result]}, "timestamp": stamp, "cwd": "/work"})
        place.write(f".claude/projects/work/{number}.jsonl", f"{line}\n" * 200)


def commits(place: Home, repositories: int) -> None:
    """Fifty commits in each, one a day."""
    stamps = [int((DAY + timedelta(days=offset, hours=12)).timestamp()) for offset in range(-45, 5)]
    for number in range(repositories):
        path = str(place.path / "dev" / str(number))
        history = "".join(
            f"commit refs/heads/main\ncommitter Test <test@example.com> {stamp} +0000\ndata <<END\n{number}\nEND\n"
            for stamp in stamps
        )
        place.run("git", "init", "--quiet", "--initial-branch=main", path)
        subprocess.run(["git", "-C", path, "fast-import", "--quiet"], input=history.encode(), env=place.env, check=True)
    place.configure({"repo_dirs": ["~/dev"], "journal": {"emails": ["test@example.com"]}})


def gather(overseer: str, place: Home, section: str) -> None:
    arguments = ["journal", "context", "--date", f"{DAY:%Y-%m-%d}", "--section", section, "--format", "json"]
    journal = json.loads(place.run(overseer, *arguments))
    assert journal[section] and not journal["warnings"], journal


def main() -> None:
    overseer = binary()
    sources: list[tuple[Callable[[Home, int], None], int, str]] = [
        (calendar, 3000, "events"),
        (worklog, 20, "MB"),
        (commits, 10, "repositories"),
    ]
    print("| Source | Small | Ten times that | Ratio |\n|---|---|---|---|")
    ratios = []
    for prepare, size, unit in sources:
        section = prepare.__name__
        with home() as small, home() as large:
            prepare(small, size)
            prepare(large, size * 10)
            short, long = medians([partial(gather, overseer, place, section) for place in (small, large)], rounds=5)
        ratios.append(long / short)
        print(f"| {section}, {size} {unit} | {short:.0f} ms | {long:.0f} ms | {long / short:.1f} |")
    conclude("ten times the input costs at most twelve times the time", max(ratios) <= 12)


if __name__ == "__main__":
    main()
