PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint requirements

demo: .venv/.runtime
	$(BIN)/osmia serve --demo $(if $(PORT),--port $(PORT))

test: .venv/.development
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs uv. Run it after changing the dependencies in pyproject.toml.
requirements:
	uv pip compile pyproject.toml --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make requirements" --quiet -o requirements.txt
	uv pip compile pyproject.toml --extra dev -c requirements.txt --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make requirements" --quiet -o requirements-dev.txt

.venv/.runtime: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e .
	touch $@

.venv/.development: .venv/.runtime requirements-dev.txt
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@
