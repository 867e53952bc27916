# While a bridge waits for the resolver, mosquitto serves nobody. This needs a build that looks names
# up in its main loop, such as conda-forge's 2.0.20: --set devices.truck.env.PATH=ITS/sbin:/usr/bin
# Debian's is built with WITH_ADNS, which mends it.
notspot: 1
clock: virtual
names: dns
devices:
  truck:
    link: plain
    programs:
      - {run: [mosquitto, -c, bridge.conf], ready: {port: 1883}}
      - run: [/usr/bin/python3, local_ping.py]
  cloud:
    programs: {run: [mosquitto, -c, broker.conf], ready: {port: 1883}}
files: [bridge.conf, broker.conf, local_ping.py]
process:
  start: road
  steps: {road: {duration: 5s}, tunnel: {duration: 1min, outage: 1}}
  transitions: [road -> tunnel]
vary: {drop: dns, restart: cloud}  # The restart makes the bridge dial again.
recover: 15s
properties:
  responsive: {never: {event: local-reply, seconds: {over: 1}}}
