// Plays a quiz without page loads, and from the keyboard. The pages work without this script.

const main = document.querySelector("main");
let busy = false;

/** Fetch a page and show its main part in place of this one's. */
async function show(url, request = {}) {
  if (busy) return;
  busy = true;
  try {
    const response = await fetch(url, { ...request, signal: AbortSignal.timeout?.(20000) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const content = page.querySelector("main");
    if (!content) throw new Error("Something other than WordPong answered.");
    // Replaced, not pushed: Back leaves the quiz, and a reload stays on this question.
    if (response.ok) history.replaceState(null, "", response.url);
    document.title = page.title;
    // Browsers honour autofocus only while a page loads, and complain of it afterwards.
    const start = content.querySelector("[autofocus]") ?? main;
    start.autofocus = false;
    main.replaceChildren(...content.childNodes);
    scrollTo(0, 0);
    start.focus();
  } catch {
    warn("We couldn’t reach WordPong. Check your connection, then try again.");
  } finally {
    busy = false;
  }
}

function warn(message) {
  const notice = document.createElement("p");
  notice.className = "notice";
  notice.textContent = message;
  main.querySelector("[role=alert]").replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
}

function hasModifier(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

main.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-in-place]") || !submitter) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  body.set(submitter.name, submitter.value);
  show(form.action, { method: "POST", body });
});

main.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || hasModifier(event) || event.shiftKey) return;
  event.preventDefault();
  show(link.href);
});

// On <main>, not the document: WCAG allows one-key shortcuts only while their part has focus.
main.addEventListener("keydown", (event) => {
  if (hasModifier(event) || event.target.matches("input, textarea, select")) return;
  const digit = /^[1-9]$/.test(event.key);
  if (!digit && event.key !== "Enter") return;
  if (event.repeat) {
    // A key held down must not race through the feedback or the next question.
    event.preventDefault();
  } else if (digit) {
    main.querySelector(`button[name=choice][value="${event.key}"]`)?.click();
  } else if (!event.target.matches("a, button")) {
    main.querySelector("#next")?.click();
  }
});

document.documentElement.classList.add("has-shortcuts");
// Not every browser autofocuses a heading, and the shortcuts need the focus. One that does has
// done so by the first frame.
requestAnimationFrame(() => {
  if (document.activeElement === document.body) main.querySelector("[autofocus]")?.focus();
});
