notspot: 1
scenario: scenario.yaml
sweep: {threshold: [0.5]}
seeds: 1
