// A stand-in for Owlbear Rodeo: one shared scene, and a frame of the extension for each user.
// It answers the messages of the real SDK, and fails on any that it does not know. Like Owlbear, it refuses
// long arrays, and it refuses the next `limits.refusedWrites` writes as a burst.

const DPI = 150;
const scene = { items: [], metadata: {} };
const users = {};
const received = [];
const notifications = [];
const limits = { arrayEntries: 8192, refusedWrites: 0 };

function tell(user, id, data) {
  user.frame.contentWindow.postMessage({ id, data }, user.origin);
}

function broadcast(id, data) {
  for (const user of Object.values(users)) tell(user, id, data);
}

function update(user, updates) {
  for (const changes of updates) {
    const item = scene.items.find(({ id }) => id === changes.id);
    Object.assign(item, changes, { lastModifiedUserId: user.id });
  }
  broadcast("OBR_SCENE_ITEMS_EVENT_CHANGE", { items: scene.items });
}

const ANSWERS = {
  OBR_SCENE_IS_READY: () => ({ ready: true }),
  OBR_SCENE_GRID_GET_DPI: () => ({ dpi: DPI }),
  OBR_SCENE_GET_METADATA: () => ({ metadata: scene.metadata }),
  OBR_SCENE_SET_METADATA: (_, data) => {
    Object.assign(scene.metadata, data.update);
    broadcast("OBR_SCENE_METADATA_EVENT_CHANGE", { metadata: scene.metadata });
  },
  OBR_SCENE_ITEMS_GET_ALL_ITEMS: () => ({ items: scene.items }),
  OBR_SCENE_ITEMS_GET_ITEM_BOUNDS: (_, { ids }) => ({
    bounds: { min: scene.items.find(({ id }) => id === ids[0]).position },
  }),
  OBR_SCENE_ITEMS_UPDATE_ITEMS: (user, { updates }) => update(user, updates),
  OBR_SCENE_LOCAL_GET_ALL_ITEMS: (user) => ({ items: user.local }),
  OBR_SCENE_LOCAL_ADD_ITEMS: (user, { items }) => void user.local.push(...items),
  OBR_SCENE_LOCAL_DELETE_ITEMS: (user, { ids }) => {
    user.local = user.local.filter(({ id }) => !ids.includes(id));
  },
  OBR_PLAYER_GET_SELECTION: (user) => ({ selection: user.selection }),
  OBR_ACTION_SET_BADGE_TEXT: (user, { badgeText }) => {
    user.badge = badgeText;
  },
  OBR_NOTIFICATION_SHOW: (user, { message }) => ({ id: String(notifications.push([user.id, message])) }),
};

function hasLongArray(value) {
  if (typeof value !== "object" || value === null) return false;
  return (
    (Array.isArray(value) && value.length > limits.arrayEntries) || Object.values(value).some(hasLongArray)
  );
}

function refusalOf(id, data) {
  if (hasLongArray(data)) return { name: "RecordValidationError", message: "An array is too long." };
  if (!/_(SET|UPDATE|ADD|DELETE)_/.test(id) || limits.refusedWrites === 0) return null;
  limits.refusedWrites--;
  return { name: "RateLimitHit", message: "Too many requests." };
}

addEventListener("message", ({ source, data: { id, data, nonce } }) => {
  const user = Object.values(users).find(({ frame }) => frame.contentWindow === source);
  received.push([id, data]);
  const error = refusalOf(id, data);
  if (error) tell(user, `${id}_ERROR${nonce}`, { error });
  else if (!id.endsWith("_SUBSCRIBE")) tell(user, `${id}_RESPONSE${nonce}`, ANSWERS[id](user, data) ?? {});
});

async function join(id, manifestUrl) {
  const { action } = await (await fetch(manifestUrl)).json();
  const url = new URL(action.popover, manifestUrl);
  url.searchParams.set("obrref", btoa(`${origin} room`));
  const frame = document.createElement("iframe");
  Object.assign(frame, { name: id, src: url, width: action.width, height: action.height });
  users[id] = { id, frame, origin: url.origin, local: [] };
  frame.onload = () => tell(users[id], "OBR_READY", { ref: id, userId: id });
  document.body.append(frame);
}

function addItem(name, layer, x, y) {
  const position = { x: x * DPI, y: y * DPI };
  scene.items.push({ id: name, type: "IMAGE", name, layer, position, visible: true, metadata: {} });
  update({ id: "gm" }, []);
}

function drag(user, id, x, y) {
  update(users[user], [{ id, position: { x: (x + 0.5) * DPI, y: (y + 0.5) * DPI } }]);
}

function cellOf(id) {
  const { x, y } = scene.items.find((item) => item.id === id).position;
  return [Math.floor(x / DPI), Math.floor(y / DPI)];
}

window.host = { scene, users, received, notifications, limits, join, addItem, drag, cellOf };
