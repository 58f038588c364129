/* Prints a grid, as names between commas. usage: generate BAKED OPTIONS SEED */
#include <stdio.h>
#include <stdlib.h>
#include <wfckit/generator.h>

static char baked[1 << 20];

int main(int argc, char **argv) {
    FILE *file = argc == 4 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: generate BAKED OPTIONS SEED\n", stderr);
        return 2;
    }
    const size_t size = fread(baked, 1, sizeof baked, file);
    fclose(file);

    char error[256];
    wfc_generator *generator = wfc_open(baked, size, argv[2], error, sizeof error);
    if (!generator) {
        fprintf(stderr, "%s\n", error);
        return 2;
    }
    const size_t width = wfc_size(generator, 0);
    const size_t count = width * wfc_size(generator, 1) * wfc_size(generator, 2);
    uint16_t *tiles = calloc(count, sizeof *tiles);
    const int status = wfc_generate(generator, strtoull(argv[3], NULL, 10), tiles, count);
    for (size_t i = 0; status == 0 && i < count; i++) {
        printf("%s%c", wfc_tile_name(generator, tiles[i]), (i + 1) % width ? ',' : '\n');
    }
    if (status != 0) {
        fprintf(stderr, "%s\n", wfc_message(generator));
    }
    free(tiles);
    wfc_close(generator);
    return status;
}
