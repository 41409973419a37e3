/** What some browser of the floor lacks, and why the pages may use it all the same. An entry covers all that is under it. */

const REASONS = {
  "It is used only where it is there": [
    "api.Document.exitFullscreen",
    "api.Document.fullscreenElement",
    "api.Document.fullscreenEnabled",
    "api.Element.requestFullscreen",
    "api.Navigator.vibrate",
    "css.selectors.fullscreen",
    "html.elements.datalist",
  ],
  "A phone has no mouse, and a desktop no finger": [
    "api.Element.contextmenu_event",
    "api.Element.wheel_event",
    "css.properties.-webkit-tap-highlight-color",
    "css.properties.-webkit-touch-callout",
    "css.properties.cursor",
    "css.properties.resize",
    "html.elements.meta.name.viewport",
  ],
  "Each engine has a rule of its own": [
    "css.selectors.-moz-progress-bar",
    "css.selectors.-webkit-progress-bar",
    "css.selectors.-webkit-progress-value",
  ],
  "The floor has it in part, and that part is enough": [
    "api.CanvasRenderingContext2D.font",
    "api.KeyboardEvent.repeat",
    "api.Window.devicePixelRatio",
    "css.properties.accent-color",
    "css.properties.outline",
    "css.properties.paint-order",
    "css.selectors.marker",
  ],
  "It is a nicety, and the page works without it": [
    "api.HTMLElement.focus.options_preventScroll_parameter",
    "css.at-rules.media.forced-colors",
    "css.properties.forced-color-adjust",
    "css.properties.overflow-anchor",
    "css.properties.overscroll-behavior",
    "css.properties.text-wrap",
    "html.elements.details.name",
    "html.elements.link.rel.icon",
    "html.global_attributes.autocapitalize",
    "html.global_attributes.autocorrect",
    "html.global_attributes.autofocus",
    "html.global_attributes.translate",
  ],
};

/** @param {string} feature */
export function isAllowed(feature) {
  return Object.values(REASONS).flat().some((allowed) => `${feature}.`.startsWith(`${allowed}.`));
}
