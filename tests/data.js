import { dataFolder, hasData } from "../scripts/data.ts";

export { nhsPath, referencePath } from "../scripts/data.ts";

/** In CI these tests always run, so missing data fails there. */
export const lacksData = !hasData && !process.env.CI;

if (lacksData) console.warn(`Tests on public data are skipped: ${dataFolder} is absent. Set OPWISE_DATA.`);
