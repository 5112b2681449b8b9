// What the header promises of stored tables, recording and the panic hook. It includes the output of
// `explorandum map embed` for one map at ranges 2 and 12.

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "explorandum.h"
#include "far.h"
#include "near.h"

#define GIVES(status, call) expect(EXPLORANDUM_##status, call, __LINE__)

enum { PLAYERS = 3, HOURS = 40, GUARD = 0x5a };

typedef struct {
    uint8_t bytes[2048];
    size_t size, limit;
    int refusals;
} Capture;

static const char *const NAMES[PLAYERS] = {"Ada", "", "Zo\xc3\xab"};
static uint64_t island_storage[1 << 14], game_storage[1024], spare_storage[1 << 14];

static void expect(ExplorandumStatus expected, ExplorandumStatus got, int line) {
    if (got == expected) return;
    fprintf(stderr, "line %d: %s\n", line, explorandum_message(got));
    exit(EXIT_FAILURE);
}

static int32_t capture(void *context, const uint8_t *bytes, size_t size) {
    Capture *to = context;
    assert(size > 0);
    if (to->size + size > to->limit) return ++to->refusals;
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    return 0;
}

static ExplorandumGame *start(const ExplorandumIsland *island) {
    ExplorandumGame *game;
    GIVES(OK, explorandum_game_start(island, PLAYERS, EXPLORANDUM_STARTS_SHARED, HOURS, UINT64_MAX,
                                     game_storage, sizeof game_storage, &game));
    return game;
}

// Gives the digest. Only waiting makes the longest replay.
static uint64_t play(ExplorandumGame *game, int only_waits) {
    ExplorandumTurn turn;
    ExplorandumScore score;
    while (explorandum_game_observe(game, &turn) == EXPLORANDUM_OK) {
        uint32_t move = only_waits ? EXPLORANDUM_MOVE_WAIT : (turn.hour / 4 + turn.seat) % 9;
        GIVES(OK, explorandum_game_move(game, move));
    }
    GIVES(OK, explorandum_game_score(game, &score));
    return score.digest;
}

static ExplorandumStatus borrow(const uint64_t *table, size_t size, uint32_t range,
                                const ExplorandumIsland **island) {
    size_t needed;
    GIVES(OK, explorandum_island_borrow_size(range, &needed));
    assert(needed <= sizeof island_storage);
    return explorandum_island_borrow(near_map, sizeof near_map, table, size, range, island_storage,
                                     needed, island);
}

static void a_stored_table_plays_as_a_built_one(const uint64_t *table, size_t size, uint32_t range) {
    const ExplorandumIsland *built, *borrowed;
    GIVES(OK, explorandum_island_load(near_map, sizeof near_map, range, spare_storage,
                                      sizeof spare_storage, &built));
    GIVES(OK, borrow(table, size, range, &borrowed));
    uint64_t expected = play(start(built), 0);
    assert(play(start(borrowed), 0) == expected);
}

static void wrong_tables_are_refused(void) {
    const ExplorandumIsland *island = NULL;
    ExplorandumGame *game;
    uint64_t *copy = memcpy(spare_storage, near_sight, sizeof near_sight);
    GIVES(NULL_POINTER, borrow(NULL, sizeof near_sight, NEAR_RANGE, &island));
    GIVES(BAD_SIGHT_TABLE, borrow(near_sight, sizeof near_sight, FAR_RANGE, &island));
    GIVES(BAD_SIGHT_TABLE, borrow(near_sight, sizeof near_sight / 8, NEAR_RANGE, &island));
    GIVES(OVERLAP, borrow(island_storage, sizeof near_sight, NEAR_RANGE, &island));
    copy[9] ^= 1;
    GIVES(BAD_SIGHT_TABLE, borrow(copy, sizeof near_sight, NEAR_RANGE, &island));
    copy[9] ^= 1;
    assert(island == NULL);
    GIVES(OK, borrow(copy, sizeof near_sight, NEAR_RANGE, &island));
    GIVES(OVERLAP, explorandum_game_start(island, 1, EXPLORANDUM_STARTS_DEALT, HOURS, 1, copy,
                                          sizeof spare_storage, &game));
}

// Records into every size of buffer, and through a callback that fails at every byte.
static void a_replay_is_whole_or_reported(const ExplorandumIsland *island, int only_waits) {
    static Capture whole, part;
    static uint8_t buffer[sizeof whole.bytes];
    ExplorandumScore score;
    size_t size, most;
    whole = (Capture){.limit = sizeof whole.bytes};
    ExplorandumGame *game = start(island);
    GIVES(OK, explorandum_record_size(game, "map", NAMES, &most));
    GIVES(OK, explorandum_record_to_callback(game, "map", NAMES, capture, &whole));
    uint64_t digest = play(game, only_waits);
    GIVES(OK, explorandum_record_finish(game, &size));
    assert(size == whole.size && size <= most && (!only_waits || most < size + 32));
    GIVES(OK, explorandum_replay_verify(whole.bytes, size, spare_storage, sizeof spare_storage, &score));
    assert(score.digest == digest);

    for (size_t room = 0; room <= whole.size; room++) {
        memset(buffer, GUARD, sizeof buffer);
        game = start(island);
        ExplorandumStatus status = explorandum_record_to_buffer(game, "map", NAMES, buffer, room);
        assert(play(game, only_waits) == digest);
        if (status == EXPLORANDUM_OK) status = explorandum_record_finish(game, &size);
        assert(status == (room < whole.size ? EXPLORANDUM_BUFFER_FULL : EXPLORANDUM_OK));
        assert(buffer[room] == GUARD);

        part = (Capture){.limit = room};
        game = start(island);
        status = explorandum_record_to_callback(game, "map", NAMES, capture, &part);
        assert(play(game, only_waits) == digest);
        if (status == EXPLORANDUM_OK) status = explorandum_record_finish(game, &size);
        assert(status == (room < whole.size ? EXPLORANDUM_WRITE_FAILED : EXPLORANDUM_OK));
        assert(part.refusals == (room < whole.size));
    }
    assert(memcmp(buffer, whole.bytes, whole.size) == 0);
}

static void bad_recordings_are_refused(const ExplorandumIsland *island) {
    static uint64_t words[1024];
    uint8_t *buffer = (uint8_t *)words;
    const char *const missing[PLAYERS] = {"a", "b", NULL}, *const latin[PLAYERS] = {"a", "b", "Zo\xeb"};
    ExplorandumGame *game = start(island), *copy;
    ExplorandumScore score;
    size_t size;
    GIVES(NULL_POINTER, explorandum_record_to_buffer(game, NULL, NAMES, buffer, sizeof words));
    GIVES(NULL_POINTER, explorandum_record_to_buffer(game, "", NULL, buffer, sizeof words));
    GIVES(NULL_POINTER, explorandum_record_to_buffer(game, "", missing, buffer, sizeof words));
    GIVES(NULL_POINTER, explorandum_record_to_buffer(game, "", NAMES, NULL, sizeof words));
    GIVES(NULL_POINTER, explorandum_record_to_callback(game, "", NAMES, NULL, NULL));
    GIVES(BAD_NAME, explorandum_record_to_buffer(game, "", latin, buffer, sizeof words));
    GIVES(OVERLAP, explorandum_record_to_buffer(game, "", NAMES, (uint8_t *)game_storage, 999));
    GIVES(BUFFER_FULL, explorandum_record_to_buffer(game, "", NAMES, buffer, 9));

    GIVES(OK, explorandum_record_to_buffer(game, "", NAMES, buffer, sizeof words));
    GIVES(TOO_LATE, explorandum_record_to_callback(game, "", NAMES, capture, NULL));
    GIVES(GAME_NOT_OVER, explorandum_record_finish(game, &size));
    GIVES(BAD_MOVE, explorandum_game_move(game, 10));
    GIVES(OVERLAP, explorandum_game_fork(game, words, sizeof words, &copy));
    GIVES(OK, explorandum_game_fork(game, spare_storage, sizeof spare_storage, &copy));
    play(copy, 1);
    GIVES(NOT_RECORDING, explorandum_record_finish(copy, &size));
    play(game, 0);
    GIVES(GAME_OVER, explorandum_game_move(game, EXPLORANDUM_MOVE_WAIT));
    GIVES(NULL_POINTER, explorandum_record_finish(game, NULL));
    GIVES(OK, explorandum_record_finish(game, &size));
    GIVES(NOT_RECORDING, explorandum_record_finish(game, &size));
    GIVES(OK, explorandum_replay_verify(buffer, size, spare_storage, sizeof spare_storage, &score));

    game = start(island);
    GIVES(OK, explorandum_game_move(game, EXPLORANDUM_MOVE_WAIT));
    GIVES(TOO_LATE, explorandum_record_to_buffer(game, "", NAMES, buffer, sizeof words));
}

static void report_panic(const char *file, uint32_t line) {
    assert(strstr(file, ".rs") && line > 0);
    puts("the hook saw the panic");
    exit(EXIT_SUCCESS);
}

// A game's storage ends with its explorers' views, and a stray write there shows cells out of range.
static void a_panic_goes_to_the_hook(const ExplorandumIsland *island) {
    ExplorandumGame *game = start(island);
    char view[25];
    size_t size, views = (PLAYERS + 1) * sizeof(uint64_t);
    GIVES(OK, explorandum_game_size(island, PLAYERS, &size));
    memset((char *)game_storage + size - views, 0xff, views);
    explorandum_set_panic_hook(report_panic);
    explorandum_game_view(game, view, sizeof view);
}

int main(void) {
    for (ExplorandumStatus status = 0; status <= EXPLORANDUM_WRITE_FAILED; status++) {
        assert(strcmp(explorandum_message(status), explorandum_message(-1)) != 0);
    }
    assert(sizeof near_map == sizeof far_map && memcmp(near_map, far_map, sizeof near_map) == 0);
    a_stored_table_plays_as_a_built_one(near_sight, sizeof near_sight, NEAR_RANGE);
    a_stored_table_plays_as_a_built_one(far_sight, sizeof far_sight, FAR_RANGE);
    wrong_tables_are_refused();

    const ExplorandumIsland *island;
    GIVES(OK, borrow(near_sight, sizeof near_sight, NEAR_RANGE, &island));
    a_replay_is_whole_or_reported(island, 0);
    a_replay_is_whole_or_reported(island, 1);
    bad_recordings_are_refused(island);
    a_panic_goes_to_the_hook(island);
    return EXIT_FAILURE;
}
