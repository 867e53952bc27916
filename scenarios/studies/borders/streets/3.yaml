# Written by make_models.py.
notspot: 1
name: streets-3
process:
  start: a1
  ends: [e4]
  steps:
    a1: {duration: 45s}
    b1: {duration: 60s, outage: 0.9}
    c1: {duration: 60s, outage: 0.9}
    d1: {duration: 75s, outage: 0.9}
    e1: {duration: 75s, outage: 0.9}
    a2: {duration: 75s, outage: 0.9}
    b2: {duration: 45s, outage: 0.9}
    c2: {duration: 75s, outage: 0.9}
    d2: {duration: 75s, outage: 0.9}
    e2: {duration: 30s}
    a3: {duration: 15s}
    b3: {duration: 15s}
    c3: {duration: 45s}
    d3: {duration: 45s}
    e3: {duration: 15s}
    a4: {duration: 15s}
    b4: {duration: 30s}
    c4: {duration: 15s}
    d4: {duration: 30s}
    e4: {duration: 30s}
  transitions:
    - a1 -> b1 -> c1 -> d1 -> e1
    - a2 -> b2 -> c2 -> d2 -> e2
    - a3 -> b3 -> c3 -> d3 -> e3
    - a4 -> b4 -> c4 -> d4 -> e4
    - a1 -> a2 -> a3 -> a4
    - b1 -> b2
    - c3 -> c4
    - d1 -> d2 -> d3 -> d4
    - e1 -> e2 -> e3 -> e4
    - e2 -> d2
    - a4 -> a3
