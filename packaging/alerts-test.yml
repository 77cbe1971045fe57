# Run by "promtool test rules": each instance has one kind of trouble, and "healthy" has none.
rule_files: [alerts.yml]
tests:
  - interval: 15s
    input_series:
      - {series: 'up{job="plumbline", instance="healthy"}', values: 1+0x60}
      - {series: 'plumbline_status{instance="healthy", status="ok"}', values: 1+0x60}
      - {series: 'plumbline_status{instance="healthy", status="degraded"}', values: 0+0x60}
      - {series: 'plumbline_reason{instance="healthy", reason="no_data"}', values: 0+0x60}
      - {series: 'plumbline_samples_total{instance="healthy"}', values: 0+1500x60}
      - {series: 'plumbline_input_faults_total{instance="healthy", kind="bad_frame"}', values: 0+10x60}
      - {series: 'plumbline_datagram_errors_total{instance="healthy"}', values: 3+0x60}
      - {series: 'up{job="plumbline", instance="down"}', values: 0+0x60}
      - {series: 'plumbline_status{instance="silent", status="ok"}', values: 0+0x60}
      - {series: 'plumbline_reason{instance="silent", reason="no_data"}', values: 1+0x60}
      - {series: 'plumbline_status{instance="stuck", status="ok"}', values: 0+0x60}
      - {series: 'plumbline_reason{instance="stuck", reason="no_data"}', values: 0+0x60}
      - {series: 'plumbline_status{instance="doubtful", status="ok"}', values: 0+0x60}
      - {series: 'plumbline_status{instance="doubtful", status="degraded"}', values: 1+0x60}
      - {series: 'plumbline_samples_total{instance="noisy"}', values: 0+1500x60}
      - {series: 'plumbline_input_faults_total{instance="noisy", kind="bad_frame"}', values: 0+10x60}
      - {series: 'plumbline_input_faults_total{instance="noisy", kind="lost_frame"}', values: 0+10x60}
      - {series: 'plumbline_datagram_errors_total{instance="offline"}', values: 0+50x60}
      - {series: 'plumbline_recorder_up{instance="full"}', values: 0+0x60}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="PlumblineDown", instance="down"}', value: 1}
          - {labels: '{alertname="PlumblineBoardSilent", instance="silent"}', value: 1}
          - {labels: '{alertname="PlumblineAttitudeUnusable", instance="stuck"}', value: 1}
          - {labels: '{alertname="PlumblineAttitudeDegraded", instance="doubtful"}', value: 1}
          - {labels: '{alertname="PlumblineInputFaults", instance="noisy"}', value: 1}
          - {labels: '{alertname="PlumblineRecorderFailing", instance="full"}', value: 1}
          - {labels: '{alertname="PlumblineTargetFailing", instance="offline"}', value: 1}
