import { html } from "lit";
import { store } from "../core/store.js";
import { write } from "../core/writes.js";
import { composer } from "../parts/composer.js";
import { markdown } from "../parts/markdown.js";
import { agentLabel, ago, when } from "../parts/markup.js";
import { runAction, toast } from "../parts/toasts.js";
import { drawerSection, entries } from "./part.js";

/** Draws a card's open question, with its options and a box for another answer. @param {string} id @param {Question} question */
export function openQuestion(id, { text, options = [], askedAt, askedBy }) {
  const answer = (/** @type {string} */ words) =>
    write("workboard.cards.answer", { id, answer: words, askedAt }).then(() => toast("Answered. The card goes on."));
  return html`<section class="question" aria-label="Question">
    <div class="line">${agentLabel(askedBy)}<span class="muted">asked ${ago(askedAt)}</span></div>
    ${markdown(text)}
    ${when(
      store.writable,
      () =>
        html`<div class="chips">
            ${options.map((option) => html`<button dir="auto" @click=${() => runAction(() => answer(option))}>${option}</button>`)}
          </div>
          ${composer({ draftName: `answer.${id}.${askedAt}`, label: options.length ? "Or write an answer" : "Write an answer", confirm: "Answer", send: answer })}`,
    )}
  </section>`;
}

/** @param {Card} card */
export const answeredQuestions = ({ answeredQuestions: answered }) =>
  when(answered, () =>
    drawerSection(
      "Answered questions",
      entries(
        answered,
        ({ text, askedBy, answer }) =>
          html`<div class="line">${agentLabel(askedBy)}</div>
            ${markdown(text)}${
              answer &&
              html`<div class="line">
                  ${agentLabel(answer.answeredBy)}<span class="muted">${ago(answer.answeredAt)}</span>
                </div>
                ${markdown(answer.text)}`
            }`,
        "",
      ),
    ),
  );
