# A delivery robot on a grid of streets, a1 to f6, with three patches of bad coverage.
# The avenues (a to f) run one way, in turn; the cross streets (1 to 6) run both ways.
# It is made up, and large enough for the algorithms to differ.
notspot: 1
name: town

process:
  start: a1
  ends: [a1, f6]
  steps:
    a1: {}
    b1: {}
    c1: {}
    d1: {}
    e1: {}
    f1: {}
    a2: {}
    b2: {outage: 0.9}
    c2: {outage: 0.8}
    d2: {}
    e2: {}
    f2: {}
    a3: {}
    b3: {outage: 0.8}
    c3: {outage: 0.7}
    d3: {outage: 0.6}
    e3: {}
    f3: {}
    a4: {}
    b4: {}
    c4: {}
    d4: {}
    e4: {outage: 0.7}
    f4: {}
    a5: {outage: 0.6}
    b5: {outage: 0.8}
    c5: {}
    d5: {}
    e5: {outage: 0.9}
    f5: {outage: 0.8}
    a6: {}
    b6: {outage: 0.7}
    c6: {}
    d6: {}
    e6: {outage: 0.8}
    f6: {}
  transitions:
    - a1 -> b1 -> c1 -> d1 -> e1 -> f1 -> e1 -> d1 -> c1 -> b1 -> a1
    - a2 -> b2 -> c2 -> d2 -> e2 -> f2 -> e2 -> d2 -> c2 -> b2 -> a2
    - a3 -> b3 -> c3 -> d3 -> e3 -> f3 -> e3 -> d3 -> c3 -> b3 -> a3
    - a4 -> b4 -> c4 -> d4 -> e4 -> f4 -> e4 -> d4 -> c4 -> b4 -> a4
    - a5 -> b5 -> c5 -> d5 -> e5 -> f5 -> e5 -> d5 -> c5 -> b5 -> a5
    - a6 -> b6 -> c6 -> d6 -> e6 -> f6 -> e6 -> d6 -> c6 -> b6 -> a6
    - a1 -> a2 -> a3 -> a4 -> a5 -> a6
    - b6 -> b5 -> b4 -> b3 -> b2 -> b1
    - c1 -> c2 -> c3 -> c4 -> c5 -> c6
    - d6 -> d5 -> d4 -> d3 -> d2 -> d1
    - e1 -> e2 -> e3 -> e4 -> e5 -> e6
    - f6 -> f5 -> f4 -> f3 -> f2 -> f1
