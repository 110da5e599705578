import { html, svg } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { write } from "../core/writes.js";
import { distinct, relatives } from "../logic/cards.js";
import { family } from "../logic/graph.js";
import { inWords } from "../logic/words.js";
import { externalLink, statusMark, when } from "../parts/markup.js";
import { openDialog } from "../parts/dialog.js";
import { iconButton } from "../parts/icons.js";
import { runAction } from "../parts/toasts.js";
import { cardPicker } from "./card-picker.js";
import { addButton, entries, drawerSection } from "./part.js";

const NODE = { width: 152, height: 44, gapX: 12, gapY: 30 };
const GENERATIONS = 2;

/**
 * Reads a card's ancestors and descendants, one generation at a time. Each is fetched by id, since it may be on another
 * board.
 * @param {Card} card
 * @param {number | undefined} atPosition
 */
async function readFamily(card, atPosition) {
  const known = new Map([[card.id, card]]);
  for (const type of /** @type {const} */ (["parent", "child"])) {
    let generation = [card];
    for (let level = 0; level < GENERATIONS; level++) {
      const ids = distinct(generation.flatMap((member) => relatives(member, type))).slice(0, 50);
      const answers = await Promise.allSettled(ids.map((id) => call("workboard.cards.get", { id, atPosition })));
      generation = answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value.card] : []));
      for (const member of generation) known.set(member.id, member);
    }
  }
  return known;
}

/**
 * Shows a card's parents and children as a graph and a list, and its other links.
 * @extends {View<{card: Card}>}
 */
class Relations extends View {
  known = new Loader(
    this,
    () => [store.route.at, this.props.card.metadata?.links],
    () => readFamily(this.props.card, store.atPosition),
    { minIntervalMs: 1000, keepOld: () => true },
  );

  render() {
    const { card } = this.props;
    const known = this.known.value ?? new Map([[card.id, card]]);
    const direct = /** @type {const} */ (["parent", "child"]).flatMap((type) =>
      relatives(card, type).map((id) => ({ type, id })),
    );
    const others = (card.metadata?.links ?? []).filter(({ type }) => type !== "parent" && type !== "child");
    const unlink = (/** @type {string} */ type, /** @type {string} */ id) =>
      runAction(() => write("workboard.cards.unlinkDependency", pair(card, type, id)));
    return drawerSection(
      "Dependencies",
      html`${when(direct.length, () => graph(card, known))}
      ${entries(direct, ({ type, id }) => html`<div class="line"><span class="muted">${type === "parent" ? "Waits for" : "Holds up"}</span><a class="grow" href=${hrefWith({ card: id })}>${known.get(id)?.title ?? id}</a>${when(store.writable, () => iconButton("close", `Unlink ${known.get(id)?.title ?? id}`, () => unlink(type, id)))}</div>`, "It waits for no card, and none waits for it.")}
      ${when(others.length, () => entries(others, ({ type, title, url, targetCardId }) => html`<div class="line"><span class="muted">${inWords(type)}</span>${targetCardId ? html`<a href=${hrefWith({ card: targetCardId })}>${title ?? targetCardId}</a>` : externalLink(url, title ?? url)}</div>`, ""))}`,
      [
        ["Parent", "parent"],
        ["Child", "child"],
      ].map(([label, type]) =>
        addButton(label, () =>
          openDialog(type === "parent" ? "Wait for a card" : "Make a card wait", (close) =>
            cardPicker({
              except: [card.id, ...direct.map(({ id }) => id)],
              pick: (id) => write("workboard.cards.linkDependency", pair(card, type, id)).then(close),
            }),
          ),
        ),
      ),
    );
  }
}

/** @param {Card} card
 * @param {string} type what the other card is
 * @param {string} id */
const pair = (card, type, id) =>
  type === "parent" ? { parentId: id, childId: card.id } : { parentId: card.id, childId: id };

/** @param {Card} card
 * @param {Map<string, Card>} known */
function graph(card, known) {
  const { rows, edges } = family(
    card.id,
    (id, type) => relatives(known.get(id) ?? card, type).filter((other) => known.has(other)),
    GENERATIONS,
  );
  const [stepX, stepY] = [NODE.width + NODE.gapX, NODE.height + NODE.gapY];
  const widest = Math.max(...rows.map((row) => row.length));
  const places = Object.fromEntries(
    rows.flatMap((row, y) => row.map((id, x) => [id, { x: (x + (widest - row.length) / 2) * stepX, y: y * stepY }])),
  );
  const [width, height] = [widest * stepX - NODE.gapX, rows.length * stepY - NODE.gapY];
  return html`<div class="graph" role="group" aria-label="Dependency graph">
    <div .style=${`width:${width}px;height:${height}px`}>
      <svg width=${width} height=${height} aria-hidden="true">
        ${edges.map(([parent, child]) => {
          const [x1, y1, x2, y2] = [
            places[parent].x + NODE.width / 2,
            places[parent].y + NODE.height,
            places[child].x + NODE.width / 2,
            places[child].y,
          ];
          return svg`<path d=${`M${x1} ${y1}C${x1} ${y1 + 18} ${x2} ${y2 - 22} ${x2} ${y2 - 1}m-3-4 3 4 3-4`} />`;
        })}
      </svg>
      ${Object.entries(places).map(([id, { x, y }]) => {
        const { title, status } = known.get(id) ?? card;
        return html`<a
          href=${hrefWith({ card: id })}
          title=${`${title} (${inWords(status)})`}
          aria-current=${id === card.id}
          .style=${`left:${x}px;top:${y}px;width:${NODE.width}px;height:${NODE.height}px`}
          >${statusMark(status)}<span>${title}</span></a
        >`;
      })}
    </div>
  </div>`;
}

export const relations = define("wb-relations", Relations);
