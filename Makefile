# Each target installs the system packages that it lacks, and says so.

# ~/.local if its bin is on the PATH and /usr/local would need sudo.
PREFIX ?= $(shell case ":$$PATH:" in (*":$$HOME/.local/bin:"*) [ -w /usr/local/bin ] || echo "$$HOME/.local" ;; esac | grep . || echo /usr/local)
ROUNDS ?= 300000
SEEDS ?= 200

FORMATTED = Package.swift Sources Tests scripts/darwin-overlay.swift
LINT_TOOLS = .build/lint
WITH_LINT_TOOLS = PATH="$(CURDIR)/$(LINT_TOOLS)/bin:$$PATH"
PROGRAM = .build/standalone/release/transit

.PHONY: demo test test-quick test-interference test-api test-clients test-install test-lint
.PHONY: test-beside-release release install uninstall dist bench lint format fuzz simulate swarm packages lint-tools
.PHONY: client-tools check-macos

demo: packages
	swift build --product transit
	@sh docs/demo.sh "$$(swift build --show-bin-path)"

test:
	@sh scripts/install-packages --for-tests
	swift test

# Every test but the end-to-end suites, with fewer rounds of the random ones.
test-quick: packages
	TRANSIT_FUZZ_ROUNDS=150 TRANSIT_BACKUP_SEEDS=1 TRANSIT_CACHE_SEEDS=1 TRANSIT_STATUS_SEEDS=1 TRANSIT_FAULT_STRIDE=7 \
	  swift test --skip '^(EndToEndTests|FieldTests|ReleaseTests)\.'

# Every kind of interference before every call to git. `make test` rotates through the kinds.
test-interference: release
	TRANSIT_INTERFERENCE=all TRANSIT_TEST_EXECUTABLE="$(CURDIR)/$(PROGRAM)" swift test --filter InterferenceTests

# This build beside the program of the first release, which is built from git's history.
test-beside-release: packages
	@sh scripts/build-release c990f0a
	TRANSIT_FIRST_RELEASE="$(CURDIR)/.build/releases/c990f0a/transit" swift test --filter BesideReleaseTests

# TransitKit's public interface against that of each frozen release.
test-api:
	@sh scripts/install-packages --for-api
	scripts/public-api Tests/Releases/*/public-api.txt

# The MCP server with the official Python SDK as its client, `transit serve` on loopback, and the page in Chromium.
test-clients: client-tools
	swift build --product transit
	.build/clients/bin/mypy --strict --cache-dir .build/clients/mypy Tests/Clients
	PATH="$$(swift build --show-bin-path):$$PATH" .build/clients/bin/python -B -m unittest discover Tests/Clients

# Every way of installing what is committed, and a package that depends on it.
test-install:
	@sh scripts/install-packages --for-dist
	sh Tests/Installing/run

# The sources, compiled for macOS on Linux.
check-macos:
	@sh scripts/install-packages --for-macos
	scripts/check-macos

# Each check of `make lint` against good and bad files.
test-lint: lint-tools
	$(WITH_LINT_TOOLS) python3 -B -m unittest discover Tests/Linting

release: packages
	@sh scripts/build-standalone

install: release
	@sh scripts/install-files install "$(DESTDIR)$(PREFIX)" $(PROGRAM)

uninstall:
	@sh scripts/install-files uninstall "$(DESTDIR)$(PREFIX)"

dist: release
	@sh scripts/install-packages --for-dist
	@sh scripts/make-packages $(PROGRAM) .build/dist

bench: release client-tools
	@sh scripts/install-packages --for-benchmark
	swift build -c release --product Benchmarks
	@TRANSIT_TEST_EXECUTABLE="$(CURDIR)/$(PROGRAM)" .build/release/Benchmarks $(PARTS)

lint: lint-tools
	swift format lint --strict --recursive --parallel $(FORMATTED)
	$(WITH_LINT_TOOLS) .ci/lint

format:
	swift format --in-place --recursive --parallel $(FORMATTED)

fuzz: packages
	TRANSIT_FUZZ_ROUNDS=$(ROUNDS) swift test -c release --scratch-path .build/fuzz -Xswiftc -enable-testing \
	  --filter 'FuzzTests|LosslessPropertyTests'

simulate: release
	TRANSIT_SIMULATION_SEEDS=$(SEEDS) TRANSIT_TEST_EXECUTABLE="$(CURDIR)/$(PROGRAM)" swift test --filter SimulationTests

# Eight agents work off a plan of 100 tasks. `make test-clients` does the same with fewer.
swarm: release client-tools
	TRANSIT_SWARM_TASKS=100 PATH="$(CURDIR)/$(dir $(PROGRAM)):$$PATH" \
	  .build/clients/bin/python -B -m unittest discover Tests/Clients -p test_swarm.py

packages:
	@sh scripts/install-packages

client-tools:
	@sh scripts/install-packages --for-clients
	python3 -m venv .build/clients
	.build/clients/bin/pip install --quiet --disable-pip-version-check --requirement Tests/Clients/requirements.txt

# Debian has no package of ruff, so it goes into a Python environment in the build folder.
lint-tools:
	@sh scripts/install-packages --for-lint
	@test -x $(LINT_TOOLS)/bin/pip || python3 -m venv $(LINT_TOOLS)
	@$(LINT_TOOLS)/bin/pip install --quiet --disable-pip-version-check --requirement .ci/lint-requirements.txt
