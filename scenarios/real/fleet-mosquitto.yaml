# Two hundred simulated vans return at once to a real mosquitto. Five shops stay online and show
# what that does to everybody else. The built-in back end subscribes to the same broker.
notspot: 1
name: fleet-mosquitto
clock: virtual

devices:
  van: {link: {kind: plain, rate: 2Mbps, delay: 30ms}, count: 200}
  shop: {link: plain, count: 5}
  cloud:
    programs:
      - run: [mosquitto, -c, fleet-broker.conf]
        ready: {port: 1883}
files: [fleet-broker.conf]

app:
  real-broker: cloud
  sample: 2s
  keep-alive: 4s
  reconnect: {min: 1s, max: 2s}
  transactions: {steps: 2, pace: 4s}

process:
  start: depot
  steps:
    depot:   {device: van, duration: 10s}
    tunnel:  {device: van, duration: 30s, outage: 0.95}
    deliver: {device: shop, duration: 5s}
  transitions:
    - depot -> tunnel -> deliver

# Short limits, to suit a run of little over a minute.
recover: 25s
expect:
  offline-notice: {within: 15s}
  peers-told: {within: 20s}
  online-notice: {within: 15s}
  cache-delivered: {within: 20s}
  smooth-return: {after: 15s, latency: 3s}

# For clock: real. Two hundred devices have much to do in the seconds after the return.
max-lag: 2s
