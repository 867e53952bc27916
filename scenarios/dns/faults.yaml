# The name server with all ten faults, and 25 rules that hunt them. The rules were written knowing
# the kinds of fault.
notspot: 1
name: name server faults

devices:
  server:
    env: {FAULTS: all}
    programs:
      - {run: [/usr/bin/python3, server.py], ready: {line: listening}}
files: [server.py]

ttcn3:
  modules: [NameService.ttcn, NameServerTests.ttcn]
  sources: [NamePort.hh, NamePort.cc]
  coverage:
    register accepted: {send: '^REGISTER ', receive: ^ACCEPTED}
    register rejected: {send: '^REGISTER ', receive: ^REJECTED}
    query-name accepted: {send: '^QUERY-NAME ', receive: ^ACCEPTED}
    query-name rejected: {send: '^QUERY-NAME ', receive: ^REJECTED}
    query-IP accepted: {send: '^QUERY-IP ', receive: ^ACCEPTED}
    query-IP rejected: {send: '^QUERY-IP ', receive: ^REJECTED}
    modify accepted: {send: '^MODIFY ', receive: ^ACCEPTED}
    modify rejected: {send: '^MODIFY ', receive: ^REJECTED}
    cancel accepted: {send: '^CANCEL ', receive: ^ACCEPTED}
    cancel rejected: {send: '^CANCEL ', receive: ^REJECTED}

rules:
  - {define: unrun, as: "not (tc/id = {log}:log/name)"}
  - {define: last, as: "log and not (log/number < {log}:log/number)"}
  - {define: previous, as: "tc/id = {$last}:log/name"}
  - {define: register, as: 'tc/statement/function/name = "register"'}
  - {define: query-name, as: 'tc/statement/function/name = "query_name"'}
  - {define: query-ip, as: 'tc/statement/function/name = "query_ip"'}
  - {define: modify, as: 'tc/statement/function/name = "modify"'}
  - {define: cancel, as: 'tc/statement/function/name = "cancel"'}
  - define: entry
    as: >
      log/verdict = "pass"
      and (log/coverage/item = "register accepted" or log/coverage/item = "modify accepted")
  - define: removal
    as: log/verdict = "pass" and log/coverage/item = "cancel accepted"
  # The testcases that gave a name an address, and the latest of them.
  - {define: entered, as: "tc/id = {$entry}:log/name"}
  - {define: latest-entered, as: "tc/id = {$entry and not (log/number < {$entry}:log/number)}:log/name"}
  - define: latest-name
    as: tc/statement/function/argument[1] = {$latest-entered}:tc/statement/function/argument[1]
  - define: latest-address
    as: tc/statement/function/argument = {$latest-entered}:tc/statement/function/argument[2]
  - {define: just-entered, as: "{$last and $entry}:log"}
  - {define: removed, as: "{$removal}:log"}
  - {define: moved, as: '{$entry and log/coverage/item = "modify accepted"}:log'}
  - define: used-name
    as: tc/statement/function/argument[1] = {$entered}:tc/statement/function/argument[1]
  - define: used-address
    as: tc/statement/function/argument = {$entered}:tc/statement/function/argument[2]
  - define: malformed
    as: >
      tc/statement/function/argument = "bad_ip" or tc/statement/function/argument = "bad_name"
      or tc/statement/function/argument = "long_name"

  # Clashes with what is registered.
  - name: register a name
    select: $register and not $malformed
    max-uses: 1
  - name: register that name at another address
    select: $register and $latest-name and not $latest-address
    max-uses: 1
  - name: register another name at that address
    select: $register and $latest-address and not $latest-name
    max-uses: 1
  - name: ask for a part of a name
    select: $query-ip and $unrun and tc/statement/function/argument = "part_of_alpha"
  - name: register a second name
    select: $register and not $malformed and not $used-name and not $used-address
    max-uses: 1
  - name: move a name to the address of another
    select: $modify and $used-name and not $latest-name and $latest-address
    max-uses: 1

  # What is left after a removal.
  - name: after registering an address, remove it
    select: $cancel and $latest-address
    max-uses: 1
  - name: after removing it, remove it again
    select: $cancel and $previous and {$last and $removal}:log
    max-uses: 1
  - name: ask for the address of the removed name
    select: $query-ip and $removed and $latest-name
    max-uses: 1
  - name: ask for the name at the removed address
    select: $query-name and $removed and $latest-address
    max-uses: 1
  - name: modify the removed name
    select: $modify and $removed and $latest-name and not $used-address
    max-uses: 1

  # What is left after a move.
  - name: move a name to a free address
    select: $modify and $used-name and not $used-address and not $malformed and not $moved
    max-uses: 2
  - name: ask for the name at its old address
    select: >
      $query-name and $moved
      and tc/statement/function/argument
          = {$entered and $register and $latest-name}:tc/statement/function/argument[2]
    max-uses: 1
  - name: ask for the name at its new address
    select: $query-name and $moved and $latest-address
    max-uses: 1
  - name: ask for its address
    select: $query-ip and $moved and $latest-name
    max-uses: 1
  - name: remove its new address
    select: $cancel and $moved and $latest-address
    max-uses: 1
  - name: register again what was removed
    select: $register and $removed and $entered
    max-uses: 1

  # Bad input.
  - name: malformed registration
    select: $register and $malformed and $unrun
  - name: malformed modification
    select: $modify and $malformed and $unrun
  - name: malformed query
    select: ($query-name or $query-ip) and $malformed and $unrun
  - name: malformed removal
    select: $cancel and $malformed and $unrun
  - name: unrecognized request
    select: tc/statement/function/name = "garble" and $unrun

  # The rest.
  - name: look up what was just entered
    select: $just-entered and $query-name and $latest-address
  - name: same request as a failure
    select: >
      $unrun and tc/statement/function/name
                 = {tc/id = {log/verdict = "fail"}:log/name}:tc/statement/function/name
  - name: not run yet
    select: $unrun
