# Each target installs the system packages that it lacks, and says so.

# ~/.local if its bin is on the PATH and /usr/local would need sudo.
PREFIX ?= $(shell case ":$$PATH:" in (*":$$HOME/.local/bin:"*) [ -w /usr/local/bin ] || echo "$$HOME/.local" ;; esac | grep . || echo /usr/local)
ROUNDS ?= 300000
SEEDS ?= 200

FORMATTED = Package.swift Sources Tests
SHELL_SCRIPTS = $(wildcard scripts/*) Sources/Git/move-head.sh Sources/transit/Completions/transit.bash \
  $(addprefix Tests/Releases/,freeze make-repositories ask-mcp)
PROGRAM = .build/standalone/release/transit

.PHONY: demo test test-interference test-api test-clients test-install release install uninstall dist bench lint format fuzz simulate packages

demo: packages
	swift build --product transit
	@sh docs/demo.sh "$$(swift build --show-bin-path)"

test:
	@sh .ci/install-packages --for-tests
	swift test

# Every kind of interference before every call to git. `make test` rotates through the kinds.
test-interference: release
	TRANSIT_INTERFERENCE=all TRANSIT_TEST_EXECUTABLE="$(CURDIR)/$(PROGRAM)" swift test --filter InterferenceTests

# TransitKit's public interface against that of each frozen release.
test-api:
	@sh .ci/install-packages --for-api
	scripts/public-api Tests/Releases/*/public-api.txt

# The MCP server with the official Python SDK as its client, and the HTML board in Chromium.
test-clients:
	@sh .ci/install-packages --for-clients
	swift build --product transit
	python3 -m venv .build/clients
	.build/clients/bin/pip install --quiet --disable-pip-version-check --requirement Tests/Clients/requirements.txt
	.build/clients/bin/mypy --strict --cache-dir .build/clients/mypy Tests/Clients
	PATH="$$(swift build --show-bin-path):$$PATH" .build/clients/bin/python -B -m unittest discover Tests/Clients

# Every way of installing what is committed, and a package that depends on it.
test-install:
	@sh .ci/install-packages --for-dist
	sh Tests/Installing/run

release: packages
	@sh .ci/build-standalone

install: release
	@sh .ci/install-files install "$(DESTDIR)$(PREFIX)" $(PROGRAM)

uninstall:
	@sh .ci/install-files uninstall "$(DESTDIR)$(PREFIX)"

dist: release
	@sh .ci/install-packages --for-dist
	@sh .ci/make-packages $(PROGRAM) .build/dist

bench: release
	@sh .ci/install-packages --for-benchmark
	swift build -c release --product Benchmarks
	@TRANSIT_TEST_EXECUTABLE="$(CURDIR)/$(PROGRAM)" .build/release/Benchmarks $(PARTS)

lint:
	@sh .ci/install-packages --for-lint
	swift format lint --strict --recursive --parallel $(FORMATTED)
	shellcheck $(SHELL_SCRIPTS)

format:
	swift format --in-place --recursive --parallel $(FORMATTED)

fuzz: packages
	TRANSIT_FUZZ_ROUNDS=$(ROUNDS) swift test -c release --scratch-path .build/fuzz -Xswiftc -enable-testing \
	  --filter 'FuzzTests|LosslessPropertyTests'

simulate: release
	TRANSIT_SIMULATION_SEEDS=$(SEEDS) TRANSIT_TEST_EXECUTABLE="$(CURDIR)/$(PROGRAM)" swift test --filter SimulationTests

packages:
	@sh .ci/install-packages
