# The suite and the name server on two devices. Each testcase cuts the link itself, and also runs
# with a cut from its start.
notspot: 1
name: name server outages

devices:
  client: {link: {kind: plain, delay: 20ms}}
  server:
    programs:
      - {run: [/usr/bin/python3, server.py], ready: {line: listening}}
files: [server.py]

ttcn3:
  modules: [NameService.ttcn, OutageTests.ttcn]
  sources: [NamePort.hh, NamePort.cc]
  device: client
  outages: [none, 1s]
