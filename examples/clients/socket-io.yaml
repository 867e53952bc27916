# Socket.IO's client emits events with `retries`. See docs/clients.md.
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: {delay: 50ms}
    programs:
      - run: [node, build/socket-io.js]
  cloud:
    programs:
      - run: [node, build/socket-io-server.js]
        ready: {port: 3000}
        events: {match: '^(?P<id>\d+)$', event: stored}
files: [build/socket-io.js, build/socket-io-server.js]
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
  consistent-data: {duplicates: allowed}
