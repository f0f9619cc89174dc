// dynalite's parsers take a quarter of its time, and the product has few expressions. So each is parsed once.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.resolve('dynalite'));

export const partOfDynalite = (path) => require(`./${path}`);

for (const name of ['conditionParser', 'projectionParser', 'updateParser']) {
  const parser = partOfDynalite(`db/${name}`);
  parser.parse = remembering(parser.parse);
}

/** A parser looks at the types of the values, and compares the bounds of a BETWEEN. Its tree holds the values themselves. */
function remembering(parse) {
  const parsed = new Map();
  return (text, { context }) => {
    const { attrNames, attrVals = {}, unusedAttrNames, unusedAttrVals, isKeyCondition, compare } = context;
    const types = Object.entries(attrVals).map(([name, value]) => name + Object.keys(value));
    const key = JSON.stringify([text, attrNames, types, unusedAttrNames, unusedAttrVals, isKeyCondition]);
    const known = parsed.get(key);
    if (known?.bounds.every(([low, high]) => !compare('GT', attrVals[low], attrVals[high]))) {
      Object.assign(context, { unusedAttrNames: { ...known.unusedNames }, unusedAttrVals: { ...known.unusedValues } });
      return known.treeWith(attrVals);
    }

    const names = new Map(Object.entries(attrVals).map(([name, value]) => [value, name]));
    const bounds = [];
    function compareBounds(operator, low, high) {
      bounds.push([names.get(low), names.get(high)]);
      return compare(operator, low, high);
    }
    const tree = parse(text, { context: { ...context, compare: compareBounds } });
    // A refusal is a text. `attribute_type` is the one function whose value the parser reads.
    if (typeof tree !== 'string' && !text.includes('attribute_type')) {
      const treeWith = copierOf(tree, names);
      parsed.set(key, { treeWith, bounds, unusedNames: { ...unusedAttrNames }, unusedValues: { ...unusedAttrVals } });
    }
    return tree;
  };
}

/** A function that copies the tree, with other values in place of the named ones. */
function copierOf(node, names) {
  const name = names.get(node);
  if (name) return (values) => values[name];
  if (typeof node !== 'object' || node === null) return () => node;
  const parts = Object.entries(node).map(([key, part]) => [key, copierOf(part, names)]);
  if (Array.isArray(node)) return (values) => parts.map(([, copy]) => copy(values));
  return (values) => Object.fromEntries(parts.map(([key, copy]) => [key, copy(values)]));
}
