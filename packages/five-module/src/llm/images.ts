/** Decides which images are sent. Each one that is left out is replaced by a line that tells the model why. */
import type { Image } from "@mini-hermes/core-loop";
import { imageMeta } from "image-meta";
import type { Emit } from "../types/events.ts";
import type { Message } from "../types/messages.ts";
import type { KnownEndpoint } from "./models.ts";
import { MAX_IMAGES, type Request } from "./wire-format.ts";

/** The strictest of the providers' limits, so that a session can move between them. Sizes are those of the base64 text. */
const MEDIA_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const MAX_IMAGE_BYTES = 5 * 1024 * 1024;
const MAX_SIDE = 8000;
const MAX_TOTAL_BYTES = 15 * 1024 * 1024;

export function withSendableImages({ history, suspects }: Request, endpoint: KnownEndpoint, emit: Emit): Message[] {
  const isRefused = (image: Image) => endpoint.refused.has(image) || suspects?.images.includes(image);
  const newReasons = new Set<string>();
  let count = 0;
  let totalBytes = 0;

  function whyLeftOut(image: Image): string | undefined {
    if (endpoint.vision === false) return "this model cannot see images";
    if (isRefused(image)) return "the provider refused it";
    const { mediaType, longestSide } = inspect(image);
    if (!MEDIA_TYPES.includes(mediaType)) return "only PNG, JPEG, GIF and WebP can be sent";
    if (image.data.length > MAX_IMAGE_BYTES) return "it is over the limit of 5 MB in base64. Make a smaller copy";
    if (longestSide > MAX_SIDE) return `it is over ${MAX_SIDE} pixels wide or high. Make a smaller copy`;
    count += 1;
    totalBytes += image.data.length;
    if (count > MAX_IMAGES || totalBytes > MAX_TOTAL_BYTES) return "only the newest images fit in a request";
    return undefined;
  }

  // From the newest to the oldest, so that the oldest are the ones that do not fit.
  const newestFirst = history.toReversed().map((message) => {
    if (message.role === "assistant" || !message.images) return message;
    let { content } = message;
    const images = message.images.filter((image) => {
      const reason = whyLeftOut(image);
      if (!reason) return true;
      content += `\n[An image was left out, because ${reason}.]`;
      // The user is told once of each image. A refusal has a notice of its own, with the provider's words.
      if (!isRefused(image) && !endpoint.announced.has(image)) newReasons.add(reason);
      endpoint.announced.add(image);
      return false;
    });
    // Anthropic refuses an image whose stated type is wrong, such as a JPEG in a file named ".png".
    const withRealTypes = images.map((image) => ({ mediaType: inspect(image).mediaType, data: image.data }));
    return { ...message, content, images: withRealTypes };
  });
  for (const reason of newReasons) emit({ type: "notice", text: `An image was not sent, because ${reason}.` });
  return newestFirst.reverse();
}

/** Every request looks at every image again, so each header is read only once. */
const headers = new WeakMap<Image, ReturnType<typeof readHeader>>();

function inspect(image: Image): ReturnType<typeof readHeader> {
  const header = headers.get(image) ?? readHeader(image);
  headers.set(image, header);
  return header;
}

function readHeader({ mediaType, data }: Image): { mediaType: string; longestSide: number } {
  try {
    const { type, width = 0, height = 0 } = imageMeta(Buffer.from(data.slice(0, 1_000_000), "base64"));
    return { mediaType: `image/${type === "jpg" ? "jpeg" : type}`, longestSide: Math.max(width, height) };
  } catch {
    // The provider may still be able to read it. If not, its refusal replaces the image with a placeholder.
    return { mediaType, longestSide: 0 };
  }
}
