# Written by make_models.py.
notspot: 1
name: workflow-5
process:
  start: start
  ends: [end]
  steps:
    t1: {duration: 75s, outage: 0.9}
    t4: {duration: 75s, outage: 0.9}
    t5: {duration: 45s, outage: 0.9}
    t2: {duration: 30s}
    t6: {duration: 60s, outage: 0.9}
    t7: {duration: 60s, outage: 0.9}
    t8: {duration: 45s, outage: 0.9}
    t9: {duration: 75s, outage: 0.9}
    t10: {duration: 75s, outage: 0.9}
    start: {duration: 45s}
    t12: {duration: 75s, outage: 0.9}
    t13: {duration: 45s, outage: 0.9}
    t15: {duration: 30s}
    t3: {duration: 30s}
    t16: {duration: 45s}
    t17: {duration: 30s}
    end: {duration: 15s}
    t18: {duration: 75s, outage: 0.9}
    t19: {duration: 75s, outage: 0.9}
    t20: {duration: 15s}
    t21: {duration: 15s}
    t14: {duration: 45s}
    t22: {duration: 45s}
    t23: {duration: 30s}
    t24: {duration: 15s}
    t25: {duration: 30s}
    t11: {duration: 30s}
    t26: {duration: 60s, outage: 0.9}
    t27: {duration: 45s, outage: 0.9}
  transitions:
    - t1 -> t4
    - t5 -> t2
    - t4 -> t6 -> t5
    - t7 -> t5
    - t8 -> t9 -> t1
    - t4 -> t10
    - start -> t12 -> t8
    - start -> t13 -> t8
    - t15 -> t3 -> t16 -> t17 -> end
    - t18 -> t19 -> t7
    - t2 -> t20 -> t21 -> t14 -> t22 -> t23 -> t15
    - t10 -> t24 -> t25 -> t11 -> t26 -> t27 -> t18
    - t11 -> t10
    - t17 -> t16
