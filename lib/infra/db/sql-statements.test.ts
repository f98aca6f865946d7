import { expect, test } from 'vitest';
import { statementsOf } from './sql-statements';

test('a script is split only at the semicolons that end its statements', () => {
  const statements = [
    "-- it's; a note\nSELECT 'a;''b', E'\\';', \"c;\";",
    'DO $body$ BEGIN PERFORM $$;$$; END $body$;',
    '/* ; */ SELECT 1',
  ];
  expect(statementsOf(`${statements.join('\n')}\n`)).toEqual(statements);
});
