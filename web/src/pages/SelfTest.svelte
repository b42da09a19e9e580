<script lang="ts">
  import Failure from "../shared/Failure.svelte";
  import { Attempt } from "../state/attempt.svelte.ts";
  import { own, t } from "../state/language.svelte.ts";
  import { shelf } from "../state/shelf.svelte.ts";

  const { ids }: { ids: string[] } = $props();
  const attempt = new Attempt();
  let lines = $state<string[]>([]);

  async function test(id: string): Promise<string> {
    const pack = await shelf.open(id);
    const outcomes = pack.selfTest();
    const failed = outcomes.filter(({ passed }) => !passed).length;
    const verdict = outcomes.length === 0 ? "none" : failed > 0 ? "failed" : "passed";
    return t(`selfTest.${verdict}`, { name: own(pack.recipe.title), count: outcomes.length, failed });
  }
</script>

<section class="card screen-only">
  <h2>{t("selfTest.title")}</h2>
  <p>{t("selfTest.about")}</p>
  <p>
    <button onclick={() => attempt.run(async () => (lines = await Promise.all(ids.map(test))))}>
      {t("selfTest.run")}
    </button>
  </p>
  <Failure of={attempt} />
  <div role="status">
    {#each lines as line, at (at)}<p>{line}</p>{/each}
  </div>
</section>
