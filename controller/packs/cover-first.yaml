# Runs every trial once: first what covers the criterion, then whatever lies near a failure.
# Campaigns that were begun when this was the default are resumed with it, so it must not change.
rules:
  - {define: unrun, as: "not (tc/id = {log}:log/name)"}
  - {define: covering, as: "tc/id = {log/coverage/item}:log/name"}
  - {define: failed, as: 'tc/id = {log/verdict = "fail"}:log/name'}

  # The suite covers the criterion, so running each test case once does. A run that ends in an
  # error covers nothing, and its test case is tried again in its next variation.
  - name: cover first
    select: "$unrun and not (tc/test = {$covering}:tc/test)"
  - name: same path as a failure
    select: "$unrun and tc/test = {$failed}:tc/test"
  - name: same zone as a failure
    select: "$unrun and tc/crossing/zone = {$failed}:tc/crossing/zone"
  - name: not run yet
    select: $unrun
