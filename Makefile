PYTHON ?= python3
VENV ?= .venv
E2E_TESTS ?= tests/e2e
BIN := $(VENV)/bin
# Left to itself, xdist keeps the files with the fewest tests for last, and those are the longest.
IN_BROWSER := --dist loadfile --no-loadscope-reorder -p no:django
# The tests start several processes, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-in-process test-in-browser audit lint bench chaos messages words setup setup-dev setup-lint

run: setup
	$(BIN)/python manage.py serve $(ARGS)

# Playwright's event loop cannot share a process with Django's test database, hence two runs.
# They go side by side, and the first takes the processor time that the browsers leave while they wait.
test: setup-dev
	@$(MAKE) --no-print-directory --keep-going --jobs 2 test-in-process test-in-browser

test-in-process: setup-dev
	nice -n 5 $(BIN)/pytest -n 2 --ignore tests/e2e --ignore tests/audit

test-in-browser: setup-dev
	$(BIN)/pytest -n 2 $(IN_BROWSER) $(E2E_ARGS) $(E2E_TESTS)

audit: setup-dev
	$(BIN)/pytest -n 3 $(IN_BROWSER) $(E2E_ARGS) tests/audit

lint: setup-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint --quiet
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

bench: setup-dev
	$(BIN)/python -m bench

chaos: setup-dev
	$(BIN)/python -m chaos $(ARGS)

messages: setup-dev
	$(BIN)/python -m tools.messages

words: setup
	@$(call install,requirements-words.txt)
	$(BIN)/python -m tools.words

setup: $(BIN)/python
	@$(call install,requirements.txt)

setup-dev: $(BIN)/python
	@$(call install,requirements-dev.txt)

setup-lint: $(BIN)/python
	@$(call install,requirements-lint.txt)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "MindSoccer needs Python 3.11 or later: make PYTHON=python3.11 run")'
	$(PYTHON) -m venv $(VENV)

# Compares contents rather than dates, so that switching branches does not reinstall.
# Python compiles what it imports, which is a small part of what pip would compile.
# The pip that comes with Python 3.11 takes over twice as long as a recent one, and serves if none can be had.
PIP_INSTALL = $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check
define install
cat requirements*.txt | cmp -s - $(VENV)/$(1).installed || { \
	echo "Installing $(1) into $(VENV)…"; \
	$(PIP_INSTALL) "pip>=25"; $(PIP_INSTALL) -r $(1) && \
	cat requirements*.txt > $(VENV)/$(1).installed; }
endef
