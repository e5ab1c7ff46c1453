// @ts-check
// Added to every page of the preview. It reloads after a good build, and shows what is wrong.

const built = Number(new URL(import.meta.url).search.slice(1));

const styles = new CSSStyleSheet();
styles.replaceSync(`
  .glogc-report {
    position: fixed; inset: auto 0 0; z-index: 99; margin: 0; padding: 0;
    border: 0; border-radius: 0; border-top: 4px solid #e5484d;
    background: #1c1917; color: #fafaf9; direction: ltr;
    font: 14px/1.3 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace
  }
  .glogc-report summary {
    margin: 0; padding: .5rem 1.5rem; color: inherit; font: inherit; font-weight: bold;
    cursor: pointer
  }
  .glogc-report summary::marker { color: inherit }
  .glogc-report pre {
    max-height: 55vh; overflow: auto; margin: 0; padding: 0 1.5rem 1rem; border: 0;
    background: none; color: inherit; font: inherit
  }
  .glogc-report:not([open]) { inset-inline-start: auto }
  #glogc-warnings { border-color: #f5b942 }
  #glogc-warnings pre { max-height: 25vh }
  @media print { .glogc-report { display: none } }`);
document.adoptedStyleSheets.push(styles);

const FOLDED = "glogc-warnings-folded";

/** @param {{ severity: "errors" | "warnings", title: string, text: string } | null} report */
function show(report) {
  document.querySelector(".glogc-report")?.remove();
  if (!report) return;

  const title = document.createElement("summary");
  title.textContent = report.title;
  const text = document.createElement("pre");
  text.textContent = report.text;
  const panel = document.createElement("details");
  panel.id = `glogc-${report.severity}`;
  panel.className = "glogc-report";
  panel.open = true;
  panel.append(title, text);
  document.body.append(panel);

  if (report.severity === "errors") {
    panel.setAttribute("role", "alert");
  } else {
    // Warnings can stay for hours, so once they are folded away they stay so.
    panel.open = sessionStorage.getItem(FOLDED) !== "true";
    title.addEventListener("click", () => sessionStorage.setItem(FOLDED, String(panel.open)));
  }
}

// The browser keeps the reader's place through a reload, but not through a page that is too short
// for it, such as "no such page". So the place is noted in the history, until a page is long
// enough again.
/** @type {{ top: number, wasLost: boolean } | undefined} */
const place = history.state?.glogcPlace;
let isRestored = false;
let isLeaving = false;

function furthestScroll() {
  const { scrollHeight, clientHeight } = document.documentElement;
  return Math.max(0, scrollHeight - clientHeight);
}

function restorePlace() {
  // A page runs on until its reload arrives, and must not wipe what it has noted for that.
  if (isLeaving) return;
  if (place?.wasLost) scrollTo({ top: place.top, behavior: "instant" });
  history.replaceState(null, "");
  isRestored = true;
}

function reload() {
  let glogcPlace = { top: scrollY, wasLost: false };
  if (place) {
    const end = furthestScroll();
    const isStoppedShort = place.top > end + 1 && scrollY >= end - 1;
    if (!isRestored || isStoppedShort) glogcPlace = { top: place.top, wasLost: true };
  }
  history.replaceState({ glogcPlace }, "");
  isLeaving = true;
  location.reload();
}

/** @param {AbortSignal} signal */
async function follow(signal) {
  let version = "";
  while (!signal.aborted) {
    try {
      const news = await (await fetch(`/.glogc/news?${version}`, { signal })).json();
      if (news.built !== built) return reload();
      if (news.version === version) continue;
      version = news.version;
      show(news.report);
    } catch {
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

// A browser has few connections to one server, so a hidden tab gives its own up.
let following = new AbortController();
function followIfSeen() {
  following.abort();
  following = new AbortController();
  if (!document.hidden) follow(following.signal);
}
// The browser restores its own idea of the place just after the load event.
addEventListener("load", () => setTimeout(restorePlace));
document.addEventListener("visibilitychange", followIfSeen);
followIfSeen();
