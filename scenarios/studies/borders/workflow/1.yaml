# Written by make_models.py.
notspot: 1
name: workflow-1
process:
  start: start
  ends: [end]
  steps:
    start: {duration: 45s}
    t1: {duration: 15s}
    t3: {duration: 60s, outage: 0.9}
    end: {duration: 45s}
    t2: {duration: 30s}
    t4: {duration: 45s, outage: 0.9}
    t5: {duration: 15s}
    t6: {duration: 60s, outage: 0.9}
    t7: {duration: 30s}
    t9: {duration: 60s, outage: 0.9}
    t10: {duration: 75s, outage: 0.9}
    t8: {duration: 75s, outage: 0.9}
    t11: {duration: 30s}
    t12: {duration: 45s}
    t13: {duration: 30s}
    t14: {duration: 45s, outage: 0.9}
    t15: {duration: 45s, outage: 0.9}
    t16: {duration: 30s}
    t17: {duration: 45s}
    t18: {duration: 60s, outage: 0.9}
    t19: {duration: 60s, outage: 0.9}
  transitions:
    - start -> t1
    - t3 -> end
    - t2 -> t4
    - t2 -> t5 -> t3
    - t6 -> t3
    - t7 -> t3
    - t9 -> t6
    - t4 -> t10 -> t8
    - t4 -> t11 -> t8
    - t1 -> t12 -> t13 -> t2
    - t8 -> t14 -> t15 -> t9
    - t16 -> t17 -> t7
    - t4 -> t18 -> t19 -> t16
