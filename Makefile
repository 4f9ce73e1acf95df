PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
INSTALLED := .venv/installed
SITE := _build/site-built
export PATH := $(BIN):$(PATH)

.PHONY: book test lint kit notebooks lab bench pins clean
.NOTPARALLEL:

define build-book
"$(BIN)/jupyter-book" build . -W --keep-going --all
touch $(SITE)
endef

book: $(INSTALLED)  ## execute every chapter and build _build/html
	$(build-book)

test: $(SITE)  ## the package, the notebooks (nbval) and the built pages
	"$(BIN)/python" -m pytest

lint: $(INSTALLED)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"

kit: $(SITE)  ## slides, PDF, student and solution notebooks; needs Chromium
	"$(BIN)/python" -m tools.kit

notebooks: $(INSTALLED)  ## store fresh outputs after an edit; ONLY=book/02_softmax.ipynb for one
	"$(BIN)/python" -m tools.notebooks $(ONLY)

lab: $(INSTALLED)  ## open the notebooks in JupyterLab
	"$(BIN)/jupyter" lab book/01_sigmoid.ipynb --ServerApp.root_dir=.

bench: $(INSTALLED)  ## ONLY=fit for one section: see docs/performance.md
	"$(BIN)/python" -m pip install --quiet -r tools/bench/requirements.txt
	"$(BIN)/python" -m tools.bench $(ONLY)

pins: $(INSTALLED)  ## rewrite requirements.txt from pyproject.toml
	"$(BIN)/python" -m pip install --quiet uv
	"$(BIN)/uv" pip compile --quiet pyproject.toml --group book --group kit --group test \
		--universal --python-version 3.11 --fork-strategy fewest --no-annotate \
		--custom-compile-command "make pins" -o requirements.txt

clean:
	rm -rf _build

$(SITE): $(INSTALLED) _config.yml _toc.yml $(wildcard book/*.*) \
		$(shell find lecture_code tools/site tools/*.py -type f ! -name '*.pyc')
	$(build-book)

$(INSTALLED): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet -r requirements.txt -e .
	touch $@
