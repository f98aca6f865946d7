// How a scan's findings become reports in the queue.
import type { Finding } from './scan/scan-result';

export const fingerprintOf = ({ scanner, rule, verdict }: Finding) =>
  `${scanner} ${verdict} ${rule}`;

function detailsOf({ verdict, file, line, layers = [] }: Finding): string {
  const where = [
    file && `in file ${file}`,
    line && `on line ${line}`,
    layers.length > 0 && `inside ${layers.join(', then ')}`,
  ];
  return [verdict === 'confirmed' ? 'Confirmed' : 'Suspected', ...where].filter(Boolean).join(' ');
}

/** One report for each rule, with every file that it matched. Its details are of the first. */
export function reportsFrom(findings: Finding[]) {
  const reports = new Map<string, ReturnType<typeof reportOf>>();
  for (const finding of findings) {
    const report = reports.get(fingerprintOf(finding)) ?? reportOf(finding);
    if (finding.file) report.files.push(finding.file);
    reports.set(report.fingerprint, report);
  }
  return [...reports.values()];
}

function reportOf(finding: Finding) {
  return {
    fingerprint: fingerprintOf(finding),
    source: finding.scanner,
    reason: finding.rule,
    details: detailsOf(finding),
    files: [] as number[],
  };
}
