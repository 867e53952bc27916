# A kiosk that is judged only by properties. It passes. FAULT plants one defect: see kiosk.py.
notspot: 1
name: kiosk
clock: virtual

devices:
  kiosk:
    link: {kind: plain, rate: 100kbps}
    env: {FAULT: none}
    programs:
      - name: app
        run: [/usr/bin/python3, kiosk.py, serve]
        ready: {line: serving}
        events:
          - {match: FATAL, event: fatal}
          - {match: '^replied in (?P<seconds>[\d.]+)', event: local-reply}
  cloud:
    programs:
      - {run: [/usr/bin/python3, server.py], ready: {port: 80}}
files: [kiosk.py, server.py]

process:
  start: update
  steps:
    update:
      duration: 10s
      run: [sh, -c, '/usr/bin/python3 kiosk.py update && echo "$0  fw.bin" | sha256sum -c', 6edf90530215a4eb6e9e91e32d961c38e962bb2e4226dd4d1370b0e20822fdb0]
      may-fail: true
    tunnel: {duration: 3min, outage: 1, send: [press]}
    depot:  {duration: 1h, send: [press]}
  transitions: [update -> tunnel -> depot]

checks: []
properties:
  no-fatal:   {never: {event: fatal}}
  gentle:     {count: {event: connection-attempt}, per: 1min, at-most: 10}
  frugal:     {sum: bytes, of: {event: traffic}, per: 1h, at-most: 1MB}
  responsive: {never: {event: local-reply, seconds: {over: 1}}, while: offline}
  firmware:   {eventually: {event: command-ended, step: update, status: 0}}
