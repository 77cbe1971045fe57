# Example Prometheus rules, for a scrape job named "plumbline". They are for upkeep: a display learns of a bad
# attitude from the attitude's own status, long before any alert.
groups:
  - name: plumbline
    rules:
      - alert: PlumblineDown
        expr: up{job="plumbline"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer. See 'journalctl -u plumbline'."

      - alert: PlumblineBoardSilent
        expr: plumbline_reason{reason="no_data"} == 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} gets no samples. Check the board's cable and power."

      - alert: PlumblineAttitudeUnusable
        expr: >-
          sum without (status) (plumbline_status{status=~"ok|degraded"}) == 0
          unless ignoring (reason) plumbline_reason{reason="no_data"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} gets samples but has no usable attitude. See 'plumbline status'."

      - alert: PlumblineAttitudeDegraded
        expr: plumbline_status{status="degraded"} == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has been in doubt for ten minutes. See 'plumbline status'."

      - alert: PlumblineInputFaults
        expr: sum without (kind) (rate(plumbline_input_faults_total[5m])) > 0.01 * rate(plumbline_samples_total[5m])
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} loses over 1 % of its input. Check the cable and the baud rate."

      - alert: PlumblineRecorderFailing
        expr: plumbline_recorder_up == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is not recording. See 'plumbline status'."

      - alert: PlumblineTargetFailing
        expr: rate(plumbline_datagram_errors_total[1m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot send to {{ $labels.target }}. Check the network."
