PYTHON ?= python3
BIN := .venv/bin
# On a Raspberry Pi, Picamera2 comes from the system's packages.
VENV_FLAGS := $(shell $(PYTHON) -c 'import picamera2' 2>/dev/null && echo --system-site-packages)
PHOTOS ?= ../shared/photos
TRAINED_ON := carpet closeup lightbox mixed slanted tray

.PHONY: run demo test test-training lint train

run: .venv/.run
	$(BIN)/scorekeeper serve $(ARGS)

demo: .venv/.run
	$(BIN)/scorekeeper demo $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

test-training: .venv/.cpu-torch test

lint: .venv/.test node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci
	node_modules/.bin/tsc --checkJs

train: .venv/.train
	$(BIN)/scorekeeper train $(TRAINED_ON:%=--photos $(PHOTOS)/%) --validation $(PHOTOS)/strangers $(ARGS)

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

# pip prefers this release's CPU build wherever it is offered one. ultralytics would bring the several gigabytes of the
# other with it, and of torchvision it only reads the version.
.venv/.cpu-torch: .venv/.test
	$(BIN)/python -c 'import torch' 2>/dev/null || $(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet onnx onnxslim scikit-image
	$(BIN)/pip install --quiet --no-deps 'ultralytics-opencv-headless>=8.4,<8.5' torchvision
	touch $@

.venv/.test .venv/.train: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e '.[$*]'
	touch $@ .venv/.run
