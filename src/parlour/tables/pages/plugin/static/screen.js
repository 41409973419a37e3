import { one } from "/static/js/dom.js";
import { showScreen } from "/static/tables/screen.js";

const messages = one(".messages");
showScreen(() => (messages.scrollTop = messages.scrollHeight));
