"""Imports point one way."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import tsl_sim

PACKAGE = Path(tsl_sim.__file__).parent
LAYERS = [
    "files",
    "dice",
    "language",
    "scenario",
    "rules",
    "figures",
    "present",
    "policies",
    "engines",
    "studies",
    "apps",
]


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_imports_nothing_to_its_right(layer):
    later = tuple(f"tsl_sim.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    offences = [
        (path.name, node.module)
        for path in (PACKAGE / layer).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith(later)
    ]
    assert offences == []


@pytest.mark.parametrize("command", ["--help", "odds 2d6+1"])
def test_quick_commands_load_no_heavy_library(command):
    run = [sys.executable, "-X", "importtime", "-m", "tsl_sim", *command.split()]
    imports = subprocess.run(run, capture_output=True, text=True, check=True, cwd=PACKAGE.parent).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert loaded & {"numpy", "pydantic", "pandas", "scipy", "matplotlib"} == set()


def test_help_cuts_no_summary_short(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    summaries = cli("--help").out.partition("Commands:")[2].strip().splitlines()
    assert summaries
    assert [line for line in summaries if line.endswith("...")] == []
