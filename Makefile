PYTHON ?= python3
BIN := .venv/bin
# On a Raspberry Pi, Picamera2 comes from the system's packages.
VENV_FLAGS = $(shell $(PYTHON) -c 'import picamera2' 2>/dev/null && echo --system-site-packages)
INSTALL := $(BIN)/uv pip install --quiet --python .venv
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command 'make lock'
# Browser tests often wait, so there are more workers than a small machine has cores.
PYTEST := $(BIN)/pytest -n 3 --dist worksteal
PHOTOS ?= ../shared/photos
TRAINED_ON := carpet closeup lightbox mixed slanted tray
NO_WHEELS := Scorekeeper's libraries have no wheels for this Python on this system: delete .venv, \
  and run 'make run PYTHON=python3.12' on a system that the README names.

# Nothing is compiled when it is installed, so Python must keep its bytecode or every start is slow.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test test-training test-installs lint lock train

run: .venv/.run
	$(BIN)/scorekeeper serve $(ARGS)

demo: .venv/.run
	$(BIN)/scorekeeper demo $(ARGS)

test: .venv/.test
	$(PYTEST) --ignore tests/test_install.py $(ARGS)

test-training: .venv/.cpu-torch test

test-installs: .venv/.test
	$(PYTEST) tests/test_install.py -m 'not matrix' $(ARGS)

lint: .venv/.test node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci
	node_modules/.bin/tsc --checkJs

# The tests' versions are chosen first and the users' are taken from them, so that the two never differ.
lock: $(BIN)/uv
	$(LOCK) pyproject.toml requirements/systems.in --extra test --output-file requirements/test.txt $(ARGS)
	$(LOCK) pyproject.toml requirements/systems.in --constraints requirements/test.txt --output-file requirements/run.txt

train: .venv/.train
	$(BIN)/scorekeeper train $(TRAINED_ON:%=--photos $(PHOTOS)/%) --validation $(PHOTOS)/strangers $(ARGS)

node_modules: package-lock.json
	npm ci --silent --ignore-scripts
	touch $@

$(BIN)/uv:
	$(PYTHON) -m venv $(VENV_FLAGS) .venv
	$(BIN)/pip install --quiet --only-binary :all: --constraint requirements/test.txt uv

# After a failure, uv is asked again to learn whether wheels are lacking or something else is, such as the network.
.venv/.run: pyproject.toml requirements/run.txt | $(BIN)/uv
	@$(INSTALL) --only-binary :all: -r requirements/run.txt -e . || { \
	  $(INSTALL) --only-binary :all: -r requirements/run.txt -e . 2>&1 | grep -Eq 'no usable wheels|no wheels|not satisfy Python' \
	  && echo "$(NO_WHEELS)"; exit 1; }
	touch $@

.venv/.test: pyproject.toml requirements/test.txt | $(BIN)/uv
	$(INSTALL) -r requirements/test.txt -e .
	touch $@ .venv/.run

# PyTorch is left to pip, which prefers this release's CPU build wherever it is offered one. ultralytics would bring the
# several gigabytes of the other with it, and of torchvision it only reads the version.
.venv/.cpu-torch: .venv/.test
	$(BIN)/python -c 'import torch' 2>/dev/null || $(BIN)/pip install --quiet --no-compile torch==2.13.0
	$(INSTALL) --constraints requirements/test.txt onnx onnxslim scikit-image
	$(INSTALL) --no-deps 'ultralytics-opencv-headless>=8.4,<8.5' torchvision
	touch $@

.venv/.train: .venv/.run
	$(BIN)/pip install --quiet --constraint requirements/run.txt -e '.[train]'
	touch $@
