# Tests, benchmarks, fuzzers and linters. The Makefile includes this.
# ONLY=word picks the tests that have that word in their name or their file's.
.PHONY: test unit e2e test-sanitized test-threads test-portable soak bench fuzz lint

TEST_FLAGS = -Itests $(LIBRARY_CFLAGS) -Wno-error -Wno-conversion -Wno-missing-prototypes -Wno-missing-field-initializers
objects_in = $(call objects,$(wildcard $(1:%=tests/%/*.c)))
SHARED_OBJECTS := $(call objects_in,support) $(TOY_OBJECTS) $(CORE_OBJECTS)
FUZZ_TARGETS := $(notdir $(wildcard tests/fuzz/inputs/*))

$(BUILD)/tests/%.o: EXTRA_CFLAGS = $(TEST_FLAGS)
$(call objects_in,harness unit e2e): | test-packages

# A program finds its files beside itself.
$(BUILD)/etc:
	@mkdir -p $(@D)
	@ln -sfn '$(CURDIR)/etc' $@

UNIT_SOURCES ?= $(wildcard tests/unit/*.c tests/fuzz/*targets.c)
$(BUILD)/unit: $(call objects,$(UNIT_SOURCES)) $(call objects_in,harness)
$(BUILD)/e2e: $(call objects_in,e2e harness)
$(BUILD)/unit $(BUILD)/e2e: $(call objects,tests/pupil/pupil.c tests/pupil/mistakes.c)
$(BUILD)/unit $(BUILD)/e2e: TEST_LIBS = $$($(PKG_CONFIG) --libs cmocka)
$(BUILD)/soak: $(call objects_in,soak)
$(BUILD)/unit $(BUILD)/e2e $(BUILD)/soak: $(SHARED_OBJECTS) | $(BUILD)/etc
	@echo "  LD $@"
	@$(LINK) -o $@ $^ $(LIBRARY_LIBS) $(TEST_LIBS) -lm $(LDLIBS)

# Tests run side by side, where a thread that spins while it waits would take the core of another.
RUN_TESTS = OMP_WAIT_POLICY=passive $(BUILD)/$(1) $(BIN) $(ONLY)
unit e2e: %: $(BUILD)/% all
	$(call RUN_TESTS,$@)

test: $(BUILD)/unit $(BUILD)/e2e all
	$(call RUN_TESTS,unit)
	$(call RUN_TESTS,e2e)

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZED = $(MAKE) BUILD=build/sanitized BIN=build/sanitized CFLAGS='-O2 -g1 -Werror $(SANITIZERS) -DSANITIZED -DCHECK_INVARIANTS'
# Up to LLVM 16 and gcc 13, the leak check crashes when a library's thread-local block happens to lie 16 bytes into a
# page (google/sanitizers issue 1322). Told not to follow those blocks, it still reaches them as the loader's memory.
export ASAN_OPTIONS := intercept_tls_get_addr=0
export LSAN_OPTIONS := suppressions='$(CURDIR)/tests/leaks.supp':print_suppressions=0
test-sanitized: | $(AFTER_DEPS)
	+@$(SANITIZED) test

# Without OpenMP, whose own threads ThreadSanitizer cannot follow.
test-threads: | $(AFTER_DEPS)
	+@TSAN_OPTIONS=halt_on_error=1 $(MAKE) BUILD=build/threads BIN=build/threads OPENMP= CFLAGS='-O2 -g1 -Werror -fsanitize=thread' \
		unit ONLY=threaded UNIT_SOURCES='$(wildcard tests/unit/*_rig.c) $(shell grep -l threaded tests/unit/*_test.c)'

# The worlds and the rasteriser give the same bits with AVX2, SSE2, NEON and WebAssembly. It runs on x86-64.
PORTABLE_SOURCES := tests/portable/main.c tests/support/scenes.c \
	$(filter-out %/text.c %/pixel_font.c,$(wildcard src/base/*.c src/space/*.c src/sim/*.c src/sim/*/*.c src/draw/*.c))
$(BUILD)/portable: $(call objects,$(PORTABLE_SOURCES))
	@$(LINK) -o $@ $^ -lm
$(WEB)/portable.js: $(PORTABLE_SOURCES:%.c=$(WEB)/%.o)
	@$(EMCC) -O1 -msimd128 -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -o $@ $^
test-portable: $(BUILD)/portable $(WEB)/portable.js
	+@$(MAKE) BUILD=build/arm CC=aarch64-linux-gnu-gcc OPENMP= CFLAGS=-O2 LDFLAGS=-static LIBRARY_CFLAGS= build/arm/portable
	$(BUILD)/portable >$(BUILD)/avx2.txt
	$(BUILD)/portable plain | diff $(BUILD)/avx2.txt -
	qemu-aarch64 build/arm/portable | diff $(BUILD)/avx2.txt -
	node $(WEB)/portable.js | diff $(BUILD)/avx2.txt -
	@echo "The same bits in all four: $$(cut -d ' ' -f 1 $(BUILD)/avx2.txt | xargs)"

SOAK_SECONDS ?= 120
SOAK_SEED ?= 1
soak: | $(AFTER_DEPS)
	+@$(SANITIZED) build/sanitized/soak
	FONTCONFIG_FILE='$(CURDIR)/tests/no-fonts.conf' build/sanitized/soak $(SOAK_SECONDS) $(SOAK_SEED)

$(BUILD)/fuzzer: $(call objects_in,fuzz) $(TOY_OBJECTS) $(CORE_OBJECTS)
	@echo "  LD $@"
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARY_LIBS) -lm

# What a run finds goes to build/fuzz. Move an input that shows a fault to tests/fuzz/inputs, and `make test` keeps it.
FUZZ_SECONDS ?= 300
.PHONY: fuzzer $(FUZZ_TARGETS:%=fuzz-%)
fuzz: $(FUZZ_TARGETS:%=fuzz-%)
fuzzer: | $(AFTER_DEPS)
	+@$(MAKE) BUILD=build/fuzz CC=clang OPENMP= CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link -DCHECK_INVARIANTS' build/fuzz/fuzzer
$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: fuzzer
	@mkdir -p build/fuzz/corpus/$*
	FUZZ_TARGET=$* build/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=60 -verbosity=0 -print_funcs=0 \
		-print_final_stats=1 -dict=tests/fuzz/words.dict -artifact_prefix=build/fuzz/$*- build/fuzz/corpus/$* tests/fuzz/inputs/$*

include tests/bench/bench.mk tests/web/web.mk

CODE := $(wildcard src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch] tests/*/*.cpp docs/examples/*.c)
TIDIED := $(addprefix tidy/,$(filter %.c %.cpp,$(CODE)))
.PHONY: $(TIDIED)
# SDL would bring in every vector intrinsic, which takes longer to check than our own code.
TIDY_TARGET = -Isrc/public -fopenmp -DSDL_DISABLE_IMMINTRIN_H $(LIBRARY_CFLAGS)
tidy/src/platform/web/%: TIDY_TARGET = --target=wasm32-unknown-emscripten --sysroot="$$(em-config CACHE)/sysroot"
lint: $(TIDIED) lint-scripts all | $(AFTER_DEPS)
	clang-format --dry-run --Werror $(CODE)
	shellcheck .ci/run etc/*/*.sh docs/*/*.sh tests/*.sh
	sh tests/includes.sh
	@sh tests/calls.sh $(CORE_OBJECTS) $(TOY_OBJECTS)
$(TIDIED): tidy/%: | $(AFTER_DEPS)
	@echo "  TIDY $*"
	@clang-tidy --quiet $* -- -fno-caret-diagnostics $(if $(filter %.cpp,$*),$(PEER_FLAGS),$(LANGUAGE) -Itests $(TIDY_TARGET))
