// The site's health, for the admin overview and the alerts alike.
import { hostname } from 'node:os';
import type { Config } from '@/lib/infra/config/config';
import { configWarningsByKey } from '@/lib/infra/config/warnings';
import type { Finding, Health } from '@/lib/shared/api/health-types';
import { describeFromNow } from '@/lib/shared/units/from-now';
import packageJson from '@/package.json';
import { backlogFindings, jobBacklogs } from './backlogs';
import { diskProblem, readDisk } from './disk';
import { critical, findingsOf, notice, type Problem, SEVERITY, warning } from './finding';
import { checkJobServices, probeClamd } from './job-services';
import { readRecords, type Records } from './records';
import type { HealthServices } from './services';
import { checkStores } from './stores';

/** While either is found, what rests on the database is not known, and so is not found. */
export const BLINDING_KEYS = ['database', 'backlogs.unread'];

function backupProblem(config: Config, records: Records, now: number): Problem | null {
  const { lastBackupAt, isBackupOverdue } = records;
  if (config.readOnly || !isBackupOverdue) return null;
  const otherwise = 'If the site is backed up in another way, set BACKUP_MAX_AGE to never.';
  if (lastBackupAt === null)
    return notice(
      `No backup has been recorded. Run "pastewell backup" on a schedule. ${otherwise}`,
    );
  return warning(
    `The last backup was ${describeFromNow(lastBackupAt - now)}. Check that "pastewell backup" still runs and succeeds. ${otherwise}`,
  );
}

function overloadProblem({ load }: HealthServices): Problem | null {
  const advice = 'Give it more CPU, or add instances.';
  if (load.sheds('creates'))
    return critical(`The server is overloaded, and refuses new pastes. ${advice}`);
  if (!load.sheds('sweeps')) return null;
  return warning(`The server is overloaded, and puts off its jobs. ${advice}`);
}

function configFindings({ config, health }: HealthServices): Finding[] {
  return [...configWarningsByKey(config), ...health.proxies.warnings].map(([key, message]) => ({
    key: `config.${key}`,
    ...notice(message),
  }));
}

/** It asks everything at once, and never waits longer than one probe may take. */
export async function readHealth(services: HealthServices): Promise<Health> {
  const { config, health } = services;
  const [stores, clamd, measured, read] = await Promise.all([
    checkStores(services),
    probeClamd(services),
    health.probes.ask('disk', () => readDisk(config)),
    health.probes.ask('records', () => readRecords(services)),
  ]);
  const now = services.now();
  const disk = measured.ok ? measured.value : null;
  const records = read.ok ? read.value : null;
  const checked = [...stores, ...checkJobServices(services, records, { clamd })];
  const databaseAnswers = stores.some(
    ({ key, result }) => key === 'database' && result === 'answering',
  );

  const findings = [
    ...checked.flatMap(({ key, result }) => (typeof result === 'string' ? [] : { key, ...result })),
    ...findingsOf({
      disk: disk && diskProblem(config, disk),
      backup: records && backupProblem(config, records, now),
      'backlogs.unread':
        !read.ok &&
        databaseAnswers &&
        warning(`The backlogs cannot be read (${read.reason}). Check the load on the database.`),
      overload: overloadProblem(services),
    }),
    ...(records?.backlog ? backlogFindings(services, records.backlog) : []),
    ...configFindings(services),
  ];

  return {
    version: packageJson.version,
    instance: hostname(),
    checkedAt: new Date(now).toISOString(),
    disk,
    backup: records && {
      lastAt: records.lastBackupAt === null ? null : new Date(records.lastBackupAt).toISOString(),
    },
    services: checked.map(({ key, name, result }) => ({
      key,
      name,
      state: typeof result === 'string' ? result : 'failing',
    })),
    backlogs: records?.backlog ? jobBacklogs(records.backlog, now) : null,
    findings: findings.sort((one, other) => SEVERITY[other.level] - SEVERITY[one.level]),
  };
}
