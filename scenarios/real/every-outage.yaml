# A sound store-and-forward client meets every kind of outage, and every pair of kinds. It passes.
notspot: 1
name: every-outage
clock: virtual
names: dns

devices:
  truck:
    link: plain
    programs:
      - run: [/usr/bin/python3, -S, forwarder.py, cloud]
        env: {RES_OPTIONS: "timeout:2 attempts:1"}
  cloud:
    programs:
      - {run: [/usr/bin/python3, -S, store.py], ready: {port: 4000}}
files: [forwarder.py, store.py]

process:
  start: road
  steps:
    road:   {duration: 7s}
    tunnel: {duration: 40s, outage: 1}
  transitions:
    - road -> tunnel

vary:
  restart: [none, truck, {program: cloud, down: 30s}]
  drop: [silent, reset, no-route, unreachable, large-packets, dns, portal]
  direction: [both, uplink, downlink]
  fade: [none, 10s]
  second-outage: [none, 20s]
  power-on: [online, offline]
  cut-on: [none, send]
  return: [same, new-address, forgotten]
  clock-step: [none, 1d, -1d]
rules:
  - name: at most two kinds
    select: "not tc/variation/part[3] and not (tc/id = {log}:log/name)"

recover: 25s
expect:
  offline-notice: {within: 15s}
  online-notice: {within: 15s}
  cache-delivered: {within: 20s}
  smooth-return: {after: 15s}
