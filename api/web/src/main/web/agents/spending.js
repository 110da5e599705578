import { html, nothing } from "lit";
import { call } from "../core/connection.js";
import { Loader } from "../core/loader.js";
import { hrefWith } from "../core/router.js";
import { store } from "../core/store.js";
import { define, View } from "../core/view.js";
import { costInWords, dollars, startOfUtcDay } from "../logic/usage.js";

/** Shows what a board has cost today, and how much of its budget that is. @extends {View<{board: Board | undefined}>} */
class Spending extends View {
  today = new Loader(
    this,
    () => (store.route.at ? undefined : { boardId: this.props.board?.id, since: startOfUtcDay(Date.now()) }),
    (query) => call("workboard.usage.read", query),
    { minIntervalMs: 2000 },
  );

  render() {
    const total = this.today.value?.total;
    const budget = this.props.board?.policy?.budget?.dayUsd;
    if (!total || (budget === undefined && !this.today.value?.rows.length)) return nothing;
    const spent = total.costUsd ?? 0;
    return html`<a
      class="chip"
      href=${hrefWith({ view: "charts" })}
      title="Days are UTC"
      data-tone=${budget !== undefined && spent >= budget ? "danger" : nothing}
      >${budget === undefined ? nothing : html`<meter class="wide-only" aria-label="Budget used" max=${budget} high=${budget * 0.8} optimum="0" value=${spent}></meter>`}${costInWords(total)}${budget === undefined ? "" : ` of ${dollars(budget)}`}
      today</a
    >`;
  }
}

export const spending = define("wb-spending", Spending);
