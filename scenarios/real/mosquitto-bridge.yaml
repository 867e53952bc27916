# Stock programs only: a mosquitto on the truck is an edge gateway, bridged to one in the cloud.
# It passes: the bridge queues what it cannot send.
notspot: 1
name: mosquitto-bridge
clock: virtual

devices:
  truck:
    link: {kind: plain, delay: 10ms}
    programs:
      - run: [mosquitto, -c, edge.conf]
        ready: {port: 1883}
      # A reading counts as made once the edge broker has it.
      - run: [mosquitto_sub, -v, -t, "readings/#", -t, status/truck]
        events:
          - {match: '^readings/truck (?P<id>\d+)$', event: produced}
        ready: {line: '^status/truck 1$'}
      - name: sensor
        run: [sh, -c, 'while sleep 0.5; do n=$((n + 1)); echo $n; done |
                       mosquitto_pub -l -q 1 -t readings/truck']
  cloud:
    programs:
      - run: [mosquitto, -c, broker.conf]
        ready: {port: 1883}
      - run: [mosquitto_sub, -v, -q, "1", -t, "readings/#", -t, "status/#"]
        events:
          - {match: '^readings/(?P<source>\w+) (?P<id>\d+)$', event: stored}
          - {match: '^status/(?P<about>\w+) 1$', event: told-peer, state: online}
          - {match: '^status/(?P<about>\w+) 0$', event: told-peer, state: offline}
files: [edge.conf, broker.conf]

process:
  start: road
  steps:
    road:   {duration: 2s}
    tunnel: {duration: 15s, outage: 1}
    depot:  {duration: 1s}
  transitions:
    - road -> tunnel -> depot

# Short limits, to suit the shortest keep-alive that a bridge can have.
recover: 14s
expect:
  peers-told: {within: 14s}
  cache-delivered: {within: 14s}
  consistent-data: {duplicates: allowed}
  smooth-return: off
