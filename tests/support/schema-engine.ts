// Prisma's schema engine as WebAssembly, since the native one is a download.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as engine from '@prisma/schema-engine-wasm/schema_engine_bg';
import { PrismaPGlite } from 'pglite-prisma-adapter';

const glue = createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm/schema_engine_bg');
const { instance } = await WebAssembly.instantiate(fs.readFileSync(glue.replace(/js$/, 'wasm')), {
  './schema_engine_bg.js': engine,
});
engine.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const filesOf = (content) => ({ files: [{ path: 'schema.prisma', content }] });

/** The SQL that would turn the database into what `schema` describes. Empty when they match. */
export async function driftFrom(pglite, schema) {
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(pglite));
  const prisma = await engine.SchemaEngine.new(
    { datamodels: [['schema.prisma', schema]] },
    () => {},
    adapter,
  );
  const found = await prisma.introspect({
    schema: filesOf(schema),
    baseDirectoryPath: '/',
    force: false,
    compositeTypeDepth: 0,
    namespaces: null,
  });
  const { stdout } = await prisma.diff({
    from: { tag: 'schemaDatamodel', ...found.schema },
    to: { tag: 'schemaDatamodel', ...filesOf(schema) },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout.replace(/^--.*$/gm, '').trim();
}
