PYTHON ?= python3
EXTRAS ?= dev
BIN := .venv/bin
DEMO := $(BIN)/autograder grade linear_regression examples/linear_regression
CANNOT_CONFINE := 3

.PHONY: demo test lint audit bench

demo: .venv/installed
	@$(DEMO) || { status=$$?; [ $$status = $(CANNOT_CONFINE) ] || exit $$status; \
		echo "The examples are our own, so they are graded unconfined."; $(DEMO) --no-sandbox; }

test: .venv/installed-$(EXTRAS)
	$(BIN)/pytest -q -n auto --dist loadfile

lint: .venv/installed-$(EXTRAS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

audit: .venv/installed
	$(BIN)/autograder audit

bench: .venv/installed-$(EXTRAS)
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/portal.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[$*]'
	@touch .venv/installed $@
