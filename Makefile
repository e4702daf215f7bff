PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c deploy/constraints.txt
SOURCES := pyproject.toml deploy/constraints.txt $(wildcard bot/locales/*.po)

# Without the cache of bytecode, each process that a test starts would compile the bot again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint messages screenshots bench

run: .venv/ready-demo
	@$(BIN)/tunge

test: .venv/ready-dev
	$(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder

lint: .venv/ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: .venv/ready-dev
	$(BIN)/python -m bot.locales.catalogues

screenshots: .venv/ready-dev
	$(BIN)/python docs/draw_rules.py
	$(BIN)/python -m tests.browser.screenshots

bench: .venv/ready-dev
	$(BIN)/python -u -m benchmarks.load $(SCENES)

# Installing also compiles the translations.
.venv/ready-%: $(SOURCES) | $(BIN)/pip
	@echo "Installing Tunge into .venv, which takes a minute the first time."
	@$(INSTALL) --editable ".[$*]"
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Tunge needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.13"; exit 1; }
	@$(PYTHON) -m venv .venv
