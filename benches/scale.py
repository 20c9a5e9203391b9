"""Times commands on generated inputs and on ten times as much: 800,000 small files, and 500,000 findings."""

import subprocess
from functools import partial

from harness import Home, binary, conclude, home, medians

FILES = (80_000, 800_000)
FINDINGS = (50_000, 500_000)
FILES_PER_PACKAGE = 400
FINDINGS_PER_FILE = 50
ROUNDS = 3
GROWTH = 12

ON_TREES = {
    "`check`, default packs": "check",
    "`check --changed`, default packs": "check --changed",
    "`check`, cross-file rules": "check --config cross/sentinel.yml",
    "`fix --dry-run`, default packs": "fix --dry-run",
    "`infer`": "infer",
    "`plan --dry-run`": "plan --dry-run",
}
ON_FINDINGS = {
    "`check`": "check --config noisy/sentinel.yml",
    "`check --format json`": "check --config noisy/sentinel.yml --format json",
    "`fix --dry-run`": "fix --config noisy/sentinel.yml --dry-run",
    "`baseline --dry-run`": "baseline --config noisy/sentinel.yml --dry-run",
}
CROSS_FILE_RULES = """packs: []
rules:
  - {id: pairs, files: "**/m*0.js", assert: "exists(file.dir ~ '/' ~ file.stem[:-1] ~ '1.js')"}
  - {id: manifests, dirs: "packages/*", assert: "'package.json' in dir.files"}
  - {id: names, files: "packages/*/package.json", each: $.name, unique: value}
  - {id: collisions, files: "**", unique: path | lower}
"""
NOISY_RULES = """packs: []
rules:
  - {id: no-var, files: "**/*.js", forbids: '\\bvar\\b', message: "{{ line }}: use let", fix: {replace: let}}
"""


def make_tree(place: Home, name: str, files: int, text: str) -> None:
    place.write(f"{name}/package.json", '{"name": "root", "private": true, "workspaces": ["packages/*"]}\n')
    for package in range(-(-files // FILES_PER_PACKAGE)):
        folder = f"{name}/packages/p{package}"
        place.write(f"{folder}/package.json", f'{{"name": "p{package}", "version": "1.0.0"}}\n')
        place.write(f"{folder}/README.md", f"# p{package}\n\nSee [the manifest](package.json).\n")
        for module in range(min(FILES_PER_PACKAGE, files - package * FILES_PER_PACKAGE)):
            place.write(f"{folder}/src/d{module // 20}/m{module}.js", text)
    place.run("sh", "-ec", f"cd {name}; git init -q; git add -A; git -c gc.auto=0 commit -qm Files")
    place.write(f"{name}/packages/p0/src/new.js", text)


def main() -> None:
    overseer, worst = binary(), 0.0
    with home() as place:
        place.write("cross/sentinel.yml", CROSS_FILE_RULES)
        place.write("noisy/sentinel.yml", NOISY_RULES)
        for files in FILES:
            make_tree(place, f"files-{files}", files, "export const port = process.env.PORT;\n")
        for findings in FINDINGS:
            lines = "".join(f"var v{line} = 1;\n" for line in range(FINDINGS_PER_FILE))
            make_tree(place, f"findings-{findings}", findings // FINDINGS_PER_FILE, lines)

        def call(arguments: str, tree: str) -> None:
            command = [overseer, *arguments.split(), tree]
            assert subprocess.run(command, cwd=place.path, env=place.env, stdout=subprocess.DEVNULL).returncode < 2

        for unit, sizes, commands in (("files", FILES, ON_TREES), ("findings", FINDINGS, ON_FINDINGS)):
            print(f"\n| Command | {sizes[0]:,} {unit} | {sizes[1]:,} {unit} | Growth |\n|---|---|---|---|")
            for label, arguments in commands.items():
                small, large = medians([partial(call, arguments, f"{unit}-{size}") for size in sizes], ROUNDS)
                worst = max(worst, large / small)
                print(f"| {label} | {small:.0f} ms | {large:.0f} ms | {large / small:.1f}x |", flush=True)
    conclude(f"ten times the input takes at most {GROWTH} times as long", worst <= GROWTH)


if __name__ == "__main__":
    main()
