// Requests to `cardlab mark`. The paths are relative, so they include the secret.

import { word } from "./dom.js";

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options = {}) {
  const response = await fetch(path, options).catch(() => null);
  // A new `cardlab mark` on the same port has another secret, and refuses this page.
  if (!response || response.status === 403) {
    throw new Error(word("stopped"));
  }
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response;
}

/**
 * A part of the page. The server has escaped every text in it.
 * @param {...string} names
 */
export async function getPart(...names) {
  const response = await request(names.map(encodeURIComponent).join("/"));
  const template = document.createElement("template");
  template.innerHTML = await response.text();
  return template.content;
}

/** @param {...string} names */
export async function getJson(...names) {
  return (await request(names.map(encodeURIComponent).join("/"))).json();
}

/**
 * @param {string} path
 * @param {object} body
 */
export async function post(path, body = {}) {
  const headers = { "content-type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}
