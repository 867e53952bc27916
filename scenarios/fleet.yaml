# Two hundred delivery vans pass through one tunnel, while ten shops stay online. All share a broker
# that takes 2,000 messages a second, so the vans' return is felt in the shops.
#
# Flushing the cache with no pacing hurts everybody:
#   ./dev run scenarios/fleet.yaml --set 'app.faults=[restore-burst-overload]'
# Or let the vans leave and return one after another:
#   ./dev run scenarios/fleet.yaml --set devices.van.spread=2min
notspot: 1
name: fleet

devices:
  van: {link: {kind: plain, rate: 2Mbps, delay: 30ms}, count: 200}
  shop: {link: plain, count: 10}
  cloud: {}

process:
  start: depot
  steps:
    depot:   {device: van, duration: 1min}
    tunnel:  {device: van, duration: 10min, outage: 0.95}
    deliver: {device: shop, duration: 30s}
  transitions:
    - depot -> tunnel -> deliver

app:
  sample: 5s
  transactions: {pace: 20s}
  broker-capacity: 2000
