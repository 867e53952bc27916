# Written by make_models.py.
notspot: 1
name: workflow-7
process:
  start: start
  ends: [end]
  steps:
    t2: {duration: 30s}
    t3: {duration: 30s}
    end: {duration: 45s}
    start: {duration: 30s}
    t4: {duration: 15s}
    t6: {duration: 60s, outage: 0.9}
    t8: {duration: 30s}
    t1: {duration: 75s, outage: 0.9}
    t9: {duration: 15s}
    t10: {duration: 45s}
    t11: {duration: 30s}
    t12: {duration: 75s, outage: 0.9}
    t13: {duration: 45s, outage: 0.9}
    t5: {duration: 60s, outage: 0.9}
    t14: {duration: 30s}
    t15: {duration: 30s}
    t16: {duration: 60s, outage: 0.9}
    t17: {duration: 60s, outage: 0.9}
    t7: {duration: 60s, outage: 0.9}
    t18: {duration: 75s, outage: 0.9}
    t19: {duration: 60s, outage: 0.9}
    t20: {duration: 60s, outage: 0.9}
    t21: {duration: 15s}
    t22: {duration: 45s}
    t23: {duration: 15s}
    t24: {duration: 45s, outage: 0.9}
    t25: {duration: 30s}
    t26: {duration: 75s, outage: 0.9}
    t27: {duration: 60s, outage: 0.9}
    t28: {duration: 45s}
    t29: {duration: 30s}
    t30: {duration: 45s}
    t31: {duration: 30s}
  transitions:
    - t2 -> t3 -> end
    - start -> t4
    - start -> t6
    - t8 -> t2
    - t1 -> t9 -> t2
    - t4 -> t10 -> t1
    - t11 -> t1
    - t12 -> t13 -> t5
    - t14 -> t15 -> t11
    - t5 -> t16 -> t1
    - t5 -> t17 -> t1
    - t7 -> t18
    - t7 -> t19
    - t1 -> t20 -> t21 -> t8
    - t18 -> t22 -> t23 -> t12
    - t19 -> t24 -> t25 -> t12
    - t6 -> t26 -> t7
    - t6 -> t27 -> t7
    - t28 -> t29 -> t14
    - t4 -> t30 -> t31 -> t28
