import { html } from "lit";
import { editPolicy } from "../agents/policy-form.js";
import { navigate } from "../core/router.js";
import { store } from "../core/store.js";
import { write } from "../core/writes.js";
import { toAddress } from "../logic/address.js";
import { boardName } from "../logic/cards.js";
import { openFormDialog } from "../parts/dialog.js";
import { toast } from "../parts/toasts.js";
import { editSpec } from "../sessions/spec-editor.js";
import { dropPin, pinItems } from "../shell/pins.js";
import { editBoard } from "./board-form.js";

/** @param {Board} board
 * @returns {import("../parts/menu.js").MenuItem[]} */
export const boardMenu = (board) => [
  ...pinItems(toAddress({ boardId: board.id })),
  ...(store.writable
    ? [
        { label: "Edit board…", action: () => editBoard(board) },
        !board.kind && store.may("admin") && { label: "Edit policy…", action: () => editPolicy(board) },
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
  await write("workboard.boards.archive", { id: board.id, archived });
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
      await write("workboard.boards.delete", { id: board.id });
      dropPin(toAddress({ boardId: board.id }));
      if (store.route.boardId === board.id) navigate("/workboard");
    },
  });
