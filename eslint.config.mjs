import next from 'eslint-config-next/core-web-vitals';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const ENTRY_POINTS = ['app', 'server', 'cli', 'components', 'inngest'];
const FEATURES = ['lib/pastes', 'lib/accounts', 'lib/abuse', 'lib/jobs', 'lib/backup'];

/** Code in `folders` may not import from `forbidden`, by alias or by a relative path. */
function layer(folders, forbidden, more = []) {
  const names = forbidden.map((folder) => folder.replace('lib/', '')).join('|');
  const regex = `^(?:@/|(?:\\.\\./)+)(?:lib/)?(?:${names})(?:/|$)`;
  const message = 'Imports point one way: see docs/architecture.md.';
  return {
    files: folders.map((folder) => `${folder}/**`),
    ignores: ['**/*.test.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }, ...more] }] },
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
    files: ['lib/infra/config/load-config.ts', 'cli/environment.ts'],
    rules: { 'no-restricted-properties': 'off' },
  },
  layer(['lib/http'], ENTRY_POINTS),
  layer(FEATURES, [...ENTRY_POINTS, 'lib/http']),
  layer(['lib/infra'], [...ENTRY_POINTS, 'lib/http', ...FEATURES]),
  layer(['lib/shared'], [...ENTRY_POINTS, 'lib/http', ...FEATURES, 'lib/infra'], [browserSafe]),
  layer(['components'], ['app', 'server', 'lib/http', ...FEATURES, 'lib/infra'], [browserSafe]),
);
