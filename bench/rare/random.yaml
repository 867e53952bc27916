# The order to beat: trials drawn from the space that the pack explore searches. Each key has its
# default about half of the time, since kinds of outage hide each other.
rules:
  - name: draw
    select: not tc/parent and not tc/variation/kind
    take: random
    derive:
      outage: [1s, 2s, 5s, 10s, 20s, 45s, 90s, 3min, 5min, promised]
      drop: [silent, silent, silent, silent, silent,
             reset, no-route, unreachable, large-packets, dns, portal]
      return: [same, same, new-address, forgotten]
      direction: [both, both, uplink, downlink]
      restart: [none, named]
      power-on: [online, offline]
      second-outage: [none, none, 5s, 1min]
      fade: [none, none, 2s, 30s]
      cut-on: [none, none, send, stored]
      clock-step: [none, none, 1h, -1h]
      cut-at: [none, none, none, none, none, none, before-1..6]
      second-cut-at: [none, none, none, none, none, none, none, none, none, none, none, none,
                      before-1..12]
