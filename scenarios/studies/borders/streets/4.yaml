# Written by make_models.py.
notspot: 1
name: streets-4
process:
  start: a1
  ends: [f4]
  steps:
    a1: {duration: 30s}
    b1: {duration: 45s, outage: 0.9}
    c1: {duration: 75s, outage: 0.9}
    d1: {duration: 45s, outage: 0.9}
    e1: {duration: 60s, outage: 0.9}
    f1: {duration: 30s}
    a2: {duration: 75s, outage: 0.9}
    b2: {duration: 30s}
    c2: {duration: 75s, outage: 0.9}
    d2: {duration: 30s}
    e2: {duration: 45s}
    f2: {duration: 45s}
    a3: {duration: 75s, outage: 0.9}
    b3: {duration: 45s}
    c3: {duration: 45s}
    d3: {duration: 15s}
    e3: {duration: 30s}
    f3: {duration: 15s}
    a4: {duration: 60s, outage: 0.9}
    b4: {duration: 45s, outage: 0.9}
    c4: {duration: 60s, outage: 0.9}
    d4: {duration: 15s}
    e4: {duration: 15s}
    f4: {duration: 30s}
  transitions:
    - a1 -> b1 -> c1 -> d1 -> e1 -> f1
    - a2 -> b2 -> c2 -> d2 -> e2 -> f2
    - a3 -> b3 -> c3 -> d3 -> e3 -> f3
    - a4 -> b4 -> c4 -> d4 -> e4 -> f4
    - a1 -> a2 -> a3 -> a4
    - b2 -> b3
    - c1 -> c2 -> c3
    - d3 -> d4
    - e1 -> e2 -> e3 -> e4
    - f1 -> f2 -> f3 -> f4
    - b3 -> b2
    - c2 -> c1
