/** The address says which screen is open, and never holds an answer. */
class Route {
  #hash = $state(location.hash);
  readonly parts = $derived(this.#hash.replace(/^#\/?/, "").split("/"));

  constructor() {
    addEventListener("hashchange", () => (this.#hash = location.hash));
  }
}

export const route = new Route();

export function link(...parts: (string | number)[]): string {
  return `#/${parts.join("/")}`;
}

export function go(...parts: (string | number)[]): void {
  location.hash = link(...parts);
}
