# Looks for a first failure in few runs, and goes on until every trial has run once.
rules:
  - {define: unrun, as: "not (tc/id = {log}:log/name)"}
  - {define: tried, as: "{not $unrun}:tc/variation/pair"}

  - name: most new pairs
    select: "$unrun and count(tc/variation/pair except $tried) > 0"
    pick: [max count(tc/variation/pair except $tried), cheapest, random]
  - name: the rest
    select: $unrun
    pick: random
