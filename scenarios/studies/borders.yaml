# Does testing zone borders find more defects for its cost than ordinary path coverage?
#
#   ./dev batch scenarios/studies/borders.yaml --out notspot-out/borders --report
#
# Each suite runs once on the sound software. Then each defect is switched on alone, in the trials
# that meet its place. borders/make_models.py wrote the models.
notspot: 1
name: Border coverage against ordinary coverage
scenario:
  - borders/workflow/1.yaml
  - borders/workflow/2.yaml
  - borders/workflow/3.yaml
  - borders/workflow/4.yaml
  - borders/workflow/5.yaml
  - borders/workflow/6.yaml
  - borders/workflow/7.yaml
  - borders/workflow/8.yaml
  - borders/streets/1.yaml
  - borders/streets/2.yaml
  - borders/streets/3.yaml
  - borders/streets/4.yaml
  - borders/streets/5.yaml
  - borders/streets/6.yaml
  - borders/streets/7.yaml
  - borders/streets/8.yaml
  - borders/modes/1.yaml
  - borders/modes/2.yaml
  - borders/modes/3.yaml
  - borders/modes/4.yaml
  - borders/modes/5.yaml
  - borders/modes/6.yaml
  - borders/modes/7.yaml
  - borders/modes/8.yaml
set:
  # Little traffic and short limits, so that the whole study takes minutes.
  app: {sample: 15s, keep-alive: 15s, transactions: {steps: 0}, commands: off, settings: off}
  recover: 1min
  expect:
    offline-notice: {within: 35s}
    peers-told: {within: 40s}
    online-notice: {within: 40s}
    cache-delivered: {within: 45s}
    smooth-return: {after: 40s}
sweep:
  criterion:
    - all-border-pairs
    - each-border-once
    - each-border-visited
    - each-limited-transition
    - all-border-pairs+each-limited-transition
    - each-step
    - each-transition
    - each-transition-pair
    - prime-paths
    - random-walk
  algorithm: [portfolio, exact, spc, epp, aco]
strategy: sequential
scatter:
  faults:
    - outage-notice-late
    - blind-window-loss
    - offline-data-not-cached
    - peers-not-told
    - restore-notice-missing
  pairs: 4
  inside: 4
  entries: 1
  exits: 1
seeds: 1
keep: none
