# Written by make_models.py.
notspot: 1
name: workflow-2
process:
  start: start
  ends: [end]
  steps:
    t2: {duration: 60s, outage: 0.9}
    t3: {duration: 75s, outage: 0.9}
    end: {duration: 15s}
    start: {duration: 45s}
    t4: {duration: 15s}
    t5: {duration: 45s, outage: 0.9}
    t7: {duration: 15s}
    t1: {duration: 45s, outage: 0.9}
    t8: {duration: 60s, outage: 0.9}
    t9: {duration: 45s, outage: 0.9}
    t10: {duration: 15s}
    t11: {duration: 30s}
    t6: {duration: 30s}
    t14: {duration: 15s}
    t15: {duration: 15s}
    t13: {duration: 30s}
    t16: {duration: 45s}
    t17: {duration: 15s}
    t12: {duration: 75s, outage: 0.9}
    t18: {duration: 75s, outage: 0.9}
    t19: {duration: 60s, outage: 0.9}
    t20: {duration: 15s}
    t21: {duration: 45s, outage: 0.9}
  transitions:
    - t2 -> t3 -> end
    - start -> t4
    - start -> t5 -> t7 -> t1 -> t8 -> t9 -> t2
    - t4 -> t10 -> t1
    - t4 -> t11 -> t1
    - t6 -> t14 -> t15 -> t1
    - t13 -> t16 -> t6
    - t13 -> t17 -> t6
    - t12 -> t18 -> t13
    - t12 -> t19 -> t13
    - t5 -> t20 -> t12
    - t5 -> t21 -> t12
    - t15 -> t14
