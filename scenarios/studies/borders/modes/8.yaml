# Written by make_models.py.
notspot: 1
name: modes-8
process:
  start: boot
  ends: [halt]
  steps:
    boot: {duration: 45s}
    m1: {duration: 15s}
    m2: {duration: 45s}
    m3: {duration: 45s, outage: 0.9}
    m4: {duration: 45s, outage: 0.9}
    m5: {duration: 75s, outage: 0.9}
    m6: {duration: 60s, outage: 0.9}
    halt: {duration: 30s}
    s1: {duration: 30s}
    s2: {duration: 15s}
    s3: {duration: 15s}
    s4: {duration: 15s}
    s5: {duration: 30s}
    s6: {duration: 30s}
    s7: {duration: 60s, outage: 0.9}
    s8: {duration: 45s, outage: 0.9}
    s9: {duration: 75s, outage: 0.9}
    s10: {duration: 75s, outage: 0.9}
    s11: {duration: 60s, outage: 0.9}
    s12: {duration: 60s, outage: 0.9}
    s13: {duration: 45s, outage: 0.9}
    s14: {duration: 45s}
    s15: {duration: 30s}
    s16: {duration: 45s}
    s17: {duration: 75s, outage: 0.9}
    s18: {duration: 75s, outage: 0.9}
    s19: {duration: 45s, outage: 0.9}
    s20: {duration: 45s}
    s21: {duration: 30s}
    s22: {duration: 45s}
    s23: {duration: 60s, outage: 0.9}
    s24: {duration: 45s}
    s25: {duration: 45s}
    s26: {duration: 45s}
    s27: {duration: 30s}
    s28: {duration: 75s, outage: 0.9}
    s29: {duration: 45s, outage: 0.9}
    s30: {duration: 60s, outage: 0.9}
  transitions:
    - boot -> m1 -> m2 -> m3 -> m4 -> m5 -> m6 -> halt
    - m6 -> m1 -> s1 -> s2 -> m2
    - m1 -> s3 -> m1
    - m5 -> s4 -> s5 -> s6 -> m6
    - m2 -> s7 -> s8 -> m3
    - m4 -> s9 -> s10 -> m5
    - m3 -> s11 -> s12 -> s13 -> m4
    - m2 -> s14 -> s15 -> s16 -> m2
    - m5 -> s17 -> s18 -> m5
    - m6 -> s19 -> s20 -> m6
    - m2 -> s21 -> s22 -> m2
    - m6 -> s23 -> m1
    - m6 -> s24 -> m6
    - m1 -> s25 -> s26 -> s27 -> m1
    - m3 -> s28 -> s29 -> s30 -> m3
