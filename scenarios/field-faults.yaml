# A metering van's round, crossed with the kinds of outage that the field has.
#
# The sound software passes every trial. Each defect that `app.faults` knows fails some:
#   ./dev run scenarios/field-faults.yaml --fail-fast --set 'app.faults=[cache-lost-on-restart]'
#
# Strategies are compared on this scenario, so changing it makes their figures incomparable.
notspot: 1
name: field-faults

devices:
  van: {link: {kind: plain, rate: 2Mbps, delay: 30ms}}
  cloud: {}

process:
  start: depot
  ends: [home]
  steps:
    depot:     {duration: 30s}
    town:      {duration: 20s}
    underpass: {duration: 40s, outage: 0.8}
    car-park:  {duration: 2min, outage: 0.9}
    home:      {duration: 20s}
  transitions:
    - depot -> town -> underpass -> home
    - town -> car-park -> home

app: {sample: 2s, faults: []}

vary:
  outage: [5s, 45s, 3min, 20min]
  restart: [none, van]
  drop: [silent, reset]
  second-outage: [none, 1min]
  power-on: [online, offline]
  cut-on: [none, send]
