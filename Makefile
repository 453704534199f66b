LINTER := .tools/golangci-lint-2.15.0
TEST_MODULES := atlas/interop/testdata/clients/node_modules cmd/atlaspack/internal/preview/node_modules cmd/atlaspack/npm/node_modules
NODE_MODULES := $(TEST_MODULES) cmd/bench/peers/node/node_modules
# The go command leaves testdata out of ./...
PACKAGES := ./... ./testdata
# What is built again for OpenGL ES and for the browser.
DRAWING := ./batch/... ./cmd/drawcalls
BROWSER := $(DRAWING) ./atlas/store/webfs ./atlas/internal/browser ./atlas/texture/webp ./atlas/ebitenatlas ./atlas/store/testdata/browser
WASM := GOOS=js GOARCH=wasm
# Mesa would otherwise give the newest ES that it has.
ES_30 := MESA_GLES_VERSION_OVERRIDE=3.0
# The demo's page and inchromium are checked with the preview's tools.
PREVIEW := cmd/atlaspack/internal/preview
ADDRESS ?= localhost:8080

ifeq ($(shell uname),Linux)
XVFB := xvfb-run -a -s '-noreset -screen 0 1280x720x24'
endif

.PHONY: demo web test test-gles test-webgl race systems need-systems lint bench dist need-gl need-fonts need-clients need-peers

demo: need-gl
	go run ./cmd/atlaspack pack testdata/sprites -o out/samples
	$(if $(DISPLAY),,$(XVFB)) go run ./cmd/drawcalls --atlas out/samples.atlas.json --frames 60

web:
	go run ./cmd/drawcalls/web -o out/web -serve $(ADDRESS)

test: test-gles test-webgl need-gl need-fonts need-clients $(TEST_MODULES)
	$(XVFB) go test -timeout 30m ./...
	go test -tags purego ./atlas/internal/pixel ./atlas/internal/adler ./atlas/internal/png... ./atlas/internal/codec ./atlas/internal/codec/png8
	go test -tags purego -run TestTheSameBytesEverywhere ./atlas/internal/codec/blockwrite
	go test -C cmd/bench .

test-gles: need-gl need-fonts
	$(ES_30) $(XVFB) go test -tags gles ./batch ./batch/text
	$(ES_30) $(XVFB) go test -tags gles -run 'TestModes|TestGame' ./cmd/drawcalls

test-webgl: need-fonts need-clients
	go build -o .tools/ ./batch/gltest/inchromium
	$(WASM) go test -timeout 20m -exec "'$(CURDIR)/.tools/inchromium'" ./batch ./batch/text

# -short leaves out the tests that spend their time in other programs.
race: need-gl need-fonts need-clients $(TEST_MODULES)
	$(XVFB) go test -race -short -timeout 40m ./...

# Windows under Wine, and arm64 under QEMU. It needs Linux on amd64.
systems: need-systems
	.ci/wine/run .ci/same-bytes
	GOOS=windows CGO_ENABLED=0 .ci/wine/run go test -vet=off -timeout 20m -overlay .tools/wine/overlay.json -exec wine \
		./atlas/build ./atlas/internal/output ./atlas/internal/watch

lint: need-gl $(LINTER) $(NODE_MODULES)
	go vet $(PACKAGES)
	GOOS=windows go vet ./cmd/atlaspack
	GOOS=darwin GOARCH=arm64 go vet ./cmd/atlaspack
	go vet -tags gles $(DRAWING)
	$(WASM) go vet $(BROWSER)
	$(LINTER)/golangci-lint run $(PACKAGES)
	$(LINTER)/golangci-lint run --build-tags gles $(DRAWING)
	$(WASM) $(LINTER)/golangci-lint run $(BROWSER)
	cd cmd/bench && go vet ./... && $(CURDIR)/$(LINTER)/golangci-lint run ./...
	for dir in $(dir $(NODE_MODULES)); do npm --prefix $$dir run --if-present check || exit; done
	$(PREVIEW)/node_modules/.bin/eslint --max-warnings 0 -c $(PREVIEW)/eslint.config.js cmd/drawcalls/web batch/gltest/inchromium
	$(PREVIEW)/node_modules/.bin/tsc -p cmd/drawcalls/web

bench: need-gl need-peers
	go run -C cmd/bench . -chart ../../docs/images/performance.svg

dist: cmd/atlaspack/npm/node_modules
	.ci/need zip
	.ci/dist

need-gl need-fonts need-clients need-peers need-systems:
	@.ci/need $(@:need-%=%)

# This keeps to the lock file. "npm ci" would too, but refuses the benchmark's,
# which has one peer's binaries for linux-x64 only.
%/node_modules: %/package-lock.json | need-clients
	npm --prefix $* install --no-save --no-audit --no-fund
	@touch $@

$(LINTER):
	GOBIN=$(CURDIR)/$@ go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(lastword $(subst -, ,$@))
