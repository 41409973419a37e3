export { asUser, storedToken } from "/static/js/account.js";
