/** How many rows from the top can hold titles and notes. */
export const previewRows = 60;

function filled(row: string[]): string[] {
  return row.filter((cell) => cell.trim() !== "");
}

/** Headers are words. A few numbers are allowed among many, as in "age, 2019, 2020". */
export function isWordy(row: string[]): boolean {
  const cells = filled(row);
  return cells.length > 0 && 4 * cells.filter((cell) => /^\s*[-+−]?[\d.,]+\s*$/.test(cell)).length < cells.length;
}

/** The first row of words that spans most of the table. Titles above it are narrower. */
export function findHeader(rows: string[][]): number {
  const widths = rows.map((row) => filled(row).length);
  const widest = Math.max(...widths);
  if (widest === 1) {
    // In a single column a title is as wide as the header, so the header is the last row of words before a number.
    const firstNumber = rows.findIndex((row, index) => widths[index] === 1 && !isWordy(row));
    if (firstNumber > 0) return rows.slice(0, firstNumber).findLastIndex(isWordy);
  }
  const wordy = rows.map((row, index) => (isWordy(row) ? (widths[index] ?? 0) : 0));
  const first = widths.findIndex((width) => 2 * width > widest);
  // "Exported, today" can pass for the header of three columns, unless a wider row of words follows at once.
  const next = widths.findIndex((width, index) => index > first && width > 0);
  const isTitle = next > 0 && (wordy[next] ?? 0) > (widths[first] ?? 0) && rows[first]?.[0]?.trim() !== "";
  return isTitle ? next : first;
}
