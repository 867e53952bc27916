# paho's asynchronous C client publishes at QoS 2. See docs/clients.md.
notspot: 1
clock: virtual
# With `names: dns`, each look-up in an outage blocks the sensor.
devices:
  truck:
    link: {delay: 50ms}
    env: {QOS: 2}
    programs:
      - run: [build/paho-c]
        produces: {every: 2s}
  cloud:
    programs:
      - {run: [mosquitto, -c, broker.conf], ready: {port: 1883}}
      - run: [mosquitto_sub, -q, "2", -t, readings]
        events: {match: '^(?P<id>\d+)$', event: stored}
files: [build/paho-c, broker.conf]
process:
  start: road
  steps: {road: {duration: 5s}, tunnel: {duration: 20s, outage: 1}}
  transitions: [road -> tunnel]
recover: 80s
checks: [cache-holds, consistent-data, cache-delivered, online-notice]
expect:
  cache-holds: {for: 5min}
  cache-delivered: {within: 75s}
  online-notice: {within: 75s}
