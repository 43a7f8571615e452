// What this browser remembers. Where storage is blocked, it simply forgets.

/** @param {() => Storage} storage */
function memory(storage) {
  return {
    /** @param {string} name */
    get(name) {
      try {
        return storage().getItem(`maschinenraum.${name}`) ?? "";
      } catch {
        return "";
      }
    },
    /**
     * @param {string} name
     * @param {string} value
     */
    set(name, value) {
      try {
        storage().setItem(`maschinenraum.${name}`, value);
      } catch {
        // Nothing depends on it.
      }
    },
  };
}

export const lasting = memory(() => localStorage);
export const thisTab = memory(() => sessionStorage);
