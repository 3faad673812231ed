PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := .venv/node/node_modules/.bin

.PHONY: serve demo test test-oldest bench docs

serve: .venv/.plain
	$(BIN)/wounds serve

demo: .venv/.plain
	@rm -f demo.db demo.db-wal demo.db-shm demo.db-journal
	$(BIN)/wounds -c demo.db demo

test: .venv/.dev .venv/.node
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(NODE_BIN)/biome ci --error-on-warnings --config-path .ci ledger/web/static/*.js
	$(NODE_BIN)/tsc --project .ci
	$(BIN)/pytest -n auto

# The help pages are laid out by click, so they are compared only under the newest.
test-oldest:
	$(PYTHON) -m venv --clear .venv/oldest
	grep -oE '"[a-z._-]+(\[binary\])?>=[0-9.]+' pyproject.toml | tr -d '"' | sed 's/>=/==/' > .venv/oldest/versions.txt
	.venv/oldest/bin/pip install --quiet --editable '.[dev]' --requirement .venv/oldest/versions.txt
	.venv/oldest/bin/pytest -n auto --deselect tests/test_docs.py::test_the_generated_pages_are_not_stale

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

.venv/.node: Makefile | $(BIN)/python
	npm install --silent --no-package-lock --no-save --prefix .venv/node @biomejs/biome@2.6.11 typescript@7.1.2 axe-core@4.11.0
	@touch $@
