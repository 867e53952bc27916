# paho for Python publishes at QoS 2. See docs/clients.md.
# Its duplicate comes from _messages_reconnect_reset_out in client.py. Before each attempt to
# connect, that moves a message which waits for PUBCOMP to "send PUBREL again", and any other to
# "publish". So after a failed attempt, the next one publishes it again. A copy of paho that keeps
# both states passes. The main branch still had these lines in mid-2026.
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: {delay: 50ms}
    env: {QOS: 2}
    programs:
      - run: [/usr/bin/python3, paho_python.py]
  cloud:
    programs:
      - {run: [mosquitto, -c, broker.conf], ready: {port: 1883}}
      - run: [mosquitto_sub, -q, "2", -t, readings]
        events: {match: '^(?P<id>\d+)$', event: stored}
files: [paho_python.py, broker.conf]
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
