# MQTT.js 5.4.0 puts off its ping whenever it sends, so a silent loss goes unnoticed.
# Mended: --set devices.truck.env.RELEASE=5.17.0
notspot: 1
clock: virtual
devices:
  truck:
    link: plain
    env: {RELEASE: 5.4.0, QOS: 0}
    programs: {run: [node, sensor.js], ready: {line: online}}
  cloud:
    programs:
      - {run: [mosquitto, -c, broker.conf], ready: {port: 1883}}
      - run: [mosquitto_sub, -q, "1", -t, readings]
        events: {match: '^(?P<id>\d+)$', event: stored}
files: [sensor.js, node_modules, broker.conf]
process:
  start: road
  steps: {road: {duration: 5s}, tunnel: {duration: 1min, outage: 1}}
  transitions: [road -> tunnel]
recover: 10s
checks: [offline-notice]
expect: {offline-notice: {within: 20s}}
