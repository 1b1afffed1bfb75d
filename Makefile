# Each target makes its own environment in .venv. Needs Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# Installing compiles the French messages, so it is done again when they change.
SOURCES := pyproject.toml hatch_build.py $(wildcard collection/core/locale/fr/*.po)
RELEASE := familles-$(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
INSTALLER := dist/$(RELEASE)-windows.exe
PACKED := $(shell find collection catalog scans installers -type f ! -name '*.pyc' ! -name '*.mo')
HAS_CHROMIUM := command -v chromium || command -v chromium-browser || command -v google-chrome

# The release that `test-windows` upgrades from.
PREVIOUS_COMMIT := c4d132a
PREVIOUS_INSTALLER := dist/familles-1.0.0-windows.exe
TESTS := --quiet --numprocesses auto --maxprocesses 4 --ignore tests/browser --ignore tests/windows
LOWEST := build/lowest

.PHONY: demo test test-lowest test-browser lint windows test-windows release

demo: $(VENV)/.product
	@$(BIN)/familles demo

test: $(VENV)/.dev
	$(if $(CI),installers/debian-packages iproute2)
	$(BIN)/pytest $(TESTS)

# With the oldest version of each dependency that pyproject.toml allows.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/pip install --quiet --disable-pip-version-check uv
	$(LOWEST)/bin/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct \
	  --only-binary :all: --requirements pyproject.toml --extra dev --editable .
	$(LOWEST)/bin/pytest $(TESTS)

test-browser: $(VENV)/.browser
	installers/debian-packages webkit2gtk-driver xvfb fonts-dejavu-core
	$(HAS_CHROMIUM) || installers/debian-packages chromium
	$(HAS_CHROMIUM) || $(BIN)/playwright install chromium
	$(BIN)/pytest --quiet tests/browser

lint: $(VENV)/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint collection/web/static/js

windows: $(INSTALLER)

test-windows: $(INSTALLER) $(PREVIOUS_INSTALLER)
	installers/debian-packages wine wine64 binutils-mingw-w64-x86-64 locales xvfb xdotool
	FAMILLES_INSTALLER=$(INSTALLER) FAMILLES_PREVIOUS_INSTALLER=$(PREVIOUS_INSTALLER) \
	  $(BIN)/pytest --quiet --durations 5 tests/windows

release: $(INSTALLER)
	git archive --prefix $(RELEASE)/ --output dist/$(RELEASE)-mac-linux.zip HEAD

$(INSTALLER): $(VENV)/.windows $(PACKED)
	installers/debian-packages nsis
	$(BIN)/python -m installers.windows

$(PREVIOUS_INSTALLER):
	mkdir -p build/previous dist
	git archive $(PREVIOUS_COMMIT) | tar -x -C build/previous
	$(MAKE) -C build/previous windows VENV=.venv
	mv build/previous/$@ $@
	rm -rf build/previous

node_modules/.installed: package.json
	command -v npm || installers/debian-packages npm
	npm install --no-package-lock --no-audit --no-fund --loglevel error
	@touch $@

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.product: $(VENV)/pyvenv.cfg $(SOURCES)
	$(INSTALL) .
	@touch $@

$(VENV)/.dev: $(VENV)/pyvenv.cfg $(SOURCES)
	$(INSTALL) '.[dev]'
	@touch $@

$(VENV)/.browser: $(VENV)/pyvenv.cfg $(SOURCES)
	$(INSTALL) '.[dev,browser]'
	@touch $@

$(VENV)/.windows: $(VENV)/pyvenv.cfg $(SOURCES)
	$(INSTALL) '.[dev,windows]'
	@touch $@
