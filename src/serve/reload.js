// @ts-check
// Added to every page of the preview. It reloads after a good build, and shows the errors of a bad one.

const built = Number(new URL(import.meta.url).search.slice(1));
const panel = document.createElement("pre");
panel.id = "glogc-errors";
panel.setAttribute("role", "alert");
panel.style.cssText = `position: fixed; inset: auto 0 0; z-index: 99; max-height: 60vh; overflow: auto; margin: 0;
  padding: 1rem 1.5rem; border-top: 4px solid #e5484d; border-radius: 0; background: #1c1917; color: #fafaf9;
  font: 14px/1.3 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; direction: ltr`;

/** @param {string} errors */
function show(errors) {
  panel.textContent = errors;
  if (errors) document.body.append(panel);
  else panel.remove();
}

/** @param {AbortSignal} signal */
async function follow(signal) {
  let version = "";
  while (!signal.aborted) {
    try {
      const news = await (await fetch(`/.glogc/news?${version}`, { signal })).json();
      if (news.built !== built) return location.reload();
      version = news.version;
      show(news.errors);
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
document.addEventListener("visibilitychange", followIfSeen);
followIfSeen();
