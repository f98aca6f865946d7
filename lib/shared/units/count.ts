/** The same on the server and in any browser, and without the pause in which `Intl` loads its data. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export const times = (count: number) => (count === 1 ? 'once' : countOf(count, 'time'));
