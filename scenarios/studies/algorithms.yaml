# How far from the shortest suite does each algorithm end up? Nothing is simulated.
#
#   ./dev batch scenarios/studies/algorithms.yaml --out notspot-out/algorithms
#   ./dev compare notspot-out/algorithms -o algorithms.html
notspot: 1
scenario: [../warehouse.yaml, town.yaml]
generate-only: true
sweep:
  threshold: [0.5, 0.75]
  criterion: [each-border-once, all-border-pairs]
  algorithm: [exact, spc, epp, aco]
seeds: 30
