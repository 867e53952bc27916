# nats.c publishes to JetStream. See docs/clients.md.
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: {delay: 50ms}
    programs:
      - run: [build/nats-c]
  cloud:
    programs:
      - {run: [/usr/sbin/nats-server, -js, -sd, .], ready: {port: 4222}}
      - run: [/usr/bin/python3, -IS, nats_stream.py]
        ready: {line: stream_create_response}
        events: {match: '^(?P<id>\d+)$', event: stored}
files: [build/nats-c, nats_stream.py]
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
