# Prometheus's agent scrapes a sensor, and writes to a remote Prometheus. See docs/clients.md.
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: {delay: 50ms}
    programs:
      - {run: [/usr/bin/python3, -IS, exporter.py], ready: {port: 9100}}
      - run: [prometheus, --enable-feature=agent, --config.file=prometheus-agent.yml,
              --storage.agent.path=log]
        ready: {line: Server is ready}
  cloud:
    programs:
      - run: [prometheus, --config.file=/dev/null, --storage.tsdb.path=data,
              --web.enable-remote-write-receiver]
        ready: {line: Server is ready}
    collect: [/usr/bin/python3, -IS, exporter.py, stored]
files: [../../scenarios/field-reports/exporter.py, prometheus-agent.yml]
process:
  start: road
  steps: {road: {duration: 5s}, tunnel: {duration: 20s, outage: 1}}
  transitions: [road -> tunnel]
recover: 80s
checks: [cache-holds, consistent-data]
expect:
  cache-holds: {for: 5min}
  cache-delivered: {within: 75s}
