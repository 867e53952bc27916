# The built-in software, for its rare defects. bench/rare_defects.py switches them on.
notspot: 1
devices:
  van: {link: {kind: plain, rate: 2Mbps, delay: 30ms}}
  cloud: {}
process:
  start: road
  steps:
    road:   {duration: 20s}
    tunnel: {duration: 1min, outage: 1}
    depot:  {duration: 1s}
  transitions: [road -> tunnel -> depot]
app: {sample: 2s}
vary: {restart: [none, van]}
expect: {cache-holds: {for: 10min}}
