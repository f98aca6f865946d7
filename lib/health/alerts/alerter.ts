// Tells ALERT_WEBHOOK_URL of findings. It does not use the outbox or the job runner, since those
// and the database are among the things that it must report.
import { randomUUID } from 'node:crypto';
import { repeat } from '@/lib/infra/async/repeat';
import { withTimeLimit } from '@/lib/infra/async/time-limit';
import {
  LONGEST_RETRY_AFTER_MS,
  sendWebhook,
  type Webhook,
  WebhookError,
} from '@/lib/infra/webhook/send';
import type { Finding } from '@/lib/shared/api/health-types';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { ALERT_WEBHOOK_KEY } from '../job-services';
import { BLINDING_KEYS, readHealth } from '../read-health';
import type { HealthServices } from '../services';
import {
  CLEAR_AFTER_MS,
  EMPTY_LEDGER,
  type Ledger,
  merged,
  type OpenAlert,
  parseLedger,
  withFindings,
} from './ledger';
import { alertMessage } from './message';

/** The name of both the marker that holds the ledger and the lease that guards it. */
const LEDGER = 'alerts';
const LEASE_MS = MINUTE;
const CHECK_EVERY_MS = MINUTE;
const LASTING_MS = { critical: MINUTE, warning: 5 * MINUTE, notice: 5 * MINUTE };
/** For this long, a ledger that cannot be reached is waited for, and not done without. */
const ALONE_AFTER_MS = MINUTE;
const SEND_WITHIN_MS = 10 * SECOND;
const LONGEST_BACKOFF_MS = 15 * MINUTE;

export class Alerter {
  private readonly holder = randomUUID();
  private foundSince = new Map<string, number>();
  /** Since when every check has been able to see everything. */
  private watchingSince: number;
  private cutOffSince: number | null = null;
  private ledger = EMPTY_LEDGER;
  /** The ledger as this instance last knew the database to have it. */
  private stored = EMPTY_LEDGER;

  constructor(
    private readonly services: HealthServices,
    private readonly webhook: Webhook,
  ) {
    this.watchingSince = services.now();
  }

  async check(): Promise<void> {
    const { config, db, health, now, shutdown } = this.services;
    const findings = await this.look();
    if (shutdown.signal.aborted) return;
    if (config.readOnly) return this.tell(findings);
    if (findings.length === 0 && (await this.readLedger()) && this.hasNothingOpen) {
      this.cutOffSince = null;
      return;
    }

    const lease = await health.probes.ask('alert lease', () =>
      db.holdLease(LEDGER, this.holder, new Date(now()), new Date(now() + LEASE_MS)),
    );
    // Read even without the lease: a database with a full disk still knows what has been told.
    if (!(await this.readLedger()) || !lease.ok) {
      this.cutOffSince ??= now();
      if (now() - this.cutOffSince >= ALONE_AFTER_MS) await this.tell(findings);
      return;
    }
    this.cutOffSince = null;
    if (!lease.value) return;

    await this.tell(findings);
    const { ledger } = this;
    await health.probes.ask('alert save', async () => {
      await db.writeMarker(LEDGER, JSON.stringify(ledger));
      this.stored = ledger;
      await db.releaseLease(LEDGER, this.holder);
    });
  }

  private get hasNothingOpen(): boolean {
    return this.ledger.open.length + this.stored.open.length === 0;
  }

  /** False if the database does not answer. */
  private async readLedger(): Promise<boolean> {
    const { db, health } = this.services;
    const read = await health.probes.ask('alert ledger', () => db.readMarker(LEDGER));
    if (!read.ok) return false;
    const stored = parseLedger(read.value);
    this.keep(merged(stored, this.stored, this.ledger));
    this.stored = stored;
    return true;
  }

  private async look(): Promise<Finding[]> {
    const { readOnly } = this.services.config;
    const findings = (await readHealth(this.services)).findings.filter(
      // A standby's instance has no ledger, and would repeat its notices at each start.
      ({ key, level }) => key !== ALERT_WEBHOOK_KEY && !(readOnly && level === 'notice'),
    );
    const now = this.services.now();
    this.foundSince = new Map(findings.map(({ key }) => [key, this.foundSince.get(key) ?? now]));
    if (findings.some(({ key }) => BLINDING_KEYS.includes(key))) this.watchingSince = now;
    return findings;
  }

  /** Another instance may be the only one that can see a problem, and keeps its `seenAt` fresh. */
  private hasCleared({ key, seenAt }: OpenAlert, now: number): boolean {
    if (this.services.health.proxies.isUndecided(key.replace(/^config\./, ''))) return false;
    return Math.min(Math.abs(now - seenAt), now - this.watchingSince) >= CLEAR_AFTER_MS;
  }

  private async tell(findings: Finding[]): Promise<void> {
    const { config, log, shutdown } = this.services;
    const now = this.services.now();
    const hasLasted = ({ key, level }: Finding) =>
      now - (this.foundSince.get(key) ?? now) >= LASTING_MS[level];
    const { failure } = this.ledger;
    const open = withFindings(this.ledger.open, findings, hasLasted, now);
    this.keep({ open, failure });

    const cleared = open.filter((alert) => this.hasCleared(alert, now));
    const standing = open.filter((alert) => !cleared.includes(alert));
    const raised = standing.filter(({ told }) => !told);
    if (raised.length + cleared.length === 0) return this.keep({ open, failure: null });
    // A longer wait than any that is set here was set while the clock was wrong.
    const waitMs = (failure?.retryAt ?? now) - now;
    if (waitMs > 0 && waitMs <= LONGEST_RETRY_AFTER_MS) return;

    try {
      const message = alertMessage(config, raised, cleared, now);
      await withTimeLimit(SEND_WITHIN_MS, [shutdown.signal], (signal) =>
        sendWebhook(this.webhook, message, { signal, now: this.services.now }),
      );
      this.keep({ open: standing.map((alert) => ({ ...alert, told: true })), failure: null });
    } catch (error) {
      if (shutdown.signal.aborted) return;
      const refusal = error instanceof WebhookError ? error : null;
      const reason = refusal?.message ?? 'The webhook did not answer in time.';
      const count = (failure?.count ?? 0) + 1;
      const backoffMs = Math.min(LONGEST_BACKOFF_MS, CHECK_EVERY_MS * 2 ** (count - 1));
      const retryAt = this.services.now() + (refusal?.retryAfterMs ?? backoffMs);
      this.keep({ open, failure: { count, reason, retryAt } });
      log.error({ reason, attempts: count }, 'An alert was not delivered, and will be retried');
    }
  }

  private keep(ledger: Ledger): void {
    this.ledger = ledger;
    this.services.health.alertFailure = ledger.failure?.reason ?? null;
  }
}

/** Resolves after shutdown has begun. Every instance checks, since each sees faults of its own. */
export async function runAlerts(services: HealthServices): Promise<void> {
  const { config, log, shutdown } = services;
  if (!config.alertWebhook) return;
  const alerter = new Alerter(services, config.alertWebhook);
  const loop = { name: 'alerts', log, signal: shutdown.signal, longestBackoffMs: CHECK_EVERY_MS };
  await repeat(loop, async () => {
    await alerter.check();
    // Instances that started together would otherwise always meet at the lease.
    return CHECK_EVERY_MS + Math.random() * 5 * SECOND;
  });
}
