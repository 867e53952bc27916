// Runs a campaign for the sake of its report.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { withFolder } from "./browser";

export const losing = ["--set", "app.faults=[offline-data-not-cached]"];

/** The program has a relative path, as `./dev` has. */
export function withReport(words: string[], use: (url: string) => Promise<void>): Promise<void> {
  return withFolder((folder) => {
    const run = spawnSync("build/notspot", ["run", ...words, "--out", join(folder, "out")]);
    if (run.status === 2) throw new Error(run.stderr.toString());
    return use(pathToFileURL(join(folder, "out/report.html")).href);
  });
}
