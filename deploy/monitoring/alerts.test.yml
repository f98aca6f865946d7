# promtool test rules deploy/monitoring/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: 0.09% of views fail, then 0.2% from minute 20, while creates fail and links are mistyped throughout
    interval: 1m
    input_series:
      - series: pastewell_requests_total{route="raw", status="200"}
        values: 0+9000x40
      - series: pastewell_requests_total{route="page", status="404"}
        values: 0+1000x40
      - series: pastewell_requests_total{route="page", status="503"}
        values: 0+9x20 200+20x19
      - series: pastewell_requests_total{route="create", status="503"}
        values: 0+5000x40
    alert_rule_test:
      - { alertname: PastewellViewsFailing, eval_time: 25m, exp_alerts: [] }
      - alertname: PastewellViewsFailing
        eval_time: 27m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Under 99.9% of views are working.
              runbook: docs/monitoring.md#pastewellviewsfailing

  - name: one bad minute passes, and a lasting outage does not
    interval: 1m
    input_series:
      - series: pastewell_requests_total{route="raw", status="200"}
        values: 0+1000x40
      - series: pastewell_requests_total{route="raw", status="503"}
        values: 0x5 900x14 1800+900x19
    alert_rule_test:
      - { alertname: PastewellViewsFailing, eval_time: 10m, exp_alerts: [] }
      - { alertname: PastewellViewsFailing, eval_time: 25m, exp_alerts: [] }
      - alertname: PastewellViewsFailing
        eval_time: 26m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Under 99.9% of views are working.
              runbook: docs/monitoring.md#pastewellviewsfailing

  - name: 0.9% of views are slow, then 2% from minute 20, while uploads are slow throughout
    interval: 1m
    input_series:
      - series: pastewell_request_duration_seconds_count{route="raw"}
        values: 0+1000x40
      - series: pastewell_request_duration_seconds_bucket{route="raw", le="0.3"}
        values: 0+991x20 20800+980x19
      - series: pastewell_request_duration_seconds_count{route="upload"}
        values: 0+1000x40
    alert_rule_test:
      - { alertname: PastewellViewsSlow, eval_time: 25m, exp_alerts: [] }
      - alertname: PastewellViewsSlow
        eval_time: 27m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: The 99th percentile of views at the origin is over 300 ms.
              runbook: docs/monitoring.md#pastewellviewsslow

  - name: Redis makes up for memory until minute 20, and answers background checks throughout
    interval: 1m
    input_series:
      - series: pastewell_cache_lookups_total{cache="memory", result="hit"}
        values: 0+500x50
      - series: pastewell_cache_lookups_total{cache="memory", result="miss"}
        values: 0+500x50
      - series: pastewell_cache_lookups_total{cache="redis", result="hit"}
        values: 0+710x20 14600+400x29
      - series: pastewell_cache_lookups_total{cache="redis", result="miss"}
        values: 0+190x20 4300+500x29
    alert_rule_test:
      - { alertname: PastewellCacheHitRatioLow, eval_time: 35m, exp_alerts: [] }
      - alertname: PastewellCacheHitRatioLow
        eval_time: 37m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Memory and Redis together answer under 80% of lookups.
              runbook: docs/monitoring.md#pastewellcachehitratiolow

  - name: nothing hits, but the site is quiet until minute 20
    interval: 1m
    input_series:
      - series: pastewell_cache_lookups_total{cache="memory", result="hit"}
        values: 0x50
      - series: pastewell_cache_lookups_total{cache="memory", result="miss"}
        values: 0+590x20 13800+2000x29
    alert_rule_test:
      - { alertname: PastewellCacheHitRatioLow, eval_time: 35m, exp_alerts: [] }
      - alertname: PastewellCacheHitRatioLow
        eval_time: 37m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Memory and Redis together answer under 80% of lookups.
              runbook: docs/monitoring.md#pastewellcachehitratiolow

  - name: a paste waits
    interval: 1m
    input_series:
      - series: pastewell_oldest_unscanned_seconds
        values: 0+60x20
    alert_rule_test:
      - { alertname: PastewellScanningBehind, eval_time: 10m, exp_alerts: [] }
      - alertname: PastewellScanningBehind
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: A paste has waited over 10 minutes for its scan.
              runbook: docs/monitoring.md#pastewellscanningbehind

  - name: an erasure waits
    interval: 1m
    input_series:
      - series: pastewell_oldest_unswept_seconds
        values: 0+60x70
    alert_rule_test:
      - { alertname: PastewellSweepBehind, eval_time: 60m, exp_alerts: [] }
      - alertname: PastewellSweepBehind
        eval_time: 61m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: An erasure is over an hour late.
              runbook: docs/monitoring.md#pastewellsweepbehind

  - name: one purge fails and its retry works
    interval: 1m
    input_series:
      - series: pastewell_recently_failed_purges
        values: 0x4 1x14 0x5
    alert_rule_test:
      - { alertname: PastewellPurgeFailed, eval_time: 4m, exp_alerts: [] }
      - { alertname: PastewellPurgeFailed, eval_time: 20m, exp_alerts: [] }
      - alertname: PastewellPurgeFailed
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: A purge failed, so the CDN may still serve a deleted paste.
              runbook: docs/monitoring.md#pastewellpurgefailed

  - name: a purge goes on failing, after a failure of another job
    interval: 1m
    input_series:
      - series: pastewell_recently_failed_purges
        values: 0x10
      - series: pastewell_outbox_failing_events{topic="check.hash"}
        values: 1x10
      - series: pastewell_outbox_failing_events{topic="paste.purged"}
        values: 0x4 1x5
    alert_rule_test:
      - { alertname: PastewellPurgeFailed, eval_time: 4m, exp_alerts: [] }
      - alertname: PastewellPurgeFailed
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: A purge failed, so the CDN may still serve a deleted paste.
              runbook: docs/monitoring.md#pastewellpurgefailed

  - name: a busy site erases five times its usual, and then more
    interval: 1m
    input_series:
      - series: pastewell_recently_erased_pastes
        values: 900x69 4500x9 4501x9
    alert_rule_test:
      - { alertname: PastewellEraseRateUnusual, eval_time: 69m, exp_alerts: [] }
      - { alertname: PastewellEraseRateUnusual, eval_time: 79m, exp_alerts: [] }
      - alertname: PastewellEraseRateUnusual
        eval_time: 80m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Far more pastes are being erased than usual.
              runbook: docs/monitoring.md#pastewelleraserateunusual

  - name: a site with no history erases a thousand, and then more
    interval: 1m
    input_series:
      - series: pastewell_recently_erased_pastes
        values: 0x4 1000x4 1001x4
    alert_rule_test:
      - { alertname: PastewellEraseRateUnusual, eval_time: 9m, exp_alerts: [] }
      - alertname: PastewellEraseRateUnusual
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: Far more pastes are being erased than usual.
              runbook: docs/monitoring.md#pastewelleraserateunusual

  - name: there is no data at all
    interval: 1m
    alert_rule_test:
      - alertname: PastewellWatchdog
        eval_time: 0m
        exp_alerts:
          - exp_labels: { severity: none }
            exp_annotations:
              summary: Always firing. If it stops arriving, alerting itself is broken.
              runbook: docs/monitoring.md#pastewellwatchdog

  - name: a restart passes, and a crash does not
    interval: 1m
    input_series:
      - series: up{job="pastewell", instance="a"}
        values: 1 0 0 1 1 0x5
    alert_rule_test:
      - { alertname: PastewellInstanceDown, eval_time: 2m, exp_alerts: [] }
      - { alertname: PastewellInstanceDown, eval_time: 6m, exp_alerts: [] }
      - alertname: PastewellInstanceDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, job: pastewell, instance: a }
            exp_annotations:
              summary: An instance cannot be scraped.
              runbook: docs/monitoring.md#pastewellinstancedown

  - name: there is no target
    interval: 1m
    alert_rule_test:
      - { alertname: PastewellInstanceDown, eval_time: 1m, exp_alerts: [] }
      - alertname: PastewellInstanceDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, job: pastewell }
            exp_annotations:
              summary: An instance cannot be scraped.
              runbook: docs/monitoring.md#pastewellinstancedown

  - name: the database stops
    interval: 1m
    input_series:
      - series: pastewell_database_up
        values: 1x4 0x5
    alert_rule_test:
      - { alertname: PastewellDatabaseDown, eval_time: 5m, exp_alerts: [] }
      - alertname: PastewellDatabaseDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: An instance gets no answer from its database.
              runbook: docs/monitoring.md#pastewelldatabasedown

  - name: a topic stalls
    interval: 1m
    input_series:
      - series: pastewell_outbox_lag_seconds{topic="user.deleted"}
        values: 0+60x20
    alert_rule_test:
      - { alertname: PastewellOutboxBehind, eval_time: 10m, exp_alerts: [] }
      - alertname: PastewellOutboxBehind
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, topic: user.deleted }
            exp_annotations:
              summary: Events are over 5 minutes late for their job.
              runbook: docs/monitoring.md#pastewelloutboxbehind

  - name: two instances see one dead letter
    interval: 1m
    input_series:
      - series: pastewell_dead_letters{topic="check.hash", instance="a"}
        values: 0x4 1x5
      - series: pastewell_dead_letters{topic="check.hash", instance="b"}
        values: 0x4 1x5
    alert_rule_test:
      - { alertname: PastewellDeadLetters, eval_time: 4m, exp_alerts: [] }
      - alertname: PastewellDeadLetters
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning, topic: check.hash }
            exp_annotations:
              summary: An event has used up its attempts.
              runbook: docs/monitoring.md#pastewelldeadletters

  - name: a job stops
    interval: 1m
    input_series:
      - series: pastewell_job_finished_timestamp_seconds{name="sweep"}
        values: 0x80
      - series: pastewell_job_interval_seconds{name="sweep"}
        values: 300x80
    alert_rule_test:
      - { alertname: PastewellJobOverdue, eval_time: 70m, exp_alerts: [] }
      - alertname: PastewellJobOverdue
        eval_time: 71m
        exp_alerts:
          - exp_labels: { severity: warning, name: sweep }
            exp_annotations:
              summary: A scheduled job has stopped finishing.
              runbook: docs/monitoring.md#pastewelljoboverdue

  - name: the collector halts
    interval: 1m
    input_series:
      - series: pastewell_job_halted{name="orphans"}
        values: 0x4 1x5
    alert_rule_test:
      - { alertname: PastewellJobHalted, eval_time: 4m, exp_alerts: [] }
      - alertname: PastewellJobHalted
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: critical, name: orphans }
            exp_annotations:
              summary: A job refuses to erase, since the database may be the wrong one.
              runbook: docs/monitoring.md#pastewelljobhalted

  - name: Inngest pauses
    interval: 1m
    input_series:
      - series: pastewell_inngest_overdue
        values: 0x4 1x10
    alert_rule_test:
      - { alertname: PastewellInngestOverdue, eval_time: 9m, exp_alerts: [] }
      - alertname: PastewellInngestOverdue
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Workers are running jobs that Inngest did not start.
              runbook: docs/monitoring.md#pastewellinngestoverdue

  - name: the backups stop
    interval: 1m
    input_series:
      - series: pastewell_backup_overdue
        values: 0x4 1x10
    alert_rule_test:
      - { alertname: PastewellBackupOverdue, eval_time: 9m, exp_alerts: [] }
      - alertname: PastewellBackupOverdue
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: No backup has been recorded within BACKUP_MAX_AGE.
              runbook: docs/monitoring.md#pastewellbackupoverdue

  - name: 0.9% of calls are throttled, then 5% from minute 20
    interval: 1m
    input_series:
      - series: pastewell_s3_attempts_total{outcome="answered"}
        values: 0+991x40
      - series: pastewell_s3_attempts_total{outcome="throttled"}
        values: 0+9x20 232+52x19
    alert_rule_test:
      - { alertname: PastewellS3Throttled, eval_time: 30m, exp_alerts: [] }
      - alertname: PastewellS3Throttled
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: S3 answers over 1% of calls with SlowDown.
              runbook: docs/monitoring.md#pastewells3throttled

  - name: the replica falls behind
    interval: 1m
    input_series:
      - series: pastewell_replica_lag_seconds
        values: 0.4x9 0.5x10
    alert_rule_test:
      - { alertname: PastewellReplicaBehind, eval_time: 14m, exp_alerts: [] }
      - alertname: PastewellReplicaBehind
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A Postgres replica is not keeping up.
              runbook: docs/monitoring.md#pastewellreplicabehind

  - name: the standby falls behind
    interval: 1m
    input_series:
      - series: pastewell_standby_lag_seconds
        values: 30x9 31x10
    alert_rule_test:
      - { alertname: PastewellReplicaBehind, eval_time: 14m, exp_alerts: [] }
      - alertname: PastewellReplicaBehind
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A Postgres replica is not keeping up.
              runbook: docs/monitoring.md#pastewellreplicabehind

  - name: Redis stops
    interval: 1m
    input_series:
      - series: pastewell_redis_trusted
        values: 1x4 0x10
    alert_rule_test:
      - { alertname: PastewellRedisBypassed, eval_time: 9m, exp_alerts: [] }
      - alertname: PastewellRedisBypassed
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: An instance is working without Redis.
              runbook: docs/monitoring.md#pastewellredisbypassed

  - name: a breaker opens for a moment, and later for good
    interval: 1m
    input_series:
      - series: pastewell_breaker_open{dependency="database"}
        values: 0 1 0x7 1x5
    alert_rule_test:
      - { alertname: PastewellBreakerOpen, eval_time: 2m, exp_alerts: [] }
      - { alertname: PastewellBreakerOpen, eval_time: 10m, exp_alerts: [] }
      - alertname: PastewellBreakerOpen
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: critical, dependency: database }
            exp_annotations:
              summary: An instance has stopped calling a service that keeps failing.
              runbook: docs/monitoring.md#pastewellbreakeropen

  - name: a burst passes, and lasting load does not
    interval: 1m
    input_series:
      - series: pastewell_load_level
        values: 0 3 0x7 1x10
    alert_rule_test:
      - { alertname: PastewellSheddingLoad, eval_time: 6m, exp_alerts: [] }
      - { alertname: PastewellSheddingLoad, eval_time: 14m, exp_alerts: [] }
      - alertname: PastewellSheddingLoad
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: An overloaded instance is putting off jobs, or refusing new pastes.
              runbook: docs/monitoring.md#pastewellsheddingload
