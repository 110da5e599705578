import { html } from "lit";
import { drawerSection, entries } from "../card/part.js";
import { flagsByKind, withholdsFiles } from "../logic/gate.js";
import { notice, when } from "../parts/markup.js";
import { nameList } from "./names.js";

/** Draws what the gate has found in a change that a person must see. @param {CardChange} change */
export const flagsSection = (change) =>
  when(change.flags?.length, () =>
    drawerSection(
      "Flagged for a person",
      html`${entries(flagsByKind(change), ({ title, subjects }) => nameList(title, subjects), "")}
      ${when(withholdsFiles(change) && change.worktree, () => notice(html`The diff lacks the withheld files. Read them on the server, in <code>${change.worktree}</code>`, "warn"))}`,
    ),
  );
