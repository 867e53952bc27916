# Which strategy covers the model and finds defects soonest, and what does the stronger criterion
# add? Each campaign has one defect switched on, or none, so runs fail and `batch` exits with 1.
#
#   ./dev batch scenarios/studies/strategies.yaml --out notspot-out/strategies
#   ./dev compare notspot-out/strategies -o strategies.html
notspot: 1
scenario: ../warehouse.yaml
set:
  devices.forklift.link: plain  # Much quicker to simulate than Wi-Fi.
  app.sample: 10s
  vary: {outage: [as-modelled, 5s, 20min], restart: [none, forklift]}
sweep:
  criterion: [each-border-once, all-border-pairs]
  strategy: [rules, sequential, random]
  app.faults:
    - []
    - offline-data-not-cached
    - cache-expires-silently
    - cache-lost-on-restart
    - peers-not-told
    - reconnect-too-slow
budget: 18
seeds: 10
keep: none
