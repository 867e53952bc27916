# Runs every trial once, those with the longest outage first.
rules:
  - name: longest outage
    select: "not (tc/id = {log}:log/name)"
    pick: max tc/crossing/length
