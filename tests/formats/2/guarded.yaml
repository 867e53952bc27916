notspot: 1
criterion: [all-border-pairs, each-transition]
process:
  start: wake
  variables: {tries: 0}
  steps: {wake: {}, ask: {outage: 0.9, set: "tries++"}, work: {}, give-up: {}}
  transitions:
    - wake -> ask
    - {from: ask, to: ask, when: "tries < 3"}
    - {from: ask, to: work, when: "tries == 1"}
    - {from: ask, to: give-up, when: "tries == 3"}
