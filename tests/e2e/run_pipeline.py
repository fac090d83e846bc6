"""Runs a CI pipeline's steps on this machine: run_pipeline.py github|gitlab REPOSITORY FOLDER.

Each job gets a fresh clone. The actions for caches and artefacts are modelled on folders below
FOLDER. It prints one line for each job, and leaves the artefacts in FOLDER/artefacts.
"""
import fnmatch
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

kind, repository, folder = sys.argv[1], Path(sys.argv[2]).resolve(), Path(sys.argv[3]).resolve()
artefacts, caches, temp = folder / "artefacts", folder / "caches", folder / "temp"
shutil.rmtree(artefacts, ignore_errors=True)
artefacts.mkdir(parents=True)


def copy(source, target):
    shutil.copytree(source, target, symlinks=True, dirs_exist_ok=True)


def shell(script, work, env):
    return subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=work, env=env,
                          stdout=sys.stderr, check=False).returncode == 0


def clone(work):
    subprocess.run(["git", "clone", "-q", repository, work], check=True)


class Job:
    def __init__(self, env, context):
        shutil.rmtree(temp, ignore_errors=True)
        temp.mkdir()
        self.work = Path(tempfile.mkdtemp(dir=folder))
        self.env = {**os.environ, **env, "RUNNER_TEMP": str(temp),
                    "GITHUB_OUTPUT": str(temp / "output"), "GITHUB_PATH": str(temp / "path")}
        self.context = {**context, "runner.temp": str(temp)}
        self.ok = True

    def fill(self, text):
        return re.sub(r"\$\{\{ (.*?) \}\}", lambda match: self.context[match[1]], str(text))

    def wants(self, condition):
        if condition == "${{ !cancelled() }}":
            return True
        unless = condition and re.fullmatch(r"(\S+) != 'true'", condition)[1]
        return self.ok and self.context.get(unless) != "true"

    def run(self, step):
        for name in "output", "path":
            (temp / name).write_text("")
        env = {name: self.fill(value) for name, value in step.get("env", {}).items()}
        self.ok &= shell(self.fill(step["run"]), self.work, {**self.env, **env})
        for path in (temp / "path").read_text().splitlines():
            self.env["PATH"] = path + ":" + self.env["PATH"]
        return dict(line.split("=", 1) for line in (temp / "output").read_text().splitlines())

    def use(self, action, given):
        path = self.work / given.get("path", "")
        if action == "actions/checkout":
            clone(self.work)
        elif action == "actions/cache/restore":
            if (caches / given["key"]).exists():
                copy(caches / given["key"], path)
                return {"cache-hit": "true"}
        elif action == "actions/cache/save":
            copy(path, caches / given["key"])
        elif action == "actions/upload-artifact":
            assert not any(re.search(r'[":<>|*?\r\n]', file.name) for file in path.rglob("*"))
            (artefacts / given["name"]).mkdir()
            if path.is_file():
                shutil.copy(path, artefacts / given["name"])
            elif path.exists():
                copy(path, artefacts / given["name"])
        elif action == "actions/download-artifact":
            names = fnmatch.filter(os.listdir(artefacts), given["pattern"])
            for name in names:
                copy(artefacts / name, path if len(names) == 1 else path / name)
        else:
            composite = yaml.safe_load((self.work / action / "action.yml").read_text())
            for name, described in composite["inputs"].items():
                self.context["inputs." + name] = given.get(name, described["default"])
            self.steps(composite["runs"]["steps"])
        return {}

    def steps(self, steps):
        for step in steps:
            if not self.wants(step.get("if")):
                continue
            given = {name: self.fill(value) for name, value in step.get("with", {}).items()}
            outputs = self.run(step) if "run" in step else self.use(step["uses"].split("@")[0], given)
            for name, value in outputs.items():
                self.context[f"steps.{step.get('id')}.outputs.{name}"] = value


def run_github():
    workflow = yaml.safe_load((repository / ".github/workflows/frames.yml").read_text())
    failed = set()
    for name, described in workflow["jobs"].items():
        if described.get("needs") in failed and "if" not in described:
            continue
        shards = described.get("strategy", {}).get("matrix", {}).get("shard", [""])
        for index, shard in enumerate(shards):
            job = Job(workflow["env"], {"matrix.shard": shard, "strategy.job-index": str(index)})
            job.steps(described["steps"])
            if not job.ok:
                failed.add(name)
            print(f"{name} {shard}".strip(), "passed" if job.ok else "failed")


def run_gitlab():
    pipeline = yaml.safe_load((repository / ".gitlab-ci.yml").read_text())
    variables, default = pipeline.pop("variables"), pipeline.pop("default")
    for name, described in pipeline.items():
        total = described.get("parallel", 1)
        for index in range(1, total + 1):
            work = Path(tempfile.mkdtemp(dir=folder))
            clone(work)
            copy(caches / "gitlab", work)
            if described["stage"] == ".post":
                copy(artefacts, work)
            env = {**os.environ, **variables, "CI_NODE_INDEX": str(index), "CI_NODE_TOTAL": str(total)}
            ok = shell("\n".join(default["before_script"] + described["script"]), work, env)
            for path in described["artifacts"]["paths"]:
                copy(work / path, artefacts / path)
            print(name, "passed" if ok else "failed")


if kind == "github":
    run_github()
else:
    run_gitlab()
