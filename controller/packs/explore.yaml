# Needs no 'vary'. It derives trials for every length and kind of outage and for the packets around
# a cut and a return, cheap ones first, and goes on with mixtures until the budget ends it.
rules:
  - {define: unrun, as: "not (tc/id = {log}:log/name)"}
  - {define: failed, as: 'tc/id = {log/verdict = "fail"}:log/name'}
  - {define: plain, as: "tc and not tc/parent and not tc/variation/kind"}
  # Each test case, as plain as the scenario lists it.
  - {define: start, as: "$plain or not tc/parent and not (tc/test = {$plain}:tc/test)"}

  - name: what a failure needs
    select: $failed
    derive: simpler

  - name: lengths
    select: $start
    pick: random
    derive: {outage: [1s, 10s, 2min, promised]}
    take: unseen

  - name: each test case
    select: "$start and not (tc/test = {not $unrun}:tc/test)"
    derive: {outage: 2min}

  - name: each kind
    select: $start
    pick: random
    derive:
      - {outage: 5s, return: [new-address, forgotten]}
      - {outage: 2min, drop: [reset, no-route, unreachable, large-packets, dns, portal]}
      - {outage: 2min, direction: [uplink, downlink]}
      - {outage: 2min, restart: named}
      - {outage: 2min, power-on: offline}
      - {outage: 2min, second-outage: 1min}
      - {outage: 2min, fade: 30s}
      - {outage: 2min, cut-on: send}
      - {outage: 2min, clock-step: [1h, -1h]}
    take: unseen

  - name: what the scenario lists
    select: "$unrun and not (tc/crossing/length > tc/promised)"
    pick: cheapest

  - name: mixtures
    select: $start
    pick: random
    derive:
      outage: [1s, 10s, 2min, promised]
      drop: [silent, reset, no-route, unreachable, large-packets, dns, portal]
      return: [same, new-address, forgotten]
      direction: [both, both, uplink, downlink]
      second-outage: [none, 5s, 1min]
    take: random
