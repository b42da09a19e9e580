/** For the saved file and for the page, which sets --rule and --tint to match its own theme. */
export const reportStyles = `
.report { --s0: #2a6fb0; --s1: #c26a00; --s2: #1f8a70; --s3: #a3508f; --s4: #77702a; --s5: #6b7280; }
@media screen and (prefers-color-scheme: dark) {
  .report { --s0: #7db7f0; --s1: #f0a94e; --s2: #57c7a8; --s3: #dd97cb; --s4: #c9c06a; --s5: #a9b0bb; }
}
.report h2 { margin: 1.8em 0 0.5em; }
.report > :first-child { margin-top: 0; }
.report .important { padding: 0.6em 0.9em; border-left: 4px solid currentColor; background: var(--tint); }
.report .scroll { overflow-x: auto; margin: 1em 0; }
.report .scroll::-webkit-scrollbar { height: 6px; background: var(--tint); }
.report .scroll::-webkit-scrollbar-thumb { background: var(--s5); }
.report table { border-collapse: collapse; width: 100%; font-size: 0.9em; font-variant-numeric: tabular-nums; }
.report caption, .report figcaption { font-weight: 600; text-align: left; padding-bottom: 0.3em; }
.report th, .report td { padding: 0.35em 0.9em 0.35em 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
.report tbody th { font-weight: 400; min-width: 7em; }
.report .charts { display: grid; gap: 1.5em; grid-template-columns: repeat(auto-fill, minmax(min(100%, 320px), 1fr)); }
.report figure { margin: 0; min-width: 0; break-inside: avoid; }
.report figure > svg { width: 100%; font-size: 12px; }
.report svg text { fill: currentColor; }
.report .grid { stroke: var(--rule); }
.report path, .report polyline { fill: none; stroke: var(--own); stroke-width: 2; stroke-dasharray: var(--dash); }
.report polyline.interval { stroke-width: 1; stroke-dasharray: none; }
.report polyline.key { stroke-width: 5; }
.report circle, .report rect { fill: var(--own); }
.report .series-0, .report .shade-0 { --own: var(--s0); }
.report .series-1 { --own: var(--s1); --dash: 9 2; }
.report .series-2 { --own: var(--s2); --dash: 5 2; }
.report .series-3 { --own: var(--s3); --dash: 9 2 2 2; }
.report .series-4 { --own: var(--s4); --dash: 3 1; }
.report .series-5, .report .shade-1 { --own: var(--s5); }
.report .shade-2 { --own: var(--s1); }
.report .reference { --own: var(--s5); --dash: 2 4; }
.report .legend { display: flex; flex-wrap: wrap; gap: 0 1em; margin: 0; padding: 0; list-style: none; font-size: 0.85em; }
.report summary { padding: 0.4em 0; cursor: pointer; }
.report .tree, .report .tree ul { margin: 0; padding-left: 0.8em; list-style: none; border-left: 1px solid var(--rule); }
.report .tree { font-size: 0.9em; }
.report .tree li { margin: 0.3em 0; }
`;

export const fileStyles = `
:root { color-scheme: light dark; --rule: #8886; --tint: #8882; }
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; }
`;
