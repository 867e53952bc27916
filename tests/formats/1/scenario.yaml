notspot: 1
name: sample
process:
  start: S
  steps: {S: {}, A: {outage: 0.9}, B: {outage: 0.9}, E: {}}
  transitions: [S -> A -> E, S -> B -> E]
app: {sample: 10s, faults: [offline-data-not-cached]}
vary: {outage: [as-modelled, 5s]}
rules:
  - {name: each once, select: "not (tc/id = {log}:log/name)"}
