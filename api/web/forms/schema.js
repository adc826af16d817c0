// Reading the server's JSON Schemas, as far as forms need.

/** @import { Schema } from "../types.js" */

// A union lists its members by the alphabet, and this is the effect that is most often wanted.
const USUAL_VARIANT = "damage";

/**
 * A copy with each `$ref` replaced by its definition, and with null taken out of unions.
 * @param {Schema} document @returns {Schema}
 */
export function inlined(document) {
  /** @type {Map<string, Schema>} */
  const done = new Map();
  /** @param {Schema} schema @returns {Schema} */
  function inline({ $ref, $defs: _, anyOf, oneOf, ...own }) {
    if ($ref) {
      const name = $ref.replace("#/$defs/", "");
      if (!done.has(name)) {
        // A definition that holds itself, as a condition does, shares these properties once they are filled.
        const properties = {};
        done.set(name, { type: "object", properties });
        done.set(name, inline(document.$defs?.[name] ?? {}));
        Object.assign(properties, done.get(name)?.properties);
      }
      return { ...done.get(name), ...own };
    }
    const options = (anyOf ?? oneOf)?.filter((option) => option.type !== "null").map(inline);
    if (options) return { ...merged(options.flatMap((option) => option.oneOf ?? [option])), ...own };
    if (own.items) own.items = inline(own.items);
    if (typeof own.additionalProperties === "object")
      own.additionalProperties = inline(own.additionalProperties);
    if (own.properties) {
      own.properties = Object.fromEntries(
        Object.entries(own.properties).map(([name, part]) => [name, inline(part)]),
      );
    }
    return own;
  }
  return inline(document);
}

/**
 * Tagged objects stay a union, a number or a text is a quantity, and a flag or a word is a choice. Of any
 * others, a form offers the first.
 * @param {Schema[]} options
 */
function merged(options) {
  const tagged = options.filter((option) => option.properties?.type?.const);
  if (tagged.length > 1) return { oneOf: tagged };
  const words = options.flatMap((option) => option.enum ?? option.const ?? []);
  if (words.length > 0 && options.some(({ type }) => type === "boolean"))
    return { enum: [false, true, ...words] };
  const byType = new Map(options.map((option) => [option.type, option]));
  const text = byType.get("string");
  if (text && byType.has("integer")) return { ...text, "x-quantity": true };
  return text && byType.has("object") ? { ...options[0], "x-or-object": true } : options[0];
}

/** The members of a union, by their tags. @param {Schema} union @returns {Record<string, Schema>} */
export function variantsOf(union) {
  return Object.fromEntries((union.oneOf ?? []).map((option) => [option.properties?.type.const, option]));
}

/** The least that a schema asks for, before anything is typed. @param {Schema} schema @returns {unknown} */
export function blank(schema) {
  if (schema.const !== undefined) return schema.const;
  if (schema.oneOf) return blank(variantsOf(schema)[USUAL_VARIANT] ?? schema.oneOf[0]);
  if (schema.enum) return schema.enum[0];
  if (schema.type === "boolean") return false;
  if (schema.type === "array") return [];
  if (schema.type !== "object") return undefined;
  const required = Object.entries(schema.properties ?? {}).filter(
    ([name, part]) => part.const !== undefined || schema.required?.includes(name),
  );
  return Object.fromEntries(required.map(([name, part]) => [name, blank(part)]));
}

/** @param {Schema} schema @param {(name: string, field: Schema) => boolean} wanted @returns {Schema} */
export function only(schema, wanted) {
  const kept = Object.entries(schema.properties ?? {}).filter(([name, field]) => wanted(name, field));
  return { ...schema, properties: Object.fromEntries(kept) };
}

/** @param {Schema} schema @param {string[]} names */
export function without(schema, names) {
  return only(schema, (name, field) => !names.includes(name) && field.const === undefined);
}

/** @param {Schema} schema */
export function isEmpty(schema) {
  return Object.keys(schema.properties ?? {}).length === 0;
}

/** @param {Schema} schema */
export function isCell(schema) {
  return schema.items?.type === "integer" && schema.minItems === 2 && schema.maxItems === 2;
}

/** That it fits on one line of a form. @param {Schema} schema */
export function isSimple(schema) {
  return (
    !schema.oneOf && schema.type !== "object" && (schema.type !== "array" || schema.items?.type === "integer")
  );
}

/** @param {string} name */
export function idFrom(name) {
  return [...name.trim().toLowerCase().replace(/\s+/g, "-")].slice(0, 40).join("");
}
