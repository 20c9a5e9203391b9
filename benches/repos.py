"""The status of 100 repositories against a shell loop: `python3 benches/repos.py`."""

import json
import shutil
from functools import partial

import harness
from prose import Prose

REPOSITORIES = 100
FILES = 300
LOOP = 'for repo in dev/*; do git -C "$repo" status --porcelain=v2 --branch; done'


def make_repositories(home: harness.Home) -> None:
    prose = Prose(2)
    for number in range(FILES):
        home.write(f"origin/src/part{number % 25}/file{number}.md", f"# Part\n\n{prose.sentence()}\n")
    home.run("sh", "-ec", "cd origin; git init -q -b main; git add .; git commit -qm Start; git gc -q")
    for number in range(REPOSITORIES):
        home.run("git", "clone", "-q", "origin", f"dev/{number:03}")
        if number % 3 == 0:
            home.write(f"dev/{number:03}/src/part0/file0.md", "# Changed\n")
    shutil.rmtree(home.path / "origin")
    # Until an index is newer than its files, git compares their contents.
    home.run("sh", "-c", f"sleep 1; {LOOP}")


def main() -> None:
    overseer = harness.binary()
    with harness.home() as home:
        make_repositories(home)
        home.configure({"repo_dirs": ["~/dev"]})
        full = partial(home.run, overseer, "repos", "status", "--format", "json")
        git_only = partial(full, "--git-only")
        loop = partial(home.run, "sh", "-c", LOOP)
        repos = json.loads(git_only())["repos"]
        assert len(repos) == REPOSITORIES
        assert sum(repo["change_count"] for repo in repos) == loop().count(b"\n1 ") > 0
        times = harness.medians([loop, git_only, full], 9)
    print("| Work | Time | Speed against the loop |\n|---|---|---|")
    for name, taken in zip(("shell loop", "`--git-only`", "with phases and findings"), times, strict=True):
        print(f"| {name} | {taken:.0f} ms | {times[0] / taken:.2f}x |")
    harness.conclude("git status at least 1.5x as fast as the loop", times[0] / times[1] >= 1.5)


if __name__ == "__main__":
    main()
