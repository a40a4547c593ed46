# The page's tests, linters and benchmark. tests/tests.mk includes this.
.PHONY: test-web test-browsers lint-scripts lint-workflow bench-web

NODE_TOOLS := tests/web/node_modules
WITH_PROGRAMS = BIN='$(BIN)' PAGE='$(WEB)/index.html'

$(NODE_TOOLS)/.package-lock.json: tests/web/package-lock.json | $(AFTER_DEPS)
	@$(PACKAGES) check node
	cd tests/web && npm ci --ignore-scripts

test-web: all web $(WEB)/form.html $(NODE_TOOLS)/.package-lock.json
	@$(PACKAGES) check browser test
	$(WITH_PROGRAMS) ONLY='$(ONLY)' node --test tests/web/*.test.js

# In real windows, one at a time. With SHOTS=FOLDER, a test that fails leaves a screenshot there.
test-browsers: all web $(NODE_TOOLS)/.package-lock.json
	@$(PACKAGES) check engines window test
	$(WITH_PROGRAMS) ONLY='$(ONLY)' node --test --test-concurrency=1 tests/web/browsers/*.test.js

lint-scripts: $(NODE_TOOLS)/.package-lock.json
	$(NODE_TOOLS)/.bin/tsc -p tests/web/tsconfig.json
	$(NODE_TOOLS)/.bin/tsc -p tests/web/tsconfig.worker.json
	$(NODE_TOOLS)/.bin/eslint -c tests/web/eslint.config.js --max-warnings 0 src/platform/web tests/web

# Debian has no actionlint. Where it is not installed, micromamba fetches it.
ACTIONLINT ?= $(or $(shell command -v actionlint),build/actionlint/bin/actionlint)
build/actionlint/bin/actionlint:
	micromamba create -y -q -p '$(CURDIR)/build/actionlint' -c conda-forge actionlint
lint-workflow: $(ACTIONLINT)
	$(ACTIONLINT) .github/workflows/*.yml

$(BUILD)/web-trial: $(BUILD)/tests/web/trial.o $(TOY_OBJECTS) $(CORE_OBJECTS) | $(BUILD)/etc
	@echo "  LD $@"
	@$(LINK) -o $@ $^ $(LIBRARY_LIBS) -lm $(LDLIBS)

$(WEB)/tests/%.o: EXTRA_CFLAGS = -Itests
$(WEB)/trial.js: $(WEB)/tests/web/trial.o
$(WEB)/form.js: $(WEB)/tests/web/form.o

bench-web: $(BUILD)/web-trial $(WEB)/trial.html web $(NODE_TOOLS)/.package-lock.json
	$(WITH_PROGRAMS) node tests/web/bench.js $(BUILD)/web-trial $(WEB)/trial.html
