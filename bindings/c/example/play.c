// Plays a game between four explorers who keep turning clockwise, and verifies a replay.
//
//     play MAP.bin [REPLAY]

#include <stdio.h>
#include <stdlib.h>

#include "explorandum.h"

enum { PLAYERS = 4, RADIUS = 3, SIDE = 2 * RADIUS + 1, HOURS = 500, SEED = 1, HALF_TIME = 250 };

// The _size functions tell how much of these a map and a range take.
static uint8_t packed_map[8 * 1024], replay[16 * 1024];
static uint64_t island_storage[512], game_storage[2048], spare_storage[2048];

static void check(ExplorandumStatus status) {
    if (status == EXPLORANDUM_OK) return;
    fprintf(stderr, "error: %s\n", explorandum_message(status));
    exit(EXIT_FAILURE);
}

// On a board the bytes would be an array in flash, from `explorandum map embed`.
static size_t read_file(const char *path, uint8_t *bytes, size_t room) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t size = fread(bytes, 1, room, file);
    fclose(file);
    if (size == room) {
        fprintf(stderr, "%s is too large for this example's buffer\n", path);
        exit(EXIT_FAILURE);
    }
    return size;
}

static void print_score(const char *title, const ExplorandumScore *score) {
    // Small C libraries cannot print 64 bits at once.
    unsigned long high = (unsigned long)(score->digest >> 32);
    unsigned long low = (unsigned long)(score->digest & 0xffffffff);
    printf("%s digest=%08lx%08lx cells=", title, high, low);
    for (uint32_t seat = 0; seat < score->players; seat++) {
        printf("%s%lu", seat > 0 ? "," : "", (unsigned long)score->cells[seat]);
    }
    printf(" available=%lu\n", (unsigned long)score->available);
}

// The first open way, clockwise from one that goes by the hour, the water in sight and the company.
static uint32_t choose(const ExplorandumTurn *turn, const char *view) {
    uint32_t water = 0;
    for (int cell = 0; cell < SIDE * SIDE; cell++) water += view[cell] == '~';
    uint32_t first = turn->hour / 16 + water / 8 + turn->rival_count;
    for (uint32_t turned = 0; turned < 8; turned++) {
        uint32_t way = (first + turned) % 8;
        if (turn->around[way] == '.') return way;
    }
    return EXPLORANDUM_MOVE_WAIT;
}

static void play_until(ExplorandumGame *game, uint32_t hour) {
    ExplorandumTurn turn;
    while (explorandum_game_observe(game, &turn) == EXPLORANDUM_OK && turn.hour < hour) {
        char view[SIDE * SIDE];
        check(explorandum_game_view(game, view, sizeof view));
        check(explorandum_game_move(game, choose(&turn, view)));
    }
}

static void finish(const char *title, ExplorandumGame *game) {
    ExplorandumScore score;
    play_until(game, HOURS);
    check(explorandum_game_score(game, &score));
    print_score(title, &score);
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fputs("usage: play MAP.bin [REPLAY]\n", stderr);
        return EXIT_FAILURE;
    }
    const ExplorandumIsland *island;
    size_t map_size = read_file(argv[1], packed_map, sizeof packed_map);
    check(explorandum_island_load(packed_map, map_size, RADIUS * EXPLORANDUM_CELL, island_storage,
                                  sizeof island_storage, &island));

    ExplorandumGame *game, *copy;
    check(explorandum_game_start(island, PLAYERS, EXPLORANDUM_STARTS_DEALT, HOURS, SEED,
                                 game_storage, sizeof game_storage, &game));
    play_until(game, HALF_TIME);
    check(explorandum_game_fork(game, spare_storage, sizeof spare_storage, &copy));
    finish("game", game);
    finish("fork", copy);

    if (argc == 3) {
        ExplorandumScore score;
        size_t replay_size = read_file(argv[2], replay, sizeof replay);
        check(explorandum_replay_verify(replay, replay_size, spare_storage, sizeof spare_storage,
                                        &score));
        print_score("replay", &score);
    }
    return EXIT_SUCCESS;
}
