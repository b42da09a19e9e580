<script lang="ts">
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { t } from "../state/language.svelte.ts";

  const { consultation }: { consultation: Consultation } = $props();
  const { evidence } = $derived(consultation.pack.facts);
</script>

<p class={consultation.demonstration ? "note" : "small soft"}>
  {t("evidence.line", { level: t(`evidence.${evidence}`), meaning: t(`evidence.${evidence}.meaning`) })}
</p>
