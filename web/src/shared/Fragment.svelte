<script lang="ts" module>
  import type { fragments } from "opwise/report";

  let loading: Promise<typeof fragments> | undefined;

  /** The report's code is needed only here, so it is not part of a first visit. */
  function loadFragments(): Promise<typeof fragments> {
    return (loading ??= import("opwise/report").then((report) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(report.reportStyles);
      document.adoptedStyleSheets.push(sheet);
      return report.fragments;
    }));
  }
</script>

<script lang="ts">
  import { describeError } from "opwise";
  import { language } from "../state/language.svelte.ts";

  const { of }: { of: (parts: typeof fragments) => string } = $props();
</script>

{#await loadFragments() then parts}
  <!-- eslint-disable-next-line svelte/no-at-html-tags -- the library escapes every text in its fragments -->
  {@html of(parts)}
{:catch error}
  <p class="alert" role="alert">{describeError(error, language.words)}</p>
{/await}
