PYTHON ?= python3
BIN := .venv/bin
FLOOR := tools/browser-floor
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run bench test test-browser test-postgres check check-scripts check-floor format lock

run: .venv/run.installed
	$(BIN)/parlour serve $(ARGS)

test: .venv/dev.installed
	$(PYTEST) --ignore tests/browser $(ARGS)

# The pages, in Chromium, and one game of each kind in Firefox and WebKit.
test-browser: .venv/dev.installed
	$(PYTEST) tests/browser $(ARGS)

# The API tests again, with their servers on a throwaway PostgreSQL.
test-postgres: .venv/dev.installed
	TEST_DATABASE=postgres $(PYTEST) tests/web tests/tables tests/games/*/test_api*.py $(ARGS)

bench: .venv/dev.installed
	$(BIN)/python -m bench $(ARGS)

check: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The pages' JavaScript, by its JSDoc types. Only this and check-floor need Node.
check-scripts: $(FLOOR)/node_modules
	$(FLOOR)/node_modules/.bin/tsc --project jsconfig.json

# The pages use nothing that the oldest supported browsers lack.
check-floor: $(FLOOR)/node_modules
	node --test $(FLOOR)/check.test.js
	node $(FLOOR)/check.js src

$(FLOOR)/node_modules: $(FLOOR)/package-lock.json
	cd $(FLOOR) && npm ci --no-audit --no-fund
	@touch $@

format: .venv/dev.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

# Pins the dependencies again after a change to pyproject.toml. Needs uv.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
lock:
	$(COMPILE) --all-extras --group build --group dev --output-file requirements/dev.txt
	$(COMPILE) --group build --constraint requirements/dev.txt --output-file requirements/run.txt
	requirements/check-wheels

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Parlour needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --require-hashes --requirement $<
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --editable .
	@touch $@
