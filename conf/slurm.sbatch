#!/usr/bin/env bash
# Starts a standalone cluster in a Slurm allocation, checks it, and runs a job with Sluice:
#   SPARK_HOME=... SLUICE_HOME=... JAVA_HOME=... sbatch slurm.sbatch --class MAIN job.jar
# The cluster has no authentication, so use it only where the nodes' users are trusted.
#SBATCH --nodes=4
#SBATCH --exclusive
# Or the login node's memlock limit would follow the job. slurmd needs systemd-memlock.conf.
#SBATCH --propagate=NONE
set -euo pipefail
host=$(hostname)
master=spark://$host:7077

"$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.master.Master --host "$host" &
srun --ntasks-per-node=1 "$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.worker.Worker \
  --work-dir "${TMPDIR:-/tmp}/spark-$SLURM_JOB_ID" "$master" &
sleep 20 # For the workers to register. Slurm ends both daemons with this script.

"$SLUICE_HOME/bin/sluice" doctor --master "$master"
"$SPARK_HOME/bin/spark-submit" --master "$master" --jars "$SLUICE_HOME/jars/sluice-shuffle.jar" \
  --conf spark.plugins=io.sluice.shuffle.RdmaShufflePlugin "$@"
