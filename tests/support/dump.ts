const OURS = `name not like '\\_cf%' escape '\\' and name not like 'sqlite%'`;

/** A live server's database as SQL, a statement to a line, and the names of its empty tables. */
export async function dump({ rows }) {
  const schema = await rows(
    `select type, name, sql from sqlite_master where ${OURS} and sql is not null order by type desc, name`,
  );
  const lines = schema.map(({ sql }) => `${sql.replace(/\s+/g, ' ')};`);
  const empty = [];
  for (const { name } of schema.filter(({ type }) => type === 'table')) {
    const columns = await rows(`select name from pragma_table_info('${name}')`);
    const values = columns.map((column) => `quote("${column.name}")`).join(` || ', ' || `);
    const found = await rows(`select ${values} as line from ${name}`);
    if (found.length === 0) empty.push(name);
    lines.push(...found.map(({ line }) => `INSERT INTO ${name} VALUES (${line});`));
  }
  return { sql: lines.join('\n'), empty };
}
