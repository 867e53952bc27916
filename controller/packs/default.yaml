# Looks for a first failure in few runs, covers the criterion as early as the suite allows, and goes
# on until every trial has run once. Where nothing is varied, the test cases run in their order.
rules:
  - {define: unrun, as: "not (tc/id = {log}:log/name)"}
  - {define: tried, as: "{not $unrun}:tc/variation/pair"}
  - {define: near-miss, as: "tc/id = {log/nearness/* > 0.8}:log/name"}
  # The suite covers the criterion, so running each test case once does. A run that ends in an
  # error covers nothing, and its test case is tried again in another variation.
  - {define: covering, as: "tc/id = {log/coverage/item}:log/name"}
  - {define: uncovered, as: "$unrun and not (tc/test = {$covering}:tc/test)"}

  # Most defects need an outage to be long enough, and a longer one seldom hides them. One kind of
  # outage can hide what another shows, so the plainest comes first and then its opposite.
  - name: longest, plain and harsh
    select: "tc/variation/level and ($uncovered or $unrun and not {tc and $uncovered}:tc)"
    max-uses: 2
    pick:
      - max tc/crossing/length
      - max count(tc/variation/pair except $tried)
      - min count(tc/variation/part)
      - cheapest

  - name: cover first
    select: $uncovered
    pick:
      - max count(tc/variation/pair except $tried)
      - max tc/variation/outage
      - max count(tc/variation/part)

  - name: most untried pairs
    select: "$unrun and count(tc/variation/pair except $tried) > 0"
    pick:
      - max count(tc/variation/pair except $tried)
      - max tc/crossing/length
      - max count(tc/variation/part)
      - cheapest
      - random

  # So far long outages were preferred. One that a connection survives is cheap, and fails otherwise.
  - name: shortest outage
    select: "$unrun and tc/variation/outage"
    max-uses: 24
    pick: [min tc/variation/outage, random]

  - name: same path as a near miss
    select: "$unrun and tc/test = {$near-miss}:tc/test"
    pick: random

  - name: the rest
    select: $unrun
    pick: random
