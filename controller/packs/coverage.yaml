# Meets the criterion in few, short runs, and then has nothing more to pick.
rules:
  - {define: unrun, as: "not (tc/id = {log}:log/name)"}
  - {define: covered, as: "{log}:log/coverage/item"}

  - name: most left to cover
    select: "$unrun and count(tc/coverage/item except $covered) > 0"
    pick: [max count(tc/coverage/item except $covered), min count(tc/variation/part), cheapest]
