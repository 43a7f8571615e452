// Asks the server for the insides of panels, and sends it their forms.

const { base = "" } = document.body.dataset;
const timeoutMillis = 20_000;

/**
 * Returns the address of a room's page, or of something that belongs to it.
 * @param {string} [path]
 * @param {string} [room]
 */
export function roomPath(path = "", room = document.body.dataset.room ?? "") {
  return `${base}/r/${encodeURIComponent(room)}${path}`;
}

/**
 * Fails with words that can be shown.
 * @param {string} url
 * @param {Record<string, string> | FormData} [form] Makes it a POST.
 */
export async function request(url, form) {
  const response = await fetch(url, {
    method: form ? "POST" : "GET",
    headers: { Accept: "application/json" },
    body:
      form instanceof FormData
        ? new URLSearchParams([...form].map(([k, v]) => [k, String(v)]))
        : form && new URLSearchParams(form),
    signal: AbortSignal.timeout(timeoutMillis),
  }).catch(() => null);
  if (!response?.ok) {
    const answer = await response?.json().catch(() => null);
    throw new Error(answer?.error ?? "The server could not be reached. Try again.");
  }
  return response;
}

const timeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * Returns HTML that the server rendered, with its times in the reader's zone.
 * @param {string} url
 */
export async function fragment(url) {
  const template = document.createElement("template");
  template.innerHTML = await (await request(url)).text();
  for (const time of template.content.querySelectorAll("time")) {
    time.textContent = timeFormat.format(new Date(time.dateTime));
  }
  return template.content;
}

/**
 * Runs some work, and shows why it failed, if it did.
 * @param {HTMLElement} note
 * @param {() => Promise<unknown>} work
 */
export async function attempt(note, work) {
  note.textContent = "";
  try {
    await work();
  } catch (error) {
    note.textContent = error instanceof Error ? error.message : String(error);
    note.scrollIntoView({ block: "nearest" }); // a panel may be far longer than it is high
  }
}
