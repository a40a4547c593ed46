# `make deps run` plays, and `make deps test` tests. docs/code.md lists the other targets.

CFLAGS ?= -O3 -g
PREFIX ?= /usr/local
PKG_CONFIG ?= pkg-config
# Objects go to BUILD and the programs to BIN, so that builds with other flags can stand side by side.
BUILD ?= build/release
BIN ?= .

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all run deps packages test-packages clean FORCE

# Asks once, and only when first needed: under `make deps run` the answer may not exist before deps has run.
lazily = $(eval $(1) := $$(shell $(2)))$($(1))

OPENMP ?= $(call lazily,OPENMP,CC='$(CC)' sh etc/build/packages.sh openmp)
LIBRARIES := sdl2 SDL2_ttf fontconfig harfbuzz inih libpng zlib
LIBRARY_CFLAGS = $(call lazily,LIBRARY_CFLAGS,$(PKG_CONFIG) --cflags $(LIBRARIES) 2>/dev/null | sed 's/-I/-isystem /g')
LIBRARY_LIBS = $(call lazily,LIBRARY_LIBS,$(PKG_CONFIG) --libs $(LIBRARIES))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wvla -Wundef -Wwrite-strings -Wno-format-nonliteral -Wno-psabi
# Without contraction a * b + c rounds the same on every processor. The other two change no result.
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64 -Isrc -ffp-contract=off \
	-fno-math-errno -fno-trapping-math
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(OPENMP) -pthread $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(OPENMP) -pthread $(CFLAGS) $(LDFLAGS)

# On x86-64 each *_lanes.c is compiled a second time, for AVX2: see src/base/dispatch.h.
# This cannot wait for deps. A compiler that is yet to be installed will be for this machine.
TARGET := $(shell { $(CC) $(CFLAGS) -dM -E -x c /dev/null 2>/dev/null || echo "__$$(uname -m)__"; } | \
	grep -owE "__x86_64__|__APPLE__")
ON_X86 := $(filter __x86_64__,$(TARGET))
LDLIBS += $(if $(filter __APPLE__,$(TARGET)),-liconv)
objects = $(1:%.c=$(BUILD)/%.o) $(if $(ON_X86),$(patsubst %.c,$(BUILD)/%.avx2.o,$(filter %_lanes.c,$(1))))

CORE_SOURCES := $(wildcard src/base/*.c src/space/*.c src/sim/*.c src/sim/*/*.c src/formats/tank_*.c src/check/*.c) \
	$(addprefix src/formats/,scanner.c utf16.c number.c arguments.c) \
	$(addprefix src/platform/posix/,clock.c files.c output.c) src/platform/desktop/signals.c
FISHTANK_SOURCES := $(wildcard src/fishtank/*.c src/tester/*.c) src/platform/desktop/child.c
TOY_SOURCES := $(filter-out $(CORE_SOURCES) $(FISHTANK_SOURCES) src/platform/web/% src/app/main.c,$(wildcard src/*/*.c src/*/*/*.c))
CORE_OBJECTS := $(call objects,$(CORE_SOURCES))
TOY_OBJECTS := $(call objects,$(TOY_SOURCES)) $(BUILD)/pixel_letters.o

all: $(BIN)/bounce $(BIN)/fishtank

run: all
	$(BIN)/bounce $(ARGS)

$(BIN)/bounce: $(BUILD)/src/app/main.o $(TOY_OBJECTS) $(CORE_OBJECTS)
	@echo "  LD $@"
	@$(LINK) -o $@ $^ $(LIBRARY_LIBS) -lm $(LDLIBS)

$(BIN)/fishtank: $(call objects,$(FISHTANK_SOURCES)) $(CORE_OBJECTS)
	@echo "  LD $@"
	@$(LINK) -o $@ $^ -lm $(LDLIBS)

$(BUILD)/src/app/main.o $(TOY_OBJECTS): EXTRA_CFLAGS = $(LIBRARY_CFLAGS)
$(BUILD)/src/app/main.o $(TOY_OBJECTS): | packages

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) $(EXTRA_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/%.avx2.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  CC $< (AVX2)"
	@$(COMPILE) -mavx2 -DLANES_AVX2 -MMD -MP -c $< -o $@

$(BUILD)/pixel_letters.o: etc/build/font.awk fonts/bounce.bdf src/draw/pixel_font.h $(BUILD)/flags
	@echo "  CC fonts/bounce.bdf"
	@awk -f $< fonts/bounce.bdf >$(@:.o=.c)
	@$(COMPILE) -c $(@:.o=.c) -o $@

# Everything is rebuilt when the compiler or its flags change. Under `make -j deps ...` this also makes all wait.
AFTER_DEPS := $(if $(filter deps bench,$(MAKECMDGOALS)),deps)
$(BUILD)/flags: FORCE | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo '$(COMPILE) $(LDFLAGS)' | cmp -s - $@ || echo '$(COMPILE) $(LDFLAGS)' >$@

PACKAGES = CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh etc/build/packages.sh
deps:
	@$(PACKAGES) install build type $(if $(filter test% unit e2e soak,$(MAKECMDGOALS)),test window) \
		$(filter lint fuzz bench,$(MAKECMDGOALS)) $(if $(filter lint,$(MAKECMDGOALS)),bench web node) \
		$(if $(filter web test-portable,$(MAKECMDGOALS)),web) $(if $(filter %-web,$(MAKECMDGOALS)),web node browser) \
		$(if $(filter test-portable,$(MAKECMDGOALS)),portable)

packages: | $(AFTER_DEPS)
	@$(PACKAGES) check build

test-packages: | $(AFTER_DEPS)
	@$(PACKAGES) check test

clean:
	rm -rf build bounce fishtank

include etc/build/library.mk etc/build/install.mk etc/build/web.mk
-include tests/tests.mk
-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
