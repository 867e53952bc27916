# Written by make_models.py.
notspot: 1
name: modes-1
process:
  start: boot
  ends: [halt]
  steps:
    boot: {duration: 45s}
    m1: {duration: 60s, outage: 0.9}
    m2: {duration: 75s, outage: 0.9}
    m3: {duration: 45s, outage: 0.9}
    m4: {duration: 45s, outage: 0.9}
    halt: {duration: 15s}
    s1: {duration: 30s}
    s2: {duration: 45s}
    s3: {duration: 45s}
    s4: {duration: 45s, outage: 0.9}
    s5: {duration: 60s, outage: 0.9}
    s6: {duration: 45s}
    s7: {duration: 45s}
    s8: {duration: 30s}
    s9: {duration: 45s, outage: 0.9}
    s10: {duration: 30s}
    s11: {duration: 45s}
    s12: {duration: 75s, outage: 0.9}
    s13: {duration: 45s}
    s14: {duration: 15s}
    s15: {duration: 75s, outage: 0.9}
    s16: {duration: 60s, outage: 0.9}
  transitions:
    - boot -> m1 -> m2 -> m3 -> m4 -> halt
    - m4 -> m1
    - m4 -> s1 -> s2 -> s3 -> m4
    - m3 -> s4 -> s5 -> m4
    - m1 -> s6 -> s7 -> m2 -> s8 -> m2
    - m1 -> s9 -> s10 -> s11 -> m2
    - m1 -> s12 -> s13 -> s14 -> m1 -> s15 -> s16 -> m2
