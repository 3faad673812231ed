PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test bench docs

demo: .venv/.plain
	@rm -f demo.db demo.db-wal demo.db-shm demo.db-journal
	$(BIN)/wounds -c demo.db demo

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n auto

bench: .venv/.dev
	$(BIN)/python -m tests.bench.run

docs: .venv/.dev
	$(BIN)/python -m tests.generated_docs

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.plain: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@$(BIN)/python -m compileall -q ledger projections
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	@$(BIN)/python -m compileall -q ledger projections
	@touch $@
