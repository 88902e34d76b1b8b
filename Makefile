PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
NODE_BIN := node_modules/.bin
NODE_INSTALLED := node_modules/.installed
PIP_INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt
TORCH_CPU := $(shell sed -n 's/^\(torch==[0-9.]*\).*/\1+cpu/p' constraints.txt)
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
DEMO_RUN := runs/demo-$(shell date +%Y%m%d-%H%M%S)

.PHONY: install demo lint lint-page format test test-full test-lowest fuzz bench bench-gm bench-aces bench-stress regenerate

install: $(INSTALLED)

# PyPI's torch for Linux brings gigabytes of CUDA, so a CPU build goes first if pip, or PyTorch's own index, has one.
$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	@echo "Installing into .venv; the first time takes a few minutes."
	@$(PIP_INSTALL) --no-deps "$(TORCH_CPU)" 2>/dev/null \
		|| $(PIP_INSTALL) --no-deps --retries 0 --timeout 10 --index-url https://download.pytorch.org/whl/cpu "$(TORCH_CPU)" 2>/dev/null \
		|| echo "No separate CPU build of torch here; taking the usual one."
	$(PIP_INSTALL) --editable ".[dev]"
	touch $@

$(NODE_INSTALLED): package.json package-lock.json
	$(if $(shell command -v npm),,$(error Checking the table's page needs Node.js 18 or later, with npm: https://nodejs.org))
	npm ci --include=dev --ignore-scripts --no-audit --no-fund
	touch $@

demo: install
	$(BIN)/vehenv train configs/training/demo.yaml --out $(DEMO_RUN)
	$(BIN)/vehenv fight configs/encounters/shard-reach.yaml --enemies $(DEMO_RUN)
	@echo "\nThe enemies were crewed by $(DEMO_RUN). Its charts: $(BIN)/tensorboard --logdir runs"

lint: lint-page install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: $(NODE_INSTALLED)
	$(NODE_BIN)/biome check --error-on-warnings
	$(NODE_BIN)/tsc

format: install $(NODE_INSTALLED)
	$(BIN)/ruff format .
	$(NODE_BIN)/biome check --write

test: lint
	$(PYTEST)

test-full: test
	$(PIP_INSTALL) --editable ".[cluster]"
	$(PYTEST) -m slow

# Every direct dependency at the lowest version that pyproject.toml allows.
test-lowest: install
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet --resolution lowest-direct --no-deps pyproject.toml > .venv/lowest/pins.txt
	$(BIN)/uv pip install --quiet --python .venv/lowest --constraint .venv/lowest/pins.txt editables --editable ".[dev]"
	$(PYTEST:$(BIN)/pytest=.venv/lowest/bin/pytest)

fuzz: install
	$(PYTEST) -m fuzz --hypothesis-profile long

bench: install
	$(PIP_INSTALL) --editable ".[bench]"
	$(BIN)/python -m benchmarks.targets
	$(BIN)/python -m benchmarks.research
	$(BIN)/python -m benchmarks.limits

bench-gm: install
	$(BIN)/python -m benchmarks.table
	$(BIN)/python -m benchmarks.table odds
	$(BIN)/python -m benchmarks.prep

bench-aces: install
	$(BIN)/python -m benchmarks.aces
	for ruleset in airship saga starship; do $(BIN)/python -m benchmarks.yardstick unseen $$ruleset ace ace-1; done
	$(BIN)/python -m benchmarks.abilities drilled

bench-stress: install
	PYTHONPATH=tests/outside $(BIN)/python -m benchmarks.stress

# Rewrites the narrated playthroughs, the schemas, the page's types and the docs' generated tables. Read the diff.
regenerate: install
	$(BIN)/python -m tests.generated
