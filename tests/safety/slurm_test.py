"""What a one-node Slurm cannot show, against stand-ins for its commands. See also .ci/extra/slurm."""

import subprocess
import unittest

from place import PlaceTest

SCENARIO = """app: {sample: 10s}
process: {start: a, steps: {a: {}, b: {outage: 0.9}, c: {}}, transitions: [a -> b -> c]}
"""
BATCH = "notspot batch study.yaml --out b --slurm --tasks 1"
# Runs the array's one task at once.
RUN_TASK = 'while [ "${1#-}" != "$1" ]; do shift; done; SLURM_ARRAY_TASK_ID=0 sh "$@" >/dev/null'
# As squeue(1) has it, only the local cluster is listed unless --clusters is given.
ON_OTHER = 'case "$*" in *--clusters=other*) echo "CLUSTER: other"; [ -e gone ] || echo 7 {};; esac'
AWAY = 'echo "slurm_load_jobs error: Unable to contact slurm controller (connect failure)" >&2; exit 1'


class SlurmTest(PlaceTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("s.yaml", SCENARIO)
        self.write("study.yaml", "scenario: s.yaml\nseeds: 2\n")
        self.slurm(sbatch=RUN_TASK + "; echo 7", squeue="", scancel="")

    def slurm(self, **scripts: str) -> None:
        for name, script in scripts.items():
            (self.folder / f"{name}.calls").touch()
            (self.top / name).write_text(
                f'#!/bin/sh\n[ "$1" = --usage ] && exit\necho "$*" >>{name}.calls\n{script}\n')
            (self.top / name).chmod(0o755)

    def calls(self, name: str) -> list[list[str]]:
        return [line.split() for line in self.read(f"{name}.calls").splitlines()]

    def start(self, options: str = "") -> "subprocess.Popen[bytes]":
        job = subprocess.Popen(["bash", "-c", f"exec {BATCH} {options} >out 2>err"],
                               cwd=self.folder, env=self.environment)
        self.addCleanup(job.wait)
        self.addCleanup(job.kill)
        return job

    def test_a_job_on_another_cluster_is_awaited_and_cancelled_there(self) -> None:
        self.slurm(sbatch='echo "7;other"', squeue=ON_OTHER.format("JobHeldUser"))
        job = self.start("--sbatch=--clusters=this,other")
        self.eventually(lambda: len(self.calls("squeue")) >= 2)
        job.kill()
        job.wait()
        self.assertEqual(self.read("err"), "Slurm job 7 on cluster other: 2 campaigns in 1 task\n"
                                           "Slurm keeps tasks waiting: JobHeldUser\n")
        self.shell("notspot batch study.yaml --out b", 2, "'scancel --clusters=other 7'")
        job = self.start()
        asked = len(self.calls("squeue"))
        self.eventually(lambda: len(self.calls("squeue")) >= asked + 2)
        job.terminate()
        self.assertEqual(job.wait(), 3)
        self.assertEqual(len(self.calls("sbatch")), 1)
        [cancel] = self.calls("scancel")
        self.assertIn("--clusters=other", cancel)
        self.write("gone", "")
        self.shell("notspot batch study.yaml --out b")

    def test_a_job_is_found_though_we_died_before_its_answer(self) -> None:
        self.slurm(sbatch="kill -9 $PPID", squeue=ON_OTHER.format("None"))
        for way in (f"{BATCH} --sbatch=-Mother", f"SBATCH_CLUSTERS=other {BATCH}"):
            self.shell(f"rm -rf b; {way}; exit", 137)
            self.shell("notspot batch study.yaml --out b", 2, "job 7 is still writing")

    def test_a_job_is_found_though_its_answer_was_lost(self) -> None:
        self.slurm(sbatch=RUN_TASK + "; echo Socket timed out on send/recv operation >&2; exit 1",
                   squeue="[ -e seen ] || echo 7 None; touch seen")
        self.shell(BATCH, 0, "Slurm job 7")
        self.assertEqual(len(self.calls("sbatch")), 1)

    def test_a_controller_that_is_away_is_waited_for(self) -> None:
        self.slurm(squeue=f'[ "$(wc -l <squeue.calls)" -gt 11 ] && exit; {AWAY}')
        said = self.shell(BATCH, 0, "Slurm answers again").stderr
        self.assertEqual(said.count("Unable to contact"), 1)
        self.assertEqual((len(self.calls("sbatch")), len(self.calls("squeue"))), (1, 12))

    def test_a_job_that_cannot_be_cancelled_is_named(self) -> None:
        self.slurm(sbatch="echo 7", squeue="kill $PPID; " + AWAY, scancel=AWAY)
        said = self.shell(BATCH + "; exit", 3, "The job may go on").stderr
        self.assertIn("scancel " + self.calls("scancel")[0][0], said)

    def test_a_signal_during_sbatch_cancels_the_job(self) -> None:
        self.slurm(sbatch="kill $PPID $$")
        self.shell(BATCH + "; exit", 3)
        self.assertEqual(len(self.calls("scancel")), 1)

    def test_a_refusal_has_a_hint_and_leaves_the_folder_free(self) -> None:
        for reason in ("Invalid job array specification", "QOSMaxSubmitJobPerUserLimit"):
            self.slurm(sbatch=f"echo sbatch: error: {reason} >&2; exit 1", squeue=AWAY)
            self.shell(BATCH + " --sbatch=--clusters=typo", 3, "hint: lower --tasks")
        self.shell("notspot batch study.yaml --out b")

    def test_the_users_options_do_not_undo_ours(self) -> None:
        for option in ("--array=0-7%2", "--arr=%2", "-a0-7%2"):
            others = "--sbatch=-Jmine --sbatch=--wait --sbatch=-Q --sbatch=--wait-all-nodes=1"
            self.shell(f"{BATCH} --overwrite --sbatch={option} {others}", 0, "'-Jmine' is left out")
            words = self.calls("sbatch")[-1]
            self.assertEqual([word for word in words if word.startswith(("-a", "--ar"))],
                             ["--array=0-0%2"])
            self.assertEqual({"-Jmine", "--wait", "-Q", "--wait-all-nodes=1"} & set(words),
                             {"--wait-all-nodes=1"})
        for option in ("--test-only", "--wrap=true", "--array", "--array=%", "--array=%x", "--"):
            self.shell(f"{BATCH} --sbatch={option}", 2, f"'{option}'")

    def test_a_task_that_starts_again_skips_what_it_finished(self) -> None:
        self.shell(BATCH)
        before = self.snapshot("b/campaigns")
        self.shell('SLURM_ARRAY_TASK_ID=0 sh b/slurm/round-1/task.sh notspot "$PWD/b" 1 round-1')
        self.assertEqual(self.snapshot("b/campaigns"), before)


if __name__ == "__main__":
    unittest.main()
