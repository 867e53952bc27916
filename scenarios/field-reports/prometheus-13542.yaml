# After a restart, the agent of Prometheus 2.42 never sends what its log had kept.
# No setting mends it. It passes with no restart: --set vary.restart=none
notspot: 1
clock: virtual
devices:
  truck:
    link: plain
    programs:
      - {run: [/usr/bin/python3, exporter.py], ready: {port: 9100}}
      - run: [prometheus, --enable-feature=agent, --config.file=agent.yml, --storage.agent.path=log]
        ready: {line: Server is ready}
  cloud:
    programs:
      - run: [prometheus, --config.file=/dev/null, --storage.tsdb.path=data,
              --web.enable-remote-write-receiver]
        ready: {line: Server is ready}
    collect: [/usr/bin/python3, exporter.py, stored]
files: [exporter.py, agent.yml]
process:
  start: road
  steps: {road: {duration: 30s}, tunnel: {duration: 1min, outage: 1}}
  transitions: [road -> tunnel]
vary: {restart: {program: truck/prometheus, signal: term}}
recover: 70s
checks: [cache-holds]
expect: {cache-delivered: {within: 1min}}
