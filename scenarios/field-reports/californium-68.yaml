# A DTLS 1.2 session is known by its address and port, and ends when a NAT changes them. GnuTLS's
# server stands in for Californium, with the same flaw.
# It passes where they stay: --set vary.return=same
notspot: 1
clock: virtual
devices:
  truck:
    link: {nat: 5min}
    programs:
      - name: sensor
        run: [sh, -c, '/usr/bin/python3 count.py 1 |
                       openssl s_client -dtls1_2 -psk 1a2b3c4d -connect cloud:5684 -quiet']
        events: {match: '^made (?P<id>\d+)', event: produced}
  cloud:
    programs:
      - run: [gnutls-serv, --udp, -p, "5684", --pskpasswd, psk.txt, --priority, "NORMAL:+PSK"]
        ready: {port: 5684}
        events: {match: 'reading (?P<id>\d+)', event: stored}
files: [count.py, psk.txt]
process:
  start: road
  steps: {road: {duration: 5s}, tunnel: {duration: 15s, outage: 1}}
  transitions: [road -> tunnel]
vary: {return: forgotten}
recover: 30s
checks: [smooth-return]
expect: {smooth-return: {after: 10s}}
