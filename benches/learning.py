"""Due and search with 5,000 and with 50,000 entries: `python3 benches/learning.py`.

Calls go to a running server, where no start-up time hides the growth.
"""

import json
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from functools import partial

import harness
from prose import Prose

SIZES = (5_000, 50_000)


def deck(size: int) -> str:
    """Entries added over a year, most of which are overdue."""
    prose, now = Prose(3), datetime.now(UTC)
    entries = []
    for number in range(size):
        added = now - timedelta(days=365 * (1 - number / size))
        entries.append(
            {
                "topic": f"{prose.words(3)} {number}",
                "description": " ".join(prose.sentence() for _ in range(3)),
                "quiz": [prose.words(8) + "?" for _ in range(2)],
                "reviews": [{"reviewed_at": added.isoformat(), "rating": prose.random.choice(["good", "easy"])}],
            }
        )
    return json.dumps({"entries": entries})


def main() -> None:
    overseer, words = harness.binary(), Prose(3).vocabulary
    calls = {
        "`learning_due`": ("learning_due", {}),
        "`learning_search`, rare word": ("learning_search", {"query": words[2_000]}),
        "`learning_search`, middling word": ("learning_search", {"query": words[200]}),
        "`learning_search`, commonest word": ("learning_search", {"query": words[0]}),
        "`learning_search`, start of a word": ("learning_search", {"query": words[200][:5]}),
        "`learning_search`, two common words": ("learning_search", {"query": f"{words[5]} {words[9]}"}),
    }
    worst = 0.0
    with ExitStack() as stack:
        servers = []
        for size in SIZES:
            home = stack.enter_context(harness.home())
            home.write("deck.json", deck(size))
            home.run(overseer, "learning", "import", "deck.json")
            servers.append(stack.enter_context(closing(harness.Server(overseer, home))))
        print(f"| Call | {SIZES[0]:,} entries | {SIZES[1]:,} entries | Ratio |\n|---|---|---|---|")
        for name, (tool, arguments) in calls.items():
            contenders = [partial(server.call, tool, arguments) for server in servers]
            assert all(call()["entries"] for call in contenders), name
            small, large = harness.medians(contenders, 60)
            worst = max(worst, large / small)
            print(f"| {name} | {small:.2f} ms | {large:.2f} ms | {large / small:.2f} |")
    harness.conclude("ten times the entries take at most 3x the time", worst <= 3)


if __name__ == "__main__":
    main()
