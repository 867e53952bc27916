# Written by make_models.py.
notspot: 1
name: workflow-8
process:
  start: start
  ends: [end]
  steps:
    t2: {duration: 75s, outage: 0.9}
    t4: {duration: 75s, outage: 0.9}
    t5: {duration: 15s}
    t3: {duration: 45s}
    t6: {duration: 45s, outage: 0.9}
    t7: {duration: 45s, outage: 0.9}
    t1: {duration: 45s, outage: 0.9}
    t8: {duration: 75s, outage: 0.9}
    t9: {duration: 75s, outage: 0.9}
    t10: {duration: 75s, outage: 0.9}
    t11: {duration: 45s}
    t12: {duration: 45s}
    t13: {duration: 15s}
    t14: {duration: 45s, outage: 0.9}
    t15: {duration: 45s, outage: 0.9}
    t16: {duration: 45s}
    t17: {duration: 30s}
    t18: {duration: 15s}
    t19: {duration: 15s}
    end: {duration: 45s}
    start: {duration: 30s}
    t20: {duration: 45s}
    t21: {duration: 60s, outage: 0.9}
    t22: {duration: 15s}
    t23: {duration: 45s}
    t24: {duration: 45s}
    t25: {duration: 15s}
    t26: {duration: 60s, outage: 0.9}
    t27: {duration: 75s, outage: 0.9}
    t28: {duration: 30s}
    t29: {duration: 45s}
    t30: {duration: 60s, outage: 0.9}
    t31: {duration: 75s, outage: 0.9}
    t32: {duration: 60s, outage: 0.9}
    t33: {duration: 45s}
  transitions:
    - t2 -> t4
    - t5 -> t3
    - t4 -> t6
    - t4 -> t7 -> t5
    - t1 -> t8
    - t9 -> t10
    - t11 -> t2
    - t12 -> t5
    - t6 -> t13 -> t5
    - t8 -> t14 -> t15 -> t9
    - t16 -> t17
    - t3 -> t18
    - t3 -> t19 -> end
    - start -> t20 -> t21 -> t1
    - t17 -> t22 -> t12
    - t17 -> t23 -> t12
    - t24 -> t25 -> end
    - t6 -> t26
    - t27 -> t16
    - t18 -> t28 -> t29 -> t24
    - t26 -> t30 -> t27
    - t26 -> t31 -> t27
    - t10 -> t32 -> t33 -> t11
    - t9 -> t8
    - t21 -> t20
    - t27 -> t26
