export const MAX_DOCUMENT_BYTES = 64 * 1024 * 1024;

/** Each section of a log is a document. The whole must fit in one JavaScript string, with room to spare. */
export const MAX_LOG_BYTES = 256 * 1024 * 1024;

/** Protobuf's own limit. A model is read as bytes, and its weights never reach its text. */
export const MAX_MODEL_BYTES = 2 ** 31 - 1;

/** Firefox opens no address of 2^20 characters. This leaves room for what is added to a link, such as `?embed`. */
export const MAX_LINK_LENGTH = 1_048_000;
