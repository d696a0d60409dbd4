# Each target sets up .venv itself. For example: make run ARGS="--port 8080"

PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python,$(shell \
	$(name) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $(name))))
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# Tests start many processes, and each would compile Django afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test check pins

run: .venv/base.stamp
	@exec $(BIN)/kingpost serve $(ARGS)

# The second run repeats the tests of the plain SQL, services, push, forms and the API on PostgreSQL.
# Comparing schemas uses no database, so it is not repeated.
test: .venv/dev.stamp
	$(BIN)/pytest -n auto --maxprocesses 8 --dist worksteal $(ARGS)
ifndef ARGS
	$(BIN)/pytest -n auto --maxprocesses 8 --dist worksteal --postgres --ignore tests/games/api/test_compatibility.py \
		tests/games/store tests/games/services tests/games/notices/push tests/games/api tests/games/web/forms
endif

check: .venv/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Needs uv. Keeps the versions already pinned, unless ARGS=--upgrade.
pins:
	for set in base dev; do \
		uv pip compile --quiet --universal --no-header --python-version 3.11 $(ARGS) \
			requirements/$$set.in --output-file requirements/$$set.txt || exit; \
	done

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Kingpost needs Python 3.11 or later on PATH." >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/base.stamp .venv/dev.stamp: .venv/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing requirements/$*.txt into .venv"
	@$(INSTALL) --requirement requirements/$*.txt --editable .
	@touch $@
