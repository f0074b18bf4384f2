# Needs Python 3.11+, Node 20+ and make. All else is installed under .venv, .tools and client_js.

PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
FAULTS ?= 200
SEED ?= 1

# Not `export PATH`: macOS's make looks for programs before it applies that.
WITH_TOOLS := PATH="$(CURDIR)/.venv/bin:$(CURDIR)/.tools/bin:$$PATH"
PIP_INSTALL := env FRAYLOG_SKIP_CLIENT=1 .venv/bin/python -m pip install --quiet --disable-pip-version-check \
	--constraint constraints.txt
STEP := sh "$(CURDIR)/scripts/step.sh"
NPM := cd client_js && $(WITH_TOOLS) npm
BENCH_BIOME := cd tests/bench/js && $(WITH_TOOLS) ../../../client_js/node_modules/.bin/biome

SERVER := .venv/.server
DEV := .venv/.dev
BENCH := .venv/.bench
NODE_MODULES := client_js/node_modules/.installed
PAGE := server/fraylog/static/index.html
# Folders too: their times change when a file is removed.
PAGE_SOURCES := $(shell find client_js -mindepth 1 -name node_modules -prune -o -print)

.PHONY: run test lint format chaos bench maps pictures replay wheel programs bytecode clean
.NOTPARALLEL:

run: $(SERVER) $(PAGE)
	@exec .venv/bin/fraylog serve $(ARGS)

test: programs bytecode $(PAGE)
	$(NPM) test
	$(WITH_TOOLS) python -m pytest -n 2 --dist loadfile $(ARGS)

lint: $(DEV) $(NODE_MODULES)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	$(NPM) run check
	$(NPM) run lint
	$(BENCH_BIOME) check

format: $(DEV) $(NODE_MODULES)
	.venv/bin/ruff check --fix-only .
	.venv/bin/ruff format .
	$(NPM) run format
	$(BENCH_BIOME) check --write

chaos: bytecode
	$(WITH_TOOLS) python scripts/programs.py redis-server
	$(WITH_TOOLS) python -m tests.chaos --faults $(FAULTS) --seed $(SEED)

bench: programs bytecode $(PAGE) $(BENCH)
	$(WITH_TOOLS) python -m tests.bench $(ARGS)

maps: $(DEV)
	.venv/bin/python -m scripts.maps $(ARGS)

pictures: programs $(PAGE)
	$(WITH_TOOLS) python -m scripts.pictures

replay: $(DEV) $(PAGE)
	$(WITH_TOOLS) python -m scripts.sample_replay

wheel: $(NODE_MODULES)
	$(WITH_TOOLS) python -m pip wheel --quiet --no-deps --wheel-dir dist .

programs: $(DEV)
	$(WITH_TOOLS) python scripts/programs.py redis-server chromium-headless-shell firefox-esr Xvfb caddy nginx

# As pip does for a wheel. Where Python may not write its own, each process that a test starts would compile it all.
bytecode: $(DEV)
	.venv/bin/python -m compileall -q events server

clean:
	rm -rf .venv .tools dist client_js/node_modules tests/bench/js/node_modules server/fraylog/static

$(SERVER): pyproject.toml constraints.txt
	@test -n "$(PYTHON)" || { echo "Fraylog needs Python 3.11 or later. Install it, or run make PYTHON=PATH." >&2; exit 1; }
	@test -x .venv/bin/pip || $(STEP) "Making a Python environment" $(PYTHON) -m venv .venv
	@$(STEP) "Installing the server" $(PIP_INSTALL) --editable .
	@touch $@

# The tests' own ruleset goes where only tests/conftest.py looks, so that `make run` does not offer it.
$(DEV): $(SERVER) tests/sixth_ruleset/pyproject.toml
	$(PIP_INSTALL) --editable '.[dev]'
	$(PIP_INSTALL) --no-deps --upgrade --target .venv/test-rulesets --editable tests/sixth_ruleset
	@touch $@

$(BENCH): $(SERVER)
	$(PIP_INSTALL) --editable '.[bench]'
	@touch $@

$(NODE_MODULES): client_js/package-lock.json | $(SERVER)
	@$(WITH_TOOLS) $(STEP) "Looking for Node" python scripts/programs.py node
	@cd client_js && $(WITH_TOOLS) $(STEP) "Installing the page's packages" npm ci --include=dev --no-audit --no-fund
	@touch $@

$(PAGE): $(NODE_MODULES) $(PAGE_SOURCES)
	@cd client_js && $(WITH_TOOLS) $(STEP) "Building the page" npm run build
