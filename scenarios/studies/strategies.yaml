# Which strategy covers the model and finds defects soonest, and what does the stronger criterion
# add? Each campaign has one defect switched on, or none, so runs fail and `batch` exits with 1.
#
#   ./dev batch scenarios/studies/strategies.yaml --out notspot-out/strategies
#   ./dev compare notspot-out/strategies -o strategies.html
notspot: 1
scenario: ../warehouse.yaml
set:
  # A wire and little traffic, so that 3,360 runs take minutes.
  devices.forklift.link: plain
  app: {sample: 30s, transactions: {steps: 0}, commands: off, settings: off}
  vary:
    outage: [as-modelled, 5s, 10min]
    restart: [none, forklift]
    drop: [silent, reset]
    power-on: [online, offline]
sweep:
  criterion: [each-border-once, all-border-pairs]
  strategy: [rules, sequential, random]
  rules: [hunt]
  app.faults:
    - []
    - offline-data-not-cached
    - cache-expires-silently
    - cache-lost-on-restart
    - peers-not-told
    - reconnect-too-slow
    - outage-notice-missing
budget: 8
seeds: 10
keep: none
