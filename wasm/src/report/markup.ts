/** Markup that is already safe. Anything else put into the `markup` template is escaped, so text stays text. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Piece = string | number | Markup | false | undefined | Piece[];

function write(piece: Piece): string {
  if (piece instanceof Markup) return piece.text;
  if (Array.isArray(piece)) return piece.map(write).join("");
  if (typeof piece === "number") return String(Math.round(piece * 100) / 100);
  return (piece || "").replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

export function markup(strings: TemplateStringsArray, ...pieces: Piece[]): Markup {
  return new Markup(strings.map((part, index) => part + write(pieces[index])).join(""));
}
