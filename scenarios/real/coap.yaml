# CoAP over UDP, with libcoap's own client and server. It passes: a confirmable request is sent
# again for up to 45 s. These two fail:
#   --set devices.truck.env.OPTIONS=-N     non-confirmable requests, which are sent once
#   --set 'vary.outage=[1min]'             a tunnel that outlasts the last repeat
notspot: 1
name: coap
clock: virtual

devices:
  truck:
    link: {kind: plain, delay: 10ms}
    env: {OPTIONS: ""}
    programs:
      - name: sensor
        run:
          - sh
          - -c
          - |
            while sleep 1; do
              n=$((n + 1))
              echo "reading $n"
              coap-client-notls $OPTIONS -m put -e "$n" coap://cloud/example_data &
            done
        events: [{match: '^reading (?P<id>\d+)$', event: produced}]
        produces: {every: 1s}
  cloud:
    programs:
      - run: [coap-server-notls, -v, "7"]
        ready: {port: 5683}
        events: [{match: "c:PUT .* :: '(?P<id>\\d+)'$", event: stored}]

process:
  start: road
  steps:
    road:   {duration: 3s}
    tunnel: {duration: 5s, outage: 1}
    depot:  {duration: 3s}
  transitions:
    - road -> tunnel -> depot

# Each request has its own timer, so readings arrive in any order.
recover: 17s
checks: [cache-holds, cache-delivered, consistent-data]
expect:
  cache-delivered: {within: 18s}
  consistent-data: {duplicates: allowed}
