# Figures from the database are the same on every instance, hence `max`. Each `runbook` is a heading
# in the manual. alerts.test.yml shows when each rule fires.
groups:
  - name: pastewell
    rules:
      - alert: PastewellViewsFailing
        expr: |
          sum(rate(pastewell_requests_total{route=~"page|raw|reveal|metadata", status=~"5.."}[2m]))
            / sum(rate(pastewell_requests_total{route=~"page|raw|reveal|metadata"}[2m])) > 0.001
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Under 99.9% of views are working.
          runbook: docs/monitoring.md#pastewellviewsfailing

      - alert: PastewellViewsSlow
        expr: |
          sum(rate(pastewell_request_duration_seconds_bucket{route=~"page|raw|reveal|metadata", le="0.3"}[2m]))
            / sum(rate(pastewell_request_duration_seconds_count{route=~"page|raw|reveal|metadata"}[2m])) < 0.99
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The 99th percentile of views at the origin is over 300 ms.
          runbook: docs/monitoring.md#pastewellviewsslow

      # By the misses of each instance's last cache. Hits cannot be added up: memory checks a busy
      # paste against Redis in the background, so one view can be a hit in both.
      - alert: PastewellCacheHitRatioLow
        expr: |
          1 - sum(
            rate(pastewell_cache_lookups_total{cache="redis", result="miss"}[5m])
            or ignoring (cache) rate(pastewell_cache_lookups_total{cache="memory", result="miss"}[5m])
          ) / sum(rate(pastewell_cache_lookups_total{cache="memory"}[5m])) < 0.8
          and sum(rate(pastewell_cache_lookups_total{cache="memory"}[5m])) > 10
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Memory and Redis together answer under 80% of lookups.
          runbook: docs/monitoring.md#pastewellcachehitratiolow

      - alert: PastewellScanningBehind
        expr: max(pastewell_oldest_unscanned_seconds) > 600
        labels: { severity: critical }
        annotations:
          summary: A paste has waited over 10 minutes for its scan.
          runbook: docs/monitoring.md#pastewellscanningbehind

      - alert: PastewellSweepBehind
        expr: max(pastewell_oldest_unswept_seconds) > 3600
        labels: { severity: warning }
        annotations:
          summary: An erasure is over an hour late.
          runbook: docs/monitoring.md#pastewellsweepbehind

      - alert: PastewellPurgeFailed
        expr: |
          max(pastewell_recently_failed_purges) > 0
          or max(pastewell_outbox_failing_events{topic=~"paste.ended|paste.purged"}) > 0
        labels: { severity: critical }
        annotations:
          summary: A purge failed, so the CDN may still serve a deleted paste.
          runbook: docs/monitoring.md#pastewellpurgefailed

      - alert: PastewellEraseRateUnusual
        expr: |
          max(pastewell_recently_erased_pastes) > 1000
          and max(pastewell_recently_erased_pastes) > 5 * (
            max(quantile_over_time(0.9, pastewell_recently_erased_pastes[1d] offset 1h)) or vector(0)
          )
        labels: { severity: critical }
        annotations:
          summary: Far more pastes are being erased than usual.
          runbook: docs/monitoring.md#pastewelleraserateunusual

      - alert: PastewellWatchdog
        expr: vector(1)
        labels: { severity: none }
        annotations:
          summary: Always firing. If it stops arriving, alerting itself is broken.
          runbook: docs/monitoring.md#pastewellwatchdog

      - alert: PastewellInstanceDown
        expr: up{job="pastewell"} == 0 or absent(up{job="pastewell"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: An instance cannot be scraped.
          runbook: docs/monitoring.md#pastewellinstancedown

      - alert: PastewellDatabaseDown
        expr: pastewell_database_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: An instance gets no answer from its database.
          runbook: docs/monitoring.md#pastewelldatabasedown

      - alert: PastewellOutboxBehind
        expr: max by (topic) (pastewell_outbox_lag_seconds) > 300
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Events are over 5 minutes late for their job.
          runbook: docs/monitoring.md#pastewelloutboxbehind

      - alert: PastewellDeadLetters
        expr: max by (topic) (pastewell_dead_letters) > 0
        labels: { severity: warning }
        annotations:
          summary: An event has used up its attempts.
          runbook: docs/monitoring.md#pastewelldeadletters

      - alert: PastewellJobOverdue
        expr: |
          time() - max by (name) (pastewell_job_finished_timestamp_seconds)
            > 2 * max by (name) (pastewell_job_interval_seconds)
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: A scheduled job has stopped finishing.
          runbook: docs/monitoring.md#pastewelljoboverdue

      - alert: PastewellJobHalted
        expr: max by (name) (pastewell_job_halted) == 1
        labels: { severity: critical }
        annotations:
          summary: A job refuses to erase, since the database may be the wrong one.
          runbook: docs/monitoring.md#pastewelljobhalted

      - alert: PastewellInngestOverdue
        expr: max(pastewell_inngest_overdue) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Workers are running jobs that Inngest did not start.
          runbook: docs/monitoring.md#pastewellinngestoverdue

      - alert: PastewellBackupOverdue
        expr: max(pastewell_backup_overdue) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: No backup has been recorded within BACKUP_MAX_AGE.
          runbook: docs/monitoring.md#pastewellbackupoverdue

      - alert: PastewellS3Throttled
        expr: |
          sum(rate(pastewell_s3_attempts_total{outcome="throttled"}[2m]))
            / sum(rate(pastewell_s3_attempts_total[2m])) > 0.01
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: S3 answers over 1% of calls with SlowDown.
          runbook: docs/monitoring.md#pastewells3throttled

      - alert: PastewellReplicaBehind
        expr: pastewell_replica_lag_seconds > 0.4 or pastewell_standby_lag_seconds > 30
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A Postgres replica is not keeping up.
          runbook: docs/monitoring.md#pastewellreplicabehind

      - alert: PastewellRedisBypassed
        expr: pastewell_redis_trusted == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: An instance is working without Redis.
          runbook: docs/monitoring.md#pastewellredisbypassed

      - alert: PastewellBreakerOpen
        expr: pastewell_breaker_open == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: An instance has stopped calling a service that keeps failing.
          runbook: docs/monitoring.md#pastewellbreakeropen

      - alert: PastewellSheddingLoad
        expr: max_over_time(pastewell_load_level[1m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: An overloaded instance is putting off jobs, or refusing new pastes.
          runbook: docs/monitoring.md#pastewellsheddingload
