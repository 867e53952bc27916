global: {scrape_interval: 5s}
scrape_configs: [{job_name: sensor, static_configs: [{targets: ["localhost:9100"]}]}]
remote_write:
  - {url: "http://cloud:9090/api/v1/write", remote_timeout: 10s, queue_config: {batch_send_deadline: 1s}}
