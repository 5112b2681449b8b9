// Plays a game between copies of twin.py on a big-endian machine, records it and prints its digest.
// It includes the output of `explorandum map embed` on a little-endian one.
//
//     games MAP.bin RANGE PLAYERS dealt|shared HOURS SEED REPLAY

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "explorandum.h"
#include "foreign.h"

static uint8_t map[1 << 16], replay[1 << 16];
static uint64_t island_storage[1 << 16], game_storage[1 << 16];
static char view[129 * 129];

static void check(ExplorandumStatus status) {
    if (status == EXPLORANDUM_OK) return;
    fprintf(stderr, "error: %s\n", explorandum_message(status));
    exit(EXIT_FAILURE);
}

static uint32_t choose(const ExplorandumTurn *turn) {
    uint32_t water = 0;
    for (const char *cell = view; *cell; cell++) water += *cell == '~';
    uint32_t first = turn->hour / 16 + water / 8 + turn->rival_count;
    for (uint32_t turned = 0; turned < 8; turned++) {
        if (turn->around[(first + turned) % 8] == '.') return (first + turned) % 8;
    }
    return EXPLORANDUM_MOVE_WAIT;
}

int main(int argc, char **argv) {
    assert(argc == 8);
    const ExplorandumIsland *island;
    ExplorandumStatus foreign =
        explorandum_island_borrow(foreign_map, sizeof foreign_map, foreign_sight, sizeof foreign_sight,
                                  FOREIGN_RANGE, island_storage, sizeof island_storage, &island);
    assert(foreign == EXPLORANDUM_BYTE_ORDER);

    FILE *file = fopen(argv[1], "rb");
    assert(file);
    size_t size = fread(map, 1, sizeof map, file);
    fclose(file);
    uint32_t range = (uint32_t)(atof(argv[2]) * EXPLORANDUM_CELL);
    check(explorandum_island_load(map, size, range, island_storage, sizeof island_storage, &island));

    ExplorandumGame *game;
    uint32_t starts = strcmp(argv[4], "shared") ? EXPLORANDUM_STARTS_DEALT : EXPLORANDUM_STARTS_SHARED;
    check(explorandum_game_start(island, (uint32_t)atoi(argv[3]), starts, (uint32_t)atoi(argv[5]),
                                 strtoull(argv[6], NULL, 10), game_storage, sizeof game_storage, &game));
    const char *names[EXPLORANDUM_MAX_PLAYERS];
    for (int seat = 0; seat < EXPLORANDUM_MAX_PLAYERS; seat++) names[seat] = "twin";
    check(explorandum_record_to_buffer(game, "map", names, replay, sizeof replay));

    ExplorandumTurn turn;
    while (explorandum_game_observe(game, &turn) == EXPLORANDUM_OK) {
        check(explorandum_game_view(game, view, sizeof view - 1));
        check(explorandum_game_move(game, choose(&turn)));
    }
    ExplorandumScore score;
    check(explorandum_game_score(game, &score));
    printf("%016" PRIx64 "\n", score.digest);
    check(explorandum_record_finish(game, &size));
    file = fopen(argv[7], "wb");
    assert(file);
    fwrite(replay, 1, size, file);
    return fclose(file) ? EXIT_FAILURE : EXIT_SUCCESS;
}
