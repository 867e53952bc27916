# EHOSTUNREACH ends a retry loop. The client is our own, with the flaw of the report.
# Mended: --set devices.truck.env.CATCH=all
notspot: 1
clock: virtual
devices:
  truck:
    link: plain
    programs:
      - run: [/usr/bin/python3, retrying_client.py]
        events:
          - {match: '^made (?P<id>\d+)', event: produced}
          - {match: '^state (?P<state>\w+)', event: told-user}
  cloud:
    programs:
      - {run: [mosquitto, -c, broker.conf], ready: {port: 1883}}
      - run: [mosquitto_sub, -q, "1", -t, readings]
        events: {match: '^(?P<id>\d+)$', event: stored}
files: [retrying_client.py, broker.conf]
process:
  start: road
  steps: {road: {duration: 5s}, tunnel: {duration: 40s, outage: 1}}
  transitions: [road -> tunnel]
vary: {drop: unreachable}
recover: 40s
checks: [online-notice, cache-delivered]
expect: {online-notice: {within: 30s}, cache-delivered: {within: 30s}}
