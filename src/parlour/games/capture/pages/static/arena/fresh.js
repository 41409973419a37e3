import { request } from "/static/js/http.js";

/** This page, as the server would send it now. */
export async function freshPage() {
  return new DOMParser().parseFromString(await request("GET", location.pathname + location.search), "text/html");
}
