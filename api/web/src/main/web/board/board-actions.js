import { html, nothing } from "lit";
import { call } from "../core/connection.js";
import { navigate } from "../core/router.js";
import { store } from "../core/store.js";
import { toAddress } from "../logic/address.js";
import { boardName, distinct } from "../logic/cards.js";
import { field, options, when, labelledChoices } from "../parts/markup.js";
import { openFormDialog } from "../parts/dialog.js";
import { toast } from "../parts/toasts.js";
import { editSpec } from "../sessions/spec-editor.js";
import { dropPin, pinItems, putPin } from "../shell/pins.js";

export const COLORS = ["red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink"];

/** @param {Board} board
 * @returns {import("../parts/menu.js").MenuItem[]} */
export const boardMenu = (board) => [
  ...pinItems(toAddress({ boardId: board.id })),
  ...(store.may("write")
    ? [
        { label: "Edit board…", action: () => editBoard(board) },
        board.sessions && { label: "Edit columns and rules…", action: () => editSpec(board) },
        {
          label: board.archivedAt ? "Restore board" : "Archive board",
          action: () => archive(board, !board.archivedAt),
        },
        board.id !== "default" && { label: "Delete board…", danger: true, action: () => remove(board) },
      ]
    : []),
];

/** @param {Board} board
 * @param {boolean} archived */
async function archive(board, archived) {
  await call("workboard.boards.archive", { id: board.id, archived });
  toast(`${archived ? "Archived" : "Restored"} ${boardName(board, store.boards)}.`, {
    undo: () => archive(board, !archived),
  });
}

/** @param {Board} board */
const remove = (board) =>
  openFormDialog(`Delete ${boardName(board, store.boards)}?`, {
    body: html`<p>
      ${board.kind ? "Its pins go with it, and the sessions stay." : "Only a board without cards can be deleted."} Its
      history stays in the log.
    </p>`,
    confirm: "Delete board",
    danger: true,
    submit: async () => {
      await call("workboard.boards.delete", { id: board.id });
      dropPin(toAddress({ boardId: board.id }));
      if (store.route.boardId === board.id) navigate("/workboard");
    },
  });

/** @param {string} name */
function freeId(name) {
  const slug =
    name
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .replace(/[^a-z0-9]+/g, "-")
      .slice(0, 60)
      .replace(/^-|-$/g, "") || "board";
  let id = slug;
  for (let number = 2; store.boards.some((board) => board.id === id); number++) id = `${slug}-${number}`;
  return id;
}

/** @param {Event} event */
function resetAppearance(event) {
  const fields = /** @type {HTMLButtonElement} */ (event.currentTarget).form?.querySelectorAll(
    "[name=icon], [name=color]",
  );
  for (const control of fields ?? []) /** @type {HTMLInputElement} */ (control).value = "";
}

/** @param {Board} [board] absent for a new one */
export const editBoard = (board) =>
  openFormDialog(board ? "Edit board" : "New board", {
    confirm: board ? "Save" : "Create board",
    body: html` ${field("Name", html`<input name="name" required maxlength="120" autofocus .value=${board?.name ?? board?.id ?? ""} />`)}
      ${when(!board, () =>
        field(
          "Kind, which cannot be changed later",
          html`<select name="kind">
            ${options(
              [
                ["cards", "Cards: work for agents to take"],
                ["sessions", "Sessions: conversations, sorted by rules"],
              ],
              "cards",
            )}
          </select>`,
        ),
      )}
      ${field("Description", html`<input name="description" maxlength="1000" .value=${board?.description ?? ""} />`)}
      <div class="row">
        ${field("Icon", html`<input name="icon" maxlength="40" placeholder="An emoji" .value=${board?.icon ?? ""} />`)}
        ${field(
          "Colour",
          html`<select name="color">
            ${options([["", "Default"], ...labelledChoices(distinct([...COLORS, board?.color]))], board?.color)}
          </select>`,
        )}
        <button type="button" @click=${resetAppearance}>Reset to default</button>
      </div>
      ${board && !board.kind ? dispatchFields(board) : nothing}`,
    submit: async ({
      name,
      kind,
      description,
      icon,
      color,
      automationJobId,
      autoDispatch,
      maxRunning,
      maxRunningPerOwner,
    }) => {
      const id = board?.id ?? freeId(name);
      const was = board?.orchestration;
      await call("workboard.boards.upsert", {
        id,
        name,
        kind,
        description,
        icon,
        color,
        automationJobId: automationJobId || undefined,
        clearAppearance: Object.entries({ icon, color }).flatMap(([part, value]) =>
          board && !value.trim() ? [part] : [],
        ),
        // Switching autoDispatch on lends the board this operator's authority, so it is sent only if it has changed.
        orchestration: maxRunningPerOwner && {
          autoDispatch: Boolean(autoDispatch) === Boolean(was?.autoDispatch) ? undefined : Boolean(autoDispatch),
          maxRunning: Number(maxRunning),
          maxRunningPerOwner: Number(maxRunningPerOwner),
        },
      });
      if (board) return;
      store.boards = (await call("workboard.boards.list")).boards;
      putPin(toAddress({ boardId: id }));
      navigate(toAddress({ boardId: id }));
    },
  });

/** @param {Board} board */
const dispatchFields = ({ orchestration, automationJobId }) =>
  html` <label class="check"
      ><input type="checkbox" name="autoDispatch" .checked=${Boolean(orchestration?.autoDispatch)} />Start workers as
      soon as cards are ready</label
    >
    <div class="row">
      ${field("Most running cards", html`<input name="maxRunning" type="number" min="1" placeholder="No limit" .value=${String(orchestration?.maxRunning || "")} />`)}
      ${field("Most for each agent", html`<input name="maxRunningPerOwner" type="number" min="1" required .value=${String(orchestration?.maxRunningPerOwner ?? 1)} />`)}
      ${field("Automation job", html`<input name="automationJobId" maxlength="128" .value=${automationJobId ?? ""} />`)}
    </div>`;
