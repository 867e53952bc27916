# Written by make_models.py.
notspot: 1
name: modes-5
process:
  start: boot
  ends: [halt]
  steps:
    boot: {duration: 15s}
    m1: {duration: 60s, outage: 0.9}
    m2: {duration: 60s, outage: 0.9}
    m3: {duration: 45s, outage: 0.9}
    m4: {duration: 15s}
    m5: {duration: 15s}
    halt: {duration: 30s}
    s1: {duration: 15s}
    s2: {duration: 60s, outage: 0.9}
    s3: {duration: 30s}
    s4: {duration: 45s}
    s5: {duration: 30s}
    s6: {duration: 30s}
    s7: {duration: 30s}
    s8: {duration: 30s}
    s9: {duration: 15s}
    s10: {duration: 60s, outage: 0.9}
    s11: {duration: 60s, outage: 0.9}
    s12: {duration: 45s, outage: 0.9}
    s13: {duration: 15s}
    s14: {duration: 15s}
    s15: {duration: 45s, outage: 0.9}
    s16: {duration: 30s}
    s17: {duration: 45s}
    s18: {duration: 30s}
    s19: {duration: 15s}
    s20: {duration: 30s}
    s21: {duration: 30s}
    s22: {duration: 30s}
    s23: {duration: 45s}
  transitions:
    - boot -> m1 -> m2 -> m3 -> m4 -> m5 -> halt
    - m5 -> m1 -> s1 -> m1
    - m3 -> s2 -> m3
    - m2 -> s3 -> s4 -> s5 -> m2
    - m5 -> s6 -> m5
    - m4 -> s7 -> s8 -> s9 -> m4
    - m1 -> s10 -> s11 -> s12 -> m2
    - m3 -> s13 -> s14 -> s15 -> m3
    - m5 -> s16 -> m1
    - m2 -> s17 -> s18 -> s19 -> m3
    - m5 -> s20 -> m5 -> s21 -> s22 -> s23 -> m5
