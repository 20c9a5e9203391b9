"""The action, the hooks, the release archive and the manual's recipes."""

import json
import shutil

import yaml
from conftest import BINARY, CONFIG, ROOT, Sandbox, examples


def runner(sandbox: Sandbox) -> dict[str, str]:
    files = {name: str(sandbox.write(name, "")) for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_PATH")}
    return files | {"RUNNER_TEMP": str(sandbox.home), "GITHUB_ACTION_PATH": str(ROOT)}


def run_check_step(sandbox: Sandbox, code: int, event: dict[str, str] | None = None, **given: str) -> dict[str, str]:
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    step = action["runs"]["steps"][1]
    inputs = {f"${{{{ inputs.{name} }}}}": given.get(name, it["default"]) for name, it in action["inputs"].items()}
    env = {name: inputs[value] if name.startswith("INPUT_") else "" for name, value in step["env"].items()}
    sandbox.sh(step["run"], code, **runner(sandbox), **(env | (event or {})))
    return dict(line.split("=", 1) for line in (sandbox.home / "GITHUB_OUTPUT").read_text().splitlines())


def test_the_action_checks_and_leaves_reports(sandbox: Sandbox) -> None:
    outputs = run_check_step(sandbox, 1)
    assert outputs["exit-code"] == "1"
    assert len(json.loads(sandbox.sh(f"cat {outputs['sarif']}"))["runs"][0]["results"]) == 3
    assert "docs/licence" in (sandbox.home / "GITHUB_STEP_SUMMARY").read_text()
    run_check_step(sandbox, 0, args="--only\ndocs/todo\n")
    run_check_step(sandbox, 1, args="--only=docs/todo", strict="true")
    assert run_check_step(sandbox, 2, path="$(touch ran)") == {"exit-code": "2"}
    assert not (sandbox.repo / "ran").exists()


def test_the_action_verifies_a_change_until_it_is_approved(sandbox: Sandbox) -> None:
    test = "require('node:test'){}('cools', () => require('node:assert').equal(1 + 1, 2));\n"
    sandbox.write("project/a.test.js", test.format("") + test.format("").replace("cools", "heats"))
    base = sandbox.sh("git add -A; git commit -qm 'Add tests'; git rev-parse HEAD").strip()
    sandbox.write("project/a.test.js", test.format(".skip") + test.format("").replace("cools", "heats"))
    sandbox.sh("git commit -qam 'Skip a test'")
    run_check_step(sandbox, 1, {"EVENT_BASE": base}, verify="true", trust="true")
    assert "a.test.js" in (sandbox.home / "GITHUB_STEP_SUMMARY").read_text()
    run_check_step(sandbox, 0, {"EVENT_BASE": base, "EVENT_APPROVED": "true"}, verify="true", trust="true")
    run_check_step(sandbox, 0, {"EVENT_BASE": "0" * 40}, verify="true", trust="true")


def test_the_action_installs_a_release_archive(sandbox: Sandbox) -> None:
    release, target = sandbox.home / "owner/overseer/releases/download/v0.1.0", "x86_64-unknown-linux-musl"
    small = sandbox.write("small/overseer", f'#!/bin/sh\nexec {BINARY} "$@"\n')
    sandbox.sh(f"chmod +x {small}; cd {ROOT}; packaging/archive.sh {small} {target} {release}")
    env = runner(sandbox) | {"RUNNER_OS": "Linux", "RUNNER_ARCH": "X64", "ACTION_REF": "v0.1.0"}
    env |= {"ACTION_REPOSITORY": "owner/overseer", "GITHUB_SERVER_URL": sandbox.home.as_uri()}
    sandbox.sh(f"{ROOT}/packaging/action-install.sh", 0, **env)
    sandbox.sh('"$(cat ~/GITHUB_PATH)/overseer" --version; test -s ~/overseer/share/man/man1/overseer-check.1')
    sandbox.sh(f"echo tampered >> {release}/overseer-{target}.tar.gz; rm ~/overseer/bin/overseer")
    sandbox.sh(f"{ROOT}/packaging/action-install.sh", 1, **env)
    assert not (sandbox.home / "overseer/bin/overseer").exists()


def test_the_hook_stops_a_commit_until_the_check_passes(sandbox: Sandbox) -> None:
    hooks = sandbox.home / "hooks"
    hooks.mkdir()
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
    sandbox.sh("cd ~/hooks; git init -q; git add -A; git commit -qm 'Add hooks'; git tag v0.1.0")
    config = yaml.safe_load(examples("pre-commit")[0])
    config["repos"][0] |= {"repo": str(hooks), "hooks": [{"id": "overseer-fix"}, {"id": "overseer-system"}]}
    sandbox.write("project/.pre-commit-config.yaml", json.dumps(config))
    sandbox.sh("pre-commit install; git add -A; git commit -m 'Add hooks'", 1)
    sandbox.sh("touch LICENSE; git add -A; git commit -m 'Add hooks'")


def test_the_recipes_are_valid(sandbox: Sandbox) -> None:
    for workflow in examples("workflow"):
        sandbox.sh(f"actionlint {sandbox.write('workflow.yml', workflow)}")
    sandbox.sh(f"check-jsonschema --builtin-schema vendor.gitlab-ci {sandbox.write('ci.yml', examples('gitlab')[0])}")
    sandbox.sh(f"kubernetes-validate --strict {sandbox.write('job.yml', examples('kubernetes')[0])}")


def test_the_shard_recipes_check_every_repository(sandbox: Sandbox) -> None:
    repos = [{"name": f"repo {number}", "url": sandbox.repo.as_uri()} for number in range(6)]
    repos.append({"name": "gone", "url": (sandbox.home / "absent").as_uri()})
    sandbox.write(".config/overseer/sentinel.yml", f"{CONFIG}repos: {json.dumps(repos)}")
    matrix = yaml.safe_load(examples("workflow")[2])["jobs"]["shard"]["steps"][3]["run"]
    job = yaml.safe_load(examples("kubernetes")[0])["spec"]["template"]["spec"]["containers"][0]["command"][2]
    for script in (matrix, job):
        for index in range(4):
            sandbox.sh(f"rm -rf ~/dev\n{script}", 0, INDEX=str(index + 1), JOB_COMPLETION_INDEX=str(index))
        merged = json.loads(sandbox.sh("overseer fleet merge results/*.json --format json", 2))
        assert merged["summary"] == {"pass": 0, "fail": 6, "error": 1}
        sandbox.sh("rm -r results")
