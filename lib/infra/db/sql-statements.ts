/** Comments, quoted names and the three kinds of string, in none of which a semicolon ends anything. */
const TOKEN =
  /--.*|\/\*[^]*?\*\/|"[^"]*"|\b[eE]'(?:\\[^]|''|[^'])*'|'[^']*'|(\$(?:[A-Za-z_]\w*)?\$)[^]*?\1|;/g;

export function statementsOf(sql: string): string[] {
  const ends = [...sql.matchAll(TOKEN)]
    .filter(([token]) => token === ';')
    .map(({ index }) => index + 1);
  return [...ends, sql.length]
    .map((end, at) => sql.slice(ends[at - 1] ?? 0, end).trim())
    .filter(Boolean);
}
