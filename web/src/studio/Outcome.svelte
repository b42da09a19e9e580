<script lang="ts">
  import type { PackFile, Report } from "opwise";
  import { reportHtml } from "opwise/report";
  import PackActions from "../pages/PackActions.svelte";
  import { download } from "../shared/files.ts";
  import Fragment from "../shared/Fragment.svelte";
  import { language, own, t } from "../state/language.svelte.ts";
  import { link } from "../state/route.svelte.ts";

  const { report, pack, packId }: { report: Report; pack?: PackFile; packId?: string } = $props();
</script>

<section class="card">
  <h2 tabindex="-1" {@attach (heading) => heading.focus()}>
    {t(`report.title.${report.task}`, { name: own(report.recipe.title) })}
  </h2>
  <div class="row">
    {#if packId}<a class="button primary" href={link(packId, "surgeon")}>{t("outcome.use")}</a>{/if}
    <button
      onclick={() => download(`${report.recipe.name}.report.html`, reportHtml(report, language.words), "text/html")}
    >
      {t("outcome.saveReport")}
    </button>
    {#if pack && packId}<PackActions id={packId} file={pack} />{/if}
  </div>
  {#if pack}<p class="soft">{t("outcome.share")}</p>{/if}
</section>
<div class="card"><Fragment of={(parts) => parts.report(report, language.words)} /></div>
