# Written by make_models.py.
notspot: 1
name: modes-6
process:
  start: boot
  ends: [halt]
  steps:
    boot: {duration: 30s}
    m1: {duration: 30s}
    m2: {duration: 45s, outage: 0.9}
    m3: {duration: 60s, outage: 0.9}
    m4: {duration: 45s, outage: 0.9}
    m5: {duration: 45s, outage: 0.9}
    m6: {duration: 60s, outage: 0.9}
    halt: {duration: 45s}
    s1: {duration: 75s, outage: 0.9}
    s2: {duration: 60s, outage: 0.9}
    s3: {duration: 60s, outage: 0.9}
    s4: {duration: 60s, outage: 0.9}
    s5: {duration: 45s, outage: 0.9}
    s6: {duration: 15s}
    s7: {duration: 15s}
    s8: {duration: 45s}
    s9: {duration: 30s}
    s10: {duration: 15s}
    s11: {duration: 30s}
    s12: {duration: 30s}
    s13: {duration: 15s}
    s14: {duration: 15s}
    s15: {duration: 45s}
    s16: {duration: 45s}
    s17: {duration: 15s}
    s18: {duration: 45s}
    s19: {duration: 60s, outage: 0.9}
    s20: {duration: 45s}
    s21: {duration: 60s, outage: 0.9}
    s22: {duration: 15s}
    s23: {duration: 45s}
    s24: {duration: 75s, outage: 0.9}
    s25: {duration: 60s, outage: 0.9}
  transitions:
    - boot -> m1 -> m2 -> m3 -> m4 -> m5 -> m6 -> halt
    - m6 -> m1
    - m3 -> s1 -> m3
    - m5 -> s2 -> m6
    - m5 -> s3 -> s4 -> s5 -> m5
    - m3 -> s6 -> s7 -> m3 -> s8 -> s9 -> m4
    - m1 -> s10 -> m1
    - m2 -> s11 -> s12 -> m2
    - m1 -> s13 -> s14 -> s15 -> m1 -> s16 -> m1 -> s17 -> s18 -> m2
    - m1 -> s19 -> m2
    - m3 -> s20 -> s21 -> m3 -> s22 -> s23 -> m3 -> s24 -> s25 -> m3
