# Written by make_models.py.
notspot: 1
name: modes-3
process:
  start: boot
  ends: [halt]
  steps:
    boot: {duration: 15s}
    m1: {duration: 15s}
    m2: {duration: 30s}
    m3: {duration: 75s, outage: 0.9}
    m4: {duration: 45s, outage: 0.9}
    m5: {duration: 15s}
    halt: {duration: 30s}
    s1: {duration: 30s}
    s2: {duration: 45s}
    s3: {duration: 45s, outage: 0.9}
    s4: {duration: 75s, outage: 0.9}
    s5: {duration: 45s}
    s6: {duration: 75s, outage: 0.9}
    s7: {duration: 60s, outage: 0.9}
    s8: {duration: 60s, outage: 0.9}
    s9: {duration: 45s}
    s10: {duration: 30s}
    s11: {duration: 30s}
    s12: {duration: 45s}
    s13: {duration: 45s}
    s14: {duration: 15s}
    s15: {duration: 45s}
    s16: {duration: 30s}
    s17: {duration: 30s}
    s18: {duration: 45s}
    s19: {duration: 75s, outage: 0.9}
  transitions:
    - boot -> m1 -> m2 -> m3 -> m4 -> m5 -> halt
    - m5 -> m1
    - m5 -> s1 -> s2 -> m5
    - m3 -> s3 -> m3 -> s4 -> s5 -> m3
    - m4 -> s6 -> s7 -> s8 -> m4 -> s9 -> s10 -> s11 -> m5
    - m4 -> s12 -> m5
    - m2 -> s13 -> m3
    - m2 -> s14 -> s15 -> s16 -> m2 -> s17 -> m3
    - m1 -> s18 -> m1
    - m3 -> s19 -> m3
