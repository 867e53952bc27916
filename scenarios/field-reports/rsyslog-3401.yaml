# The pause between the attempts of rsyslog 8.2302 grows in an outage of hours, here from 5 min to
# 15 min. It stops at three times its first length. The report's own remedy, resumeIntervalMax, has no
# effect in this release. Mended by endless retries at one pace: --set devices.truck.env.RETRIES=-1
notspot: 1
clock: virtual
devices:
  truck:
    link: plain
    env: {PROTOCOL: tcp, RETRIES: 0, PAUSE: 300}
    programs:
      - {run: [/usr/sbin/rsyslogd, -n, -iNONE, -f, rsyslog-sender.conf], ready: {port: 514}}
      - name: sensor
        run: [sh, -c, '/usr/bin/python3 count.py 30 | logger --udp -n 127.0.0.1']
        events: {match: '^made (?P<id>\d+)', event: produced}
  cloud:
    programs:
      - run: [/usr/sbin/rsyslogd, -n, -C, -iNONE, -f, rsyslog-server.conf]
        ready: {port: 2514}
        log: stored.log
        events: {match: 'reading (?P<id>\d+)', event: stored}
files: [rsyslog-sender.conf, rsyslog-server.conf, count.py]
process:
  start: road
  steps: {road: {duration: 1min}, tunnel: {duration: 3h, outage: 1}}
  transitions: [road -> tunnel]
vary: {drop: no-route}
recover: 15min
checks: [smooth-return]
expect: {smooth-return: {after: 6min}}
