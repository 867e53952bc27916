# On a retry, curl 7.88.1 throws away what it has, though told to continue.
# Mended by a loop around it, in place of its own: --set devices.truck.env.RETRIES=0
notspot: 1
clock: virtual
devices:
  truck:
    link: {rate: 1Mbps}
    env: {RETRIES: 10}
  cloud:
    programs: {run: [/usr/bin/python3, firmware_server.py], ready: {port: 80}}
files: [firmware_server.py]
process:
  start: update
  steps:
    update:
      duration: 10s
      run: [sh, -c, 'until curl -sS --retry $RETRIES -C - -y 10 --connect-timeout 5 -O cloud/image;
                     do sleep 1; done; wc -c image']
      events: {match: '^2000000 image', event: flashed}
    tunnel: {duration: 30s, outage: 1}
  transitions: [update -> tunnel]
recover: 1min
properties:
  flashed: {eventually: {event: flashed}}
  resumes: {count: {event: download, first-byte: 0}, per: 1h, at-most: 1}
