# A gateway that spools on disk and forwards over TLS, to a back end that only writes to SQLite.
# It passes, even where it is killed in the middle of the tunnel.
notspot: 1
name: tls-gateway
clock: virtual

devices:
  truck:
    link: {kind: plain, delay: 10ms}
    programs:
      # So that no key is kept with the example, the truck fetches the certificate and trusts it.
      - name: fetch-certificate
        run: [sh, -c, 'openssl s_client -connect cloud:8883 </dev/null | openssl x509 >server.pem']
        ready: {exit: 0}
      - run: [/usr/bin/python3, gateway.py]
        env: {BROKER: mqtt.example.com}       # A password would go under `pass-env`.
        log: gateway.log
        events:
          - {match: 'spooled reading (?P<id>\d+)', event: produced}
          - {match: 'uplink (?P<state>online|offline)', event: told-user}
        ready: {line: uplink online}
        produces: {every: 500ms}
  cloud:
    hostnames: [mqtt.example.com]             # The name in the certificate.
    programs:
      - name: make-certificate
        run: [openssl, req, -x509, -newkey, ed25519, -noenc, -keyout, server.key, -out, server.pem,
              -subj, /CN=example, -addext, "subjectAltName=DNS:mqtt.example.com"]
        ready: {exit: 0}
      - run: [mosquitto, -c, tls-broker.conf]
        ready: {port: 8883}
      - run: [/usr/bin/python3, archive.py]
    # Run at the end. Loss is judged, and timing is not.
    collect:
      run: [sqlite3, -cmd, .timeout 5000, readings.db, SELECT id FROM readings]
      events: [{match: '^(?P<id>\d+)$', event: stored}]
files: [gateway.py, archive.py, tls-broker.conf]

process:
  start: road
  steps:
    road:   {duration: 3s}
    tunnel: {duration: 10s, outage: 1}
    depot:  {duration: 3s}
  transitions:
    - road -> tunnel -> depot

vary:
  restart: [none, gateway]

recover: 12s
checks: [cache-holds, cache-delivered, consistent-data, online-notice]
expect:
  online-notice: {within: 10s}
  cache-delivered: {within: 10s}
