"""The tests run against the installed wheel, and its `keymove` command."""

import json
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def command():
    def run(*words):
        program = Path(sysconfig.get_path("scripts")) / "keymove"
        return subprocess.run([program, *words], capture_output=True, encoding="utf-8")

    return run


@pytest.fixture(scope="session")
def records(command):
    def run(*words):
        return [json.loads(line) for line in command(*words, "--format=jsonl").stdout.splitlines()]

    return run
