# How large must the cache be for a tunnel of five minutes, at one reading a second?
#
#   build/telemetry batch caches.yaml
notspot: 1
scenario: tunnel.yaml
sweep:
  devices.truck.applications.attributes.Cache: [10, 290, 310]
seeds: 2
budget: 2
