import { html } from "lit";
import { call } from "../core/connection.js";
import { isRefusal } from "../core/errors.js";
import { navigate } from "../core/router.js";
import { store } from "../core/store.js";
import { write } from "../core/writes.js";
import { toAddress } from "../logic/address.js";
import { boardPatch, boardValues, freeIds } from "../logic/boards.js";
import { distinct } from "../logic/cards.js";
import { inWords } from "../logic/words.js";
import { field, initialOptions, when, labelledChoices } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { putPin } from "../shell/pins.js";
import { BoardSaver } from "./board-saver.js";

/** @typedef {ReturnType<typeof boardValues>} BoardValues */

export const COLORS = ["red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink"];
const KINDS = [
  ["cards", "Cards: work for agents to take"],
  ["sessions", "Sessions: conversations, sorted by rules"],
];

export function createBoard() {
  // A repeat after a lost answer must try the same ids, although the page may know of its own new board by then.
  const taken = store.boards.map(({ id }) => id);
  const values = boardValues({ id: "", orchestration: { autoPromote: true } });
  return openFormDialog("New board", {
    confirm: "Create board",
    body: html`${nameField(values)}
    ${field(
      "Kind, which cannot be changed later",
      html`<select name="kind">
        ${initialOptions(KINDS, "cards")}
      </select>`,
    )}
    ${appearanceFields(values)}${promoteSwitch(values)}`,
    submit: async ({ autoPromote, ...settings }) => {
      const orchestration = settings.kind === "cards" ? { autoPromote: Boolean(autoPromote) } : undefined;
      const href = toAddress({
        boardId: await storeUnderFreeId({ ...settings, orchestration }, freeIds(settings.name, taken)),
      });
      store.presentBoards = (await call("workboard.boards.list")).boards;
      putPin(href);
      navigate(href);
    },
  });
}

/** @param {object} settings @param {Iterable<string>} ids */
async function storeUnderFreeId(settings, ids) {
  for (const id of ids) {
    try {
      await write("workboard.boards.upsert", { ...settings, id, expectedUpdatedAt: 0 });
      return id;
    } catch (error) {
      if (!isRefusal(error, "board_changed")) throw error;
    }
  }
}

/** @param {Board} board */
export function editBoard(board) {
  const before = boardValues(board);
  const saver = new BoardSaver(board);
  return openFormDialog("Edit board", {
    confirm: "Save",
    body: html`${nameField(before)}${appearanceFields(before)}${when(!board.kind, () => dispatchFields(before))}`,
    submit: async (form) => {
      // A form leaves out the boxes that are not ticked.
      const typed = { ...before, ...(!board.kind && { autoPromote: "", autoDispatch: "" }), ...form };
      const changed = /** @type {(keyof BoardValues)[]} */ (Object.keys(before)).filter(
        (name) => typed[name] !== before[name],
      );
      if (!changed.length) return;
      const patch = boardPatch(Object.fromEntries(changed.map((name) => [name, typed[name]])));
      await saver.save("workboard.boards.upsert", { id: board.id, ...patch }, (seen, latest) => {
        const [was, theirs] = [boardValues(seen), boardValues(latest)];
        return changed
          .filter((name) => theirs[name] !== was[name] && theirs[name] !== typed[name])
          .map((name) => `${inWords(name)} is now ${theirs[name] ? `“${theirs[name]}”` : "empty"}.`);
      });
    },
  });
}

/** @param {Event} event */
function resetAppearance(event) {
  const fields = /** @type {HTMLButtonElement} */ (event.currentTarget).form?.querySelectorAll(
    "[name=icon], [name=color]",
  );
  for (const control of fields ?? []) /** @type {HTMLInputElement} */ (control).value = "";
}

/** @param {BoardValues} values */
const nameField = ({ name }) =>
  field("Name", html`<input name="name" required maxlength="120" autofocus .value=${name} />`);

/** @param {BoardValues} values */
const appearanceFields = ({ description, icon, color }) =>
  html`${field("Description", html`<input name="description" maxlength="1000" .value=${description} />`)}
    <div class="row">
      ${field("Icon", html`<input name="icon" maxlength="40" placeholder="An emoji" .value=${icon} />`)}
      ${field(
        "Colour",
        html`<select name="color">
          ${initialOptions([["", "Default"], ...labelledChoices(distinct([...COLORS, color || undefined]))], color)}
        </select>`,
      )}
      <button type="button" @click=${resetAppearance}>Reset to default</button>
    </div>`;

/** @param {BoardValues} values */
const promoteSwitch = ({ autoPromote }) =>
  html`<label class="check cards-only"
    ><input type="checkbox" name="autoPromote" .checked=${Boolean(autoPromote)} />Make a card ready as soon as its
    parents are done and its date has come</label
  >`;

/** @param {BoardValues} values */
const dispatchFields = (values) =>
  html`${promoteSwitch(values)}
    <label class="check"
      ><input type="checkbox" name="autoDispatch" .checked=${Boolean(values.autoDispatch)} />Start workers as soon as
      cards are ready</label
    >
    <div class="row">
      ${field("Most running cards", html`<input name="maxRunning" type="number" min="1" placeholder="No limit" .value=${values.maxRunning} />`)}
      ${field("Most for each agent", html`<input name="maxRunningPerOwner" type="number" min="1" required .value=${values.maxRunningPerOwner} />`)}
      ${field("Automation job", html`<input name="automationJobId" maxlength="128" .value=${values.automationJobId} />`)}
    </div>`;
