# A truck drives through a tunnel, running the applications of telemetry.cpp. It passes. With too
# small a cache, it fails:
#
#   build/telemetry run tunnel.yaml
#   build/telemetry run tunnel.yaml --set devices.truck.applications.attributes.Cache=100
notspot: 1

devices:
  truck:
    link: {kind: plain, rate: 1Mbps, delay: 40ms}
    applications:
      type: Sensor
      attributes: {Collector: cloud, Interval: 1s, Cache: 1000}
  cloud:
    applications: Collector

process:
  start: road
  steps:
    road: {}
    tunnel: {duration: 5min, outage: 1}
    depot: {}
  transitions:
    - road -> tunnel -> depot

vary:
  outage: [30s, 5min]

checks: [offline-notice, online-notice, cache-holds, cache-delivered, consistent-data, smooth-return]
