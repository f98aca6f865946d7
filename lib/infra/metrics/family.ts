export type Labels = Record<string, string | number>;

export interface Sample {
  labels: Labels;
  value: number;
  /** For the parts of a histogram, whose names differ from their family's. */
  metricName?: string;
}

/** One metric with all its samples, in the form that prom-client takes from a cluster's workers. */
export interface Family {
  name: string;
  help: string;
  type: 'counter' | 'gauge' | 'histogram';
  aggregator: 'first';
  values: Sample[];
}

/** Null or undefined gives no sample, for a part that this instance does not have. */
type Reading = Sample[] | number | boolean | null | undefined;

function samplesOf(reading: Reading): Sample[] {
  if (reading === null || reading === undefined) return [];
  return Array.isArray(reading) ? reading : [{ labels: {}, value: Number(reading) }];
}

const family =
  (type: Family['type']) =>
  (name: string, help: string, reading: Reading): Family => ({
    name: `pastewell_${name}`,
    help,
    type,
    aggregator: 'first',
    values: samplesOf(reading),
  });

export const counter = family('counter');
export const gauge = family('gauge');
export const histogram = family('histogram');

export function labelled(label: string, entries: [string, number | boolean][]): Sample[] {
  return entries.map(([name, value]) => ({ labels: { [label]: name }, value: Number(value) }));
}
