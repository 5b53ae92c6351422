// A database as SQL, a statement to a line.
const OURS = `name not like '\\_cf%' escape '\\' and name not like 'sqlite%'`;

export async function dump({ rows }) {
  const schema = await rows(
    `select type, name, sql from sqlite_master where ${OURS} and sql is not null order by type desc, name`,
  );
  const lines = schema.map(({ sql }) => `${sql.replace(/\s+/g, ' ')};`);
  for (const { name } of schema.filter(({ type }) => type === 'table')) {
    const columns = await rows(`select name from pragma_table_info('${name}')`);
    const values = columns.map((column) => `quote("${column.name}")`).join(` || ', ' || `);
    const found = await rows(`select ${values} as line from ${name}`);
    if (found.length === 0) throw new Error(`The sample has no row in ${name}. Add to the story.`);
    lines.push(...found.map(({ line }) => `INSERT INTO ${name} VALUES (${line});`));
  }
  return lines.join('\n');
}

/** Puts an old database in the place of the server's, and starts the server on it as an upgrade would. */
export async function restore(server, sql) {
  const tables = await server.rows(`select name from sqlite_master where type = 'table' and ${OURS}`);
  await server.rows([...tables.map(({ name }) => `drop table ${name};`), sql.trim()].join('\n'));
  await server.restart();
}
