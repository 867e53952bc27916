# A correct name server, and 25 rules that seek to cover each request's two answers.
notspot: 1
name: name server coverage

devices:
  server:
    env: {FAULTS: ""}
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
  - {define: removed, as: "{$removal}:log"}

  # Follow one name from its registration to its removal.
  - name: register a name
    select: '$register and $unrun and not {log}:log/coverage/item = "register accepted"'
    max-uses: 1
  - name: register it again
    select: '$register and $latest-name and $latest-address and not {log}:log/coverage/item = "register rejected"'
    max-uses: 1
  - name: ask for its name
    select: '$query-name and $latest-address and not {log}:log/coverage/item = "query-name accepted"'
    max-uses: 1
  - name: ask for its address
    select: '$query-ip and $latest-name and not {log}:log/coverage/item = "query-IP accepted"'
    max-uses: 1
  - name: modify it
    select: '$modify and $latest-name and not {log}:log/coverage/item = "modify accepted"'
    max-uses: 1
  - name: remove its address
    select: '$cancel and $latest-address and not {log}:log/coverage/item = "cancel accepted"'
    max-uses: 1
  - name: remove it again
    select: '$cancel and $removed and $latest-address and not {log}:log/coverage/item = "cancel rejected"'
    max-uses: 1
  - name: ask for the removed name
    select: '$query-name and $removed and $latest-address and not {log}:log/coverage/item = "query-name rejected"'
    max-uses: 1
  - name: ask for the removed address
    select: '$query-ip and $removed and $latest-name and not {log}:log/coverage/item = "query-IP rejected"'
    max-uses: 1
  - name: modify the removed name
    select: '$modify and $removed and $latest-name and not {log}:log/coverage/item = "modify rejected"'
    max-uses: 1

  # Should the server not answer as that plan expects, what is malformed is surely rejected.
  - name: malformed register
    select: '$register and $unrun and tc/statement/function/argument = "bad_ip" and not {log}:log/coverage/item = "register rejected"'
  - name: malformed query-name
    select: '$query-name and $unrun and tc/statement/function/argument = "bad_ip" and not {log}:log/coverage/item = "query-name rejected"'
  - name: malformed query-IP
    select: '$query-ip and $unrun and tc/statement/function/argument = "bad_name" and not {log}:log/coverage/item = "query-IP rejected"'
  - name: malformed modify
    select: '$modify and $unrun and tc/statement/function/argument = "bad_ip" and not {log}:log/coverage/item = "modify rejected"'
  - name: malformed cancel
    select: '$cancel and $unrun and tc/statement/function/argument = "bad_ip" and not {log}:log/coverage/item = "cancel rejected"'

  # Then any request of a kind that is still missing an answer.
  - name: seek register accepted
    select: '$register and $unrun and not {log}:log/coverage/item = "register accepted"'
  - name: seek query-name accepted
    select: '$query-name and $unrun and not {log}:log/coverage/item = "query-name accepted"'
  - name: seek query-IP accepted
    select: '$query-ip and $unrun and not {log}:log/coverage/item = "query-IP accepted"'
  - name: seek modify accepted
    select: '$modify and $unrun and not {log}:log/coverage/item = "modify accepted"'
  - name: seek cancel accepted
    select: '$cancel and $unrun and not {log}:log/coverage/item = "cancel accepted"'
  - name: seek register rejected
    select: '$register and $unrun and not {log}:log/coverage/item = "register rejected"'
  - name: seek query-name rejected
    select: '$query-name and $unrun and not {log}:log/coverage/item = "query-name rejected"'
  - name: seek query-IP rejected
    select: '$query-ip and $unrun and not {log}:log/coverage/item = "query-IP rejected"'
  - name: seek modify rejected
    select: '$modify and $unrun and not {log}:log/coverage/item = "modify rejected"'
  - name: seek cancel rejected
    select: '$cancel and $unrun and not {log}:log/coverage/item = "cancel rejected"'
