# Written by make_models.py.
notspot: 1
name: modes-2
process:
  start: boot
  ends: [halt]
  steps:
    boot: {duration: 15s}
    m1: {duration: 60s, outage: 0.9}
    m2: {duration: 60s, outage: 0.9}
    m3: {duration: 75s, outage: 0.9}
    m4: {duration: 45s, outage: 0.9}
    halt: {duration: 15s}
    s1: {duration: 30s}
    s2: {duration: 15s}
    s3: {duration: 45s, outage: 0.9}
    s4: {duration: 45s, outage: 0.9}
    s5: {duration: 45s}
    s6: {duration: 45s}
    s7: {duration: 45s}
    s8: {duration: 45s, outage: 0.9}
    s9: {duration: 60s, outage: 0.9}
    s10: {duration: 15s}
    s11: {duration: 45s}
    s12: {duration: 30s}
    s13: {duration: 60s, outage: 0.9}
    s14: {duration: 75s, outage: 0.9}
    s15: {duration: 75s, outage: 0.9}
    s16: {duration: 45s, outage: 0.9}
    s17: {duration: 45s}
    s18: {duration: 45s}
    s19: {duration: 45s}
  transitions:
    - boot -> m1 -> m2 -> m3 -> m4 -> halt
    - m4 -> m1
    - m3 -> s1 -> s2 -> m3
    - m4 -> s3 -> m4
    - m2 -> s4 -> m2
    - m1 -> s5 -> s6 -> m1
    - m4 -> s7 -> s8 -> s9 -> m4
    - m2 -> s10 -> s11 -> s12 -> m2 -> s13 -> s14 -> s15 -> m2
    - m4 -> s16 -> m4
    - m2 -> s17 -> s18 -> s19 -> m2
