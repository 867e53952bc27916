# Written by make_models.py.
notspot: 1
name: streets-5
process:
  start: a1
  ends: [g4]
  steps:
    a1: {duration: 45s}
    b1: {duration: 45s}
    c1: {duration: 15s}
    d1: {duration: 45s}
    e1: {duration: 45s, outage: 0.9}
    f1: {duration: 45s, outage: 0.9}
    g1: {duration: 45s, outage: 0.9}
    a2: {duration: 30s}
    b2: {duration: 30s}
    c2: {duration: 45s, outage: 0.9}
    d2: {duration: 60s, outage: 0.9}
    e2: {duration: 75s, outage: 0.9}
    f2: {duration: 75s, outage: 0.9}
    g2: {duration: 45s, outage: 0.9}
    a3: {duration: 15s}
    b3: {duration: 30s}
    c3: {duration: 45s, outage: 0.9}
    d3: {duration: 75s, outage: 0.9}
    e3: {duration: 30s}
    f3: {duration: 75s, outage: 0.9}
    g3: {duration: 75s, outage: 0.9}
    a4: {duration: 15s}
    b4: {duration: 15s}
    c4: {duration: 15s}
    d4: {duration: 15s}
    e4: {duration: 15s}
    f4: {duration: 45s}
    g4: {duration: 45s}
  transitions:
    - a1 -> b1 -> c1 -> d1 -> e1 -> f1 -> g1
    - a2 -> b2 -> c2 -> d2 -> e2 -> f2 -> g2
    - a3 -> b3 -> c3 -> d3 -> e3 -> f3 -> g3
    - a4 -> b4 -> c4 -> d4 -> e4 -> f4 -> g4
    - a1 -> a2 -> a3 -> a4
    - b1 -> b2 -> b3
    - c2 -> c3
    - d1 -> d2
    - e2 -> e3
    - f1 -> f2 -> f3 -> f4
    - g1 -> g2 -> g3 -> g4
    - c3 -> c2
    - g3 -> g2
