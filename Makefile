BIN := .venv/bin
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
DEMO_DATABASE := $(CURDIR)/target/test/endcap.duckdb
PYTEST := ENDCAP_DEMO_DATABASE="$(DEMO_DATABASE)" OMP_NUM_THREADS=1 ENDCAP_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

.PHONY: demo test test-demo test-journeys test-postgres test-lowest test-spark test-cluster spark lint peers bench pins

demo: $(BIN)/.installed
	$(BIN)/endcap run --demo --out results

test: test-demo
	$(PYTEST) -m "not journey"

test-journeys: test-demo
	$(PYTEST) -m journey

test-demo: $(BIN)/.installed
	rm -rf target/test && mkdir -p target/test
	ENDCAP_DATABASE="$(DEMO_DATABASE)" $(BIN)/dbt --warn-error --quiet build --target-path target/test/dbt

test-postgres: $(BIN)/.installed
	XDG_CACHE_HOME="$(CURDIR)/target/test/cache" $(BIN)/pytest tests/postgres

# The demo, on the oldest version of each library that pyproject.toml allows.
test-lowest: | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) .tools/lowest
	$(UV) pip install --quiet --python .tools/lowest --resolution lowest-direct --editable . --requirements pyproject.toml
	.tools/lowest/bin/endcap run --demo --strict --export csv --out target/lowest

test-spark: spark
	OMP_NUM_THREADS=1 $(BIN)/pytest tests/spark

test-cluster: spark
	OMP_NUM_THREADS=1 $(BIN)/pytest tests/cluster

spark: $(BIN)/.installed
	@command -v java >/dev/null || { echo "Spark needs Java 17 or 21 on the PATH."; exit 1; }
	$(UV) pip install --quiet --python $(BIN)/python --constraints constraints.txt --editable ".[spark]"

lint: $(BIN)/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	ENDCAP_DATABASE=:memory: $(BIN)/sqlfluff lint --processes 2 models tests/sql

peers: $(BIN)/.installed
	$(UV) pip install --quiet --python $(BIN)/python --target .tools/peers openretailscience==0.48.1

bench: peers
	$(BIN)/python benchmarks/run.py $(ONLY)

# Moves every pinned version to the newest that pyproject.toml allows.
pins: | $(UV)
	$(UV) pip compile --quiet --upgrade --universal --no-header --no-annotate --python-version 3.11 \
		--group dev --extra spark --extra postgres pyproject.toml --output-file constraints.txt

$(BIN)/.installed: pyproject.toml constraints.txt | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON)
	$(UV) pip install --quiet --python $(BIN)/python --constraints constraints.txt --group dev --editable .
	touch $@

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
