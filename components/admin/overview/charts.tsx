import type { Overview } from '@/lib/shared/api/moderation-types';

type Days = Overview['days'];

const SERIES = [
  { name: 'creates', label: 'New pastes', when: 'today', fill: 'fill-accent' },
  { name: 'takedowns', label: 'Takedowns', when: 'today', fill: 'fill-danger' },
  { name: 'backlog', label: 'Backlog', when: 'in the queue', fill: 'fill-warning' },
] as const;

const [STEP, GAP, HEIGHT] = [20, 4, 64];
/** So that one beside a million can still be told from none. */
const LEAST_BAR = 2;

const figure = (count: number) => count.toLocaleString('en');
const dayName = (day = '') =>
  new Date(day).toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });

function Chart({ days, series }: { days: Days; series: (typeof SERIES)[number] }) {
  const { name, label, when, fill } = series;
  const most = Math.max(...days.map((day) => day[name]));
  const [first, last] = [dayName(days[0]?.day), dayName(days.at(-1)?.day)];
  const width = days.length * STEP - GAP;
  return (
    <figure className="grid grid-cols-1 gap-2 rounded-xl border border-line bg-raised p-4">
      <figcaption className="flex flex-wrap items-baseline justify-between gap-x-3">
        <span className="font-semibold">{label}</span>
        <span className="text-muted">
          <span className="text-base font-semibold text-ink">
            {figure(days.at(-1)?.[name] ?? 0)}
          </span>{' '}
          {when}
        </span>
      </figcaption>
      <svg
        role="img"
        aria-label={`${label} for each day from ${first} to ${last}. The most was ${figure(most)}.`}
        viewBox={`0 0 ${width} ${HEIGHT}`}
        preserveAspectRatio="none"
        className="h-16 w-full"
      >
        {days.map(({ day, [name]: count }, at) => {
          const height = count === 0 ? 1 : Math.max(LEAST_BAR, (count / most) * HEIGHT);
          return (
            <rect
              key={day}
              x={at * STEP}
              y={HEIGHT - height}
              width={STEP - GAP}
              height={height}
              className={count === 0 ? 'fill-edge' : fill}
            >
              <title>{`${dayName(day)}: ${figure(count)}`}</title>
            </rect>
          );
        })}
      </svg>
      <p aria-hidden className="flex justify-between text-xs text-muted">
        <span>{first}</span>
        <span>Most: {figure(most)}</span>
        <span>{last}</span>
      </p>
    </figure>
  );
}

/** A scale each, since creates outnumber the rest by thousands. */
export function Charts({ days }: { days: Days }) {
  return (
    <div className="grid grid-cols-1 gap-3">
      <div className="grid grid-cols-1 gap-3 md:grid-cols-3">
        {SERIES.map((series) => (
          <Chart key={series.name} days={days} series={series} />
        ))}
      </div>
      <details>
        <summary className="w-fit cursor-pointer py-1 text-muted">
          The figures, by day in UTC
        </summary>
        <table className="mt-2 w-full max-w-md text-right tabular-nums [&_:is(td,th)]:py-1">
          <thead>
            <tr className="border-b border-line">
              <th scope="col" className="text-left">
                Day
              </th>
              {SERIES.map(({ name, label }) => (
                <th key={name} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {days.toReversed().map((day) => (
              <tr key={day.day}>
                <th scope="row" className="text-left font-normal">
                  {dayName(day.day)}
                </th>
                {SERIES.map(({ name }) => (
                  <td key={name}>{figure(day[name])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </div>
  );
}
