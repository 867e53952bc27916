# MQTT.js 5.17.0 drops what is published during a replay, if the link fails again before it ends.
# Mended, by publishing again what the library gives back: --set devices.truck.env.REPEAT=yes
notspot: 1
clock: virtual
devices:
  truck:
    link: {delay: 200ms}
    env: {RELEASE: 5.17.0, QOS: 2}
    programs: {run: [node, sensor.js], ready: {line: online}}
  cloud:
    programs:
      - {run: [mosquitto, -c, broker.conf], ready: {port: 1883}}
      - run: [mosquitto_sub, -q, "1", -t, readings]
        events: {match: '^(?P<id>\d+)$', event: stored}
files: [sensor.js, node_modules, broker.conf]
process:
  start: road
  steps: {road: {duration: 5s}, tunnel: {duration: 40s, outage: 1}}
  transitions: [road -> tunnel]
vary: {second-outage: 30s}
recover: 100s
checks: [cache-holds, consistent-data]
expect: {cache-delivered: {within: 90s}}
