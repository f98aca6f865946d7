# Scrape each instance directly, workers included. Through a gateway or a CDN, one target would be a
# different instance each time.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

alerting:
  alertmanagers:
    - static_configs:
        - targets: ['127.0.0.1:9093']

scrape_configs:
  # The rules know the instances by this name.
  - job_name: pastewell
    authorization:
      # Holds the value of METRICS_TOKEN.
      credentials_file: metrics-token
    static_configs:
      - targets: ['127.0.0.1:3000']
