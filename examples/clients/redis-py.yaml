# redis-py appends to a list. See docs/clients.md.
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: {delay: 50ms}
    programs:
      - name: sensor
        run: [sh, -c, '/usr/bin/python3 -IS sensor.py 2 | /usr/bin/python3 redis_py.py']
        events: {match: '^made (?P<id>\d+)', event: produced}
  cloud:
    programs:
      - {run: [redis-server, --protected-mode, "no", --save, "", --hz, "1"], ready: {port: 6379}}
      - run: [redis-cli, --raw, -r, "-1", BLPOP, readings, "0"]
        events: {match: '^(?P<id>\d+)$', event: stored}
files: [sensor.py, redis_py.py]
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
