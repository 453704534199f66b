LINTER := .tools/golangci-lint-2.15.0
NODE_MODULES := $(patsubst %/package.json,%/node_modules,$(shell find atlas cmd -name package.json -not -path '*/node_modules/*' -not -path 'cmd/bench/*'))
# The go command leaves testdata out of ./...
PACKAGES := ./... ./testdata

ifeq ($(shell uname),Linux)
XVFB := xvfb-run -a -s '-screen 0 1280x720x24'
endif

.PHONY: demo test lint bench dist need-gl need-clients

demo: need-gl
	go run ./cmd/atlaspack pack testdata/sprites -o out/samples
	$(if $(DISPLAY),,$(XVFB)) go run ./cmd/drawcalls --atlas out/samples.atlas.json --frames 60

test: need-gl $(NODE_MODULES)
	$(XVFB) go test ./...
	go test -tags purego ./atlas/internal/...

lint: need-gl $(LINTER) $(NODE_MODULES)
	go vet $(PACKAGES)
	GOOS=windows go vet ./cmd/atlaspack
	GOOS=darwin GOARCH=arm64 go vet ./cmd/atlaspack
	$(LINTER)/golangci-lint run $(PACKAGES)
	for dir in $(dir $(NODE_MODULES)); do npm --prefix $$dir run --if-present check || exit; done

dist:
	.ci/need zip
	.ci/dist

need-gl need-clients:
	@.ci/need $(@:need-%=%)

%/node_modules: %/package-lock.json | need-clients
	npm --prefix $* ci --no-audit --no-fund

$(LINTER):
	GOBIN=$(CURDIR)/$@ go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(lastword $(subst -, ,$@))
