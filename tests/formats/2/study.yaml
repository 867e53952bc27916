notspot: 1
scenario: sound.yaml
sweep: {criterion: [all-border-pairs+each-step]}
scatter: {faults: [offline-data-not-cached], pairs: 1}
seeds: 1
