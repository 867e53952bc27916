# Written by make_models.py.
notspot: 1
name: streets-8
process:
  start: a1
  ends: [g5]
  steps:
    a1: {duration: 30s}
    b1: {duration: 30s}
    c1: {duration: 45s}
    d1: {duration: 45s}
    e1: {duration: 45s}
    f1: {duration: 15s}
    g1: {duration: 30s}
    a2: {duration: 75s, outage: 0.9}
    b2: {duration: 75s, outage: 0.9}
    c2: {duration: 30s}
    d2: {duration: 45s}
    e2: {duration: 30s}
    f2: {duration: 30s}
    g2: {duration: 15s}
    a3: {duration: 75s, outage: 0.9}
    b3: {duration: 75s, outage: 0.9}
    c3: {duration: 75s, outage: 0.9}
    d3: {duration: 45s, outage: 0.9}
    e3: {duration: 45s}
    f3: {duration: 30s}
    g3: {duration: 30s}
    a4: {duration: 60s, outage: 0.9}
    b4: {duration: 75s, outage: 0.9}
    c4: {duration: 75s, outage: 0.9}
    d4: {duration: 75s, outage: 0.9}
    e4: {duration: 60s, outage: 0.9}
    f4: {duration: 60s, outage: 0.9}
    g4: {duration: 45s}
    a5: {duration: 45s}
    b5: {duration: 75s, outage: 0.9}
    c5: {duration: 60s, outage: 0.9}
    d5: {duration: 60s, outage: 0.9}
    e5: {duration: 75s, outage: 0.9}
    f5: {duration: 15s}
    g5: {duration: 15s}
  transitions:
    - a1 -> b1 -> c1 -> d1 -> e1 -> f1 -> g1
    - a2 -> b2 -> c2 -> d2 -> e2 -> f2 -> g2
    - a3 -> b3 -> c3 -> d3 -> e3 -> f3 -> g3
    - a4 -> b4 -> c4 -> d4 -> e4 -> f4 -> g4
    - a5 -> b5 -> c5 -> d5 -> e5 -> f5 -> g5
    - a1 -> a2 -> a3 -> a4 -> a5
    - b1 -> b2
    - b4 -> b5
    - c1 -> c2
    - c4 -> c5
    - d1 -> d2
    - d3 -> d4 -> d5
    - e1 -> e2 -> e3
    - e4 -> e5
    - f3 -> f4 -> f5
    - g1 -> g2 -> g3 -> g4 -> g5
    - c1 -> b1
    - g1 -> f1
