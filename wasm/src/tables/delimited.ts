import Papa from "papaparse";
import { OpwiseError } from "../errors.ts";
import { limits, requireAtMost } from "../limits.ts";
import { findHeader, isWordy, previewRows } from "./header.ts";
import { isBlank, type Table, TableBuilder } from "./table.ts";

// Papa Parse guesses from the first rows being equally long, which a title or decimal commas upset.
// So each separator is tried, and the one that gives the widest header wins.
function chooseDelimiter(start: string): string {
  const widths = [",", ";", "\t", "|"].map((delimiter) => {
    const rows = Papa.parse<string[]>(start, { delimiter, preview: previewRows, skipEmptyLines: "greedy" }).data;
    const header = rows[findHeader(rows)] ?? [];
    requireAtMost("columns", header.length, limits.columns);
    const agreeing = rows.filter((row) => row.length === header.length).length / rows.length;
    return { delimiter, width: isWordy(header) && header.length > 1 ? header.length * (0.2 + agreeing) : 0 };
  });
  return widths.reduce((best, next) => (next.width > best.width ? next : best), { delimiter: "\t", width: 0 })
    .delimiter;
}

/** Numbers whose mark cannot be a thousands separator, such as 27,5, settle it for the whole file. */
function decimalMarkOf({ columns }: Table, delimiter: string): Table["decimalMark"] {
  const plain = /^[-+−]?(?:\d*([.,])(?:\d{1,2}|\d{4,})|0([.,])\d+)$/;
  const marks = new Set(
    columns.flatMap(({ texts }) => texts.split("\0", 200).flatMap((text) => plain.exec(text)?.slice(1) ?? [])),
  );
  if (marks.has(".") !== marks.has(",")) return marks.has(".") ? "." : ",";
  return delimiter === "," && !marks.has(",") ? "." : "";
}

/** A return at the very end is left, since its line feed may start the next piece. */
function withLineFeeds(text: string): string {
  return text.replace(/\r\n|\r(?!$)/g, "\n");
}

function* rowsOf(start: string, rest: Iterable<string>, delimiter: string, name: string): Generator<string[][]> {
  const longestRow = 10_000_000;
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  // An unclosed quote swallows the rows after it.
  const openQuote = () => new OpwiseError({ code: "open_quote", file: name });
  let unread = start;
  for (const piece of rest) {
    const text = withLineFeeds(unread + piece);
    const { data, meta } = parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
    unread = text.slice(meta.cursor);
    if (unread.length > longestRow) throw openQuote();
    yield data;
  }
  const { data, errors } = parser.parse(withLineFeeds(unread).trimEnd(), 0, false) as Papa.ParseResult<string[]>;
  if (errors.some((error) => error.code === "MissingQuotes")) throw openQuote();
  yield data;
}

export function readDelimited(start: string, rest: Iterable<string>, name: string): Table {
  const delimiter = chooseDelimiter(withLineFeeds(start).trimEnd().replace(/^\n+/, ""));
  let builder: TableBuilder | undefined;
  for (const data of rowsOf(start, rest, delimiter, name)) {
    const rows = data.filter((row) => !isBlank(row));
    if (!builder && rows.length > 0)
      builder = new TableBuilder(name, rows.splice(0, findHeader(rows.slice(0, previewRows)) + 1).pop() ?? []);
    builder?.add(rows);
  }
  const table = builder?.finish("");
  if (!table) throw new OpwiseError({ code: "empty_file", file: name });
  return { ...table, decimalMark: decimalMarkOf(table, delimiter) };
}
