#!/bin/sh
#SBATCH --job-name=explorandum
#SBATCH --output=explorandum-%A-%a.log
#
# Plays one shard of a tournament in each task of a job array:
#
#   sbatch --array=0-7 --cpus-per-task=4 tournament.sbatch results --roster class.toml --seed 1
#   explorandum standings results/shard-*
#
# The first argument is the folder for the shards, and the rest go to `explorandum tournament`.
# The same command resumes whatever was cancelled or ran out of time, and --array=3 only that shard.
set -eu

fail() {
  echo "error: $1" >&2
  exit 2
}

[ $# -ge 2 ] || fail "give a folder for the results, and then the tournament's arguments"
results=$1
shift

# A shard that has begun knows how many there are, so any of them can be submitted again alone.
count=$(cat "$results"/shard-*/tournament.json 2>/dev/null | sed -n 's/^ *"count": //p' | head -n 1)
if [ -z "$count" ]; then
  count=${SLURM_ARRAY_TASK_COUNT:-0}
  [ "${SLURM_ARRAY_TASK_MAX:-}" = $((count - 1)) ] || fail "submit this first with --array=0-LAST"
fi

exec "${EXPLORANDUM:-explorandum}" tournament --shard "$SLURM_ARRAY_TASK_ID/$count" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" --out "$results/shard-$SLURM_ARRAY_TASK_ID" "$@"
