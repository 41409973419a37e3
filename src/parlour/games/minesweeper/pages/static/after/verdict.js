/** Was the loss a forced guess? */

import { fill, part, percent, say } from "./parts.js";

/**
 * @param {HTMLElement} section
 * @param {any} verdict
 * @param {import("./parts.js").Field} field
 * @returns {import("./parts.js").Highlights} What the words point to on the field.
 */
export function tellVerdict(section, verdict, field) {
  const { spot, forced, exact, reason, best, chance_of_mine: risk, best_chance_of_mine: bestRisk } = verdict;
  fill(section, { ...field.placeOf(best), risk: chance(risk), "best-risk": chance(bestRisk) });
  say(section, forced ? (exact ? "forced" : "uncounted") : "avoidable");
  const hadBetter = forced && exact && bestRisk < risk && chance(bestRisk) !== chance(risk);
  part(section, "better").hidden = !hadBetter;
  part(section, "risk").hidden = !exact || risk === 1;
  part(section, "sure-mine").hidden = risk !== 1;
  part(section, "by-numbers").hidden = !reason || reason.needs_mine_count;
  part(section, "by-count").hidden = !reason?.needs_mine_count;
  if (!forced && section.isConnected) field.closeUp(best);
  return { fatal: spot, safe: forced ? [] : [best], numbers: reason?.numbers ?? [], target: hadBetter || !forced ? best : undefined };
}

/**
 * Rounding never makes a risk look certain either way.
 * @param {number} share
 */
function chance(share) {
  return percent(Math.min(Math.max(share, 0.01), 0.99));
}
