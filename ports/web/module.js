// Runs the WebAssembly module (see module.h), in a page and under Node alike.
'use strict';

/** @typedef {Record<string, (...values: number[]) => number>} Functions */

const UNWINDING = 1;
const REWINDING = 2;

class GameModule {
    /**
     * The module's exports.
     * @type {Functions}
     */
    call = {};
    #memory = new WebAssembly.Memory({initial: 0});
    #stackStore = 0;
    #isRunning = false;

    /**
     * @param {BufferSource} code
     * @param {Record<string, (...values: number[]) => void>} imports Those that will be called.
     */
    static async load(code, imports) {
        const game = new GameModule();
        const module = await WebAssembly.compile(code);
        /** @type {WebAssembly.ModuleImports} */
        const port = {};
        for (const {name} of WebAssembly.Module.imports(module)) port[name] = imports[name] ?? (() => {});
        port.pause = () => game.#pause();
        const {exports} = await WebAssembly.instantiate(module, {port});
        if (!exports.stack_store) throw new TypeError('this module was not built with wasm-cc');
        game.call = /** @type {Functions} */ (exports);
        game.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        game.#stackStore = game.call.stack_store();
        return game;
    }

    /** Called twice for each pause: to unwind the stack, and again once it has been rewound. */
    #pause() {
        if (this.call.asyncify_get_state() === REWINDING) this.call.asyncify_stop_rewind();
        else if (this.#isRunning) this.call.asyncify_start_unwind(this.#stackStore);
    }

    /** Runs the game until its clock next advances. */
    step() {
        if (this.#isRunning) this.call.asyncify_start_rewind(this.#stackStore);
        this.#isRunning = true;
        this.call.run();
        if (this.call.asyncify_get_state() === UNWINDING) this.call.asyncify_stop_unwind();
    }

    /**
     * A view of the module's memory, which lasts until that grows.
     * @param {number} address
     * @param {number} [size] Otherwise it runs to the end.
     */
    bytes(address, size) {
        return new Uint8Array(this.#memory.buffer, address >>> 0, size);
    }

    /** @param {number} address Of text that ends in a NUL. */
    text(address) {
        const bytes = this.bytes(address);
        return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /**
     * Copies bytes into the module for good, with a NUL after them, and returns their address.
     * @param {Uint8Array} bytes
     */
    lend(bytes) {
        const address = this.call.take(bytes.length + 1);
        this.bytes(address).set(bytes);
        return address;
    }
}
