# libcoap makes confirmable requests. See docs/clients.md.
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: {delay: 50ms}
    programs:
      - run: [build/libcoap]
  cloud:
    programs:
      - run: [coap-server-notls, -v, "7"]
        ready: {port: 5683}
        events: {match: "c:PUT .* :: '(?P<id>\\d+)'$", event: stored}
files: [build/libcoap]
process:
  start: road
  steps: {road: {duration: 5s}, tunnel: {duration: 20s, outage: 1}}
  transitions: [road -> tunnel]
recover: 80s
checks: [cache-holds, consistent-data, cache-delivered]
expect:
  cache-holds: {for: 5min}
  cache-delivered: {within: 75s}
  consistent-data: {duplicates: allowed}
