# Read after the Makefile of 1.0.0, in a copy of that commit. BENCH is the folder above this file's.
TRIAL_SOURCES := $(filter-out %/trial_screen.c %/trial_fixtures.c,$(wildcard $(BENCH)/trial_*.c)) $(BENCH)/ours.c \
	$(BENCH)/release/screen.c $(wildcard tests/support/*.c)

trial: $(TRIAL_SOURCES) $(wildcard $(BENCH)/*.h) $(TOY_OBJECTS) $(CORE_OBJECTS)
	@echo "  LD $@ of 1.0.0"
	@$(COMPILE) -w -DRELEASE -Itests -I$(BENCH)/.. $(LIBRARY_CFLAGS) -o $@ $(filter-out %.h,$^) $(LIBRARY_LIBS) -lm
