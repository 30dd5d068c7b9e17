/** The page keeps nothing but the conversation's id, in its address. A reload asks the server for the rest. */
const [conversations, log, confirmation, problem, input] = ["conversations", "log", "confirm", "problem", "text"].map(
  byId,
);
let waiting = [];
let isBusy = false;

byId("form").onsubmit = (event) => {
  event.preventDefault();
  attempt(() => takeTurn("messages", { text: input.value }));
};
byId("yes").onclick = () => attempt(() => takeTurn("decisions", { callId: waiting[0].callId, approve: true }));
byId("no").onclick = () => attempt(() => takeTurn("decisions", { callId: waiting[0].callId, approve: false }));
conversations.onchange = () => location.assign(`#${conversations.value}`);
// Leaving a conversation in the middle of an answer is like closing its tab.
window.onhashchange = () => (isBusy ? location.reload() : attempt(load));
input.focus();
attempt(load);

async function load() {
  await listConversations();
  show({ messages: [], waiting: [] });
  show(await (await request(`/${conversations.value}`)).json());
}

async function listConversations() {
  const list = await (await request("")).json();
  byId("scripted").hidden = !list.isScripted;
  const choices = [...list.conversations, { id: list.newId, title: "New conversation" }];
  // With no id in the address we show the latest conversation. With an id that is not in the list, a new one.
  const current = choices.find(({ id }) => `#${id}` === location.hash || !location.hash)?.id ?? list.newId;
  conversations.replaceChildren(...choices.map(({ id, title }) => new Option(title, id, false, id === current)));
  history.replaceState(null, "", `#${current}`);
}

async function takeTurn(route, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await request(`/${conversations.value}/${route}`, options);
  // A message that was refused stays in the box, and so does the next one if the visitor has begun it.
  if (input.value === body.text) input.value = "";
  if (body.text) showMessage({ role: "user", text: body.text });
  confirmation.hidden = true;
  input.focus();

  const answer = showMessage({ role: "assistant", text: "" });
  for await (const event of serverEvents(response)) {
    if (event.error) throw new Error(event.error);
    if (event.saved) return listConversations().finally(() => show(event.saved));
    answer.textContent = event.startAgain ? "" : answer.textContent + event.text;
    answer.scrollIntoView(false);
  }
  throw new TypeError("The stream ended early.");
}

function show(view) {
  for (const [index, message] of view.messages.entries()) showMessage(message, log.children[index]);
  while (log.children.length > view.messages.length) log.lastChild.remove();
  waiting = view.waiting;
  confirmation.hidden = waiting.length === 0;
  byId("question").textContent = waiting[0]?.question;
  // The question gets the focus and not its button, so that one Enter too many cannot confirm a refund.
  if (waiting.length && !input.value) confirmation.focus();
  log.lastChild?.scrollIntoView(false);
}

/** `textContent` and never `innerHTML`: a model can be talked into writing any markup. */
function showMessage({ role, text }, element = log.appendChild(document.createElement("p"))) {
  element.className = role;
  if (element.textContent !== text) element.textContent = text;
  return element;
}

/** Does one thing at a time, and shows what went wrong. `fetch` throws a TypeError when the connection fails. */
async function attempt(work) {
  if (isBusy) return;
  log.ariaBusy = isBusy = true;
  problem.textContent = "";
  await work().catch((error) => {
    const isLost = error instanceof TypeError;
    problem.textContent = isLost ? "The connection was lost. Reload the page to see what was saved." : error.message;
    if (log.lastChild?.textContent === "") log.lastChild.remove();
  });
  log.ariaBusy = isBusy = false;
}

async function request(path, options) {
  const response = await fetch(`api/conversations${path}`, options);
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).error ?? `Error ${response.status}.`);
  return response;
}

/** The browser's EventSource cannot send a POST, so we read the stream ourselves. */
async function* serverEvents(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop();
    for (const event of events) yield JSON.parse(event.slice("data: ".length));
  }
}

function byId(id) {
  return document.getElementById(id);
}
