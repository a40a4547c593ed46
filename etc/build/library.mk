# libbounce: the faces' engine by itself, without threads. The Makefile includes this.
.PHONY: library

LIBRARY := $(BUILD)/library
LIBRARY_SOURCES := $(wildcard src/sim/faces/*.c src/space/loose_grid*.c) \
	$(addprefix src/,space/event_queue.c space/stroke_grid.c base/array.c base/lanes.c base/maths.c base/random.c base/sort.c)
LIBRARY_OBJECTS := $(patsubst $(BUILD)/%,$(LIBRARY)/%,$(call objects,$(LIBRARY_SOURCES)))
LIBRARY_COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -DBOUNCE_LIBRARY -fPIC $(CPPFLAGS) $(CFLAGS)

library: $(LIBRARY)/libbounce.a $(LIBRARY)/bounce.pc

$(LIBRARY)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  CC $< (library)"
	@$(LIBRARY_COMPILE) -MMD -MP -c $< -o $@

$(LIBRARY)/%.avx2.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  CC $< (library, AVX2)"
	@$(LIBRARY_COMPILE) -mavx2 -DLANES_AVX2 -MMD -MP -c $< -o $@

# The objects become one, in which only the names that begin with bounce_ can be seen, so none can clash with a user's.
$(LIBRARY)/libbounce.a: $(LIBRARY_OBJECTS)
	@echo "  AR $@"
ifneq ($(filter __APPLE__,$(TARGET)),)
	@$(LD) -r -exported_symbol '_bounce_*' -o $(@D)/bounce.o $^
else
	@$(LD) -r -o $(@D)/bounce.o $^
	@objcopy --wildcard --keep-global-symbol='bounce_*' $(@D)/bounce.o
endif
	@rm -f $@ && $(AR) rcs $@ $(@D)/bounce.o

$(LIBRARY)/bounce.pc: src/base/version.h
	@mkdir -p $(@D)
	@printf '%s\n' 'prefix=$${pcfiledir}/../..' 'Name: bounce' 'Description: Exact collisions of discs in two dimensions' \
		'Version: $(VERSION)' 'Cflags: -I$${prefix}/include' 'Libs: -L$${prefix}/lib -lbounce -lm' >$@

-include $(LIBRARY_OBJECTS:.o=.d)
