# Once it has had no route, MQTT.js 5.4.0 drops each new connection again.
# Mended: --set devices.truck.env.RELEASE=5.17.0
notspot: 1
clock: virtual
devices:
  truck:
    link: plain
    env: {RELEASE: 5.4.0, QOS: 1}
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
vary: {drop: no-route}
recover: 2min
checks: [online-notice]
properties:
  stays-connected: {never: {event: told-user, state: offline}, while: online}
