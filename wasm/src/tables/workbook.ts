import { Unzip, UnzipInflate, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { OpwiseError } from "../errors.ts";
import { limits, requireAtMost } from "../limits.ts";
import { findHeader, previewRows } from "./header.ts";
import { type Cell, isBlank, type Table, TableBuilder, textOf } from "./table.ts";

/** The reader lays out every cell up to the farthest one, so one far-off cell could take all memory. */
class Extent {
  #rows = 0;
  #columns = 0;
  #tail = "";

  scan(bytes: Uint8Array): void {
    const text = this.#tail + new TextDecoder().decode(bytes);
    for (const [, letters = "", digits] of text.matchAll(/ r=["']([A-Z]*)(\d+)["']/g)) {
      this.#rows = Math.max(this.#rows, Number(digits));
      this.#columns = Math.max(
        this.#columns,
        Array.from(letters).reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
      );
    }
    this.#tail = text.slice(-40);
    requireAtMost("rows", this.#rows, limits.rows);
    requireAtMost("columns", this.#columns, limits.columns);
    requireAtMost("cells", this.#rows * this.#columns, limits.workbookCells);
  }
}

/** Counts what the archive declares, and then what really comes out, before any of it is kept. */
function requireModestContents(bytes: Uint8Array): void {
  let declared = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      requireAtMost("workbook", (declared += originalSize), limits.workbookBytes);
      return false;
    },
  });
  let unpacked = 0;
  const archive = new Unzip((file) => {
    const extent = file.name.includes("worksheets/") ? new Extent() : undefined;
    file.ondata = (error, chunk) => {
      if (error) throw error;
      requireAtMost("workbook", (unpacked += chunk.length), limits.workbookBytes);
      extent?.scan(chunk);
    };
    file.start();
  });
  archive.register(UnzipInflate);
  const step = 16_384;
  for (let at = 0; at < bytes.length; at += step)
    archive.push(bytes.subarray(at, at + step), at + step >= bytes.length);
}

/** The sheet with the most cells; the others are usually notes. The table's name says which it was. */
export async function readExcel(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<Table> {
  let sheets;
  try {
    requireModestContents(bytes);
    sheets = await readWorkbook(new Blob([bytes]));
  } catch (error) {
    throw error instanceof OpwiseError ? error : new OpwiseError({ code: "bad_workbook", file: name });
  }
  const size = ({ data }: { data: unknown[][] }) => data.length * (data[0]?.length ?? 0);
  const [largest] = sheets.toSorted((first, second) => size(second) - size(first));
  const rows = (largest?.data ?? []).map((row) => (row as Cell[]).map(textOf)).filter((row) => !isBlank(row));
  const headers = rows.splice(0, findHeader(rows.slice(0, previewRows)) + 1).pop();
  if (!headers) throw new OpwiseError({ code: "empty_file", file: name });
  const builder = new TableBuilder(sheets.length > 1 ? `${name} (${largest?.sheet ?? ""})` : name, headers);
  builder.add(rows);
  return builder.finish(".");
}
