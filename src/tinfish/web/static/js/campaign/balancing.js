// On the bench: giving a ledger's battle the points that were suggested for it.

import { newToken, post } from "../api.js";
import { h } from "../dom.js";
import { button, counted, problems } from "../parts.js";

/** @typedef {{id: string, title: string, operation?: boolean, out?: Record<string, number>}} Campaign */

/** The ledger that has that scenario out as a battle, if any has. @param {Campaign[]} campaigns @param {string} scenario */
export const ledgerWith = (campaigns, scenario) => campaigns.find((each) => !each.operation && each.out?.[scenario]);

/**
 * @param {{asked: {scenario: string}, result: {sides: string[], suggestions: {key: string, points: number, even: boolean}[]}}} run
 * @param {Campaign} ledger
 */
export function pointsForBattle({ asked, result }, ledger) {
  const [id, battle] = [encodeURIComponent(ledger.id), String(ledger.out?.[asked.scenario])];
  const buttons = result.suggestions.filter((each) => each.even).map(({ key, points }) => {
    const values = { battle, side: result.sides.find((side) => key === `${side}.points`), points: String(points) };
    const token = newToken();
    const use = async () => {
      await post(`/api/campaigns/${id}/lines`, { verb: "points", values, token });
      location.hash = `#/campaign/${id}`;
    };
    return button(`Give ${values.side} ${counted(points, "point")} a sinking`, use, "primary");
  });
  if (!buttons.length) return null;
  const says = h("p", null, `Use one in battle ${battle} of ${ledger.title}:`);
  return h("div", { class: "stack tight", "data-problems": true }, says, h("div", "row", buttons), problems());
}
