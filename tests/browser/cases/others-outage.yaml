# The van never loses its link. The second scout does, during the van's zone too.
notspot: 1
name: others-outage
outages: field
stations: {ap: {at: [0, 0]}}
devices:
  van: {link: wifi, at: [5, 0]}
  scout: {link: wifi, count: 2, route: others-outage.ns2}
  cloud: {}
process:
  start: away
  steps:
    away: {device: scout, duration: 50s}
    shed: {device: van, duration: 70s, outage: 0.9}
  transitions: [away -> shed]
app: {sample: 5s}
