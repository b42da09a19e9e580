import Papa from "papaparse";
import { OpwiseError } from "../errors.ts";
import { limits, requireAtMost } from "../limits.ts";
import { findHeader, isWordy, previewRows } from "./header.ts";
import { isBlank, type Table, TableBuilder } from "./table.ts";

// Papa Parse guesses from the first rows being equally long, which a title or decimal commas upset.
// So each separator is tried, and the one that gives the widest header wins.
function chooseDelimiter(text: string): string {
  const start = text.slice(0, 300_000);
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
    columns.flatMap(({ texts }) => texts.slice(0, 200).flatMap((text) => plain.exec(text)?.slice(1) ?? [])),
  );
  if (marks.has(".") !== marks.has(",")) return marks.has(".") ? "." : ",";
  return delimiter === "," && !marks.has(",") ? "." : "";
}

export function readDelimited(source: string, name: string): Table {
  const text = source.replace(/\r\n?/g, "\n").trimEnd().replace(/^\n+/, "");
  const delimiter = chooseDelimiter(text);
  let builder: TableBuilder | undefined;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    chunkSize: 300_000,
    chunk({ data, errors }: Papa.ParseResult<string[]>) {
      // An unclosed quote swallows the rows after it.
      if (errors.some((error) => error.code === "MissingQuotes"))
        throw new OpwiseError({ code: "open_quote", file: name });
      const rows = data.filter((row) => !isBlank(row));
      if (!builder && rows.length > 0)
        builder = new TableBuilder(name, rows.splice(0, findHeader(rows.slice(0, previewRows)) + 1).pop() ?? []);
      builder?.add(rows);
    },
    complete: () => undefined,
  });
  const table = builder?.finish("");
  if (!table) throw new OpwiseError({ code: "empty_file", file: name });
  return { ...table, decimalMark: decimalMarkOf(table, delimiter) };
}
