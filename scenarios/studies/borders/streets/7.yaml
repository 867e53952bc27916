# Written by make_models.py.
notspot: 1
name: streets-7
process:
  start: a1
  ends: [f5]
  steps:
    a1: {duration: 45s}
    b1: {duration: 45s, outage: 0.9}
    c1: {duration: 60s, outage: 0.9}
    d1: {duration: 60s, outage: 0.9}
    e1: {duration: 60s, outage: 0.9}
    f1: {duration: 30s}
    a2: {duration: 45s, outage: 0.9}
    b2: {duration: 45s, outage: 0.9}
    c2: {duration: 45s}
    d2: {duration: 30s}
    e2: {duration: 45s}
    f2: {duration: 45s}
    a3: {duration: 75s, outage: 0.9}
    b3: {duration: 45s, outage: 0.9}
    c3: {duration: 15s}
    d3: {duration: 15s}
    e3: {duration: 45s}
    f3: {duration: 15s}
    a4: {duration: 75s, outage: 0.9}
    b4: {duration: 75s, outage: 0.9}
    c4: {duration: 45s, outage: 0.9}
    d4: {duration: 30s}
    e4: {duration: 15s}
    f4: {duration: 15s}
    a5: {duration: 60s, outage: 0.9}
    b5: {duration: 60s, outage: 0.9}
    c5: {duration: 60s, outage: 0.9}
    d5: {duration: 30s}
    e5: {duration: 45s}
    f5: {duration: 30s}
  transitions:
    - a1 -> b1 -> c1 -> d1 -> e1 -> f1
    - a2 -> b2 -> c2 -> d2 -> e2 -> f2
    - a3 -> b3 -> c3 -> d3 -> e3 -> f3
    - a4 -> b4 -> c4 -> d4 -> e4 -> f4
    - a5 -> b5 -> c5 -> d5 -> e5 -> f5
    - a1 -> a2 -> a3 -> a4 -> a5
    - b1 -> b2 -> b3
    - c2 -> c3
    - c4 -> c5
    - d2 -> d3 -> d4 -> d5
    - e2 -> e3 -> e4 -> e5
    - f1 -> f2 -> f3 -> f4 -> f5
    - d4 -> d3
    - b3 -> b2
