// Calls to the server.

import type { Calls, Problem } from "./protocol";

const token = new URLSearchParams(location.search).get("token") ?? "";

export function address(path: string, parameters: Record<string, string> = {}): string {
  return `${path}?${new URLSearchParams({ token, ...parameters })}`;
}

export function describeProblem(problem: Problem): string {
  return problem.hint ? `${problem.message} (${problem.hint})` : problem.message;
}

export async function call<Name extends keyof Calls>(
  name: Name,
  request: Calls[Name][0],
): Promise<Calls[Name][1]> {
  const response = await fetch(address(`/call/${name}`), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new Error("the editor's server does not answer");
  });
  if (response.ok) return response.json();
  if (!response.headers.get("Content-Type")?.startsWith("application/json"))
    throw new Error((await response.text()) || response.statusText);
  const problem: Problem = await response.json();
  const place = problem.line > 0 ? `${problem.file}:${problem.line}:${problem.column}: ` : "";
  throw new Error(place + describeProblem(problem));
}
