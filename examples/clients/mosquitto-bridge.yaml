# A mosquitto on the truck forwards over a bridge at QoS 2. See docs/clients.md.
# Its duplicate comes from db__message_reconnect_reset_outgoing in database.c, in the way that
# paho-python.yaml describes. The main branch still had these lines in mid-2026. mosquitto's issues
# 2165 and 3275 report other trouble with a bridge at QoS 2, and may be related.
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: {delay: 50ms}
    programs:
      - {run: [mosquitto, -c, bridge.conf], ready: {port: 1883}}
      - name: sensor
        run: [sh, -c, '/usr/bin/python3 -IS sensor.py 2 | mosquitto_pub -l -q 2 -t readings']
        events: {match: '^made (?P<id>\d+)', event: produced}
  cloud:
    programs:
      - {run: [mosquitto, -c, broker.conf], ready: {port: 1883}}
      - run: [mosquitto_sub, -q, "2", -t, readings]
        events: {match: '^(?P<id>\d+)$', event: stored}
files: [sensor.py, bridge.conf, broker.conf]
process:
  start: road
  steps: {road: {duration: 5s}, tunnel: {duration: 20s, outage: 1}}
  transitions: [road -> tunnel]
recover: 80s
checks: [cache-holds, consistent-data, cache-delivered]
expect:
  cache-holds: {for: 5min}
  cache-delivered: {within: 75s}
