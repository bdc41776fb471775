# Each target sets up all that it needs, given Python 3.11+ and Node 20+.

PYTHON ?= python3
SEED ?= 1
# Many tests spend half of their time waiting, so two cores can keep four workers going.
WORKERS ?= 4
BIN := .venv/bin
MODULE := foundry-module
NPM := npm --prefix $(MODULE) --silent

# npm may remove the tools and keep the bundler, so each of the two is known by a file of its own.
BUNDLER := $(MODULE)/node_modules/esbuild/package.json
JS_TOOLS := $(MODULE)/node_modules/fvtt-types/package.json
SIDECAR := .venv/sidecar-installed
PY_TOOLS := .venv/tools-installed

# The targets here bundle the module themselves.
install = SKIP_JUPYTER_BUILDER=1 $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
build_packages = SKIP_JUPYTER_BUILDER=1 $(BIN)/python -m build

# The tests start Python hundreds of times, and each start would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-lowest test-firefox soak lint lint-python lint-javascript bench screenshots app dist release
.PHONY: bundles chromium programs

run: $(SIDECAR) bundles
	@$(BIN)/skillkeeper serve $(ARGS)

test:
	@$(MAKE) --no-print-directory --jobs $(PY_TOOLS) $(JS_TOOLS)
	@$(MAKE) --no-print-directory --jobs lint bundles programs
	@$(MAKE) --no-print-directory test-lowest
	$(BIN)/pytest --numprocesses $(WORKERS) --dist load --maxschedchunk 1 -ra --after-lowest $(ARGS)

test-lowest: $(PY_TOOLS) bundles
	$(BIN)/python -m tests.lowest_versions --numprocesses $(WORKERS) --dist worksteal

# Playwright 1.66 asks Firefox for a feature that its extended support release, 153, lacks.
test-firefox: $(PY_TOOLS) bundles
	$(BIN)/python -m tests.support.programs firefox
	$(BIN)/python -m pip install --quiet --upgrade --target build/firefox 'playwright==1.62.*'
	PYTHONPATH="$(CURDIR)/build/firefox:$$PYTHONPATH" $(BIN)/pytest --firefox tests/browser/test_app.py $(ARGS)

soak: $(PY_TOOLS) bundles
	$(BIN)/pytest --numprocesses auto --dist worksteal tests/whole_campaign tests/faults \
		--campaigns 10 --campaign-moves 300 --campaign-seed $(SEED) --fault-rounds 100 --fault-seed $(SEED) $(ARGS)

lint: lint-python lint-javascript

lint-python: $(PY_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-javascript: $(PY_TOOLS) $(JS_TOOLS)
	$(BIN)/python -m skillkeeper.server.schema | $(NPM) run protocol
	$(NPM) run lint
	$(NPM) run types

bench: bundles chromium
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: bundles chromium
	$(BIN)/python -m tests.browser.screenshots

app: $(PY_TOOLS) bundles
	$(BIN)/python sidecar/tools/build_app.py

release: $(PY_TOOLS) bundles
	$(BIN)/python sidecar/tools/release_module.py --base '$(BASE)' $(if $(LATEST),--latest '$(LATEST)')
	$(build_packages)

dist: $(PY_TOOLS) bundles
	$(build_packages)

bundles: $(BUNDLER)
	@$(NPM) run build

chromium: $(PY_TOOLS)
	@$(BIN)/python -m tests.browser.harness.chromium

# One after the other, since apt cannot run twice at once.
programs: chromium
	@$(BIN)/python -m tests.support.programs caddy

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Skillkeeper needs Python 3.11 or newer. Name one with PYTHON=...")'
	$(PYTHON) -m venv .venv

$(SIDECAR): pyproject.toml | $(BIN)/python
	$(install) .
	@touch $@

$(PY_TOOLS): pyproject.toml | $(BIN)/python
	$(install) '.[dev]'
	@touch $@ $(SIDECAR)

$(BUNDLER): $(MODULE)/package-lock.json
	npm --prefix $(MODULE) ci --omit=dev
	@touch $@

$(JS_TOOLS): $(MODULE)/package-lock.json
	npm --prefix $(MODULE) ci --include=dev
	@touch $@ $(BUNDLER)
