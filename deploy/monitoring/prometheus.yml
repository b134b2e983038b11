# Compose's DNS answers a service's name with the address of each of its containers.
global:
  scrape_interval: 5s

scrape_configs:
  - job_name: throng
    dns_sd_configs:
      - names: [world, login, gate, gate-2, game]
        type: A
        port: 9100
        refresh_interval: 10s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        regex: "([a-z]+).*"
        target_label: role
