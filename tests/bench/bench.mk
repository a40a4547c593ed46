# The benchmark. `bench` runs `trial`, which alone links the peers.
# PEERS may name a prefix with newer headers than the system's, such as a conda environment.

BULLET_FLAGS = $(call lazily,BULLET_FLAGS,$(PKG_CONFIG) --cflags bullet | sed 's/-I/-isystem /g')
PEER_FLAGS = -std=c++17 -O3 -DNDEBUG -fno-math-errno -fno-trapping-math $(if $(ON_X86),-mavx2) -Wall -Wextra -Itests \
	$(if $(PEERS),-isystem $(PEERS)/include) $(BULLET_FLAGS)

$(BUILD)/peer-flags: FORCE | $(BUILD)/flags
	@echo '$(PEER_FLAGS)' | cmp -s - $@ || echo '$(PEER_FLAGS)' >$@

$(BUILD)/%.o: %.cpp $(BUILD)/peer-flags
	@mkdir -p $(@D)
	@echo "  CXX $<"
	@$(CXX) $(PEER_FLAGS) -MMD -MP -c $< -o $@

TRIAL_SOURCES := $(wildcard tests/bench/trial_*.c tests/bench/peer_*.c* tests/bench/ours.c) tests/unit/pinball_rig.c
$(BUILD)/trial: $(patsubst %,$(BUILD)/%.o,$(basename $(TRIAL_SOURCES))) $(SHARED_OBJECTS) | $(BUILD)/etc
	@echo "  LD $@"
	@$(CXX) $(OPENMP) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS) $$($(PKG_CONFIG) --libs bullet) -lchipmunk -lbox2d -lm

$(BUILD)/bench: $(call objects,$(filter-out $(TRIAL_SOURCES),$(wildcard tests/bench/*.c)) tests/support/process.c) \
		$(CORE_OBJECTS) | $(BUILD)/trial
	@echo "  LD $@"
	@$(LINK) -o $@ $^ -lm $(LDLIBS)

bench: $(BUILD)/bench all
	$(BUILD)/bench $(BUILD) $(BIN) $(ARGS)
