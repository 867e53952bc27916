# With no route, a bridge of mosquitto 2.0.11 tells its own subscribers that it is still up.
# Mended in 2.0.20: --set devices.truck.env.PATH=ITS/sbin:/usr/bin
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: plain
    programs:
      - {run: [mosquitto, -c, bridge.conf], ready: {port: 1883}}
      - run: [mosquitto_sub, -t, bridge]
        ready: {line: '^1$'}
        events:
          - {match: '^1$', event: told-user, state: online}
          - {match: '^0$', event: told-user, state: offline}
  cloud:
    programs: {run: [mosquitto, -c, broker.conf], ready: {port: 1883}}
files: [bridge.conf, broker.conf]
process:
  start: road
  steps: {road: {duration: 5s}, tunnel: {duration: 90s, outage: 1}}
  transitions: [road -> tunnel]
vary: {drop: no-route}
recover: 70s
checks: [offline-notice, online-notice]
