# install, uninstall and dist. The Makefile includes this.
# The installed toy finds its files at ../share/bounce from where it is, so the tree may be moved whole.
.PHONY: install uninstall dist

VERSION = $(shell sed -n 's/.*BOUNCE_VERSION "\(.*\)"/\1/p' src/base/version.h)
DIST ?= build
ROOT = $(DESTDIR)$(PREFIX)

# Each is FOLDER:FILE, with the folder under PREFIX.
INSTALLED := $(addprefix bin:$(BIN)/,bounce fishtank) \
	$(addprefix share/bounce:etc/,parameters.txt settings.ini sample.in school.in) \
	$(addprefix share/bounce/scenes:,$(wildcard etc/scenes/*.scene)) \
	$(addprefix share/bounce/lessons:,$(wildcard etc/lessons/*.scene)) \
	$(addprefix share/bounce/levels:,$(wildcard etc/levels/*.level)) \
	include:src/public/bounce.h lib:$(LIBRARY)/libbounce.a lib/pkgconfig:$(LIBRARY)/bounce.pc \
	$(addprefix share/doc/bounce/examples:,$(wildcard docs/examples/*.c)) \
	share/man/man6:docs/man/bounce.6 share/man/man1:docs/man/fishtank.1 \
	share/applications:etc/desktop/bounce.desktop share/icons/hicolor/scalable/apps:etc/desktop/bounce.svg \
	$(addprefix share/doc/bounce:,$(wildcard docs/*.md) ./CHANGELOG.md)

install: all library
	@set -e; for pair in $(INSTALLED); do \
		folder=$${pair%%:*}; mode=644; [ "$$folder" != bin ] || mode=755; \
		install -d "$(ROOT)/$$folder"; install -m $$mode "$${pair#*:}" "$(ROOT)/$$folder"; \
	done
	@echo "Installed under $(ROOT)"

uninstall:
	@set -e; for pair in $(INSTALLED); do rm -f "$(ROOT)/$${pair%%:*}/$${pair##*/}"; done
	@rmdir "$(ROOT)/share/bounce/scenes" "$(ROOT)/share/bounce/lessons" "$(ROOT)/share/bounce/levels" \
		"$(ROOT)/share/bounce" "$(ROOT)/share/doc/bounce/examples" "$(ROOT)/share/doc/bounce" 2>/dev/null || true
	@echo "Removed from $(ROOT); your own files in ~/.config/bounce are left"

dist:
	@set -e; stage=$$(mktemp -d); trap 'rm -rf "$$stage"' EXIT; mkdir -p "$$stage/bounce-$(VERSION)" "$(DIST)"; \
	cp -R Makefile README.md CHANGELOG.md src etc fonts tests docs .ci .github .clang-format .clang-tidy "$$stage/bounce-$(VERSION)"; \
	rm -rf "$$stage/bounce-$(VERSION)/tests/web/node_modules"; \
	tar -C "$$stage" -czf "$(DIST)/bounce-$(VERSION).tar.gz" bounce-$(VERSION)
	@echo "Wrote $(DIST)/bounce-$(VERSION).tar.gz"
