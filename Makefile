PYTHON ?= python3
MARKS ?= not wheels and not image
BIN := .venv/bin
# The networks are too small for threads, which only make the tests slower.
export OPENBLAS_NUM_THREADS ?= 1

.PHONY: run setup demo test test-all wheels image lint bench pictures translations

run: .venv/demo.installed
	$(BIN)/aggravation

setup: .venv/demo.installed
	$(BIN)/aggravation setup

demo: .venv/demo.installed
	$(BIN)/aggravation demo

test: .venv/test.installed
	$(BIN)/pytest -n auto --maxprocesses 4

test-all: .venv/dev.installed
	$(BIN)/pytest -n auto --maxprocesses 4 -m "$(MARKS)"

wheels: .venv/dev.installed
	$(BIN)/pytest -n 5 -m wheels

image: .venv/test.installed
	$(BIN)/pytest -m image

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/test.installed
	$(BIN)/python -m benchmarks $(ONLY)

pictures: .venv/dev.installed
	$(BIN)/python -m docs.make_pictures

translations: .venv/test.installed
	$(BIN)/python -m bot.wording.catalogues $(NEW)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/%.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@
