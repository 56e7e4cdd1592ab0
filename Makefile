PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check \
	--constraint constraints.txt --editable
PAGE := src/parlour/web
PAGE_TOOLS := node_modules/.installed

.PHONY: play test test-setup test-site chromium engine lint types messages \
	puzzles appraisal site bench soak

play: $(VENV)/.play
	@$(BIN)/parlour

# Tests often wait for a server or a browser, so four processes suit two cores.
# More only slow each other down.
test:
	$(MAKE) --no-print-directory --jobs=3 test-setup
	$(BIN)/pytest --numprocesses 4 --dist worksteal -m "not long"

# On a new machine, apt and npm work while pip does, and lint beside Numba.
test-setup: $(VENV)/.dev chromium $(PAGE_TOOLS) test-site lint
	$(BIN)/python -m tests.support.chromium

chromium:
	$(PYTHON) -m tests.support.debian

# The tests start Parlour many times, which is quicker from bytecode.
engine: $(VENV)/.dev
	$(BIN)/python -m compileall -q src
	$(BIN)/python -c "import tests.conftest as c; c.compile_engine()"

# The tests' own site takes the engine as the tests compile it.
test-site: engine $(PAGE_TOOLS)
	$(BIN)/python -c "import tests.conftest, tests.support.site as s; \
		s.built_site()"

lint: $(VENV)/.dev $(PAGE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.import_cycles parlour
	npm run --silent lint
	npm run --silent cycles $(PAGE)
	npm run --silent words $(PAGE)

# Writes the page's types from the server's OpenAPI document.
types: $(VENV)/.dev $(PAGE_TOOLS)
	$(BIN)/python -m tests.support.page_types

# The calls that take a message's text, and which argument that is.
MESSAGE_CALLS = Message Plural:1,2 BadFile BadInput BadPosition StoreError \
	TooLarge WorkerFailed WorkerLost BadToken:2 Conflict:2 Failed:2 \
	Forbidden:2 IllegalMove:2 NotFound:2 OverLimit:2

# Writes every message to a template, from which a language's file is made.
# Run as a module, Babel can import the page's extraction method from tools/.
messages: $(VENV)/.dev
	mkdir -p build
	$(BIN)/python -m babel.messages.frontend --quiet extract \
		--mapping pyproject.toml --project Parlour \
		--no-default-keywords --keyword "$(MESSAGE_CALLS)" \
		--add-comments Translators: --output build/parlour.pot src

# Writes the site that needs no server to build/site.
site: $(VENV)/.site $(PAGE_TOOLS)
	$(BIN)/python -m tools.site

# Adds to the puzzles that the package ships.
puzzles: $(VENV)/.dev
	$(BIN)/python -m tools.mine_puzzles

# Fits the weights that keep the lead and the chance of winning fair.
appraisal: $(VENV)/.dev
	$(BIN)/python -m tools.fit_appraisal

# BASELINE is the program to compare with: the yardstick, if it can be built.
YARDSTICK := build/yardstick
BASELINE ?= $(if $(shell command -v $(firstword $(CXX))),$(YARDSTICK))

$(YARDSTICK): benchmarks/yardstick.cpp
	mkdir -p $(@D)
	$(CXX) -std=c++17 -O2 -march=native -o $@ $<

bench: $(VENV)/.dev site $(filter $(YARDSTICK),$(BASELINE))
	$(BIN)/python -m benchmarks.startup
	$(BIN)/python -m benchmarks.lists
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.games $(BASELINE)
	$(BIN)/python -m benchmarks.envs
	$(BIN)/python -m benchmarks.table
	$(BIN)/python -m benchmarks.table --push unused
	$(BIN)/python -m benchmarks.table --push hanging
	$(BIN)/python -m benchmarks.upkeep
	$(BIN)/python -m benchmarks.school
	$(BIN)/python -m benchmarks.long_decks
	$(BIN)/python -m benchmarks.school_year
	$(BIN)/python -m benchmarks.editor
	$(BIN)/python -m benchmarks.pairs_bots
	$(BIN)/python -m benchmarks.strength $(BASELINE)
	$(BIN)/python -m benchmarks.levels
	$(BIN)/python -m benchmarks.suggestions
	$(BIN)/python -m benchmarks.review
	$(BIN)/python -m benchmarks.chances
	$(BIN)/python -m benchmarks.site

SOAKS := random_games sheets reviews puzzles limits fuzz_formats fuzz_readers \
	fuzz_protocol console_fuzz console_kills cold_cache server_fuzz \
	server_kills server_faults server_limits server_schema fair_shares \
	server_clients packaging slow_game browsers site_kills walk

soak: $(VENV)/.dev $(PAGE_TOOLS)
	$(BIN)/pytest -m long
	$(BIN)/pytest tests/web -m "not long" --round-trip 150
	$(BIN)/pytest tests/web --site
	set -e; for run in $(SOAKS); do $(BIN)/python -m soak.$$run; done
	$(BIN)/python -m soak.walk --site

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Setting up Parlour in $(VENV); this happens once."
	@$(INSTALL) .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ $(VENV)/.play $(VENV)/.site

$(VENV)/.site: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[site]'
	@touch $@ $(VENV)/.play

$(PAGE_TOOLS): package.json
	@command -v node >/dev/null && command -v npm >/dev/null || { \
		echo "This needs Node.js 20 or later, with npm." \
			"Install it and try again. Playing needs neither." >&2; \
		exit 1; }
	npm install --include=dev --no-package-lock --no-audit --no-fund
	@touch $@
