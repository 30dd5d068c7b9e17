/** Stand-ins for an embedding model: one dimension for each topic, and a last one for text that has none. */
const TOPICS = [/cat|kitten|pet/i, /tea|drink|oolong/i, /oslo|lima|home/i];

export async function byTopic(texts) {
  return texts.map((text) => {
    const vector = TOPICS.map((topic) => Number(topic.test(text)));
    return [...vector, Number(!vector.includes(1))];
  });
}

/** Just as good, and just as long, but its vectors mean something else. */
export const reversed = async (texts) => (await byTopic(texts)).map((vector) => vector.reverse());
export const longer = async (texts) => (await byTopic(texts)).map((vector) => [0, 0, ...vector]);
