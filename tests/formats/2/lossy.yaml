notspot: 1
name: lossy
process:
  start: S
  steps: {S: {duration: 10s}, A: {outage: 0.9, duration: 50s}, E: {duration: 10s}}
  transitions: [S -> A -> E]
app: {sample: 10s, transactions: {steps: 0}, faults: [offline-data-not-cached]}
recover: 130s
checks: [cache-holds, cache-delivered]
properties:
  back-soon: {after: {event: link-down}, then: {event: link-up}, within: 75s}
  two-drops: {count: {event: link-down}, at-most: 2}
  was-cut: {judge: [sh, judge.sh]}
rules:
  - {name: doubled, select: "tc/id = log[last]/name and not tc/parent", derive: {outage: x2}}
  - {name: each once, select: "not (tc/id = {log}:log/name)"}
