# Written by make_models.py.
notspot: 1
name: workflow-6
process:
  start: start
  ends: [end]
  steps:
    t1: {duration: 75s, outage: 0.9}
    t2: {duration: 60s, outage: 0.9}
    t5: {duration: 15s}
    end: {duration: 30s}
    t6: {duration: 45s, outage: 0.9}
    t8: {duration: 75s, outage: 0.9}
    t9: {duration: 75s, outage: 0.9}
    t7: {duration: 60s, outage: 0.9}
    t3: {duration: 45s, outage: 0.9}
    t10: {duration: 15s}
    t11: {duration: 30s}
    t12: {duration: 45s}
    t13: {duration: 15s}
    t4: {duration: 30s}
    t14: {duration: 45s}
    t15: {duration: 30s}
    t16: {duration: 45s, outage: 0.9}
    t17: {duration: 60s, outage: 0.9}
    t18: {duration: 75s, outage: 0.9}
    t19: {duration: 60s, outage: 0.9}
    t20: {duration: 15s}
    t21: {duration: 45s}
    t22: {duration: 30s}
    t23: {duration: 75s, outage: 0.9}
    t24: {duration: 45s, outage: 0.9}
    t25: {duration: 60s, outage: 0.9}
    start: {duration: 45s}
    t26: {duration: 15s}
    t27: {duration: 30s}
    t28: {duration: 45s}
    t29: {duration: 15s}
  transitions:
    - t1 -> t2
    - t5 -> end
    - t6 -> t8 -> t9 -> t7
    - t3 -> t10 -> t11 -> t12 -> t13 -> t4 -> t14 -> t15
    - t16 -> t17 -> t3
    - t2 -> t18 -> t16
    - t2 -> t19 -> t16
    - t15 -> t20 -> t5
    - t15 -> t21 -> t5
    - t22 -> t23 -> t6
    - t7 -> t24 -> t25 -> t1
    - start -> t26 -> t22
    - start -> t27 -> t28 -> t29 -> t22
    - t5 -> t4
    - t9 -> t8
    - t25 -> t24
    - t29 -> t28
