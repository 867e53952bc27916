# A NAT forgets the quiet connection of a subscriber, which never hears again. No link fails.
# Mended: --set devices.truck.env.KEEP_ALIVE_MS=60000
notspot: 1
clock: virtual
devices:
  truck:
    link: {nat: 4min}
    env: {KEEP_ALIVE_MS: 0}  # The library's default.
    programs: {run: [node, subscriber.js], ready: {line: subscribed}}
  cloud:
    programs: {run: [redis-server, --protected-mode, "no", --hz, "1"], ready: {port: 6379}}
files: [subscriber.js, node_modules]
process:
  start: morning
  steps:
    morning:
      device: cloud
      duration: 10min
      run: [redis-cli, publish, commands, open]
      events: {match: '\d', event: command-sent, to: truck, id: open}
    evening:
      device: cloud
      run: [redis-cli, publish, commands, close]
      events: {match: '\d', event: command-sent, to: truck, id: close}
  transitions: [morning -> evening]
checks: [consistent-data]
