# Written by make_models.py.
notspot: 1
name: modes-4
process:
  start: boot
  ends: [halt]
  steps:
    boot: {duration: 45s}
    m1: {duration: 45s, outage: 0.9}
    m2: {duration: 45s, outage: 0.9}
    m3: {duration: 15s}
    m4: {duration: 15s}
    m5: {duration: 45s}
    halt: {duration: 15s}
    s1: {duration: 75s, outage: 0.9}
    s2: {duration: 45s}
    s3: {duration: 15s}
    s4: {duration: 15s}
    s5: {duration: 45s, outage: 0.9}
    s6: {duration: 60s, outage: 0.9}
    s7: {duration: 75s, outage: 0.9}
    s8: {duration: 15s}
    s9: {duration: 15s}
    s10: {duration: 30s}
    s11: {duration: 45s, outage: 0.9}
    s12: {duration: 45s, outage: 0.9}
    s13: {duration: 15s}
    s14: {duration: 15s}
    s15: {duration: 45s}
    s16: {duration: 15s}
    s17: {duration: 45s}
    s18: {duration: 15s}
    s19: {duration: 30s}
    s20: {duration: 45s}
    s21: {duration: 30s}
  transitions:
    - boot -> m1 -> m2 -> m3 -> m4 -> m5 -> halt
    - m5 -> m1
    - m2 -> s1 -> s2 -> m2
    - m5 -> s3 -> s4 -> m1
    - m2 -> s5 -> s6 -> s7 -> m2
    - m5 -> s8 -> s9 -> m5
    - m4 -> s10 -> m5
    - m1 -> s11 -> s12 -> m1
    - m5 -> s13 -> s14 -> m5 -> s15 -> s16 -> m5 -> s17 -> m5 -> s18 -> s19 -> m5 -> s20 -> s21 -> m1
