// What the game writes is kept in the browser's local storage, an item for each file.
'use strict';

/** @param {string} text */
function fromBase64(text) {
    return Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
}

class Saves {
    #prefix;
    #complain;

    /**
     * @param {string} name The game's, since one origin may hold many games.
     * @param {() => void} complain Called when a save cannot be kept.
     */
    constructor(name, complain) {
        this.#prefix = `gnista/${name}/`;
        this.#complain = complain;
    }

    /** @returns {[path: string, contents: Uint8Array][]} */
    load() {
        try {
            return Object.entries(localStorage).filter(([key]) => key.startsWith(this.#prefix))
                .map(([key, text]) => [key.slice(this.#prefix.length), fromBase64(text)]);
        } catch {
            return []; // A sandboxed frame has no storage.
        }
    }

    /**
     * @param {string} path
     * @param {Uint8Array | null} contents Null removes the file.
     */
    store(path, contents) {
        try {
            const text = contents && btoa(Array.from(contents, byte => String.fromCharCode(byte)).join(''));
            if (text === null) localStorage.removeItem(this.#prefix + path);
            else localStorage.setItem(this.#prefix + path, text);
        } catch {
            this.#complain();
        }
    }
}
