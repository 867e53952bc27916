# curl posts each reading, and retries after any error. See docs/clients.md.
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: {delay: 50ms}
    programs:
      - name: sensor
        run: [sh, -c, '/usr/bin/python3 -IS sensor.py 20 | xargs -I ID curl --silent --show-error
              --fail --max-time 5 --retry 100000 --retry-all-errors --retry-delay 2 -d ID http://cloud/']
        events: {match: '^made (?P<id>\d+)', event: produced}
  cloud:
    programs:
      - run: [/usr/bin/python3, -IS, http_store.py]
        ready: {port: 80}
        events: {match: '^(?P<id>\d+)$', event: stored}
files: [sensor.py, http_store.py]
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
