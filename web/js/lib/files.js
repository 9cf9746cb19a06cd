// Files in and out of the page.

import { ProblemError } from "./problem.js";

export const MB = 1_000_000;
export const ROUTE_LIMIT = 20 * MB;

/** @param {string} name @param {BlobPart} content */
export function saveFile(name, content, type = "application/json") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), {
    href,
    download: name.replace(/[^\p{L}\p{N}._-]+/gu, "-"),
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A file's bytes in base64, so that Python decides how they are encoded. One past `limit` is not read.
 * @param {File} file
 * @param {number} limit
 * @returns {Promise<string>}
 */
export function readFile(file, limit) {
  return new Promise((resolve, reject) => {
    /** @param {string} key @param {Record<string, string | number>} values */
    const refuse = (key, values) => reject(new ProblemError({ key, file: file.name, values }));
    if (file.size > limit) return refuse("error.too-large", { limit: limit / MB });
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").slice(1).pop() ?? "");
    reader.onerror = () => refuse("error.cannot-read", { detail: reader.error?.name ?? "" });
    reader.readAsDataURL(file);
  });
}
