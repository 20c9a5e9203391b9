"""Note search against ripgrep on 20,000 notes: `python3 benches/notes.py`. Needs `rg` on PATH."""

import json
from functools import partial

import harness
from prose import Prose

NOTES = 20_000


def write_vault(home: harness.Home, prose: Prose) -> None:
    for number in range(NOTES):
        paragraphs = [
            f"## {prose.words(3)}\n\n" + " ".join(prose.sentence() for _ in range(4))
            for _ in range(1 + int(prose.random.expovariate(1 / 5)))
        ]
        tags = f"---\ntags: [area-{number % 50:02}]\n---\n"
        home.write(f"vault/{number % 20}/{number % 200}/{number}.md", tags + "\n\n".join(paragraphs) + "\n")


def main() -> None:
    overseer, prose = harness.binary(), Prose(1)
    common, middling, rare = (prose.vocabulary[rank] for rank in (0, 200, 15_000))
    phrase = " ".join(prose.vocabulary[1:3])
    # Each query, and a pattern that gives ripgrep the same notes.
    queries = {
        "rare word": (rare, rare),
        "middling word": (middling, middling),
        "commonest word": (common, common),
        "phrase": (f'"{phrase}"', phrase.replace(" ", r"\s+")),
        "either word": (f"{rare} OR {middling}", f"{rare}|{middling}"),
        "tag": ("tag:area-07", "area-07"),
    }
    worst = 0.0
    with harness.home() as home:
        write_vault(home, prose)
        home.configure({"notes": {"vault": "~/vault"}})
        print("| Query | Notes found | overseer | `rg -il` | Ratio |\n|---|---|---|---|---|")
        for name, (query, pattern) in queries.items():
            ours = partial(home.run, overseer, "note", "search", query, "--format", "json")
            theirs = partial(home.run, "rg", "-ilU" if name == "phrase" else "-il", pattern, "vault")
            found = json.loads(ours())["total"]
            assert found == len(theirs().splitlines()) > 0, name
            our_time, their_time = harness.medians([ours, theirs], 9)
            worst = max(worst, our_time / their_time)
            print(f"| {name} | {found:,} | {our_time:.0f} ms | {their_time:.0f} ms | {our_time / their_time:.2f} |")
    harness.conclude("within 2x of ripgrep", worst <= 2)


if __name__ == "__main__":
    main()
