import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const QUICKEST_FIRST = [
  'services',
  'stack',
  'webdriver',
  'clients',
  'drills',
  'process',
  'contract',
];

/** Vitest starts with the largest files, but those that start processes run longest. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) =>
      -QUICKEST_FIRST.findIndex((folder) => moduleId.includes(`/tests/${folder}/`));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'server',
          include: ['{lib,server,tests}/**/*.test.ts'],
          // Loading Prisma, PGlite and the routes again would take longer than most files do.
          isolate: false,
          setupFiles: ['tests/support/after-each-file.ts'],
        },
      },
      { extends: true, test: { name: 'components', include: ['components/**/*.test.ts'] } },
    ],
    // Generous, since they are there to end a hang and not to measure anything.
    testTimeout: 360_000,
    hookTimeout: 360_000,
    expect: { requireAssertions: true, poll: { timeout: 60_000, interval: 100 } },
    env: { AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' },
    // More than there are cores, since many tests wait on a clock or a server.
    maxWorkers: 4,
    execArgv: ['--liftoff-only'],
    sequence: { sequencer: LongestFirst },
  },
});
