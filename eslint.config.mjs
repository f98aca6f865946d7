import next from 'eslint-config-next/core-web-vitals';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const ENTRY_POINTS = ['app', 'server', 'cli', 'components', 'inngest'];
/** From the top down. Each may import only from those after it. */
const LAYERS = [
  ...['wiring', 'http', 'services', 'health', 'jobs', 'backup', 'abuse', 'accounts', 'pastes'],
  ...['callers', 'infra', 'shared'],
].map((name) => `lib/${name}`);

/** Code in `folder` may not import from `forbidden`, by alias or by a relative path. */
function layer(folder, forbidden, more = []) {
  const names = forbidden.map((name) => name.replace('lib/', '')).join('|');
  // A feature has a `services` file of its own, so only the way to lib/services.ts is refused.
  const regex = `^(?:@/|(?:\\.\\./)+)(?:lib/)?(?!services$)(?:${names})(?:/|$)`;
  const whole = forbidden.includes('lib/services') ? '|^@/lib/services$' : '';
  const message = 'Imports point one way: see docs/architecture.md.';
  return {
    files: [`${folder}/**`, `${folder}.ts`],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: regex + whole, message }, ...more] },
      ],
    },
  };
}

const browserSafe = { regex: '^node:', message: 'This code also runs in the browser.' };

export default defineConfig(
  globalIgnores(['.next', 'dist', 'data', 'test-results', '**/generated', 'next-env.d.ts']),
  next,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { varsIgnorePattern: '^_', argsIgnorePattern: '^_' },
      ],
      // Each page has its own nonce and cache rules, so moving between them is a full load.
      '@next/next/no-html-link-for-pages': 'off',
      'react/no-danger': 'error',
    },
  },
  {
    files: ['{app,cli,components,inngest,lib,server}/**/*.{ts,tsx}', 'middleware.ts'],
    ignores: ['**/*.test.ts'],
    languageOptions: { parser: typescript.parser, parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unsafe-argument': 'error',
      '@typescript-eslint/no-unsafe-member-access': 'error',
      'no-restricted-properties': [
        'error',
        { object: 'process', property: 'env', message: 'Add a setting in lib/infra/config.' },
      ],
    },
  },
  {
    files: ['{app,cli,inngest,lib,server}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts', 'lib/callers/queries/audit.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...[
          'MemberExpression[object.property.name="auditEntry"][property.name=/^(create|upsert)/]',
          'TemplateElement[value.raw=/INTO\\s+"?audit\\b/i]',
          'Literal[value=/INTO\\s+"?audit\\b/i]',
        ].map((selector) => ({
          selector,
          message: 'Use addEntries, so that the entry is logged.',
        })),
      ],
    },
  },
  {
    files: ['lib/infra/config/load-config.ts', 'cli/environment.ts'],
    rules: { 'no-restricted-properties': 'off' },
  },
  LAYERS.map((folder, at) =>
    layer(
      folder,
      [...ENTRY_POINTS, ...LAYERS.slice(0, at)],
      folder === 'lib/shared' ? [browserSafe] : [],
    ),
  ),
  layer('components', ['app', 'server', ...LAYERS.slice(0, -1)], [browserSafe]),
);
