# collectd 5.12 looks its server up once, and never follows the name. No link fails.
# Mended by ResolveInterval: --set devices.truck.env.CONFIG=collectd-mended.conf
notspot: 1
clock: virtual
names: {from: dns, ttl: 20s}
devices:
  truck:
    link: plain
    env: {CONFIG: collectd-sender.conf}
    programs:
      - name: collectd
        run: [sh, -c, 'exec /usr/sbin/collectd -f -C $CONFIG']
        events: {match: 'uptime \S+ (?P<id>\d+)', event: produced}
  old:
    hostnames: [metrics.example.com]
    programs: &server
      - run: [/usr/sbin/collectd, -f, -C, collectd-server.conf]
        ready: {port: 25826}
        events: {match: 'uptime \S+ (?P<id>\d+)', event: stored}
  new:
    programs: *server
files: [collectd-sender.conf, collectd-mended.conf, collectd-server.conf]
process:
  start: before
  steps:
    before: {}
    move:   {duration: 1min, move: {name: metrics.example.com, to: new}}
    retire: {retire: old}
  transitions: [before -> move -> retire]
checks: [consistent-data]
