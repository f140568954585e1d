PYTHON ?= python3
BIN := .venv/bin
# On a Raspberry Pi, Picamera2 comes from the system's packages.
VENV_FLAGS := $(shell $(PYTHON) -c 'import picamera2' 2>/dev/null && echo --system-site-packages)
PHOTOS ?= ../shared/photos

.PHONY: run demo test lint train

run: .venv/.run
	$(BIN)/scorekeeper serve $(ARGS)

demo: .venv/.run
	$(BIN)/scorekeeper demo $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/.test node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci
	node_modules/.bin/tsc --checkJs

train: .venv/.train
	$(BIN)/scorekeeper train --photos $(PHOTOS)/closeup --photos $(PHOTOS)/slanted --photos $(PHOTOS)/tray \
		--validation $(PHOTOS)/lightbox $(ARGS)

node_modules: package-lock.json
	npm ci --silent --ignore-scripts
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV_FLAGS) .venv
ifneq ($(VENV_FLAGS),)
	# The system's simplejpeg, which Picamera2 imports, may be built against an older NumPy than OpenCV needs.
	$(BIN)/pip install --quiet --ignore-installed --no-deps simplejpeg
endif

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/.test .venv/.train: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e '.[$*]'
	touch $@ .venv/.run
