#!/usr/bin/env bash
# Runs the job-array script on a real Slurm of one node, and compares the merged shards with a plain
# run. It needs root on Debian. The cluster lives in private namespaces, and ends with the script.
set -euo pipefail
repository=$(realpath "$(dirname "$0")/..")
export EXPLORANDUM=${EXPLORANDUM:-$repository/target/release/explorandum}

if [ "${1:-}" != --inside ]; then
  # shellcheck source=.ci/tools.sh
  source "$repository/.ci/tools.sh"
  # shellcheck source=.ci/debian.sh
  source "$repository/.ci/debian.sh"
  need_debian slurmctld slurmd slurm-client munge iproute2
  [ -x "$EXPLORANDUM" ] || cargo build --release --manifest-path "$repository/Cargo.toml"
  exec unshare --net --uts --pid --fork --kill-child --mount-proc bash "$0" --inside
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"
hostname localhost
ip link set lo up
# The resolver ignores IPv4 while 127.0.0.1 is the only address.
ip addr add 127.0.0.2/8 dev lo

export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=island
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
CONF
mkdir state spool
mungekey --create --keyfile munge.key
munged --force --socket "$work/munge.socket" --key-file "$work/munge.key" \
  --pid-file "$work/munged.pid" --log-file "$work/munged.log" --seed-file "$work/munge.seed"
slurmctld
slurmd

tournament=(frontier coast "$EXPLORANDUM bot flood" --map haven --map lakes --rounds 10 --seed 7)
timeout 300 sbatch --wait --array=0-3 "$repository/harness/slurm/tournament.sbatch" \
  results "${tournament[@]}" || { tail ./*.log; exit 1; }
"$EXPLORANDUM" tournament "${tournament[@]}" --out plain >/dev/null

untimed() { "$EXPLORANDUM" standings "$@" --json | sed -E 's/"ms_per_move":[0-9.e-]+//g'; }
"$EXPLORANDUM" standings results/shard-* | tail -n 5
merged=$(untimed results/shard-*)
[ "$merged" = "$(untimed plain)" ]
echo "The four shards give the same standings as a plain run."
