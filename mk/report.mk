# The report's page: index.html takes in the styles and scripts that it names, and becomes an array.

REPORT_PAGE := capture/report/page
GENERATED   += $(BUILD)/gen/report_page.inc

# A recipe: the page $<, with the styles and scripts that it names.
inline_page = $(call step,GEN) awk -F'"' -v folder=$(<D)/ ' \
    function take(tag, name) { \
        print "<" tag ">"; while ((getline line <(folder name)) > 0) print line; print "</" tag ">" } \
    /^<link rel="stylesheet"/ { take("style", $$4); next } \
    /^<script src=/ { take("script", $$2); next } \
    { print }' $< >$@

$(BUILD)/gen/report_page.html: $(REPORT_PAGE)/index.html $(wildcard $(REPORT_PAGE)/*)
	$(inline_page)

$(BUILD)/gen/report_page.inc: $(BUILD)/gen/report_page.html
	$(call step,GEN) od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

$(call objects,capture/report/report.c) $(call tidy_stamps,capture/report/report.c): \
    $(BUILD)/gen/report_page.inc

.PHONY: test-browser
test-browser: all test-programs ## check the report's types, and drive it in Chromium (after `make deps WITH=browser`)
	@tsc --allowJs --checkJs --noEmit --strict --target es2022 $(REPORT_PAGE)/*.js
	@GNISTA_BUILD='$(abspath $(BUILD))' node --test tests/browser/*_test.mjs
