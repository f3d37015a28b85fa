# `make lab` opens the course and `make test` checks it. Each sets up .venv first if need be.
PYTHON ?= python3
BIN := .venv/bin
LESSONS = $(sort $(wildcard notebooks/*.ipynb))
PYODIDE_TESTS ?= $(wildcard tests/test_*.py) $(addprefix tests/,fast indexes support validation density feature_selection)
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: lab test lint unit nbval again claims notebooks browser colab pyodide book bench

# Students work in my-course, which git ignores, so `git pull` never meets their work.
lab: .venv/has-notebooks
	$(BIN)/knn-course notebooks my-course
	$(BIN)/jupyter lab --notebook-dir=my-course $(LAB_FLAGS) my-course/01_distances.ipynb

test: lint unit nbval

# The tests run two at a time, so more threads in each would only wait for a core.
unit nbval again claims: export OPENBLAS_NUM_THREADS = 1

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

unit: .venv/has-dev
	$(BIN)/python -m compileall -q knn_course
	$(BIN)/pytest -q -n 2 --dist worksteal

NBVAL = $(BIN)/python -m pytest -q -n 2 --dist loadfile --nbval --nbval-current-env \
	--nbval-sanitize-with tests/nbval.cfg $(LESSONS)

nbval: .venv/has-dev
	$(NBVAL)

# After Run All, each cell once more.
again: .venv/has-dev
	$(NBVAL) -p tests.run_again

# The lessons' conclusions, on other seeds and against their rivals.
claims: .venv/has-dev
	$(BIN)/pytest -q -n 2 tests/claims/check_*.py

notebooks: .venv/has-dev
	$(BIN)/python -m knn_course.exercises.lessons $(LESSONS)
	$(BIN)/ruff format --quiet $(LESSONS)
	$(BIN)/jupyter nbconvert --to notebook --execute --inplace \
		--Exporter.preprocessors=nbconvert.preprocessors.CoalesceStreamsPreprocessor \
		--ExecutePreprocessor.record_timing=False \
		--ExecutePreprocessor.store_widget_state=False $(LESSONS)

# Needs Chromium on PATH. The files are not named test_*, so that `unit` passes them by.
browser: .venv/has-dev .venv/has-book
	$(BIN)/pytest -q tests/browser/check_*.py

# The lessons and a homework, on the versions of the libraries that Colab has.
colab: .venv/has-dev
	$(BIN)/pytest -q tests/colab/check_*.py

# The search and model tests on 32-bit WebAssembly. Needs Node.js and npm.
pyodide: build/pyodide/ready
	node tests/pyodide/run.mjs $(PYODIDE_TESTS)

# The wheels must be built for the Python and the platform of this release of Pyodide.
build/pyodide/ready: Makefile | $(BIN)/pip
	rm -rf $(@D)
	npm install --silent --prefix $(@D) pyodide@314.0.7
	$(BIN)/pip install --quiet --no-compile --target $(@D)/site --only-binary :all: \
		--python-version 3.14 --ignore-requires-python --platform pyemscripten_2026_0_wasm32 \
		numpy hypothesis pytest
	touch $@

book: .venv/has-book
	$(BIN)/python book/build_site.py

# Timings mean little unless the machine is otherwise idle. BENCH=speed picks one.
# OpenBLAS must not be pinned to an old processor; speed.py and approximate.py see to that themselves.
BENCH ?= speed approximate shapes everything directions redraw grading fairness
bench: .venv/has-bench
	for name in $(BENCH); do \
		[ $$name = speed -o $$name = approximate ] && unpin= || unpin="-u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE"; \
		env $$unpin $(BIN)/python benchmarks/$$name.py || exit; \
	done

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"The course needs Python 3.11 or newer. Name one, as in: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
