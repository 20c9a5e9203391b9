"""Compares overseer's review intervals with those of the Python `fsrs` package.

Seeded histories are imported without their intervals, so that overseer works each one out. Then
some entries get one more review through `overseer learning review`.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from fsrs import Card, Rating, Scheduler

HISTORIES = 1_000
REVIEWED_LIVE = 100
ZONE = "America/Chicago"
RATINGS = {"missed": Rating.Again, "hard": Rating.Hard, "good": Rating.Good, "easy": Rating.Easy}
# Weights that a user might have fitted to their own reviews.
FITTED = [0.3, 1.1, 3.2, 12.0, 7.0, 0.6, 2.1, 0.01, 1.6, 0.12, 1.0, 1.8, 0.1, 0.3, 2.2, 0.25, 2.9, 0.5, 0.3, 0.1, 0.25]


def history(rng: random.Random) -> list[dict[str, str]]:
    """Up to 25 reviews before today, some hours apart and some years."""
    at, reviews = datetime.now(UTC), []
    for _ in range(rng.randint(1, 25)):
        at -= timedelta(days=rng.choice([0.3, 1, 3, 10, 40, 400]) * rng.uniform(0.1, 2))
        reviews.append({"reviewed_at": at.isoformat(), "rating": rng.choices(list(RATINGS), [2, 2, 5, 1])[0]})
    return reviews


def expected(scheduler: Scheduler, reviews: list[dict[str, Any]]) -> list[int]:
    card, intervals = Card(card_id=1), []
    for review in reviews:
        # `fsrs` counts whole 24-hour spans and overseer calendar days, so it is given each day's date.
        day = datetime.fromisoformat(review["reviewed_at"]).astimezone(ZoneInfo(ZONE)).date()
        at = datetime.combine(day, time(), UTC)
        card, _ = scheduler.review_card(card, RATINGS[review["rating"]], at)
        intervals.append((card.due - at).days)
    return intervals


def overseer_schedule(settings: dict[str, Any], rng: random.Random) -> Any:
    with tempfile.TemporaryDirectory() as home:
        config = Path(home, "sentinel.yml")
        config.write_text(json.dumps({"learning": settings, "journal": {"time_zone": ZONE}}))

        def learning(*arguments: str, stdin: str = "") -> bytes:
            command = [os.environ["OVERSEER_BIN"], "learning", *arguments]
            environment = {"HOME": home, "OVERSEER_CONFIG": str(config)}
            return subprocess.check_output(command, input=stdin.encode(), env=environment)

        entries = [
            {"topic": f"Topic {number}", "description": "Text", "quiz": ["Why?"], "reviews": history(rng)}
            for number in range(HISTORIES)
        ]
        learning("import", "-", stdin=json.dumps({"entries": entries}))
        for entry_id in range(1, REVIEWED_LIVE + 1):
            learning("review", str(entry_id), rng.choice(list(RATINGS)))
        return json.loads(learning("export"))["entries"]


def agrees(settings: dict[str, Any], seed: int) -> bool:
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False, **settings)
    entries = overseer_schedule(settings, random.Random(seed))
    pairs = [
        (review["interval_days"], interval)
        for entry in entries
        for review, interval in zip(entry["reviews"], expected(scheduler, entry["reviews"]), strict=True)
    ]
    # overseer computes in 32 bits, so an interval near half a day may round the other way.
    rounded = sum(abs(ours - theirs) == 1 for ours, theirs in pairs)
    wrong = [(ours, theirs) for ours, theirs in pairs if abs(ours - theirs) > 1]
    print(f"{len(entries)} histories, {len(pairs)} intervals: {rounded} a day apart, {len(wrong)} further {wrong[:5]}")
    return len(entries) == HISTORIES and not wrong and rounded <= len(pairs) / 1_000


if __name__ == "__main__":
    results = [agrees({}, 1), agrees({"parameters": FITTED, "desired_retention": 0.85}, 2)]
    sys.exit(0 if all(results) else 1)
