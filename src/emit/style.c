#include "emit/style.h"

static const char *const rules[] = {
    ":root{color-scheme:light dark;--paper:#fff;--ink:#1b1f24;--soft:#57606a;--rule:#d8dde3;--card:#f5f7f9;--up:#c2410c;--down:#1d6fb8;--plain:#64748b}",
    "@media screen and (prefers-color-scheme:dark){:root{--paper:#14171c;--ink:#e6e9ee;--soft:#9aa4b1;--rule:#323944;--card:#1d222a;--up:#fb923c;--down:#6cb6ff;--plain:#94a3b8}}",
    "*{box-sizing:border-box}",
    "body{max-width:68rem;margin:0 auto;padding:1.5rem 1rem 3rem;background:var(--paper);color:var(--ink);font:15px/1.45 system-ui,sans-serif;overflow-wrap:anywhere}",
    "h1{margin:0 0 .4rem;font-size:1.45rem;line-height:1.25}",
    "h2{margin:1.8rem 0 .5rem;font-size:1.1rem;break-after:avoid}",
    "p{margin:.25rem 0}",
    ".soft,small{color:var(--soft);font-size:.85rem}",
    ".note{margin:.5rem 0;padding:.45rem .7rem;border-left:4px solid var(--plain);background:var(--card)}",
    ".caveat{white-space:pre-line}",
    ".alarm{border-color:var(--up)}",
    ".up{--tone:var(--up)}.down{--tone:var(--down)}",

    /* A row is a grid rather than a table row, so that it can fold on a phone and open to a stack.
     */
    ".row{display:grid;grid-template-columns:minmax(0,1fr) 6.2rem 11rem 5.6rem 5.6rem;gap:0 .8rem;align-items:center;padding:.3rem 0;border-top:1px solid var(--rule);break-inside:avoid}",
    ".series .row{grid-template-columns:minmax(0,1fr) 6.2rem 8rem 5.6rem 5.6rem 5.5rem 6.5rem}",
    ".head{border:0;color:var(--soft);font-size:.8rem}",
    ".total{font-weight:600}",
    ".name small{display:block;font-weight:400}",
    ".number{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}",
    ".main{color:var(--tone,inherit);font-weight:600}",
    ".head .main{font-weight:400}",
    ".trend small{display:block;white-space:nowrap}",
    ".growing .trend{color:var(--up);font-weight:600}",
    "summary{cursor:pointer;list-style:none}",
    "summary::-webkit-details-marker{display:none}",
    "summary .name::before{content:'\\25B8\\A0';color:var(--soft)}",
    "[open] .name::before{content:'\\25BE\\A0'}",
    "ol{margin:0 0 .5rem;padding:.5rem .7rem .5rem 2.4rem;background:var(--card);font:.8rem/1.5 ui-monospace,monospace}",

    "svg{display:block;width:100%;overflow:visible}",
    ".bar svg{height:14px}.spark svg{height:22px}",
    "rect{fill:var(--tone,var(--plain))}",
    "rect.reserved{fill:none;stroke:var(--plain)}",
    "path{fill:none;stroke:var(--plain);stroke-width:1.5;stroke-linecap:round;stroke-linejoin:round}",
    "path,rect{vector-effect:non-scaling-stroke}",
    "path.grid{stroke:var(--rule);stroke-width:1}",
    "path.limit{stroke:var(--up);stroke-dasharray:5 4}",
    "path.zero{stroke:var(--soft);stroke-width:1}",
    ".growing path.line{stroke:var(--up);stroke-width:2.5}",

    /* Axis labels are text beside the drawing, so they keep their size and cannot overlap it. */
    ".charts{display:grid;grid-template-columns:repeat(auto-fill,minmax(17rem,1fr));gap:.8rem}",
    "figure{display:grid;grid-template-columns:auto minmax(0,1fr);gap:0 .5rem;margin:0;padding:.6rem .8rem;background:var(--card);break-inside:avoid}",
    "figcaption{grid-column:1/3;margin-bottom:.8rem}",
    "figure svg{height:6rem}",
    ".y,.x{display:flex;justify-content:space-between;color:var(--soft);font-size:.75rem;line-height:1;white-space:nowrap}",
    ".y{flex-direction:column;height:6.75rem;margin:-.375rem 0;text-align:right}",
    ".x{grid-column:2;margin-top:.6rem}",
    ".x span{flex:1}.x span+span{text-align:center}.x span:last-child{text-align:right}",

    "@media (max-width:52rem){",
    "h1{font-size:1.15rem}",
    ".row,.series .row{grid-template-columns:minmax(0,1fr) 5.2rem 6rem;font-size:.9rem}",
    ".name{grid-column:1/3}.spark{grid-column:1/3}.trend{text-align:right}",
    "}",
    "@media print{body{max-width:none;padding:0;font-size:12px}}",
};

void put_style_sheet(Writer *writer) {
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        PUT_ALL(writer, rules[i], "\n");
    }
}
