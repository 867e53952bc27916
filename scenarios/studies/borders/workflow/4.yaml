# Written by make_models.py.
notspot: 1
name: workflow-4
process:
  start: start
  ends: [end]
  steps:
    t1: {duration: 60s, outage: 0.9}
    t2: {duration: 60s, outage: 0.9}
    t3: {duration: 45s}
    t4: {duration: 15s}
    t5: {duration: 15s}
    end: {duration: 45s}
    t6: {duration: 30s}
    t7: {duration: 45s, outage: 0.9}
    t8: {duration: 45s, outage: 0.9}
    t10: {duration: 45s, outage: 0.9}
    t11: {duration: 75s, outage: 0.9}
    t9: {duration: 15s}
    t12: {duration: 45s, outage: 0.9}
    t13: {duration: 75s, outage: 0.9}
    t14: {duration: 45s, outage: 0.9}
    t15: {duration: 75s, outage: 0.9}
    start: {duration: 30s}
    t16: {duration: 30s}
    t17: {duration: 45s}
    t18: {duration: 15s}
    t19: {duration: 45s}
    t20: {duration: 45s, outage: 0.9}
    t21: {duration: 75s, outage: 0.9}
    t22: {duration: 30s}
    t23: {duration: 45s}
    t24: {duration: 45s}
    t25: {duration: 30s}
  transitions:
    - t1 -> t2
    - t3 -> t4
    - t5 -> end
    - t4 -> t6 -> t7 -> t8 -> t10
    - t11 -> t9
    - t2 -> t12
    - t2 -> t13 -> t14
    - t13 -> t15 -> t3
    - start -> t16 -> t17 -> t1
    - t9 -> t18 -> t5
    - t9 -> t19 -> t5
    - t10 -> t20 -> t11
    - t10 -> t21 -> t11
    - t14 -> t22 -> t3
    - t14 -> t23 -> t3
    - t12 -> t24 -> t3
    - t12 -> t25 -> t3
    - t5 -> t4
    - t9 -> t8
