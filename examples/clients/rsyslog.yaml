# rsyslog forwards over RELP, and retries for ever. See docs/clients.md.
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: {delay: 50ms}
    programs:
      - {run: [/usr/sbin/rsyslogd, -n, -iNONE, -f, rsyslog-sender.conf], ready: {port: 514}}
      - name: sensor
        run: [sh, -c, '/usr/bin/python3 -IS sensor.py 2 | logger --udp -n 127.0.0.1 -t reading']
        events: {match: '^made (?P<id>\d+)', event: produced}
  cloud:
    programs:
      - run: [/usr/sbin/rsyslogd, -n, -C, -iNONE, -f, rsyslog-server.conf]
        ready: {port: 2514}
        log: stored.log
        events: {match: 'reading (?P<id>\d+)', event: stored}
files: [sensor.py, rsyslog-sender.conf, rsyslog-server.conf]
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
