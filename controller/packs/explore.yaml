# Needs no 'vary'. It derives trials for every length and kind of outage and for the packets around
# a cut and a return, cheap ones first, and goes on with mixtures until the budget ends it.
rules:
  - {define: unrun, as: "not (tc/id = {log}:log/name)"}
  - {define: passed, as: 'tc/id = {log/verdict = "pass"}:log/name'}
  - {define: failed, as: 'tc/id = {log/verdict = "fail"}:log/name'}
  - {define: plain, as: "tc and not tc/parent and not tc/variation/kind"}
  # Each test case, as plain as the scenario lists it.
  - {define: start, as: "$plain or not tc/parent and not (tc/test = {$plain}:tc/test)"}
  # The cheapest runs that make the software connect again.
  - define: reconnected
    as: >
      $passed and tc/variation/outage > 1 and tc/variation/outage <= 5
      and count(tc/variation/kind) = 1 and (tc/variation/drop = "reset" or tc/variation/return)

  - name: what a failure needs
    select: $failed
    derive: simpler

  # Two minutes are over the usual keep-alives, and over the checks' default limits for notices.
  - name: lengths
    select: $start
    pick: random
    derive: {outage: [1s, 10s, 2min, promised]}
    take: unseen

  - name: each test case
    select: "$start and not (tc/test = {not $unrun}:tc/test)"
    derive: {outage: 2min}

  # Its faults are a trace's, a restart or the like, so there is no outage to shape.
  - name: each test case with no crossing
    select: $unrun and not tc/crossing

  - name: each way to end a connection
    select: $start
    pick: random
    derive:
      - {outage: 5s, drop: reset}
      - {outage: 5s, return: [new-address, forgotten]}
    take: unseen

  - name: first windows of a reconnection
    select: $reconnected
    derive: {second-cut-at: before-$(log/packets/window)}
    max-uses: 16

  - name: each kind alone
    select: $start
    pick: random
    derive:
      - {outage: 2min, power-on: offline}
      - {outage: 2min, restart: named}
      - {outage: 2min, second-outage: 1min}
      - {outage: 2min, direction: [uplink, downlink]}
    take: unseen

  # Kinds that do not hide each other share a run. A failure is taken apart by the first rule.
  - name: each drop at its harshest
    select: $start
    pick: random
    derive:
      - outage: promised
        drop: [no-route, reset, portal, unreachable]
        power-on: offline
        second-outage: 1min
    take: unseen

  - name: each other kind alone
    select: $start
    pick: random
    derive:
      - {outage: 2min, drop: [reset, no-route, unreachable, portal, large-packets, dns]}
      - {outage: 2min, fade: 30s}
      - {outage: 2min, cut-on: send}
      - {outage: 2min, clock-step: [-1h, 1h]}
      - {outage: promised, drop: [no-route, unreachable, portal, large-packets, dns]}
    take: unseen

  - name: first mixtures
    select: $start
    pick: random
    derive: &mixtures
      outage: [5s, 30s, 2min, promised, promised]
      drop: [silent, reset, no-route, unreachable, large-packets, dns, portal]
      return: [same, new-address, forgotten]
      direction: [both, both, uplink, downlink]
      restart: [none, named]
      power-on: [online, offline]
      second-outage: [none, 5s, 1min]
      fade: [none, none, 30s]
      cut-on: [none, send]
      clock-step: [none, -1h, 1h]
    take: most-pairs
    max-uses: 24

  - name: every window of a reconnection
    select: $reconnected
    derive:
      - {second-cut-at: before-$(log/packets/window)}
      - {cut-at: before-1..6}

  - name: windows of new packets
    select: >
      $passed and tc/id = {log/new/packets}:log/name and count(tc/variation/kind) <= 1
      and not tc/variation/second-cut-at and not tc/variation/cut-at
    pick: cheapest
    derive: {second-cut-at: before-$(log/packets/window)}
    max-uses: 24

  - name: the longest plain outage that passes
    select: "$failed and not tc/variation/kind"
    derive: {outage: halve}

  - name: press on a near miss
    select: "$passed and tc/id = {log/new/nearness and log/nearness/* > 0.8}:log/name"
    derive: {outage: [x2, promised]}
    max-uses: 8

  - name: follow what is new
    select: "$passed and tc/id = {log/new/line or log/new/sequence}:log/name"
    pick: [min count(tc/variation/kind), random]
    derive:
      - {outage: [x4, promised]}
      - {second-cut-at: before-$(log/packets/window)}
      - {return: [new-address, forgotten]}
      - {restart: named}
    take: most-pairs
    max-uses: 24

  - name: untried pairs
    select: $start
    pick: random
    derive: *mixtures
    take: most-pairs

  - name: what the scenario lists
    select: >
      $unrun and not (tc/crossing/length > tc/promised or tc/variation/second-outage > tc/promised)
    pick: cheapest

  - name: anything else
    select: $start
    pick: random
    derive:
      <<: *mixtures
      outage: [1s, 2s, 5s, 10s, 20s, 45s, 90s, 3min, promised/2, promised]
      cut-at: [none, none, none, none, none, none, before-1..6]
      second-cut-at: [none, none, none, none, none, none, before-1..12]
    take: random
