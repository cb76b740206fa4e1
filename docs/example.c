/* Prints how many bytes Other grew by. Usage: example BEFORE AFTER */
#include <nmtdiff/nmtdiff.h>

int main(int argc, char **argv) {
    nmtdiff *diff = nmtdiff_create();
    int ok = diff != NULL && argc == 3 && nmtdiff_set_option(diff, "format", "csv") == NMTDIFF_OK &&
             nmtdiff_set_option(diff, "category", "Other") == NMTDIFF_OK;
    for (int i = 1; ok && i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        ok = file != NULL && nmtdiff_read(diff, file, argv[i], NMTDIFF_ONE_REPORT) == NMTDIFF_OK;
        ok = file != NULL && fclose(file) == 0 && ok;
    }
    ok = ok && nmtdiff_compare(diff) == NMTDIFF_OK && nmtdiff_row_count(diff) > 0 &&
         printf("Other grew by %s bytes\n", nmtdiff_cell(diff, 0, "committed_delta")) > 0;
    for (size_t i = 0; diff != NULL && nmtdiff_message(diff, i) != NULL; i++) {
        (void)fprintf(stderr, "%s\n", nmtdiff_message(diff, i));
    }
    nmtdiff_free(diff);
    return ok ? 0 : 2;
}
