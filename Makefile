PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
INSTALLED := .venv/installed
TOOLS := .venv/tools-installed
# Only `make book` starts a new edition. A preview or a test must not put solutions back.
ifeq ($(filter book,$(or $(MAKECMDGOALS),book)),)
SOLUTIONS ?= $(if $(wildcard _build/site-built-no),no,yes)
endif
SOLUTIONS ?= yes
export SOLUTIONS
SITE := _build/site-built-$(SOLUTIONS)
PORT ?= 8000
export PATH := $(BIN):$(PATH)

.PHONY: book serve quick test test-versions lint kit homework grade notebooks lab bench pins clean
.NOTPARALLEL:

define build-book
rm -f _build/site-built-*
"$(BIN)/jupyter-book" build . -W --keep-going --all
touch $(SITE)
endef

compile = "$(BIN)/uv" pip compile --quiet --universal --python-version 3.11 \
	--fork-strategy fewest --no-annotate --custom-compile-command "make pins"

book: $(INSTALLED)  ## run the chapters that changed, and build _build/html; SOLUTIONS=no leaves the solutions out
	$(build-book)

serve: $(SITE)  ## serve the book on this computer only, so that its exercises run
	"$(BIN)/python" -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

quick: lint  ## the package's tests, with no site and no browser
	OPENBLAS_NUM_THREADS=1 "$(BIN)/python" -m pytest --quiet --numprocesses auto --dist worksteal \
		lecture_code tests --ignore tests/book --ignore tests/browser

test-versions: $(TOOLS)  ## the package on its oldest and newest dependencies, and the book in Colab's
	"$(BIN)/python" -m pytest tests/versions

test: $(TOOLS) $(SITE)  ## the package, the notebooks (nbval) and the built pages
	"$(BIN)/python" -m pytest

lint: $(TOOLS)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"

kit: $(TOOLS) $(SITE)  ## slides, PDF, student and solution notebooks; needs Chromium
	"$(BIN)/python" -m tools.kit

homework: $(TOOLS)  ## EXERCISES="2.3 3.2 4.2" writes an nbgrader assignment in course/
	"$(BIN)/python" -m tools.homework "$$EXERCISES" --course "$${COURSE:-course}" --name "$$ASSIGNMENT"

grade: $(TOOLS)  ## ASSIGNMENT=homework1 FROM=download.zip writes course/homework1-grades.csv
	"$(BIN)/python" -m tools.homework.grade --course "$${COURSE:-course}" --from "$$FROM" -- "$$ASSIGNMENT"

notebooks: $(INSTALLED)  ## store fresh outputs after an edit; ONLY=book/02_softmax.ipynb for one
	"$(BIN)/python" -m tools.execution $(ONLY)

lab: $(INSTALLED)  ## open the notebooks in JupyterLab
	"$(BIN)/jupyter" lab $(firstword $(sort $(wildcard book/*.ipynb))) --ServerApp.root_dir=.

bench: $(TOOLS)  ## ONLY=fit for one section: see docs/performance.md
	"$(BIN)/python" -m pip install --quiet -r tools/bench/requirements.txt
	"$(BIN)/python" -m tools.bench $(ONLY)

pins: $(TOOLS)  ## rewrite both requirements.txt files from pyproject.toml
	$(compile) pyproject.toml --group book -o requirements.txt
	$(compile) --group tools --constraint requirements.txt -o tools/requirements.txt

clean:
	rm -rf _build

$(SITE): $(INSTALLED) _config.yml _toc.yml $(wildcard book/*.*) \
		$(shell find lecture_code tools/site tools/answers tools/*.* -type f ! -name '*.pyc')
	$(build-book)

$(INSTALLED): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet -r requirements.txt -e .
	touch $@

$(TOOLS): $(INSTALLED) tools/requirements.txt
	"$(BIN)/python" -m pip install --quiet -r tools/requirements.txt
	touch $@
