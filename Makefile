# Each target installs the system packages that it lacks, and says so.

# ~/.local if its bin is on the PATH and /usr/local would need sudo.
PREFIX ?= $(shell case ":$$PATH:" in (*":$$HOME/.local/bin:"*) [ -w /usr/local/bin ] || echo "$$HOME/.local" ;; esac | grep . || echo /usr/local)
BINDIR = $(DESTDIR)$(PREFIX)/bin

# macOS ships the Swift runtime. On Linux it is linked in, so that the program needs no toolchain.
RELEASE = swift build -c release $(if $(filter Linux,$(shell uname -s)),--static-swift-stdlib)
FORMATTED = Package.swift Sources Tests

ROUNDS ?= 300000
SEEDS ?= 200

.PHONY: demo test test-clients release install uninstall lint format fuzz simulate packages

demo: packages
	swift build --product transit
	@sh docs/demo.sh "$$(swift build --show-bin-path)"

test:
	@sh .ci/install-packages --for-tests
	swift test

# The MCP server with the official Python SDK as its client, and the HTML board in Chromium.
test-clients:
	@sh .ci/install-packages --for-clients
	swift build --product transit
	python3 -m venv .build/clients
	.build/clients/bin/pip install --quiet --disable-pip-version-check --requirement Tests/Clients/requirements.txt
	.build/clients/bin/mypy --strict --cache-dir .build/clients/mypy Tests/Clients
	PATH="$$(swift build --show-bin-path):$$PATH" .build/clients/bin/python -B -m unittest discover Tests/Clients

release: packages
	$(RELEASE) --product transit

install: release
	@sudo=; mkdir -p "$(BINDIR)" 2>/dev/null && [ -w "$(BINDIR)" ] || sudo=sudo; \
	$$sudo mkdir -p "$(BINDIR)" && $$sudo install -s "$$($(RELEASE) --show-bin-path)/transit" "$(BINDIR)/transit"
	@echo "Installed $(BINDIR)/transit"
	@case ":$$PATH:" in *":$(BINDIR):"*) ;; *) echo "Add $(BINDIR) to your PATH." ;; esac

uninstall:
	@sudo=; [ -w "$(BINDIR)" ] || sudo=sudo; $$sudo rm -f "$(BINDIR)/transit"

lint:
	swift format lint --strict --recursive --parallel $(FORMATTED)

format:
	swift format --in-place --recursive --parallel $(FORMATTED)

fuzz: packages
	TRANSIT_FUZZ_ROUNDS=$(ROUNDS) swift test -c release --scratch-path .build/fuzz -Xswiftc -enable-testing \
	  --filter 'FuzzTests|LosslessPropertyTests'

simulate: release
	TRANSIT_SIMULATION_SEEDS=$(SEEDS) TRANSIT_TEST_EXECUTABLE="$$($(RELEASE) --show-bin-path)/transit" \
	  swift test --filter SimulationTests

packages:
	@sh .ci/install-packages
