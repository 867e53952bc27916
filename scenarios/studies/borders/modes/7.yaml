# Written by make_models.py.
notspot: 1
name: modes-7
process:
  start: boot
  ends: [halt]
  steps:
    boot: {duration: 45s}
    m1: {duration: 45s}
    m2: {duration: 60s, outage: 0.9}
    m3: {duration: 60s, outage: 0.9}
    m4: {duration: 75s, outage: 0.9}
    m5: {duration: 75s, outage: 0.9}
    m6: {duration: 15s}
    halt: {duration: 30s}
    s1: {duration: 15s}
    s2: {duration: 45s}
    s3: {duration: 60s, outage: 0.9}
    s4: {duration: 30s}
    s5: {duration: 75s, outage: 0.9}
    s6: {duration: 15s}
    s7: {duration: 45s}
    s8: {duration: 45s, outage: 0.9}
    s9: {duration: 60s, outage: 0.9}
    s10: {duration: 75s, outage: 0.9}
    s11: {duration: 45s, outage: 0.9}
    s12: {duration: 75s, outage: 0.9}
    s13: {duration: 75s, outage: 0.9}
    s14: {duration: 15s}
    s15: {duration: 30s}
    s16: {duration: 45s}
    s17: {duration: 45s, outage: 0.9}
    s18: {duration: 45s}
    s19: {duration: 15s}
    s20: {duration: 15s}
    s21: {duration: 15s}
    s22: {duration: 30s}
    s23: {duration: 30s}
    s24: {duration: 45s, outage: 0.9}
    s25: {duration: 30s}
    s26: {duration: 30s}
    s27: {duration: 45s, outage: 0.9}
    s28: {duration: 75s, outage: 0.9}
  transitions:
    - boot -> m1 -> m2 -> m3 -> m4 -> m5 -> m6 -> halt
    - m6 -> m1 -> s1 -> s2 -> m1
    - m2 -> s3 -> m2
    - m5 -> s4 -> m5 -> s5 -> s6 -> m6
    - m1 -> s7 -> m1
    - m3 -> s8 -> s9 -> s10 -> m4
    - m5 -> s11 -> s12 -> s13 -> m5
    - m4 -> s14 -> s15 -> s16 -> m4
    - m2 -> s17 -> m2 -> s18 -> s19 -> m3
    - m1 -> s20 -> s21 -> m1
    - m4 -> s22 -> s23 -> m5 -> s24 -> s25 -> s26 -> m5
    - m2 -> s27 -> s28 -> m3
