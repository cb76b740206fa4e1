/* A libFuzzer target over read, compare and every emitter. The input is up to eight files, parted
 * by form feeds, or one binary recording; its last three bytes choose the format and the options.
 * Each input is read with the short cuts and without, and both must give the same. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: fmemopen and open_memstream */

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <nmtdiff/nmtdiff.h>

#include "switch.h"

int fuzz_uses_shortcuts;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const options[16][2] = {
    {"all", NULL},
    {"stacks", NULL},
    {"top", "2"},
    {"min", "2KB"},
    {"by", "function"},
    {"match", "symbol"},
    {"match", "name"},
    {"sort", "count"},
    {"memory-limit", "64MB"},
    {"interval", "1m"},
    {"category", "Total-GC"},
    {"grep", "e"},
    {"max-growth", "Other+Class=10%"},
    {"max-committed", "resident=1GB"},
    {"fail-on-leak", "0"},
    {"from", "2"},
};

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

static void check_output(const char *output, size_t length, const char *format) {
    for (size_t i = 0; i < length; i++) {
        require(output[i] == '\n' || output[i] == '\t' ||
                ((unsigned char)output[i] >= ' ' && output[i] != 0x7f));
    }
    /* The dictionary puts this tag into reports, and the page has none of its own. */
    require(strcmp(format, "html") != 0 || strstr(output, "<script") == NULL);
}

/* With more than three files, the second half are the AFTER side of --vs. */
static bool read_files(nmtdiff *comparison, char *bytes, size_t size) {
    static const char *const names[] = {"first", "<script>\"", "third", "d", "e", "f", "g", "h"};
    size_t count = 1;
    const bool is_recording = size > 3 && memcmp(bytes, "FLR", 3) == 0;
    for (size_t i = 0; i < size && !is_recording; i++) {
        count += bytes[i] == '\f' && count < sizeof names / sizeof *names;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count && size > 0; i++) {
        const char *feed = is_recording ? NULL : memchr(bytes, '\f', size);
        const size_t length = feed != NULL ? (size_t)(feed - bytes) + 1 : size;
        FILE *stream = fmemopen(bytes, length, "rb");
        require(stream != NULL);
        require(count <= 3 || i != count / 2 ||
                nmtdiff_set_option(comparison, "vs", NULL) == NMTDIFF_OK);
        ok = nmtdiff_read(comparison, stream, names[i],
                          i == 1 ? NMTDIFF_ONE_REPORT : NMTDIFF_ALL_REPORTS) == NMTDIFF_OK;
        require(fclose(stream) == 0);
        bytes += length;
        size -= length;
    }
    return ok;
}

/* Gives the output and then the messages. The caller frees them. */
static char *run(const uint8_t *data, size_t size) {
    static const char *const formats[] = {"text", "json", "folded", "html", "csv", "tsv"};
    char *output = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&output, &length);
    nmtdiff *comparison = nmtdiff_create();
    char *bytes = malloc(size);
    require(stream != NULL && comparison != NULL && bytes != NULL);
    /* Text ends in line feeds, which should choose no option. */
    const unsigned chosen = (unsigned)(data[size - 1] ^ '\n') | (unsigned)(data[size - 2] ^ '\n')
                                                                    << 8;
    for (size_t i = 0; i < 16; i++) {
        require((chosen >> i & 1) == 0 ||
                nmtdiff_set_option(comparison, options[i][0], options[i][1]) == NMTDIFF_OK);
    }
    const char *format = formats[data[size - 3] % (sizeof formats / sizeof *formats)];
    require(nmtdiff_set_option(comparison, "format", format) == NMTDIFF_OK);
    require(strcmp(format, "tsv") != 0 ||
            nmtdiff_set_option(comparison, "samples", NULL) == NMTDIFF_OK);
    if (read_files(comparison, memcpy(bytes, data, size), size - 3) &&
        nmtdiff_compare(comparison) == NMTDIFF_OK) {
        require(nmtdiff_write(comparison, stream) == NMTDIFF_OK && fflush(stream) == 0);
        check_output(output, length, format);
    }
    for (size_t i = 0; nmtdiff_message(comparison, i) != NULL; i++) {
        require(strstr(nmtdiff_message(comparison, i), "error: out of memory;") == NULL);
        require(fprintf(stream, "%s\n", nmtdiff_message(comparison, i)) >= 0);
    }
    require(fprintf(stream, "status %d\n", (int)nmtdiff_verdict(comparison)) >= 0 &&
            fclose(stream) == 0);
    free(bytes);
    nmtdiff_free(comparison);
    return output;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 4) {
        return 0;
    }
    fuzz_uses_shortcuts = 1;
    char *fast = run(data, size);
    fuzz_uses_shortcuts = 0;
    char *slow = run(data, size);
    if (strcmp(fast, slow) != 0) {
        (void)fprintf(stderr, "== With short cuts:\n%s== Without:\n%s", fast, slow);
        abort();
    }
    free(fast);
    free(slow);
    return 0;
}
