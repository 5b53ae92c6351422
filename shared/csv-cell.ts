/** A user's text as a cell of a CSV file: quoted, and after an apostrophe if a spreadsheet would run it as a formula. */
export function textCell(text: string): string {
  const isFormula = /^[\s\p{Cf}]*[=+\-@]/u.test(text.normalize('NFKC'));
  return `"${isFormula ? "'" : ''}${text.replace(/"/g, '""').replace(/(?<=[;\t]\s*)(?=[=+\-@])/g, "'")}"`;
}
