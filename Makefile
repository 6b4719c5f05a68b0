PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint prove bench compiled

demo: .venv/.installed
	$(BIN)/fleet-acceptance run --sandbox

# Live tests mostly wait, so they get more workers. They run apart, as an idle sandbox costs CPU too.
test: .venv/.installed-dev compiled
	$(BIN)/pytest -q -n 3 --dist loadgroup -m "not live"
	$(BIN)/pytest -q -n 6 --dist loadgroup -m live

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

prove: compiled
	$(BIN)/fleet-acceptance prove

bench: compiled
	$(BIN)/python -m benchmarks.speed $(if $(ONLY),--only $(ONLY)) $(if $(CHAINSAW),--chainsaw $(CHAINSAW))

# These targets start Python hundreds of times, and it may be set to write no bytecode itself.
compiled: .venv/.installed
	$(BIN)/python -m compileall -q fleet_acceptance fleet_sandbox

.venv/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	touch $@

.venv/.installed-dev: .venv/.installed requirements-dev.txt
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
