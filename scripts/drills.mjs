// Every drill at full length, one at a time. Arguments go to Vitest.
import { runTool } from './run.mjs';
import { prepareAndBuild } from './setup.mjs';

await prepareAndBuild();
const chosen = process.argv.length > 2 ? process.argv.slice(2) : ['tests/drills'];
runTool('vitest/vitest.mjs', ['run', '--no-file-parallelism', '--reporter=verbose', ...chosen], {
  env: { ...process.env, DRILLS: 'full' },
});
