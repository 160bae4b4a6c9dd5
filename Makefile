# Every target sets up .venv itself. `make notebooks ONLY=03` builds one lesson, as do the others.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint notebooks homework site slides figures pictures bench

lab: .venv/.lab
	$(BIN)/python -m jupyterlab --allow-root notebooks

test: .venv/.dev
	$(BIN)/python -m pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/.dev
	$(BIN)/python -m tools.notebooks $(ONLY)

homework: .venv/.dev
	$(BIN)/python -m tools.notebooks --homework $(ONLY)

site slides: .venv/.dev node_modules/.package-lock.json
	$(BIN)/python -m tools.$@ $(ONLY)

figures: .venv/.dev
	$(BIN)/python -m tools.audit $(ONLY)

pictures: .venv/.dev
	$(BIN)/python -m tools.pictures

bench: .venv/.bench site
	for name in solvers table lessons sliders player; do $(BIN)/python -m benchmarks.$$name || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.lab: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[dev]"
	touch $@

.venv/.bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e ".[dev,bench]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci
