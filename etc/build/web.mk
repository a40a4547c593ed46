# `make deps web` writes the whole toy as one page. The Makefile includes this.
.PHONY: web web-packages

WEB ?= build/web
# Debian's Emscripten finds its own modules there, whichever Node runs it.
EMCC ?= NODE_PATH=/usr/share/nodejs emcc
# The loops over bodies and pixels are built for speed, and all else for size.
WEB_OPTIMISE = -Os
$(foreach hot,base space sim draw modes platform/web,$(WEB)/src/$(hot)/%.o): WEB_OPTIMISE = -O3
WEB_COMPILE = $(EMCC) $(LANGUAGE) $(WARNINGS) -msimd128 -mnontrapping-fptoint -mbulk-memory $(WEB_CFLAGS)
WEB_LINK = $(EMCC) -msimd128 -O3 $(WEB_CFLAGS) -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=64MB -sENVIRONMENT=worker \
	-sMODULARIZE -sEXPORT_NAME=createProgram -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,ENV,callMain,UTF8ToString \
	-sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE='$$ENV' $(WEB_UNWINDING)
# A long tick gives way to the window: see platform/web/worker.c. Asyncify finds the functions above that call by itself,
# except across a call through a pointer. Told to suspect every such call, it would add 70 kB to the page. Each name
# must be that of one function alone.
WEB_UNWINDING = -sASYNCIFY -sASYNCIFY_IGNORE_INDIRECT -sASYNCIFY_IMPORTS=await_step -sASYNCIFY_STACK_SIZE=65536 \
	-sASYNCIFY_ADD=page_work,do_due_jobs,do_own_job,run_batch,timeline_tick,document_tick

# A file in platform/web stands in for the one of its name in formats, whose library a browser lacks.
WEB_OWN_SOURCES := $(wildcard src/platform/web/*.c)
WEB_SOURCES := $(filter-out src/platform/desktop/% $(FISHTANK_SOURCES) src/app/main.c $(WEB_OWN_SOURCES:src/platform/web/%=src/formats/%), \
	$(wildcard src/*/*.c src/*/*/*.c))
WEB_OBJECTS := $(WEB_SOURCES:%.c=$(WEB)/%.o) $(WEB)/pixel_letters.o
WEB_FILES := $(wildcard etc/*.txt etc/*.in etc/*/*.scene etc/*/*.level)
WEB_EMBED := $(foreach file,$(WEB_FILES),--embed-file $(file)@/$(file))

web: $(WEB)/index.html
	@echo "Wrote $<: $$(($$(gzip -9 <$< | wc -c) / 1000)) kB gzipped"

$(WEB)/index.js: $(WEB)/src/app/main.o

$(WEB)/%.html: etc/web/page.sh etc/web/pack.sh $(WEB)/%.js $(wildcard src/platform/web/*.js) src/platform/web/page.html \
		etc/desktop/bounce.svg
	@sh $< $(WEB)/$* >$@

$(WEB)/%.js: $(WEB_OBJECTS) $(WEB_FILES)
	@echo "  LD $@"
	@$(WEB_LINK) -o $@ $(filter %.o,$^) $(WEB_EMBED)

$(WEB)/%.o: %.c $(WEB)/flags
	@mkdir -p $(@D)
	@echo "  CC $< (web)"
	@$(WEB_COMPILE) $(WEB_OPTIMISE) $(EXTRA_CFLAGS) -MMD -MP -c $< -o $@

$(WEB)/pixel_letters.o: etc/build/font.awk fonts/bounce.bdf src/draw/pixel_font.h $(WEB)/flags
	@awk -f $< fonts/bounce.bdf >$(@:.o=.c)
	@$(WEB_COMPILE) -c $(@:.o=.c) -o $@

$(WEB)/flags: FORCE | web-packages
	@mkdir -p $(@D)
	@echo '$(WEB_COMPILE)' | cmp -s - $@ || echo '$(WEB_COMPILE)' >$@

web-packages: | $(AFTER_DEPS)
	@$(PACKAGES) check web

-include $(wildcard $(WEB)/*/*/*.d $(WEB)/*/*/*/*.d)
