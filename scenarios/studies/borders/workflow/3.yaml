# Written by make_models.py.
notspot: 1
name: workflow-3
process:
  start: start
  ends: [end]
  steps:
    start: {duration: 15s}
    t1: {duration: 30s}
    t5: {duration: 15s}
    t3: {duration: 30s}
    t2: {duration: 75s, outage: 0.9}
    t6: {duration: 60s, outage: 0.9}
    t8: {duration: 45s, outage: 0.9}
    t9: {duration: 60s, outage: 0.9}
    t4: {duration: 60s, outage: 0.9}
    t10: {duration: 60s, outage: 0.9}
    t11: {duration: 30s}
    t7: {duration: 75s, outage: 0.9}
    t12: {duration: 75s, outage: 0.9}
    t13: {duration: 45s, outage: 0.9}
    t14: {duration: 15s}
    end: {duration: 15s}
    t15: {duration: 30s}
    t16: {duration: 45s, outage: 0.9}
    t17: {duration: 45s}
    t18: {duration: 15s}
    t19: {duration: 15s}
    t20: {duration: 15s}
    t21: {duration: 45s}
    t22: {duration: 75s, outage: 0.9}
    t23: {duration: 45s, outage: 0.9}
  transitions:
    - start -> t1
    - t5 -> t3
    - t2 -> t6
    - t2 -> t8 -> t9 -> t4 -> t10
    - t11 -> t3
    - t7 -> t12 -> t13 -> t5
    - t3 -> t14 -> end
    - t3 -> t15 -> end
    - t10 -> t16 -> t11
    - t10 -> t17 -> t18 -> t19 -> t11
    - t1 -> t20 -> t21 -> t2
    - t6 -> t22 -> t7
    - t6 -> t23 -> t7 -> t6
