/** Opens `text` and, if it has a `// passes: PIPELINE` line, gives the result of those passes instead. */
export function openWithPasses(engine, text) {
  const doc = engine.open(text);
  const pipeline = text.match(/^\/\/ passes: (.*)$/m)?.[1];
  if (pipeline === undefined) return doc;
  const result = doc.run(pipeline);
  doc.dispose();
  return result;
}
