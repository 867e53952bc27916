# Written by make_models.py.
notspot: 1
name: streets-6
process:
  start: a1
  ends: [e5]
  steps:
    a1: {duration: 15s}
    b1: {duration: 45s}
    c1: {duration: 15s}
    d1: {duration: 30s}
    e1: {duration: 30s}
    a2: {duration: 30s}
    b2: {duration: 45s}
    c2: {duration: 15s}
    d2: {duration: 45s}
    e2: {duration: 15s}
    a3: {duration: 30s}
    b3: {duration: 45s, outage: 0.9}
    c3: {duration: 45s, outage: 0.9}
    d3: {duration: 45s, outage: 0.9}
    e3: {duration: 75s, outage: 0.9}
    a4: {duration: 75s, outage: 0.9}
    b4: {duration: 75s, outage: 0.9}
    c4: {duration: 60s, outage: 0.9}
    d4: {duration: 45s, outage: 0.9}
    e4: {duration: 30s}
    a5: {duration: 75s, outage: 0.9}
    b5: {duration: 45s, outage: 0.9}
    c5: {duration: 45s, outage: 0.9}
    d5: {duration: 75s, outage: 0.9}
    e5: {duration: 30s}
  transitions:
    - a1 -> b1 -> c1 -> d1 -> e1
    - a2 -> b2 -> c2 -> d2 -> e2
    - a3 -> b3 -> c3 -> d3 -> e3
    - a4 -> b4 -> c4 -> d4 -> e4
    - a5 -> b5 -> c5 -> d5 -> e5
    - a1 -> a2 -> a3 -> a4 -> a5
    - b1 -> b2 -> b3
    - b4 -> b5
    - c1 -> c2 -> c3 -> c4 -> c5
    - d1 -> d2
    - d4 -> d5
    - e1 -> e2 -> e3 -> e4 -> e5
    - d1 -> c1
    - b2 -> b1
