# Written by make_models.py.
notspot: 1
name: streets-2
process:
  start: a1
  ends: [g4]
  steps:
    a1: {duration: 30s}
    b1: {duration: 60s, outage: 0.9}
    c1: {duration: 45s, outage: 0.9}
    d1: {duration: 75s, outage: 0.9}
    e1: {duration: 30s}
    f1: {duration: 30s}
    g1: {duration: 30s}
    a2: {duration: 30s}
    b2: {duration: 75s, outage: 0.9}
    c2: {duration: 45s, outage: 0.9}
    d2: {duration: 45s, outage: 0.9}
    e2: {duration: 30s}
    f2: {duration: 30s}
    g2: {duration: 45s}
    a3: {duration: 15s}
    b3: {duration: 45s}
    c3: {duration: 30s}
    d3: {duration: 75s, outage: 0.9}
    e3: {duration: 30s}
    f3: {duration: 45s}
    g3: {duration: 30s}
    a4: {duration: 30s}
    b4: {duration: 60s, outage: 0.9}
    c4: {duration: 45s, outage: 0.9}
    d4: {duration: 75s, outage: 0.9}
    e4: {duration: 60s, outage: 0.9}
    f4: {duration: 75s, outage: 0.9}
    g4: {duration: 15s}
  transitions:
    - a1 -> b1 -> c1 -> d1 -> e1 -> f1 -> g1
    - a2 -> b2 -> c2 -> d2 -> e2 -> f2 -> g2
    - a3 -> b3 -> c3 -> d3 -> e3 -> f3 -> g3
    - a4 -> b4 -> c4 -> d4 -> e4 -> f4 -> g4
    - a1 -> a2 -> a3 -> a4
    - b2 -> b3 -> b4
    - c1 -> c2
    - d3 -> d4
    - e1 -> e2
    - f1 -> f2 -> f3
    - g1 -> g2 -> g3 -> g4
    - c3 -> b3
    - b2 -> a2
