/** Of the migrations' statements, the one that makes the rows which every database has. */
export function builtInEditions(statements) {
  return statements.find((statement) => statement.includes('INSERT OR IGNORE INTO `editions`'));
}
