// Appended to SimCord's app.js, whose own variables and functions it uses.

// The chat stays at its end until the reader scrolls away, and returns there with their own answer.
const GESTURE_MS = 500;
let following = true;
let lastGesture = -Infinity;
let lastAnswer = null;

function follow() {
  if (following) ui.timeline.scrollTop = ui.timeline.scrollHeight;
}

function noteGesture() {
  lastGesture = performance.now();
}

for (const gesture of ["wheel", "touchmove", "keydown"]) {
  ui.timeline.addEventListener(gesture, noteGesture, { passive: true });
}
ui.timeline.addEventListener("pointerdown", (event) => {
  const onScrollBar = event.target === ui.timeline;
  if (onScrollBar) noteGesture();
});
ui.timeline.addEventListener("scroll", () => {
  const { scrollHeight, scrollTop, clientHeight } = ui.timeline;
  if (scrollHeight - scrollTop - clientHeight <= 1) following = true;
  else if (performance.now() - lastGesture < GESTURE_MS) following = false;
  else follow();
});
const resizes = new ResizeObserver(follow);
resizes.observe(ui.messageList);
resizes.observe(ui.timeline);

function followOwnAnswer({ viewerId, channelId, lastAction }) {
  const sent = lastAction?.outcomes?.findLast(({ kind }) => kind !== "source_edit")?.messageId;
  const answer = `${viewerId} ${channelId} ${sent}`;
  if (answer !== lastAnswer && (sent || !lastAnswer?.startsWith(`${viewerId} ${channelId}`))) {
    following = true;
    lastGesture = -Infinity;
  }
  lastAnswer = answer;
}

// SimCord shows one channel. Its name becomes a list of the channel and its threads.
const channelPicker = document.createElement("select");
channelPicker.id = "channel-picker";
channelPicker.ariaLabel = "Channel";
document.querySelector(".channel-heading").prepend(channelPicker);

function openChannel(id) {
  dispatch("viewer", { viewer_id: state.viewerId, channel_id: id });
}

function listChannels({ channels = [], channelId }) {
  if (channels.length !== channelPicker.length) {
    channelPicker.replaceChildren(...channels.map(({ id, name }) => new Option(`# ${name}`, id)));
  }
  channelPicker.value = channelId;
  channelPicker.disabled = channels.length < 2;
}

channelPicker.addEventListener("change", () => openChannel(channelPicker.value));
ui.messageList.addEventListener("click", (event) => {
  const { target } = event;
  const linked = target.closest("a")?.href.match(/\/channels\/\d+\/(\d+)/)?.[1];
  // A thread has the id of the message that it was started from.
  const started = target.closest(".thread-summary")?.closest("article").dataset.messageId;
  if (linked || started) {
    event.preventDefault();
    openChannel(linked || started);
  }
});

const updateOwnPickers = updatePickers;
updatePickers = (snapshot) => {
  updateOwnPickers(snapshot);
  listChannels(snapshot);
  followOwnAnswer(snapshot);
};

// Discord forgets what was chosen in a select once its message is updated. SimCord keeps it.
const observeSelections = selections.observe;
selections.observe = (snapshot, validated) => {
  const updated = Object.entries(snapshot.messages).some(([id, { components }]) => {
    const before = state.snapshot?.messages[id];
    return before && JSON.stringify(before.components) !== JSON.stringify(components);
  });
  if (updated && !state.dropdown && !snapshot.modal) selections.reset();
  observeSelections(snapshot, validated);
};
