# A sound sensor and its server. The defects of defects.txt are switched on for both at once:
#   --set devices.device.env.DEFECT=NAME,NAME --set devices.cloud.env.DEFECT=NAME,NAME
notspot: 1
name: rare
clock: virtual
devices:
  device:
    link: plain
    env: {DEFECT: ""}
    programs: {run: [/usr/bin/python3, -IS, client.py]}
  cloud:
    env: {DEFECT: ""}
    programs: {run: [/usr/bin/python3, -IS, server.py], ready: {port: 4000}}
files: [client.py, server.py]
process:
  start: road
  steps: {road: {duration: 7s}, tunnel: {duration: 30s, outage: 1}}
  transitions: [road -> tunnel]
recover: 35s
checks: [cache-holds, cache-delivered, consistent-data]
expect:
  cache-holds: {for: 10min}
  cache-delivered: {within: 30s}
