PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint prove bench

demo: .venv/.installed
	$(BIN)/fleet-acceptance run --sandbox

# The tests mostly wait, so two workers share two cores well.
test: .venv/.installed-dev
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

prove: .venv/.installed
	$(BIN)/fleet-acceptance prove

bench: .venv/.installed
	$(BIN)/python -m compileall -q fleet_acceptance fleet_sandbox
	$(BIN)/python -m benchmarks.speed $(if $(ONLY),--only $(ONLY)) $(if $(CHAINSAW),--chainsaw $(CHAINSAW))

.venv/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	touch $@

.venv/.installed-dev: .venv/.installed requirements-dev.txt
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@
