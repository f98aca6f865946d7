// The terminal player's CPU time on a large log, and on inputs that are made to be slow.
import { build } from 'esbuild';

const { outputFiles } = await build({
  entryPoints: ['components/viewer/text/terminal/terminal.ts'],
  bundle: true,
  format: 'esm',
  write: false,
});
const source = Buffer.from(outputFiles[0].contents).toString('base64');
const { Terminal } = await import(`data:text/javascript;base64,${source}`);

const PIECE_LENGTH = 65_536;
const LOGS = {
  'Colour log': '\x1b[2m1234\x1b[0m \x1b[32mINFO\x1b[0m \x1b[36mGET /orders/1 status=200\x1b[0m\n',
  'Short lines': '1234\n',
  'One line': '日本語 text ',
  Redraws: 'a: waiting\nb: waiting\n\x1b[2A\x1b[2Ka: done\n\x1b[2Kb: done\n',
  Groups: '::group::Step\nok\n::endgroup::\n',
  'Far columns': '\x1b[200Cx\n',
  'Far rows': '\x1b[499;1Hx\x1b[2J',
  Inserts: 'x\r\x1b[200@',
  Scrolls: 'x\x1b[999S',
};

function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

const table = {};
for (const [name, part] of Object.entries(LOGS)) {
  table[name] = {};
  for (const megabytes of [1, 10]) {
    const [log, terminal] = [part.repeat((megabytes * 1e6) / part.length), new Terminal()];
    table[name][`play ${megabytes} MB`] = cpuMs(() => {
      for (let at = 0; at < log.length; at += PIECE_LENGTH) {
        terminal.write(log.slice(at, at + PIECE_LENGTH));
      }
    });
    terminal.sheet();
    table[name]['next sheet'] = cpuMs(() => terminal.write(part).sheet());
  }
}
console.log('CPU ms');
console.table(table);
