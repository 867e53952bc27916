# Written by make_models.py.
notspot: 1
name: streets-1
process:
  start: a1
  ends: [f4]
  steps:
    a1: {duration: 45s}
    b1: {duration: 30s}
    c1: {duration: 45s}
    d1: {duration: 45s}
    e1: {duration: 15s}
    f1: {duration: 15s}
    a2: {duration: 75s, outage: 0.9}
    b2: {duration: 45s}
    c2: {duration: 45s}
    d2: {duration: 45s, outage: 0.9}
    e2: {duration: 30s}
    f2: {duration: 15s}
    a3: {duration: 60s, outage: 0.9}
    b3: {duration: 30s}
    c3: {duration: 60s, outage: 0.9}
    d3: {duration: 60s, outage: 0.9}
    e3: {duration: 60s, outage: 0.9}
    f3: {duration: 30s}
    a4: {duration: 75s, outage: 0.9}
    b4: {duration: 60s, outage: 0.9}
    c4: {duration: 60s, outage: 0.9}
    d4: {duration: 60s, outage: 0.9}
    e4: {duration: 15s}
    f4: {duration: 45s}
  transitions:
    - a1 -> b1 -> c1 -> d1 -> e1 -> f1
    - a2 -> b2 -> c2 -> d2 -> e2 -> f2
    - a3 -> b3 -> c3 -> d3 -> e3 -> f3
    - a4 -> b4 -> c4 -> d4 -> e4 -> f4
    - a1 -> a2 -> a3 -> a4
    - b1 -> b2 -> b3
    - c1 -> c2
    - c3 -> c4
    - d2 -> d3 -> d4
    - e1 -> e2 -> e3
    - f1 -> f2 -> f3 -> f4
    - c2 -> c1
    - c4 -> c3
