# A paho sensor with QoS 1. It passes: paho keeps each reading until the broker has it.
notspot: 1
name: paho-qos1
clock: virtual

devices:
  truck:
    link: {kind: plain, delay: 10ms}
    programs:
      # It prints its events as JSON lines.
      - run: [/usr/bin/python3, sensor.py, cloud, --qos, "1"]
        ready: {line: online}
        produces: {every: 200ms}
  cloud:
    programs:
      - run: [mosquitto, -c, broker.conf]
        ready: {port: 1883}
      # A stock program as the back end: patterns turn its output into events.
      - run: [mosquitto_sub, -v, -q, "1", -t, "readings/#", -t, "status/#"]
        events:
          - {match: '^readings/(?P<source>\w+) (?P<id>\d+)$', event: stored}
          - {match: '^status/(?P<about>\w+) (?P<state>online|offline)$', event: told-peer}
files: [sensor.py, broker.conf]

process:
  start: road
  steps:
    road:   {duration: 5100ms}
    tunnel: {duration: 10s, outage: 1}
    depot:  {duration: 5s}
  transitions:
    - road -> tunnel -> depot

# Short limits, to suit a keep-alive of 2 s and a run of half a minute.
recover: 15s
expect:
  offline-notice: {within: 8s}
  peers-told: {within: 9500ms}
  online-notice: {within: 8s}
  cache-delivered: {within: 10s}
  consistent-data: {duplicates: allowed}
  smooth-return: {after: 8s, latency: 2s}
