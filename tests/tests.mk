# Tests, benchmarks, fuzzers and linters. The Makefile includes this.
.PHONY: test test-sanitized bench fuzz lint soak

TEST_FLAGS = -Itests $(LIBRARY_CFLAGS) -Wno-conversion -Wno-missing-prototypes -Wno-missing-field-initializers
SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c))
PRODUCT_OBJECTS := $(TOY_OBJECTS) $(CORE_OBJECTS)

$(BUILD)/tests/%.o: EXTRA_CFLAGS = $(TEST_FLAGS)

# The peers are linked into this program alone.
BULLET_FLAGS = $(call lazily,BULLET_FLAGS,$(PKG_CONFIG) --cflags bullet | sed 's/-I/-isystem /g')
BENCH_OBJECTS := $(call objects,$(wildcard tests/bench/*.c)) $(patsubst %.cpp,$(BUILD)/%.o,$(wildcard tests/bench/*.cpp))

$(BUILD)/%.o: %.cpp $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  CXX $<"
	@$(CXX) -std=c++17 -O3 -DNDEBUG -Wall -Wextra -Itests $(BULLET_FLAGS) -MMD -MP -c $< -o $@

$(BUILD)/bench: $(BENCH_OBJECTS) $(SUPPORT_OBJECTS) $(PRODUCT_OBJECTS)
	@echo "  LD $@"
	@$(CXX) $(OPENMP) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS) $$($(PKG_CONFIG) --libs bullet) -lchipmunk -lbox2d -lm

bench: $(BUILD)/bench all
	$(BUILD)/bench $(ARGS)

# A program finds its files beside itself.
$(BUILD)/bench: | $(BUILD)/etc
$(BUILD)/etc:
	@mkdir -p $(@D)
	@ln -sfn '$(CURDIR)/etc' $@
