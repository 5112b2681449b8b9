// Explorandum's engine. It allocates nothing, keeps no global state but the panic hook, and plays the
// same game bit for bit everywhere. cbindgen writes this file from src/.
//
// - A function that fails returns a status other than EXPLORANDUM_OK, and writes no result.
// - Storage is lent, and is aligned as an array of uint64_t is. An island or a game lives in its
//   storage: do not move, copy or change that while it is in use. There is nothing to free.
// - An island reads its packed map and sight table, and a game its island, for as long as it is in
//   use. A recording writes to its buffer or callback until it is finished.
// - Null, misaligned and short buffers are refused. Any other pointer must be valid for its length.
// - Threads may share an island. A game takes one call at a time.

#ifndef EXPLORANDUM_H
#define EXPLORANDUM_H

#include <stddef.h>
#include <stdint.h>

// The maximum number of players in a game.
#define EXPLORANDUM_MAX_PLAYERS 32

// The seed deals each explorer an arrival point.
#define EXPLORANDUM_STARTS_DEALT 0

// The seed draws one arrival point for all.
#define EXPLORANDUM_STARTS_SHARED 1

// A step north, of 2 hours.
#define EXPLORANDUM_MOVE_N 0

// A step north-east, of 3 hours.
#define EXPLORANDUM_MOVE_NE 1

// A step east, of 2 hours.
#define EXPLORANDUM_MOVE_E 2

// A step south-east, of 3 hours.
#define EXPLORANDUM_MOVE_SE 3

// A step south, of 2 hours.
#define EXPLORANDUM_MOVE_S 4

// A step south-west, of 3 hours.
#define EXPLORANDUM_MOVE_SW 5

// A step west, of 2 hours.
#define EXPLORANDUM_MOVE_W 6

// A step north-west, of 3 hours.
#define EXPLORANDUM_MOVE_NW 7

// Stay for one hour.
#define EXPLORANDUM_MOVE_WAIT 8

// Stop moving for the rest of the game.
#define EXPLORANDUM_MOVE_RETIRE 9

// The range of one cell, in fixed point: write `3 * EXPLORANDUM_CELL`, or
// `5 * EXPLORANDUM_CELL / 2`.
#define EXPLORANDUM_CELL 65536

// A game in progress.
typedef struct ExplorandumGame ExplorandumGame;

// A map and what can be seen on it at one range. It serves any number of games.
typedef struct ExplorandumIsland ExplorandumIsland;

// One of the values from `EXPLORANDUM_OK` on. Later releases may add more.
typedef int32_t ExplorandumStatus;

// Another explorer in sight.
typedef struct {
    // The rival's seat, from 0.
    uint32_t seat;
    // Cells east of where the observer landed.
    int32_t x;
    // Cells south of that place.
    int32_t y;
} ExplorandumRival;

// What the protocol's `turn` line tells a bot, without the view.
typedef struct {
    // The seat to move, from 0.
    uint32_t seat;
    // Hours since landing.
    uint32_t hour;
    // Cells east of where the explorer landed.
    int32_t x;
    // Cells south of that place.
    int32_t y;
    // The neighbouring cells, indexed by `EXPLORANDUM_MOVE_`: '.' for land, '~' for water and '^'
    // for mountain. It is not a string.
    char around[8];
    // How many of `rivals` are in use.
    uint32_t rival_count;
    // The rivals in sight, in seat order.
    ExplorandumRival rivals[EXPLORANDUM_MAX_PLAYERS];
} ExplorandumTurn;

// Receives the place in the engine's source where it stopped. It should log that, and then reset
// or exit.
typedef void (*ExplorandumPanicHook)(const char *file, uint32_t line);

// Receives the next bytes of a replay, most often one. It returns 0 when it has taken them all, and
// anything else to end the recording. It must not call this library with the game.
typedef int32_t (*ExplorandumWrite)(void *context, const uint8_t *bytes, size_t size);

// Each seat's number of cells, and a hash of all claims.
typedef struct {
    // A hash of every claim. In 16 hex digits it is the `digest` of `explorandum play --json`.
    uint64_t digest;
    // How many cells anyone could claim. A score is `cells[seat]` over this.
    uint32_t available;
    // How many of `cells` are in use.
    uint32_t players;
    // The number of cells that each seat owns.
    uint32_t cells[EXPLORANDUM_MAX_PLAYERS];
} ExplorandumScore;

// Success.
#define EXPLORANDUM_OK 0

// A pointer is null.
#define EXPLORANDUM_NULL_POINTER 1

// A pointer is not aligned for its type, or storage is not aligned for `uint64_t`.
#define EXPLORANDUM_MISALIGNED 2

// A buffer is shorter than its `_size` function or its comment says.
#define EXPLORANDUM_TOO_SMALL 3

// A buffer to be written overlaps what the call, or its result, reads.
#define EXPLORANDUM_OVERLAP 4

// The island or game is not one that this library made at that address.
#define EXPLORANDUM_BAD_HANDLE 5

// The bytes are not a valid packed map.
#define EXPLORANDUM_BAD_MAP 6

// The range is past 64 cells.
#define EXPLORANDUM_BAD_RANGE 7

// There are no players, or too many.
#define EXPLORANDUM_BAD_PLAYERS 8

// The game is too long.
#define EXPLORANDUM_BAD_HOURS 9

// The starts are not one of the `EXPLORANDUM_STARTS_` values.
#define EXPLORANDUM_BAD_STARTS 10

// The move is not one of the `EXPLORANDUM_MOVE_` values.
#define EXPLORANDUM_BAD_MOVE 11

// The game has no turns left.
#define EXPLORANDUM_GAME_OVER 12

// The bytes are not a valid replay.
#define EXPLORANDUM_BAD_REPLAY 13

// The map or replay is from a later release.
#define EXPLORANDUM_NEWER_FORMAT 14

// A replay's moves do not give the result that it records.
#define EXPLORANDUM_MISMATCH 15

// The sight table is damaged, or is for another range or release.
#define EXPLORANDUM_BAD_SIGHT_TABLE 16

// The sight table was written on a machine with the other byte order.
#define EXPLORANDUM_BYTE_ORDER 17

// A name is not UTF-8.
#define EXPLORANDUM_BAD_NAME 18

// A recording cannot start after a move, or after another recording.
#define EXPLORANDUM_TOO_LATE 19

// The game has no recording to finish.
#define EXPLORANDUM_NOT_RECORDING 20

// A recording cannot finish while someone is left to move.
#define EXPLORANDUM_GAME_NOT_OVER 21

// The replay does not fit in its buffer.
#define EXPLORANDUM_BUFFER_FULL 22

// The callback refused some of the replay.
#define EXPLORANDUM_WRITE_FAILED 23

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Gives the bytes of storage that `explorandum_game_start` needs. Each fork needs as many.
ExplorandumStatus explorandum_game_size(const ExplorandumIsland *island,
                                        uint32_t players,
                                        size_t *size);

// Lands the explorers. It is the game of `explorandum play` with these `--hours` and this `--seed`.
ExplorandumStatus explorandum_game_start(const ExplorandumIsland *island,
                                         uint32_t players,
                                         uint32_t starts,
                                         uint32_t hours,
                                         uint64_t seed,
                                         void *storage,
                                         size_t storage_size,
                                         ExplorandumGame **game);

// Makes the move of the explorer whose turn it is. A step onto water or mountain wastes its hours.
ExplorandumStatus explorandum_game_move(ExplorandumGame *game, uint32_t action);

// Makes a copy to play on without changing `game`, which it may outlive. Its moves are not
// recorded.
ExplorandumStatus explorandum_game_fork(const ExplorandumGame *game,
                                        void *storage,
                                        size_t storage_size,
                                        ExplorandumGame **copy);

// Gives the bytes of storage that `explorandum_island_load` needs.
ExplorandumStatus explorandum_island_size(uint32_t range, size_t *size);

// Reads a file from `explorandum map convert MAP FILE.bin` in place, so it may be in flash.
// This costs far more than starting a game.
ExplorandumStatus explorandum_island_load(const uint8_t *packed_map,
                                          size_t packed_map_size,
                                          uint32_t range,
                                          void *storage,
                                          size_t storage_size,
                                          const ExplorandumIsland **island);

// Gives the bytes of storage that `explorandum_island_borrow` needs. From range 12 on, a machine
// with SSE2 or NEON builds a larger table than the stored one there.
ExplorandumStatus explorandum_island_borrow_size(uint32_t range, size_t *size);

// Works like `explorandum_island_load`, but reads the sight table in place too. The map, the table
// and the range are those that `explorandum map embed MAP FILE.h --range D` writes. Sizes are in
// bytes.
ExplorandumStatus explorandum_island_borrow(const uint8_t *packed_map,
                                            size_t packed_map_size,
                                            const uint64_t *sight_table,
                                            size_t sight_table_size,
                                            uint32_t range,
                                            void *storage,
                                            size_t storage_size,
                                            const ExplorandumIsland **island);

// Gives the next turn, or returns `EXPLORANDUM_GAME_OVER`.
ExplorandumStatus explorandum_game_observe(const ExplorandumGame *game, ExplorandumTurn *turn);

// Gives the view on that turn: a square of `2 * radius + 1` rows from north to south, with the
// explorer in the middle and '?' for a cell out of sight. `radius` is the range in cells, rounded
// down. There are no separators and no terminator, so `view` needs one byte for each cell.
ExplorandumStatus explorandum_game_view(const ExplorandumGame *game, char *view, size_t view_size);

// Sets the function that a panic calls, for all threads. Null removes it. A panic means a bug, or
// that the storage of an island or game was overwritten. If there is no hook, or it returns, the
// library calls `abort`, or without an operating system executes an undefined instruction.
void explorandum_set_panic_hook(ExplorandumPanicHook hook);

// Gives the maximum size in bytes of the game's replay with these names, whatever the moves.
ExplorandumStatus explorandum_record_size(const ExplorandumGame *game,
                                          const char *map_name,
                                          const char *const *player_names,
                                          size_t *size);

// Starts the game's replay in `buffer`, before the first move. `explorandum_game_move` then adds
// each move. `player_names` has a name for each seat. Names are UTF-8, and are copied.
ExplorandumStatus explorandum_record_to_buffer(ExplorandumGame *game,
                                               const char *map_name,
                                               const char *const *player_names,
                                               uint8_t *buffer,
                                               size_t buffer_size);

// Works like `explorandum_record_to_buffer`, but gives the bytes to `write` as they are made, and
// keeps none. `context` is passed on, and may be null.
ExplorandumStatus explorandum_record_to_callback(ExplorandumGame *game,
                                                 const char *map_name,
                                                 const char *const *player_names,
                                                 ExplorandumWrite write,
                                                 void *context);

// Ends the replay once the game is over, and gives its whole size in bytes. A full buffer or a failed
// write does not stop a game: it is reported here.
ExplorandumStatus explorandum_record_finish(ExplorandumGame *game,
                                            size_t *size);

// Gives the bytes of storage that `explorandum_replay_verify` needs.
ExplorandumStatus explorandum_replay_size(const uint8_t *replay, size_t replay_size, size_t *size);

// Plays a file from `explorandum play --replay FILE` again, and checks that it ends as it records.
// The storage is free again afterwards.
ExplorandumStatus explorandum_replay_verify(const uint8_t *replay,
                                            size_t replay_size,
                                            void *storage,
                                            size_t storage_size,
                                            ExplorandumScore *score);

// Gives the current score. It scans every cell.
ExplorandumStatus explorandum_game_score(const ExplorandumGame *game, ExplorandumScore *score);

// Returns a static string with the cause of a status and its fix. It is never null.
const char *explorandum_message(ExplorandumStatus status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* EXPLORANDUM_H */
