# Over plain TCP, rsyslog 8.2302 loses what is on its way when the server restarts. No link fails.
# Mended: --set devices.truck.env.PROTOCOL=relp
notspot: 1
clock: virtual
devices:
  truck:
    link: {delay: 200ms}
    env: {PROTOCOL: tcp, RETRIES: -1, PAUSE: 30}
    programs:
      - {run: [/usr/sbin/rsyslogd, -n, -iNONE, -f, rsyslog-sender.conf], ready: {port: 514}}
      - name: sensor
        run: [sh, -c, '/usr/bin/python3 count.py 0.25 | logger --udp -n 127.0.0.1']
        events: {match: '^made (?P<id>\d+)', event: produced}
  cloud:
    programs:
      - run: [/usr/sbin/rsyslogd, -n, -C, -iNONE, -f, rsyslog-server.conf]
        ready: {port: 2514}
        log: stored.log
        events: {match: 'reading (?P<id>\d+)', event: stored}
files: [rsyslog-sender.conf, rsyslog-server.conf, count.py]
process:
  start: before
  steps: {before: {duration: 5s}, upgrade: {duration: 1s, restart: {program: cloud, signal: term, down: 10s}}}
  transitions: [before -> upgrade]
recover: 1min
checks: [consistent-data]
expect: {cache-delivered: {within: 45s}, consistent-data: {duplicates: allowed}}
