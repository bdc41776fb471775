"""Checks against samples and cases that are not ours to publish. `--reference=FOLDER` says where they are."""

import json

import pytest

from skillkeeper.cli.main import main


@pytest.fixture
def reference(request):
    return request.config.getoption("reference") or pytest.skip("needs --reference=FOLDER")


@pytest.fixture
def folder(reference, request):
    return reference / "cases" / request.param


@pytest.fixture
def inspect(capsys):
    def run(*words):
        capsys.readouterr()  # A sidecar in this process prints too.
        main(["inspect", "--json", *map(str, words)])
        return json.loads(capsys.readouterr().out)

    return run
