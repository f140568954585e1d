/** One reading at a time, and one more if it was asked for meanwhile: a slow answer must not overwrite a newer one. */
export function latestOnly(/** @type {() => Promise<void>} */ read) {
  let [isReading, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isReading) return;
    isReading = true;
    try {
      while (isWanted) {
        isWanted = false;
        await read();
      }
    } finally {
      isReading = false;
    }
  };
}
