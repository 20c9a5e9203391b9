"""Times every report format on 50,000 and 500,000 findings, and `fleet` on 200 and 2,000 repositories."""

import subprocess
from functools import partial

import harness

FORMATS = ("human", "json", "sarif", "github", "gitlab", "junit", "markdown", "html")
MOST_GROWTH = 12


def run(place: harness.Home, *command: str) -> None:
    ran = subprocess.run(command, cwd=place.path, env=place.env, stdout=subprocess.DEVNULL, check=False)
    assert ran.returncode == 1, command


def compare(place: harness.Home, name: str, small: list[str], large: list[str]) -> bool:
    little, much = harness.medians([partial(run, place, *small), partial(run, place, *large)], rounds=3)
    print(f"{name:<10}{little:>8.0f} ms{much:>8.0f} ms{much / little:>8.1f}x")
    return much <= little * MOST_GROWTH


def main() -> None:
    overseer = harness.binary()
    with harness.home() as place:
        place.configure({"rules": [{"id": "bench/todo", "files": "**/*.txt", "forbids": "TODO", "help": "Do it"}]})
        for folder, files in (("small", 500), ("large", 5000)):
            for number in range(files):
                place.write(f"{folder}/{number % 50}/{number}.txt", "".join(f"TODO {line}\n" for line in range(100)))
        print(f"{'':<10}{'1x input':>11}{'10x input':>11}")
        check = [overseer, "check", "--only", "bench/todo", "--format"]
        met = [compare(place, form, [*check, form, "small"], [*check, form, "large"]) for form in FORMATS]

        repos = [f"fleet/{number}" for number in range(2000)]
        for repo in repos:
            for name, text in (("README.md", "# Title\n"), ("notes.txt", "TODO\n"), ("app.yml", "name: app\n")):
                place.write(f"{repo}/{name}", text)
        met.append(compare(place, "fleet", [overseer, "fleet", *repos[:200]], [overseer, "fleet", *repos]))
    harness.conclude(f"ten times the input takes at most {MOST_GROWTH} times as long", all(met))


if __name__ == "__main__":
    main()
